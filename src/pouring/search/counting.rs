//! Heuristics that count what is still wrong, for goals that are near although jugs are many.
//!
//! They rest on three things. A move raises one jug at most, and lowers one at most. Only a pour
//! leaves a jug neither empty nor full, and only one jug. And only a fill or an empty changes the
//! water, by a capacity at most.
//!
//! The order of moves helps too. The canonical route fills a jug as early as it can, so once it
//! has made a later move, that fill is asleep until another move has touched the jug.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::descent::Visit;
use super::idastar::{Heuristic, Outlook};
use crate::budget::Limit;
use crate::pouring::pattern::JugSet;
use crate::pouring::{Levels, MAX_JUGS, Move, Rules, Target};

/// What is wrong with a state.
#[derive(Clone, Copy, Default)]
struct Tally {
    water: u64,
    /// How many jugs have to be raised, to be lowered, and to be left between their rims.
    wrong: [u8; 3],
    asleep: JugSet,
    /// Any amount, and by how much the rooms in the jugs exceed it. No k jugs have
    /// more room than k times the first and the second together.
    rooms: (u64, u64),
}

pub(super) struct Counting<'a> {
    target: &'a Target,
    start: Levels,
    tops: Levels,
    /// For each jug the least and the most that it may end with, and whether that takes a pour.
    ends: [(u64, u64, bool); MAX_JUGS],
    /// Each amount for whichever jug, the largest first: how often, and whether it takes a pour.
    amounts: Vec<(u64, u8, bool)>,
    /// The least and the most water at the goal, and the most that one move adds or takes away.
    water: (u64, u64),
    largest: u64,
    /// Whether the start has too much water.
    is_draining: bool,
    /// The jugs whose fills can fall asleep: none if states are forbidden.
    sleepers: JugSet,
    /// For the start and each state of the descent.
    tallies: Vec<Tally>,
}

impl<'a> Counting<'a> {
    pub fn new(rules: &Rules, target: &'a Target) -> Self {
        let (tops, mut ends) = (rules.tops(), [(0, 0, false); MAX_JUGS]);
        let is_rim = |jug: usize, level| level == 0 || level == rules.jugs[jug].capacity;
        for (jug, end) in ends.iter_mut().enumerate().take(tops.len()) {
            *end = target
                .level_of(jug)
                .map_or((0, tops[jug], false), |level| (level, level, !is_rim(jug, level)));
        }
        let amounts = target.amounts().into_iter().dedup_with_count();
        let amounts = amounts.map(|(count, amount)| {
            (amount, count as u8, !(0..tops.len()).any(|jug| is_rim(jug, amount)))
        });
        let least = ends.iter().map(|end| end.0).chain(target.amounts()).sum();
        let water = match *target {
            Target::Total(total) => (total, total),
            _ => (least, ends.iter().map(|end| end.1).sum()),
        };
        let largest = tops.iter().copied().max().unwrap_or(0);
        Counting {
            target,
            start: rules.start(),
            tops,
            ends,
            amounts: amounts.collect(),
            water,
            largest,
            is_draining: rules.water() > water.1,
            sleepers: if rules.forbidden().is_empty() { JugSet::MAX } else { 0 },
            tallies: Vec::new(),
        }
    }

    /// How far a jug can take the water towards that of the goal.
    #[inline(always)]
    fn room(&self, jug: usize, level: u64) -> u64 {
        if self.is_draining { level } else { self.tops[jug] - level }
    }

    /// The tally with one jug's level counted in (1) or out (-1).
    #[inline(always)]
    fn count(
        &self,
        Tally { water, wrong, asleep, rooms }: Tally,
        jug: usize,
        level: u64,
        sign: i8,
    ) -> Tally {
        let (least, most, takes_pour) = self.ends[jug % MAX_JUGS];
        let own = [level < least, level > most, takes_pour & (level != least)];
        Tally {
            asleep,
            rooms: (
                rooms.0,
                rooms.1.wrapping_add(
                    self.room(jug, level).saturating_sub(rooms.0).wrapping_mul(sign as u64),
                ),
            ),
            water: water.wrapping_add(level.wrapping_mul(sign as u64)),
            wrong: [0, 1, 2]
                .map(|kind| wrong[kind].wrapping_add_signed(sign * i8::from(own[kind]))),
        }
    }

