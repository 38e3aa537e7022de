//! One walker's whole future.
//!
//! A pose decides the next one and there are only so many, so every walker ends up in a loop:
//!
//! ```text
//! start → · → · → ● → · → ·
//!    lead-in      ↑  loop ↓
//!                 · ← · ← ·
//! ```

use std::ops::Range;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::{Board, Cell, Pose, Rules, Turn, Walker};
use crate::budget::{Claim, Growing, Limit, Meter};

const MOST_TICKS_BETWEEN_LANDMARKS: u32 = 256;

/// A straight stretch of a walk. The tick after it is a turn, or a step across an edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    /// Its first pose, and the tick of that.
    pub pose: Pose,
    pub tick: u32,
    /// How many poses it has.
    pub length: u32,
}

impl Leg {
    /// The leg that starts with a pose, and the pose after it.
    fn from(rules: &Rules, pose: Pose, tick: u32, turn: Turn) -> (Leg, Pose) {
        let (mut leg, mut last) = (Leg { pose, tick, length: 1 }, pose);
        loop {
            let (next, straight) = (rules.step(last, turn), leg.after(leg.length));
            if next != straight || rules.is_gone(next) {
                return (leg, next);
            }
            (last, leg.length) = (straight, leg.length + 1);
        }
    }

    pub fn after(&self, steps: u32) -> Pose {
        let (Cell { row, column }, (down, across)) = (self.pose.cell, self.pose.facing.offset());
        let along = |place: u32, offset: i32| place.wrapping_add_signed(offset * steps as i32);
        Pose { cell: Cell { row: along(row, down), column: along(column, across) }, ..self.pose }
    }

    pub fn last(&self) -> Pose {
        self.after(self.length - 1)
    }

    /// Its cells, by their indices on the board.
    #[inline]
    pub fn cells(&self, board: &Board) -> impl Iterator<Item = usize> + use<> {
        board.ray(self.pose, self.length)
    }
}

/// A walker's lead-in and loop. One that [leaves](Self::leaves) the board stays where it has
/// stepped, as if on a loop of one tick.
#[derive(Clone, Debug)]
pub struct Orbit {
    /// Ticks before it is on its loop.
    pub lead_in: u32,
    /// Ticks that one round of the loop takes.
    pub period: u32,
    /// Its walk from tick 0 to the end of some round.
    legs: Vec<Leg>,
    /// The cells of its loop, and how many they are.
    pub(super) loop_cells: FixedBitSet,
    pub(super) on_loop: u32,
    visited: u32,
}

impl Orbit {
    /// Follows each walker until it repeats a pose. `claim` comes to hold the result.
    pub(super) fn of_all(
        rules: &Rules,
        meter: &Meter,
        claim: &mut Claim,
    ) -> Result<Vec<Orbit>, Limit> {
        let (mut orbits, mut bytes) = (Vec::with_capacity(rules.walkers.len()), 0);
        for walker in &rules.walkers {
            bytes += rules.board.cells() / 8;
            claim.set(bytes)?;
            let orbit = Orbit::of(rules, walker, meter)?;
            bytes += size_of_val(&orbit.legs[..]);
            claim.set(bytes)?;
            orbits.push(orbit);
        }
        Ok(orbits)
    }

