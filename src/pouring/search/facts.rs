//! An abstraction heuristic for one amount, tight enough to descend straight there.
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
//! These facts are far fewer than states, because they forget how the water is spread. A search
//! among them from the goal gives each a distance, and no state is closer to the goal than its
//! closest true fact. That search is A*: a fact waits until the bound leaves enough moves to
//! bring its water into its jugs. The table is the pouring rule seen through facts, which are no
//! states that the rules could move. The tests force it on puzzles with every rule.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use hashbrown::HashMap;

use super::descent::Visit;
use super::idastar::{Heuristic, Outlook};
use crate::budget::{Claim, Growing, Limit, Meter};
use crate::pouring::pattern::{JugSet, members};
use crate::pouring::{Levels, MAX_JUGS, Rules, Target};

/// How many facts are expanded in one stretch of work.
const STRETCH: usize = 64;
/// The units of work in looking up a fact.
const LOOKUP_COST: usize = 8;

/// These jugs together hold this much.
type Fact = (JugSet, u64);

/// How much each jug can lose and gain from some levels, the most first.
struct Cover([ArrayVec<(u64, usize), MAX_JUGS>; 2]);

impl Cover {
    fn new(levels: &[u64], tops: &[u64]) -> Cover {
        Cover([false, true].map(|gains| {
            let change = |jug: usize| if gains { tops[jug] - levels[jug] } else { levels[jug] };
            let mut changes: ArrayVec<_, _> =
                (0..levels.len()).map(|jug| (change(jug), jug)).collect();
            changes.sort_unstable_by(|a, b| b.cmp(a));
            changes
        }))
    }

    /// The fewest jugs of a set that have to change for its water to go from one amount to another.
    #[inline]
    fn jugs(&self, set: JugSet, from: u64, to: u64) -> u32 {
        let (mut left, mut jugs) = (from.abs_diff(to), 0);
        for &(change, _) in
            self.0[usize::from(to > from)].iter().filter(|entry| set >> entry.1 & 1 != 0)
        {
            if left == 0 {
                break;
            }
            (left, jugs) = (left.saturating_sub(change), jugs + 1);
        }
        jugs
    }
}

pub(super) struct Facts<'a> {
    rules: &'a Rules,
    meter: &'a Meter<'a>,
    tops: Levels,
    water: (u64, u64),
    start: Levels,
    cover: Cover,
    distance: HashMap<Fact, u32>,
    /// The facts to expand with their distances: at the current bound, the next one, and so on.
    waiting: VecDeque<VecDeque<(Fact, u32)>>,
    bound: u32,
    /// For the start and each state of the descent, the sets of its true facts that are close
    /// enough, and where those of each state end.
    sets: Vec<JugSet>,
    ends: Vec<usize>,
    true_at_start: Vec<JugSet>,
    claim: Claim<'a>,
}

impl<'a> Facts<'a> {
    /// For a target that is about one amount.
    pub fn new(rules: &'a Rules, target: &Target, meter: &'a Meter) -> Option<Self> {
        let jugs = rules.jugs.len();
        let each_jug = |amount| (0..jugs).map(|jug| (1 << jug, amount)).collect();
        let goals: Vec<Fact> = match *target {
            Target::Measure(amount) => each_jug(amount),
            Target::Amounts(ref amounts) if amounts.len() == 1 => each_jug(amounts[0]),
            Target::Total(amount) => vec![((1 << jugs) - 1, amount)],
            Target::Levels(ref pattern) => match *pattern.entries() {
                [(jug, level)] => vec![(1 << jug, level)],
                _ => return None,
            },
            _ => return None,
        };
        let mut facts = Facts {
            rules,
            meter,
            tops: rules.tops(),
            water: rules.water_range(),
            start: rules.start(),
            cover: Cover::new(&rules.start(), &rules.tops()),
            distance: HashMap::new(),
            waiting: vec![VecDeque::new(); jugs + 2].into(),
            bound: 0,
            sets: Vec::new(),
            ends: Vec::new(),
            true_at_start: Vec::new(),
            claim: meter.claim(),
        };
        for fact in goals {
            facts.add(
                fact,
                0,
                sum(&facts.tops, fact.0),
                sum(&facts.start, fact.0),
                facts.tops.iter().sum(),
            );
        }
        Some(facts)
    }