    /// For a total, with the amount that bounds the room in so many jugs best.
    fn tightened(&self, tally: Tally, levels: &[u64], jugs: u64) -> Tally {
        if !matches!(self.target, Target::Total(_)) {
            return tally;
        }
        let mut rooms: ArrayVec<u64, MAX_JUGS> =
            levels.iter().enumerate().map(|(jug, &level)| self.room(jug, level)).collect();
        rooms.sort_unstable();
        let amount = rooms.iter().rev().nth(jugs as usize).copied().unwrap_or(0);
        Tally {
            rooms: (amount, rooms.iter().map(|room| room.saturating_sub(amount)).sum()),
            ..tally
        }
    }

    #[inline(always)]
    fn is_within(&self, tally: Tally, levels: &[u64], moves: u64, work: &mut usize) -> bool {
        let [mut raises, lowerings, mut pours] = tally.wrong;
        let mut wanted = 0;
        for &(amount, count, takes_pour) in &self.amounts {
            let (equal, enough) = levels.iter().fold((0, 0), |(equal, enough), &level| {
                (equal + u8::from(level == amount), enough + u8::from(level >= amount))
            });
            wanted += count;
            raises = raises.max(wanted.saturating_sub(enough));
            pours += u8::from(takes_pour) * count.saturating_sub(equal);
            *work += levels.len();
        }
        let (missing, excess) =
            (self.water.0.saturating_sub(tally.water), tally.water.saturating_sub(self.water.1));
        // Whether the moves besides so many others can change the water by an amount.
        let suffice = |others: u8, amount: u64| {
            (u64::from(others) <= moves)
                & (amount <= moves.wrapping_sub(others.into()).saturating_mul(self.largest))
        };
        let has_room = (if self.is_draining { excess } else { missing })
            <= moves.saturating_mul(tally.rooms.0).saturating_add(tally.rooms.1);
        if !(has_room & suffice(raises.max(pours), excess) & suffice(lowerings.max(pours), missing))
        {
            return false;
        }
        *work += 4 * levels.len();
        // A fill is an extra move unless it is the first to raise a jug that is too low.
        let is_first = |jug: usize| {
            (levels[jug] < self.ends[jug].0) & ((tally.asleep >> jug & 1 == 0) | (levels[jug] > 0))
        };
        let free: u64 =
            (0..levels.len()).map(|jug| self.tops[jug] * u64::from(is_first(jug))).sum();
        suffice(tally.wrong[0], missing.saturating_sub(free))
    }
}

impl Heuristic for Counting<'_> {
    fn prepare(&mut self, bound: u64) -> Result<Outlook, Limit> {
        let levels = self.start.iter().enumerate();
        let tally =
            levels.fold(Tally::default(), |tally, (jug, &level)| self.count(tally, jug, level, 1));
        self.tallies = vec![self.tightened(tally, &self.start, bound)];
        Ok(if self.is_within(self.tallies[0], &self.start, bound, &mut 0) {
            Outlook::Within
        } else {
            Outlook::Beyond
        })
    }

    #[inline(always)]
    fn admits(&mut self, visit: &Visit, left: u64, work: &mut usize) -> bool {
        let mut tally = self.tallies[visit.moves - 1];
        tally.asleep |= self.sleepers
            & if let Move::Fill(jug) = visit.action { (1 << jug) - 1 } else { JugSet::MAX };
        for (jug, loss) in
            [(visit.action.from(), visit.amount), (visit.action.to(), visit.amount.wrapping_neg())]
        {
            if let Some(jug) = jug {
                tally.asleep &= !(1 << jug);
                tally = self.count(tally, jug, visit.levels[jug].wrapping_add(loss), -1);
                tally = self.count(tally, jug, visit.levels[jug], 1);
            }
        }
        let is_within = self.is_within(tally, visit.levels, left, work);
        if is_within {
            self.tallies.truncate(visit.moves);
            self.tallies.push(self.tightened(tally, visit.levels, left.saturating_sub(1)));
        }
        is_within
    }
}
