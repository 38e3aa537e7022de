//! Breadth-first search from the goal, with moves taken back.
//!
//! Taking back a move may raise or lower a jug to any level, so a state can have a whole line
//! of predecessors. But only those with an empty or a full jug can themselves follow a move,
//! and unless a jug that took no part is one, that leaves just the far end of the line.

use std::hint::select_unpredictable;

use itertools::Itertools;

use super::descent::{Next, descend, descent_bytes};
use super::filter::{BATCH, Line};
use super::space::{Key, Space, padded};
use super::visited::Visited;
use crate::budget::{Limit, Meter};
use crate::pouring::{Move, Pattern, Target};

pub(super) struct Backward<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    /// The goal, until its states have been listed.
    patterns: Vec<Pattern>,
    pub visited: Visited<'a, N, K>,
    /// All states so far, by their distance to the goal, and where each distance begins.
    states: Vec<K>,
    layers: Vec<usize>,
    /// The states of the last layer that have several jugs at their rims.
    edges: Vec<K>,
    /// About how many states the next step has to look at.
    cost: u64,
    water: (u64, u64),
}

impl<'a, const N: usize, K: Key<N>> Backward<'a, N, K> {
    /// For a target that fixes levels.
    pub fn new(space: &'a Space<N>, target: &Target) -> Option<Self> {
        let patterns = match *target {
            Target::Levels(ref pattern) => vec![pattern.clone()],
            Target::Split { jugs, water } => {
                let share = water / jugs as u64;
                let fitting = (0..space.jugs()).filter(|&jug| space.top[jug] >= share);
                let pattern = |jugs: Vec<usize>| jugs.into_iter().map(|jug| (jug, share)).collect();
                fitting.combinations(jugs).map(pattern).collect()
            }
            _ => return None,
        };
        let mut backward = Backward {
            space,
            patterns,
            visited: Visited::new(space),
            states: Vec::new(),
            layers: Vec::new(),
            edges: Vec::new(),
            cost: 0,
            water: space.rules.water_range(),
        };
        backward.cost = backward
            .patterns
            .iter()
            .map(|pattern| backward.size_of(pattern))
            .fold(0, u64::saturating_add);
        Some(backward)
    }

    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The distance of the last layer, once the goal's own states are known.
    pub fn depth(&self) -> Option<u64> {
        (self.layers.len() as u64).checked_sub(1)
    }

    /// The states of that layer.
    pub fn layer(&self) -> &[K] {
        &self.states[self.layers.last().copied().unwrap_or(0)..]
    }

    /// Whether every state that leads to the goal is known.
    pub fn is_spent(&self) -> bool {
        self.layers.last() == Some(&self.states.len())
    }

    /// The memory that it needs with up to `more` states, and to [`finish`](Self::finish).
    pub fn bytes_for(&self, more: usize) -> usize {
        let keys = self.states.len() + self.layers.len() + 2 * (self.edges.len() + more);
        keys * size_of::<K>()
            + self.visited.bytes_for(more)
            + descent_bytes::<usize>(self.layers.len())
    }

    /// Finds the next layer. It keeps no claim on `meter`, so that it can move between threads.
    #[inline(never)]
    pub fn advance(&mut self, meter: &Meter) -> Result<(), Limit> {
        let last = self.layers.last().copied().unwrap_or(0)..self.states.len();
        self.layers.push(last.end);
        self.cost = 0;
        let edges = std::mem::take(&mut self.edges);
        for pattern in std::mem::take(&mut self.patterns) {
            let mut levels = [0; N];
            pattern.entries().iter().for_each(|&(jug, level)| levels[jug] = level);
            self.add_all(&mut levels, &self.free_jugs(&pattern), meter)?;
        }
        let mut keys = Vec::new();
        for first in last.clone().step_by(BATCH) {
            let batch = first..last.end.min(first + BATCH);
            let found = self.far_ends(&self.states[batch], &mut keys);
            self.add(&mut keys[..found], meter)?;
        }
        edges.into_iter().try_for_each(|key| self.add_lines(key, &mut keys, meter))
    }

    /// The canonical moves to the goal from a state of the last layer.
    pub fn finish(&self, from: K) -> Vec<Move> {
        let Some(depth @ 1..) = self.depth() else { return Vec::new() };
        let from = &from.unpack(self.space)[..self.space.jugs()];
        let moves = descend(self.space.rules, from, depth as usize, |&distance, _, levels| {
            let levels = padded(levels);
            let key = K::pack(self.space, &levels);
            let closer = &self.states[self.layers[distance - 1]..self.layers[distance]];
            match self.visited.contains(key, &levels) && closer.contains(&key) {
                true if distance == 1 => Next::Arrive,
                true => Next::Enter(distance - 1),
                false => Next::Skip,
            }
        });
        moves.expect("every state of a layer has a move to the layer before")
    }

    /// Calls `each` with a jug at its rim, the other end of a move that may have left it there,
    /// and the most that this move can have carried, which may be nothing.
    #[inline(always)]
    fn undoable(&self, after: &[u64; N], mut each: impl FnMut(usize, Option<usize>, u64)) {
        let Space { rules, capacity, gives, .. } = self.space;
        let mut rim = self.space.rim(after);
        while rim != 0 {
            let jug = (rim.trailing_zeros() as usize).min(N - 1);
            rim &= rim - 1;
            let (is_full, most) = (after[jug] != 0, capacity[jug] * u64::from(gives[jug]));
            if !rules.is_closed() {
                let water: u64 = after.iter().sum();
                let filled = (water - self.water.0) * u64::from(rules.tap);
                let emptied = (self.water.1 - water) * u64::from(rules.drain);
                each(jug, None, most.min(select_unpredictable(is_full, filled, emptied)));
            }
            for other in 0..self.space.jugs() {
                // Both are 0 where `other` is the jug itself.
                let gave = (capacity[other] - after[other]) * u64::from(gives[other]);
                each(jug, Some(other), most.min(select_unpredictable(is_full, gave, after[other])));
            }
        }
    }