    /// Adds the facts from which one move can make this one true.
    fn add_causes(&mut self, (set, amount): Fact, distance: u32) {
        let Rules { jugs, tap, drain, .. } = self.rules;
        let (room, start, all_room) =
            (sum(&self.tops, set), sum(&self.start, set), self.tops.iter().sum());
        let has_outside = set + 1 < 1 << jugs.len();
        for (position, jug) in jugs.iter().enumerate().filter(|(_, jug)| !jug.receive_only) {
            let (other, top) = (set ^ 1 << position, self.tops[position]);
            let (room, start, emptied, filled) = if other < set {
                let filled = amount.checked_sub(jug.capacity).filter(|_| *tap || has_outside);
                (room - top, start - jug.start, *drain || has_outside, filled)
            } else {
                (
                    room + top,
                    start + jug.start,
                    set != 0,
                    Some(amount + jug.capacity).filter(|_| set != 0),
                )
            };
            for amount in emptied.then_some(amount).into_iter().chain(filled) {
                self.add((other, amount), distance + 1, room, start, all_room);
            }
        }
    }

    /// Adds a fact whose jugs have some `room` and some water at the `start`, unless that room
    /// or the room in the others rules it out.
    #[inline]
    fn add(
        &mut self,
        fact @ (set, amount): Fact,
        distance: u32,
        room: u64,
        start: u64,
        all_room: u64,
    ) {
        if amount > room.min(self.water.1) || amount + (all_room - room) < self.water.0 {
            return;
        }
        let known = self.distance.entry(fact).or_insert(u32::MAX);
        if distance < *known {
            if std::mem::replace(known, distance) == u32::MAX && amount == start {
                self.true_at_start.push(set);
            }
            let moves = distance + self.cover.jugs(set, start, amount);
            self.waiting[moves.saturating_sub(self.bound) as usize].push_back((fact, distance));
        }
    }
}

impl Heuristic for Facts<'_> {
    fn prepare(&mut self, bound: u64) -> Result<Outlook, Limit> {
        let causes = 2 * self.rules.jugs.len();
        let waiting: usize = self.waiting.iter().map(VecDeque::capacity).sum();
        let bytes = waiting * size_of::<(Fact, u32)>() + size_of_val(&self.sets[..]);
        self.claim.set(bytes + self.distance.bytes_for(STRETCH * causes))?;
        for _ in 0..STRETCH {
            if let Some((fact, distance)) = self.waiting[0].pop_front() {
                self.meter.spend(causes * LOOKUP_COST)?;
                self.add_causes(fact, distance);
            } else if u64::from(self.bound) < bound {
                self.waiting.rotate_left(1);
                self.bound += 1;
            } else if !self.true_at_start.is_empty() {
                (self.sets, self.ends) =
                    (self.true_at_start.clone(), vec![0, self.true_at_start.len()]);
                return Ok(Outlook::Within);
            } else {
                return Ok(if self.waiting.iter().all(VecDeque::is_empty) {
                    Outlook::Never
                } else {
                    Outlook::Beyond
                });
            }
        }
        Ok(Outlook::Unknown)
    }

    #[inline]
    fn admits(&mut self, visit: &Visit, left: u64, work: &mut usize) -> bool {
        self.ends.truncate(visit.moves + 1);
        let (first, end) = (self.ends[visit.moves - 1], self.ends[visit.moves]);
        self.sets.truncate(end);
        *work += 3 * (end - first) * LOOKUP_COST;
        // A fact that is close enough now stems from one that was before the move.
        let ends = [visit.action.from(), visit.action.to()].map(|jug| jug.map(|jug| 1 << jug));
        for index in first..end {
            for toggle in ends.into_iter().flatten().chain([0]) {
                let set = self.sets[index] ^ toggle;
                let distance = self.distance.get(&(set, sum(visit.levels, set)));
                if distance.is_some_and(|&distance| u64::from(distance) <= left)
                    && !self.sets[end..].contains(&set)
                {
                    self.sets.push(set);
                }
            }
        }
        self.ends.push(self.sets.len());
        self.sets.len() > end
    }
}

#[inline]
fn sum(levels: &[u64], set: JugSet) -> u64 {
    members(set).map(|jug| levels[jug]).sum()
}
