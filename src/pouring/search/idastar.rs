//! A lower bound on the moves to one amount, tight enough to descent straight there.
//!
//! Ask what had to be true one move before "these jugs together hold n". Either the same, or
//! the same of a set with one jug fewer or more:
//!
//! ```text
//! a jug of the set was emptied          the set without it held n
//! a jug of the set was filled           the set without it held n - its capacity
//! another jug was emptied into the set  the set with it held n
//! another jug was filled from the set   the set with it held n + its capacity
//! ```
//!
//! These facts are far fewer than states, because they forget how the water is spread. A
//! breadth-first search among them gives each a distance, and no state is closer to the goal
//! than its closest true fact. The descent tries ever larger bounds, from the start's distance on,
//! and enters only states that keep a fact within the bound. What the facts forget, forbidden
//! states too, can only make it back up; it cannot make it wrong.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::descent::{Next, descend, descent_bytes};
use crate::budget::{Claim, Limit, Meter, Table};
use crate::pouring::{Levels, Move, Rules, Target};

/// One bit for each jug.
type Set = u16;
/// These jugs together hold this much.
type Fact = (Set, u64);

pub(super) enum Progress {
    Found(Vec<Move>),
    Impossible,
    Unfinished,
}

pub(super) struct IdaStar<'a> {
    rules: &'a Rules,
    target: &'a Target,
    meter: &'a Meter<'a>,
    tops: Levels,
    water: (u64, u64),
    start: Levels,
    /// Every fact within `depth` of the goal, and those at exactly that distance.
    distance: HashMap<Fact, u32>,
    layer: Vec<Fact>,
    depth: u32,
    /// The sets among those facts that hold their amount at the start.
    true_at_start: Vec<Set>,
    /// Whether a descent with the bound `depth` has failed.
    is_refuted: bool,
    /// How many facts have been looked up.
    work: u64,
    /// How many descents have failed or given up.
    failures: u32,
    claims: [Claim<'a>; 2],
}

impl<'a> IdaStar<'a> {
    /// For a target that is about one amount, and does not hold at the start.
    pub fn new(rules: &'a Rules, target: &'a Target, meter: &'a Meter) -> Option<Self> {
        let jugs = rules.jugs.len();
        let layer: Vec<Fact> = match *target {
            Target::Measure(amount) => (0..jugs).map(|jug| (1 << jug, amount)).collect(),
            Target::Total(amount) => vec![(Set::MAX >> (Set::BITS as usize - jugs), amount)],
            Target::Levels(ref pattern) => match *pattern.entries() {
                [(jug, level)] => vec![(1 << jug, level)],
                _ => return None,
            },
            Target::Split { .. } | Target::Amounts(_) => return None,
        };
        let mut idastar = IdaStar {
            rules,
            target,
            meter,
            tops: rules.tops(),
            water: rules.water_range(),
            start: rules.start(),
            distance: HashMap::new(),
            layer: Vec::new(),
            depth: 0,
            true_at_start: Vec::new(),
            is_refuted: true,
            work: 0,
            failures: 0,
            claims: [meter.claim(), meter.claim()],
        };
        layer.into_iter().for_each(|fact| {
            idastar.add(fact, sum(&idastar.tops, fact.0), sum(&idastar.tops, !fact.0))
        });
        Some(idastar)
    }

    /// Its work so far, with each descent after a failed one at a higher price: the longer the
    /// facts have been wrong, the less likely they are to help.
    pub fn cost(&self) -> u64 {
        self.work << self.failures.min(5)
    }

    /// No solution has this many moves or fewer.
    pub fn ruled_out(&self) -> u64 {
        u64::from(self.depth) - u64::from(!self.is_refuted)
    }

    /// Deepens the facts by one move, or tries a descent for as much work as has been done so far.
    pub fn advance(&mut self) -> Result<Progress, Limit> {
        if !self.is_refuted {
            return self.try_descent();
        }
        let is_cut_off = self.layer.is_empty() && self.true_at_start.is_empty();
        if is_cut_off || Some(self.depth.into()) == self.rules.max_moves {
            return Ok(Progress::Impossible);
        }
        self.depth += 1;
        let (jugs, room) = (self.rules.jugs.len(), sum(&self.tops, Set::MAX));
        let layer = std::mem::take(&mut self.layer);
        for &fact in &layer {
            self.claims[0].set(self.distance.bytes_for(2 * jugs))?;
            self.claims[1].set((layer.len() + self.layer.len()) * size_of::<Fact>())?;
            self.meter.spend(8 * jugs)?;
            self.add_causes(fact, room);
        }
        self.work += 1 + (2 * jugs * layer.len()) as u64;
        self.is_refuted = self.true_at_start.is_empty();
        Ok(Progress::Unfinished)
    }