    /// Writes the far end of each line that leads into `batch` to `keys`, and returns how many.
    #[inline(never)]
    fn far_ends(&self, batch: &[K], keys: &mut Vec<K>) -> usize {
        let (space, mut found) = (self.space, 0);
        keys.resize(keys.len().max(batch.len() * space.jugs() * (space.jugs() + 1)), batch[0]);
        let keys = &mut keys[..];
        for &key in batch {
            let after = key.unpack(space);
            self.undoable(
                &after,
                #[inline(always)]
                |jug, other, most| {
                    let gain = select_unpredictable(after[jug] == 0, most, most.wrapping_neg());
                    let key = key.plus(space, jug, gain);
                    keys[found] =
                        other.map_or(key, |other| key.plus(space, other, gain.wrapping_neg()));
                    // Where the water cuts a fill or an empty short, the far end is at no rim.
                    found +=
                        usize::from((most > 0) & (other.is_some() | (most == space.capacity[jug])));
                },
            );
        }
        found
    }

    /// Adds the whole of each line into a state on which some other jug stays at its rim.
    #[inline(never)]
    fn add_lines(&mut self, key: K, keys: &mut Vec<K>, meter: &Meter) -> Result<(), Limit> {
        let (space, after) = (self.space, key.unpack(self.space));
        let (rim, mut found) = (space.rim(&after), 0);
        let mut within_budget = Ok(());
        self.undoable(
            &after,
            #[inline(always)]
            |jug, other, most| {
                let idle = rim & !(1 << jug) & !other.map_or(0, |other| 1 << other);
                // A pour that took both its jugs to a rim comes up twice.
                let is_repeat = after[jug] != 0 && other.is_some_and(|other| after[other] == 0);
                if idle == 0 || most == 0 || is_repeat {
                    return;
                }
                let room = found + most as usize;
                if keys.len() < room {
                    let bytes =
                        self.bytes_for(0).saturating_add(room.saturating_mul(size_of::<K>()));
                    within_budget = within_budget.and_then(|()| meter.claim().set(bytes));
                    let Ok(()) = within_budget else { return };
                    keys.resize(room, key);
                }
                let (gains, loses) =
                    if after[jug] == 0 { (Some(jug), other) } else { (other, Some(jug)) };
                let line =
                    Line { gains, loses, most, idle: (idle.trailing_zeros() as usize).min(N - 1) };
                found += self.visited.filter_line((key, &after), &line, &mut keys[found..]);
                within_budget = within_budget.and_then(|()| meter.spend(most as usize));
            },
        );
        within_budget.and_then(|()| self.add(&mut keys[..found], meter))
    }

    fn add(&mut self, keys: &mut [K], meter: &Meter) -> Result<(), Limit> {
        let space = self.space;
        meter.spend(keys.len() * space.rules.forbid.cost())?;
        meter.claim().set(self.bytes_for(keys.len()))?;
        let mut cost = 0u64;
        for &key in self.visited.admit(keys) {
            let levels = key.unpack(space);
            if space.rules.forbid.matches(&levels) {
                continue;
            }
            self.states.push(key);
            // A line is at most as long as its jug is tall, and half that on average.
            let rim = space.rim(&levels);
            if rim & (rim - 1) != 0 {
                self.edges.push(key);
                let lines: u64 =
                    (0..space.jugs()).map(|jug| space.top[jug] * u64::from(rim >> jug & 1)).sum();
                cost = cost.saturating_add(lines / 2);
            }
            cost = cost.saturating_add(1);
        }
        self.cost = self.cost.saturating_add(cost.saturating_mul(space.jugs() as u64));
        Ok(())
    }

    /// The jugs that a pattern leaves free, the largest last.
    fn free_jugs(&self, pattern: &Pattern) -> Vec<usize> {
        let free = (0..self.space.jugs()).filter(|&jug| pattern.level_of(jug).is_none());
        free.sorted_by_key(|&jug| self.space.top[jug]).collect()
    }

    /// At most how many states match a pattern.
    fn size_of(&self, pattern: &Pattern) -> u64 {
        let spare = self.water.1 - pattern.entries().iter().map(|entry| entry.1).sum::<u64>();
        let free = self.free_jugs(pattern);
        let choices = free.iter().rev().skip(self.space.rules.is_closed().into());
        choices.map(|&jug| self.space.top[jug].min(spare) + 1).fold(1, u64::saturating_mul)
    }

    /// Adds the states that can follow a move and differ from `levels` only in the `free` jugs,
    /// which are empty there.
    fn add_all(
        &mut self,
        levels: &mut [u64; N],
        free: &[usize],
        meter: &Meter,
    ) -> Result<(), Limit> {
        let water: u64 = levels.iter().sum();
        let Some((&jug, rest)) = free.split_first() else {
            let is_wanted = water >= self.water.0 && self.space.rim(levels) != 0;
            meter.spend(1)?;
            return if is_wanted {
                self.add(&mut [K::pack(self.space, levels)], meter)
            } else {
                Ok(())
            };
        };
        let room: u64 = rest.iter().map(|&jug| self.space.top[jug]).sum();
        for level in self.water.0.saturating_sub(water + room)
            ..=self.space.top[jug].min(self.water.1 - water)
        {
            levels[jug] = level;
            self.add_all(levels, rest, meter)?;
        }
        levels[jug] = 0;
        Ok(())
    }
}
