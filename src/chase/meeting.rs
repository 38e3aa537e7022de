//! When groups first meet.
//!
//! Until all walkers are on their loops, they are simply stepped. From then on the meetings
//! follow from where the loops [cross](super::crossings). Either way all groups are served in
//! one pass, so the cost follows the length of the paths, however many groups there are and
//! however late they meet.

use std::fmt;

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;

use super::rules::Place;
use super::{Group, Orbit, Rules, crossings};
use crate::budget::{Growing, Limit, Meter};

/// The latest meeting that is reported.
pub const MAX_TICKS: u128 = 10u128.pow(36);

/// Why a group never meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No cell is on all its loops.
    NoSharedCell,
    /// This many cells are, but the walkers are never on one at the same tick.
    OutOfStep(u64),
    /// The walker with this letter is the first of them to step off the board, at this tick.
    Leaves(char, u32),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Obstacle::NoSharedCell => f.write_str("their loops share no cell"),
            Obstacle::OutOfStep(1) => {
                f.write_str("their loops share 1 cell, but never at the same tick")
            }
            Obstacle::OutOfStep(cells) => {
                write!(f, "their loops share {cells} cells, but never at the same tick")
            }
            Obstacle::Leaves(letter, tick) => write!(f, "{letter} leaves the board at tick {tick}"),
        }
    }
}

/// The tick at which a group first meets; `u128::MAX` stands for that or later.
pub(super) type Meeting = Result<u128, Obstacle>;

/// Whose meetings are wanted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    All,
    /// Groups that meet after another has may be left open.
    Earliest,
}

/// The meeting of one group.
pub(super) fn first(
    rules: &Rules,
    orbits: &[Orbit],
    group: &[usize],
    meter: &Meter,
) -> Result<Meeting, Limit> {
    let meetings = of_distinct(rules, orbits, &[group], Wanted::All, meter)?;
    Ok(meetings[0].expect("none is left open"))
}

/// The meeting of each group, or `None` where it is left open.
pub(super) fn of_each(
    rules: &Rules,
    orbits: &[Orbit],
    groups: &[Group],
    wanted: Wanted,
    meter: &Meter,
) -> Result<Vec<Option<Meeting>>, Limit> {
    let mut claim = meter.claim();
    claim.set(groups.len() * BYTES_FOR_A_GROUP)?;
    // A group that is listed again, in any order, is not worked out again.
    let (mut distinct, mut index_of) = (Vec::new(), HashMap::new());
    for group in groups {
        index_of.entry(set_of(group.iter().copied())).or_insert_with(|| {
            distinct.push(&group[..]);
            distinct.len() - 1
        });
    }
    let meetings = of_distinct(rules, orbits, &distinct, wanted, meter)?;
    Ok(groups.iter().map(|group| meetings[index_of[&set_of(group.iter().copied())]]).collect())
}

/// About what the lists and tables of a pass hold for each group.
const BYTES_FOR_A_GROUP: usize = 256;

/// Up to 32 small numbers as the bits of one.
pub(super) fn set_of(members: impl Iterator<Item = usize>) -> u32 {
    members.fold(0, |set, member| set | 1 << member)
}

fn of_distinct(
    rules: &Rules,
    orbits: &[Orbit],
    groups: &[&[usize]],
    wanted: Wanted,
    meter: &Meter,
) -> Result<Vec<Option<Meeting>>, Limit> {
    let involved = set_of(groups.iter().flat_map(|group| group.iter().copied()));
    let walkers = (0..orbits.len()).filter(|walker| involved >> walker & 1 == 1).collect_vec();
    let settled = walkers.iter().map(|&walker| orbits[walker].lead_in).max().unwrap_or(0);
    let mut meetings = vec![None; groups.len()];
    let mut open = (0..groups.len()).collect_vec();

    let (mut crowds, mut claim) = (Crowds::new(), meter.claim());
    let mut before = rules.walkers.iter().map(|walker| walker.start).collect_vec();
    let mut after = before.clone();
    for tick in 1..=settled {
        meter.spend(2 * walkers.len())?;
        crowds.next_tick();
        for &walker in &walkers {
            after[walker] = rules.step(before[walker], rules.walkers[walker].turn);
            rules.places(before[walker], after[walker]).for_each(|at| crowds.add(at, walker));
        }
        if crowds.has_news {
            meter.spend(8 * open.len())?;
            claim.set(crowds.seen.bytes_for(2 * walkers.len()))?;
            let meets = |&mut group: &mut usize| rules.meets(groups[group], &before, &after);
            open.extract_if(.., meets).for_each(|group| meetings[group] = Some(Ok(tick.into())));
            if open.is_empty() || (wanted == Wanted::Earliest && open.len() < groups.len()) {
                return Ok(meetings);
            }
        }
        std::mem::swap(&mut before, &mut after);
    }

    open.retain(|&group| {
        let leaves = |&walker: &usize| Some((orbits[walker].leaves()?, walker));
        let first = groups[group].iter().filter_map(leaves).min();
        meetings[group] =
            first.map(|(tick, walker)| Err(Obstacle::Leaves(rules.walkers[walker].letter, tick)));
        first.is_none()
    });
    let looping = open.iter().map(|&group| groups[group]).collect_vec();
    let later = crossings::meetings(rules, orbits, &looping, settled + 1, meter)?;
    open.into_iter().zip(later).for_each(|(group, meeting)| meetings[group] = Some(meeting));
    Ok(meetings)
}

/// Notices walkers that are in one place and never were before. Only then can a group meet that
/// has not yet.
struct Crowds {
    /// Who is where in this tick.
    places: Vec<(Place, usize)>,
    /// A filter on `places`: the tick in which a place of each hash was last taken.
    taken: [u8; 1024],
    tick: u8,
    /// Every set of walkers that has shared a place.
    seen: HashSet<(u32, bool)>,
    has_news: bool,
}

impl Crowds {
    fn new() -> Crowds {
        let (places, seen) = (Vec::new(), HashSet::new());
        Crowds { places, taken: [0; 1024], tick: 0, seen, has_news: false }
    }

    fn next_tick(&mut self) {
        self.places.clear();
        (self.tick, self.has_news) = (self.tick.wrapping_add(1), false);
    }

    #[inline]
    fn add(&mut self, place: Place, walker: usize) {
        self.places.push((place, walker));
        let hash = place.key().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54;
        if std::mem::replace(&mut self.taken[hash as usize], self.tick) == self.tick {
            let crowd = set_of(self.places.iter().filter(|at| at.0 == place).map(|at| at.1));
            self.has_news |= crowd.count_ones() > 1 && self.seen.insert((crowd, place.is_cell()));
        }
    }
}
