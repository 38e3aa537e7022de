//! IDA*: descents within an ever larger bound on the moves, cut short by a heuristic.
//!
//! A heuristic never overestimates the moves that are left, so the first descent that arrives is
//! shortest, and it has tried moves in canonical order. What the heuristic overlooks, forbidden
//! states too, can only make it back up; it cannot make it wrong.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::descent::{Descent, Next, Progress, Visit};
use super::fewest::Search;
use super::space::bits;
use super::symmetry::Symmetry;
use crate::budget::{Claim, Growing, Limit, Meter};
use crate::pouring::{Levels, Rules, Target};

/// How many states a descent enters or leaves in one stretch of work.
const STRETCH: usize = 32;

/// What a heuristic says about the start and a bound.
pub(super) enum Outlook {
    /// It needs more work to tell.
    Unknown,
    /// The goal is further away.
    Beyond,
    /// The goal may be that near.
    Within,
    /// The goal cannot be reached at all.
    Never,
}

pub(super) trait Heuristic {
    /// Works towards a descent within `bound`, which is never less than before.
    fn prepare(&mut self, bound: u64) -> Result<Outlook, Limit>;
    /// Whether the goal may be within `left` more moves. It has admitted the moves before.
    fn admits(&mut self, visit: &Visit, left: u64, work: &mut usize) -> bool;
}

type Packed = SmallVec<[u64; 2]>;

pub(super) struct IdaStar<'a, H> {
    heuristic: H,
    rules: &'a Rules,
    target: &'a Target,
    symmetry: Option<&'a Symmetry>,
    meter: &'a Meter<'a>,
    tops: Levels,
    bound: u64,
    descent: Descent<'a>,
    is_descending: bool,
    /// How many descents have come back with nothing.
    failures: u32,
    /// The transposition table: the most moves that were left on entering each state.
    entered: HashMap<Packed, u64>,
    claim: Claim<'a>,
}

impl<'a, H: Heuristic> IdaStar<'a, H> {
    /// For a target that does not hold at the start.
    pub fn new(
        heuristic: H,
        rules: &'a Rules,
        target: &'a Target,
        symmetry: Option<&'a Symmetry>,
        meter: &'a Meter,
    ) -> Self {
        IdaStar {
            heuristic,
            rules,
            target,
            symmetry,
            meter,
            tops: rules.tops(),
            bound: 1,
            descent: Descent::new(rules, &rules.start()),
            is_descending: false,
            failures: 0,
            entered: HashMap::new(),
            claim: meter.claim(),
        }
    }

    fn descend(&mut self) -> Result<Progress, Limit> {
        let packed = pack(&self.tops, &self.tops, None);
        let spilled = if packed.spilled() { 8 * packed.capacity() + 16 } else { 0 };
        let trail = self.bound as usize * (Descent::BYTES + 32);
        self.claim.set(self.entered.bytes_for(STRETCH) + self.entered.len() * spilled + trail)?;
        let (mut work, cost) = (0, 8 + self.rules.forbid.cost());
        let progress = self.descent.advance(STRETCH, |visit| {
            let left = self.bound - visit.moves as u64;
            work += cost;
            if !self.heuristic.admits(&visit, left, &mut work) {
                return Next::Skip;
            }
            if left == 0 {
                return if self.target.holds(visit.levels) { Next::Arrive } else { Next::Skip };
            }
            work += 100;
            let most =
                self.entered.entry(pack(visit.levels, &self.tops, self.symmetry)).or_insert(0);
            if std::mem::replace(most, left.max(*most)) < left { Next::Enter } else { Next::Skip }
        });
        self.meter.spend(work).map(|()| progress)
    }
}

impl<H: Heuristic> Search for IdaStar<'_, H> {
    fn advance(&mut self) -> Result<Progress, Limit> {
        if self.rules.max_moves.is_some_and(|most| self.bound > most) {
            return Ok(Progress::Impossible);
        }
        if self.is_descending {
            match self.descend()? {
                Progress::Impossible => {
                    (self.is_descending, self.failures) = (false, self.failures + 1)
                }
                progress => return Ok(progress),
            }
            self.bound += 1;
        } else {
            self.meter.spend(50)?;
            match self.heuristic.prepare(self.bound)? {
                Outlook::Unknown => {}
                Outlook::Beyond => self.bound += 1,
                Outlook::Within => self.is_descending = true,
                Outlook::Never => return Ok(Progress::Impossible),
            }
        }
        Ok(Progress::Unfinished)
    }

    fn ruled_out(&self) -> u64 {
        self.bound - 1
    }

    fn failures(&self) -> u32 {
        self.failures
    }
}

/// What stands for a state in the table. Unlike a key, it needs no code for each size.
fn pack(levels: &[u64], tops: &[u64], symmetry: Option<&Symmetry>) -> Packed {
    if let Some(signature) = symmetry.map(|symmetry| symmetry.signature(levels)) {
        return [signature as u64, (signature >> 64) as u64].into();
    }
    let (mut words, mut word, mut used) = (Packed::new(), 0, 0);
    for (level, width) in levels.iter().zip(tops.iter().copied().map(bits)) {
        if used + width >= u64::BITS {
            words.push(word);
            (word, used) = (0, 0);
        }
        (word, used) = (word | level << used, used + width);
    }
    words.push(word);
    words
}
