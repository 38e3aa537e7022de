//! A ball's run to the next state that matters.
//!
//! Every state that matters is reached by [`Rules::apply`](crate::pouring::Rules::apply) and
//! judged in full. Rolling and leaping only skip the states between, and stop short.

use itertools::{Itertools, iproduct};

use super::polygon::{ALL_EDGES, Ball, Edges, Heading, is_corner};
use super::rauzy::{Chords, chords, leap};
use super::{Billiard, Label};
use crate::budget::Limit;
use crate::pouring::engine::Path;
use crate::pouring::goal::Miss;
use crate::pouring::{Closest, Target};

/// A leap's cost grows with the square of its stops, so it takes only this many at a time.
const STOPS_PER_LEAP: usize = 4;
/// The units of work in a leap.
const LEAP_COST: usize = 10_000;

impl Billiard<'_> {
    /// Takes a ball on until it has a choice or is of no more use. On the `spent` edges, no slide
    /// and no rule has to be thought of.
    pub(super) fn run(&mut self, mut label: Label, spent: Edges) -> Result<(), Limit> {
        let wait = self.patience * (1 + self.rules.forbidden().len() as u64);
        // What holds for a whole edge has shown once the ball has come to it and gone on.
        let (mut passed, mut leap_at) = (spent, label.ball.moves.saturating_add(wait));
        let can_roll = spent == ALL_EDGES && self.aim.goal.closest.is_none();
        let marks = if can_roll { self.marks() } else { 0 };
        loop {
            let before = label.ball;
            if can_roll {
                label.ball = self.roll(&label.ball, marks, leap_at.min(self.horizon));
            }
            if label.ball.moves >= leap_at && label.ball.edges & passed != 0 {
                label.ball = self.leap(&label.ball, passed)?;
                leap_at = label.ball.moves + wait;
            }
            self.landings += label.ball.moves - before.moves;
            // The start has this chord's ends as neighbours, and a loop would come back to it.
            let (idle, edges) = (label.ball.onward.idle(), label.ball.edges);
            if label.ball.at[idle] == self.polygon.start[idle] || self.is_beaten(&label) {
                return Ok(());
            }
            let Some(ball) = self.moved(&label.ball, label.ball.onward) else { return Ok(()) };
            (label.ball, passed) = (ball, passed | edges);
            if !self.land(&label, spent) {
                return Ok(());
            }
            self.meter.spend(8 + self.rules.forbid.cost())?;
        }
    }

    /// Calls `each` with levels of which every state of the target has one in a jug that is
    /// neither empty nor full, unless a whole edge or a corner is in the target.
    #[inline(always)]
    fn target_levels(&self, mut each: impl FnMut(u64)) {
        match *self.aim.target {
            Target::Split { jugs, water } => each(water / jugs as u64),
            Target::Measure(amount) => each(amount),
            Target::Total(amount) => each(self.polygon.water.saturating_sub(amount)),
            Target::Levels(ref pattern) => pattern.entries().iter().for_each(|entry| each(entry.1)),
            Target::Amounts(ref amounts) => amounts.iter().copied().for_each(each),
        }
    }

    /// A bit for the remainder by 128 of each level at which a roll has to stop.
    #[inline(always)]
    fn marks(&self) -> u128 {
        let (mut marks, start) = (0, &self.polygon.start);
        let mut mark = |level: u64| marks |= 1 << (level % 128);
        self.target_levels(&mut mark);
        if !is_corner(self.polygon.edges(start)) {
            start.iter().copied().for_each(mark);
        }
        marks
    }

    /// Bounces a ball under free rules, up to a marked level or until it has made `most` moves.
    #[inline(always)]
    fn roll(&self, ball: &Ball, marks: u128, most: u64) -> Ball {
        let words = [marks as u64, (marks >> 64) as u64];
        let is_marked = |level: u64| words[level as usize / 64 % 2] >> (level % 64) & 1 != 0;
        let (mut chord, mut moves, mut volume) = (ball.chord(&self.polygon), 0, 0);
        if is_marked(chord.idle) {
            return *ball;
        }
        while ball.moves + moves < most
            && let Some((next, amount)) = chord.cross(self.polygon.water)
            && !is_marked(next.idle)
        {
            (chord, moves, volume) = (next, moves + 1, volume + u128::from(amount));
        }
        ball.carried(&self.polygon, &chord, moves, volume)
    }

    /// Takes a ball over the `passed` edges to just before the next state that matters.
    #[cold]
    fn leap(&self, ball: &Ball, passed: Edges) -> Result<Ball, Limit> {
        let reach = |stops: &[Chords], moves: u64| {
            self.meter.spend(LEAP_COST)?;
            Ok(leap(&self.polygon, ball, passed, stops, moves).moves - ball.moves)
        };
        let mut moves = self.horizon.saturating_sub(ball.moves);
        // The first of these are the start's, so no leap goes round a loop.
        for stops in self.stops().chunks(STOPS_PER_LEAP) {
            moves = reach(stops, moves)?;
        }
        if let Some(closest) = self.aim.goal.closest {
            // Bisection finds the least miss on the way, of those that are no worse than the best.
            let (mut low, mut high) = (0, self.best.map_or(1 << 66, |(miss, _)| miss + 1));
            let (all, here) = (moves, self.aim.miss(&ball.at[..self.polygon.jugs]));
            high = high.min(here.unwrap_or(high));
            while low < high {
                let miss = low.midpoint(high);
                match reach(&self.within(closest, miss), all)? {
                    first if first < all => (high, moves) = (miss, first),
                    _ => low = miss + 1,
                }
            }
        }
        let moves = moves.saturating_sub(1);
        self.engine.report(Path::Leap(moves));
        Ok(leap(&self.polygon, ball, passed, &[], moves))
    }

    /// The chords through the start, and those with an end in the target or a forbidden state.
    fn stops(&self) -> Vec<Chords> {
        let polygon = &self.polygon;
        let forbidden = self.rules.forbidden().iter().flat_map(|pattern| pattern.entries());
        let mut levels = forbidden.map(|entry| entry.1).collect_vec();
        self.target_levels(|level| levels.push(level));
        let matters = |&(idle, level): &(usize, u64)| {
            let ((low, high), a, b) =
                (polygon.sides(idle), (idle as u8 + 1) % 3, (idle as u8 + 2) % 3);
            low < level
                && level < high
                && [Heading::new(a, b), Heading::new(b, a)].into_iter().any(|heading| {
                    let end = &polygon.origin(&polygon.chord(heading, level))[..polygon.jugs];
                    self.aim.target.holds(end) || self.rules.forbid.matches(end)
                })
        };
        let others = iproduct!(0..3, levels.into_iter().sorted().dedup()).filter(matters);
        let all = polygon.start.into_iter().enumerate().chain(others);
        all.map(|(idle, level)| chords(idle, level..=level)).collect()
    }

    /// The chords on which the goal's amount is missed by no more than this.
    fn within(&self, closest: Closest, miss: Miss) -> Vec<Chords> {
        let wanted = self.aim.goal.target.amount().unwrap_or(0);
        let amounts = closest.within(wanted, miss);
        match self.aim.target {
            Target::Total(_) => {
                let lack = |total: &u64| self.polygon.water.saturating_sub(*total);
                vec![chords(2, lack(amounts.end())..=lack(amounts.start()))]
            }
            _ => (0..self.polygon.jugs).map(|jug| chords(jug, amounts.clone())).collect(),
        }
    }
}