    /// Adds the facts from which one move can make this one true.
    fn add_causes(&mut self, (set, amount): Fact, all_room: u64) {
        let Rules { jugs, tap, drain, .. } = self.rules;
        let room = sum(&self.tops, set);
        let has_outside = (set.count_ones() as usize) < jugs.len();
        for (position, jug) in jugs.iter().enumerate().filter(|(_, jug)| !jug.receive_only) {
            let (other, top) = (set ^ 1 << position, self.tops[position]);
            let (room, emptied, filled) = if other < set {
                let filled = amount.checked_sub(jug.capacity).filter(|_| *tap || has_outside);
                (room - top, *drain || has_outside, filled)
            } else {
                (room + top, set != 0, Some(amount + jug.capacity).filter(|_| set != 0))
            };
            for amount in emptied.then_some(amount).into_iter().chain(filled) {
                self.add((other, amount), room, all_room - room);
            }
        }
    }

    /// Adds a fact, unless the room in its jugs and in the others rules it out.
    #[inline]
    fn add(&mut self, fact @ (set, amount): Fact, room: u64, other_room: u64) {
        let is_possible = amount <= room.min(self.water.1) && amount + other_room >= self.water.0;
        if is_possible && let Entry::Vacant(slot) = self.distance.entry(fact) {
            slot.insert(self.depth);
            self.layer.push(fact);
            if amount == sum(&self.start, set) {
                self.true_at_start.push(set);
            }
        }
    }

    /// Looks for a solution of `depth` moves, there being none shorter.
    fn try_descent(&mut self) -> Result<Progress, Limit> {
        let (mut work, allowance) = (0, self.work + 4096);
        let mut tried: HashMap<Box<[u64]>, u32> = HashMap::new();
        let (mut claims, mut failure) = ([self.meter.claim(), self.meter.claim()], None);
        let root = (self.depth, self.true_at_start.clone());
        // Each step also has its few sets on the heap.
        let (mut trail, depth) = (self.meter.claim(), self.depth as usize);
        trail.set(descent_bytes::<(u32, Vec<Set>)>(depth) + 32 * depth)?;
        let moves = descend(self.rules, &self.start, root, |(left, sets), action, levels| {
            if self.target.holds(levels) {
                return Next::Arrive;
            }
            let left = left - 1;
            // A fact that is close enough now stems from one that was before the move.
            let toggles =
                [Some(0), action.from().map(|jug| 1 << jug), action.to().map(|jug| 1 << jug)];
            let candidates = sets
                .iter()
                .flat_map(|set| toggles.iter().flatten().map(move |toggle| set ^ toggle));
            let is_close = |&set: &Set| {
                self.distance
                    .get(&(set, sum(levels, set)))
                    .is_some_and(|&distance| distance <= left)
            };
            let mut kept: Vec<Set> = candidates.filter(is_close).collect();
            work += 3 * sets.len() as u64 + 4;
            let within_budget = self
                .meter
                .spend(16 * sets.len() + self.rules.forbid.cost())
                .and_then(|()| claims[0].set(tried.bytes_for(1)))
                .and_then(|()| claims[1].set(tried.len() * (size_of_val(levels) + 16)));
            failure = within_budget.err();
            if failure.is_some() || work > allowance {
                return Next::Quit;
            }
            if kept.is_empty() || tried.get(levels).is_some_and(|&before| before >= left) {
                return Next::Skip;
            }
            work += 8;
            tried.insert(levels.into(), left);
            kept.sort_unstable();
            kept.dedup();
            Next::Enter((left, kept))
        });
        failure.map_or(Ok(()), Err)?;
        (self.work, self.failures) = (self.work + work, self.failures + 1);
        self.is_refuted = work <= allowance;
        Ok(moves.map_or(Progress::Unfinished, Progress::Found))
    }
}

#[inline]
fn sum(levels: &[u64], set: Set) -> u64 {
    levels.iter().enumerate().map(|(jug, &level)| level * u64::from(set >> jug & 1)).sum()
}