    fn of(
        rules: &Rules,
        &Walker { start, turn, .. }: &Walker,
        meter: &Meter,
    ) -> Result<Orbit, Limit> {
        let mut legs = Vec::new();
        // A loop repeats its legs, so it is enough to look for the first pose of an earlier one.
        // Remembering only some of those delays that by a few ticks, and saves much memory.
        let (mut landmarks, mut next_landmark) = (HashMap::new(), 0);
        let mut claims = [meter.claim(), meter.claim()];
        let (mut pose, mut tick) = (start, 0);
        while !landmarks.contains_key(&pose) {
            if tick >= next_landmark {
                claims[0].set(landmarks.bytes_for(1))?;
                claims[1].set(size_of_val(&legs[..]))?;
                landmarks.insert(pose, tick);
                next_landmark = tick + (tick / 4).min(MOST_TICKS_BETWEEN_LANDMARKS);
            }
            let (leg, next) = Leg::from(rules, pose, tick, turn);
            meter.spend(leg.length as usize + 4)?;
            legs.push(leg);
            (pose, tick) = (next, tick + leg.length);
        }
        let (lead_in, loop_cells) = (landmarks[&pose], FixedBitSet::new());
        let mut orbit =
            Orbit { lead_in, period: tick - lead_in, legs, loop_cells, on_loop: 0, visited: 0 };
        // The loop begins at the first pose that is there again one period later.
        let mut earliest = 0;
        while earliest < orbit.lead_in {
            let middle = (earliest + orbit.lead_in) / 2;
            match orbit.unrolled(middle) == orbit.unrolled(middle + orbit.period) {
                true => orbit.lead_in = middle,
                false => earliest = middle + 1,
            }
        }
        claims[0].set(rules.board.cells() / 8)?;
        orbit.mark_cells(rules);
        Ok(orbit)
    }

    fn mark_cells(&mut self, rules: &Rules) {
        // Counts the cells that were not yet marked.
        let mark = |cells: &mut FixedBitSet, ticks| {
            let legs = self.legs(ticks).filter(|leg| !rules.is_gone(leg.pose));
            let new = legs.flat_map(|leg| leg.cells(&rules.board)).map(|cell| !cells.put(cell));
            new.map(u32::from).sum::<u32>()
        };
        let mut cells = FixedBitSet::with_capacity(rules.board.cells());
        let on_loop = mark(&mut cells, self.round());
        self.visited = on_loop + mark(&mut cells.clone(), 0..self.lead_in);
        (self.loop_cells, self.on_loop) = (cells, on_loop);
    }

    fn leg_at(&self, tick: u32) -> usize {
        self.legs.partition_point(|leg| leg.tick <= tick) - 1
    }

    fn unrolled(&self, tick: u32) -> Pose {
        let leg = &self.legs[self.leg_at(tick)];
        leg.after(tick - leg.tick)
    }

    /// Its walk through some ticks before the end of its first round, cut to those.
    pub(super) fn legs(&self, ticks: Range<u32>) -> impl Iterator<Item = Leg> + Clone {
        let cut = move |leg: &Leg| {
            let (tick, end) = (leg.tick.max(ticks.start), ticks.end.min(leg.tick + leg.length));
            (tick < end).then(|| Leg { pose: leg.after(tick - leg.tick), tick, length: end - tick })
        };
        self.legs[self.leg_at(ticks.start)..].iter().map_while(cut)
    }

    /// The ticks of its first round of the loop.
    pub(super) fn round(&self) -> Range<u32> {
        self.lead_in..self.lead_in + self.period
    }

    /// The tick at which it steps off the board, if it does.
    pub fn leaves(&self) -> Option<u32> {
        (self.on_loop == 0).then_some(self.lead_in)
    }

    /// A pose that every walker on this loop would name, and a tick at which this one has it.
    pub(super) fn anchor(&self) -> (Pose, u32) {
        let ends = |leg: Leg| [(leg.pose, leg.tick), (leg.last(), leg.tick + leg.length - 1)];
        let poses = self.legs(self.round()).flat_map(ends);
        poses.min_by_key(|(pose, _)| (pose.cell, pose.facing as u8)).expect("a loop has a pose")
    }

    /// How many different cells it ever stands on.
    pub fn visited(&self) -> usize {
        self.visited as usize
    }

    /// Its pose at any tick, at once.
    pub fn pose_at(&self, tick: u128) -> Pose {
        self.unrolled(match tick.checked_sub(self.lead_in.into()) {
            Some(on_loop) => self.lead_in + (on_loop % u128::from(self.period)) as u32,
            None => tick as u32,
        })
    }
}
