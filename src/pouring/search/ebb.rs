//! Breadth-first search from the goal, with moves taken back.
//!
//! Taking back a move may raise or lower a jug to any level, so a state can have a whole line
//! of predecessors. But only those with an empty or a full jug can themselves follow a move,
//! and unless a jug that took no part is one, that leaves just the far end of the line.

use itertools::Itertools;

use super::seen::Seen;
use super::space::{Key, Space, padded};
use super::walk::{Next, walk};
use crate::Limit;
use crate::budget::{Claim, Meter};
use crate::pouring::{Move, Pattern, Target};

/// The states from which one kind of move leads to a given one: that move carried an amount
/// from `least` to `most`.
struct Line {
    action: Move,
    least: u64,
    most: u64,
}

pub(super) struct Ebb<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    meter: &'a Meter<'a>,
    /// The goal, until its states have been listed.
    patterns: Vec<Pattern>,
    pub seen: Seen<'a, N, K>,
    /// All states so far, by their distance to the goal, and where each distance begins.
    states: Vec<K>,
    layers: Vec<usize>,
    /// How many states the next step has to look at.
    cost: u64,
    water: (u64, u64),
    claim: Claim<'a>,
}

impl<'a, const N: usize, K: Key<N>> Ebb<'a, N, K> {
    /// For a target that fixes levels.
    pub fn new(space: &'a Space<N>, target: &Target, meter: &'a Meter) -> Option<Self> {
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
        let (seen, claim, water) =
            (Seen::new(space, meter), meter.claim(), space.rules.water_range());
        let mut ebb = Ebb {
            space,
            meter,
            patterns,
            seen,
            states: Vec::new(),
            layers: Vec::new(),
            cost: 0,
            water,
            claim,
        };
        ebb.cost =
            ebb.patterns.iter().map(|pattern| ebb.size_of(pattern)).fold(0, u64::saturating_add);
        Some(ebb)
    }

    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The distance of the last layer, once the goal's own states are known.
    pub fn depth(&self) -> Option<u64> {
        (self.layers.len() as u64).checked_sub(1)
    }

    /// Whether every state that leads to the goal is known.
    pub fn is_spent(&self) -> bool {
        self.layers.last() == Some(&self.states.len())
    }

    /// Finds the next layer, and returns whether it has a state that `other` has too.
    pub fn advance(&mut self, other: &Seen<N, K>) -> Result<bool, Limit> {
        let (space, last) =
            (self.space, self.layers.last().copied().unwrap_or(0)..self.states.len());
        self.layers.push(last.end);
        for pattern in std::mem::take(&mut self.patterns) {
            let mut levels = [0; N];
            pattern.entries().iter().for_each(|&(jug, level)| levels[jug] = level);
            self.add_all(&mut levels, &self.free_jugs(&pattern))?;
        }
        let mut lines = Vec::new();
        for index in last.clone() {
            let after = self.states[index].unpack(space);
            lines.clear();
            self.lines(&after, |line| lines.push(line));
            for &Line { action, least, most } in &lines {
                self.make_room((most - least + 1) as usize)?;
                for amount in least..=most {
                    let mut before = after;
                    action.undo(&mut before, amount);
                    self.add(&before);
                }
            }
        }
        let (mut cost, mut meets) = (0u64, false);
        for &key in &self.states[last.end..] {
            let levels = key.unpack(space);
            self.meter.spend(space.jugs())?;
            self.lines(&levels, |line| cost = cost.saturating_add(line.most - line.least + 1));
            meets |= other.contains(key, &levels);
        }
        self.cost = cost;
        Ok(meets)
    }

    /// The canonical moves to the goal from a state of the last layer.
    pub fn finish(&self, from: K) -> Vec<Move> {
        let Some(depth @ 1..) = self.depth() else { return Vec::new() };
        let from = &from.unpack(self.space)[..self.space.jugs()];
        let moves = walk(self.space.rules, from, depth as usize, |&distance, _, levels| {
            let levels = padded(levels);
            let key = K::pack(self.space, &levels);
            let closer = &self.states[self.layers[distance - 1]..self.layers[distance]];
            match self.seen.contains(key, &levels) && closer.contains(&key) {
                true if distance == 1 => Next::Arrive,
                true => Next::Enter(distance - 1),
                false => Next::Skip,
            }
        });
        moves.expect("every state of a layer has a move to the layer before")
    }

    #[inline(always)]
    fn lines(&self, after: &[u64; N], mut each: impl FnMut(Line)) {
        let Space { rules, capacity, top, gives, .. } = self.space;
        let jugs = self.space.jugs();
        let rim =
            (0..jugs).fold(0u32, |rim, jug| rim | u32::from(self.space.at_rim(after, jug)) << jug);
        let water: u64 = after.iter().sum();
        // `most` is as far as a jug's level or the water allows, and `end` as far as the jugs do.
        let mut line = |action, involved: u32, most: u64, end: u64| {
            let least = if rim & !involved == 0 { end.max(1) } else { 1 };
            if least <= most {
                each(Line { action, least, most });
            }
        };
        let mut rest = rim;
        while rest != 0 {
            let jug = rest.trailing_zeros() as usize % N;
            rest &= rest - 1;
            if !gives[jug] {
                continue;
            }
            let (is_full, this) = (after[jug] != 0, jug as u8);
            if is_full && rules.tap {
                line(
                    Move::Fill(this),
                    1 << jug,
                    capacity[jug].min(water - self.water.0),
                    capacity[jug],
                );
            } else if !is_full && rules.drain {
                line(
                    Move::Empty(this),
                    1 << jug,
                    top[jug].min(self.water.1 - water),
                    capacity[jug],
                );
            }
            for other in (0..jugs).filter(|&other| other != jug) {
                let involved = 1 << jug | 1 << other;
                if !is_full {
                    let most = capacity[jug].min(after[other]);
                    line(Move::Pour(this, other as u8), involved, most, most);
                } else if gives[other] && after[other] != 0 {
                    // Where the other jug is empty, its own turn covers this pour.
                    let most = capacity[jug].min(capacity[other] - after[other]);
                    line(Move::Pour(other as u8, this), involved, most, most);
                }
            }
        }
    }

    fn make_room(&mut self, more: usize) -> Result<(), Limit> {
        self.meter.spend(more * self.space.rules.forbid.cost())?;
        self.claim.set((self.states.len() + self.layers.len() + more) * size_of::<K>())?;
        self.seen.reserve(more)
    }

    #[inline(always)]
    fn add(&mut self, levels: &[u64; N]) {
        let key = K::pack(self.space, levels);
        if !self.space.rules.forbid.matches(levels) && self.seen.insert(key, levels) {
            self.states.push(key);
        }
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
    fn add_all(&mut self, levels: &mut [u64; N], free: &[usize]) -> Result<(), Limit> {
        let water: u64 = levels.iter().sum();
        let Some((&jug, rest)) = free.split_first() else {
            self.make_room(1)?;
            if water >= self.water.0
                && (0..self.space.jugs()).any(|jug| self.space.at_rim(levels, jug))
            {
                self.add(levels);
            }
            return Ok(());
        };
        let room: u64 = rest.iter().map(|&jug| self.space.top[jug]).sum();
        for level in self.water.0.saturating_sub(water + room)
            ..=self.space.top[jug].min(self.water.1 - water)
        {
            levels[jug] = level;
            self.add_all(levels, rest)?;
        }
        levels[jug] = 0;
        Ok(())
    }
}
