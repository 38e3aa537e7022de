//! Breadth-first search from the goal, with moves taken back.
//!
//! Taking back a move may raise or lower a jug to any level, so a state can have a whole line
//! of predecessors. But only those with an empty or a full jug can themselves follow a move,
//! and unless a jug that took no part is one, that leaves just the far end of the line.
//!
//! The rules only make moves, so their inverse has to be stated here. The tests hold every layer
//! against the distances that the rules give.

use std::hint::select_unpredictable;
use std::ops::ControlFlow;

use super::descent::{Descent, Next};
use super::filter::{BATCH, Ray};
use super::goals::GoalStates;
use super::space::{Key, Space, padded};
use super::visited::Visited;
use crate::budget::{Limit, Meter};
use crate::pouring::pattern::members;
use crate::pouring::{Move, Target};

pub(super) struct Backward<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    /// The goal, until its states have been listed.
    goal: Option<GoalStates<'a>>,
    pub visited: Visited<'a, N, K>,
    /// The identities of all states so far by their distance to the goal, and where each begins.
    states: Vec<K>,
    layers: Vec<usize>,
    /// The states of the last layer: those with one jug at its rim, and those with several.
    frontier: [Vec<K>; 2],
    /// About how many states the next step has to look at.
    cost: u64,
    water: (u64, u64),
}

impl<'a, const N: usize, K: Key<N>> Backward<'a, N, K> {
    /// For a target that fixes several levels.
    pub fn new(space: &'a Space<N>, target: &Target) -> Option<Self> {
        let goal = GoalStates::new(space.rules, target, space.symmetry())?;
        Some(Backward {
            space,
            cost: goal.estimate().saturating_mul(space.jugs() as u64),
            goal: Some(goal),
            visited: Visited::new(space),
            states: Vec::new(),
            layers: Vec::new(),
            frontier: Default::default(),
            water: space.rules.water_range(),
        })
    }

    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The distance of the last layer, once the goal's own states are known.
    pub fn depth(&self) -> Option<u64> {
        (self.layers.len() as u64).checked_sub(1)
    }

    /// Whether a set has a state of that layer.
    pub fn meets(&self, visited: &Visited<N, K>) -> bool {
        self.frontier.iter().any(|states| visited.first_among(states).is_some())
    }

    /// Whether every state that leads to the goal is known.
    pub fn is_spent(&self) -> bool {
        self.layers.last() == Some(&self.states.len())
    }

    /// The memory that it needs with up to `more` states, and to [`finish`](Self::finish).
    pub fn bytes_for(&self, more: usize) -> usize {
        let keys = self.states.len()
            + self.layers.len()
            + 2 * (self.frontier[0].len() + self.frontier[1].len() + more);
        keys * size_of::<K>() + self.visited.bytes_for(more) + self.layers.len() * Descent::BYTES
    }

    /// Finds the next layer. It keeps no claim on `meter`, so that it can move between threads.
    #[inline(never)]
    pub fn advance(&mut self, meter: &Meter) -> Result<(), Limit> {
        self.layers.push(self.states.len());
        self.cost = 0;
        let (space, [faces, edges]) = (self.space, std::mem::take(&mut self.frontier));
        if let Some(goal) = self.goal.take() {
            let listed = goal.each(&mut |levels, is_goal| {
                let keys = &mut [K::pack(space, &padded(levels))];
                let added = self.add(&mut keys[..is_goal.into()], meter);
                added
                    .and_then(|()| meter.spend(20))
                    .map_or_else(ControlFlow::Break, ControlFlow::Continue)
            });
            listed.break_value().map_or(Ok(()), Err)?;
        }
        let (mut keys, mut lines) = (Vec::new(), Vec::new());
        for batch in faces.chunks(BATCH) {
            let found = self.far_ends(batch, &mut keys);
            self.add(&mut keys[..found], meter)?;
        }
        edges.into_iter().try_for_each(|key| self.add_lines(key, &mut lines, &mut keys, meter))
    }

    /// Goes on only from the states of the last layer that are kept.
    pub fn retain(&mut self, is_kept: impl Fn(K) -> bool) {
        self.frontier.iter_mut().for_each(|states| states.retain(|&key| is_kept(key)));
        self.states.truncate(self.layers.last().copied().unwrap_or(0));
        self.states.extend(self.frontier.iter().flatten().map(|&key| self.space.identity(key)));
    }

    /// The canonical moves to the goal from a state at the distance `depth`.
    pub fn finish(&self, from: K, depth: u64) -> Vec<Move> {
        let (space, 1..) = (self.space, depth) else { return Vec::new() };
        Descent::new(space.rules, &from.unpack(space)[..space.jugs()]).finish(&mut |visit| {
            let key = K::pack(space, &padded(visit.levels));
            let distance = depth as usize - visit.moves;
            let layer = &self.states[self.layers[distance]..self.layers[distance + 1]];
            match self.visited.contains(key) && layer.contains(&space.identity(key)) {
                true if distance == 0 => Next::Arrive,
                true => Next::Enter,
                false => Next::Skip,
            }
        })
    }

    /// Calls `each` with the other end of a move that may have left a jug at its rim, and the
    /// most that this move can have carried, which may be nothing.
    #[inline(always)]
    fn undoable(&self, after: &[u64; N], jug: usize, mut each: impl FnMut(Option<usize>, u64)) {
        let Space { rules, capacity, gives, .. } = self.space;
        let (is_full, most) = (after[jug] != 0, capacity[jug] * u64::from(gives[jug]));
        if !rules.is_closed() {
            let water: u64 = after.iter().sum();
            let filled = (water - self.water.0) * u64::from(rules.tap);
            let emptied = (self.water.1 - water) * u64::from(rules.drain);
            each(None, most.min(select_unpredictable(is_full, filled, emptied)));
        }
        for other in 0..self.space.jugs() {
            // Both are 0 where `other` is the jug itself.
            let gave = (capacity[other] - after[other]) * u64::from(gives[other]);
            each(Some(other), most.min(select_unpredictable(is_full, gave, after[other])));
        }
    }

    /// The far end of a line, and whether it has a jug at its rim.
    #[inline(always)]
    fn far_end(
        &self,
        (key, after): (K, &[u64; N]),
        jug: usize,
        other: Option<usize>,
        most: u64,
    ) -> (K, bool) {
        let gain = select_unpredictable(after[jug] == 0, most, most.wrapping_neg());
        // Where the water cuts a fill or an empty short, the far end is at no rim.
        let is_kept = (most > 0) & (other.is_some() | (most == self.space.capacity[jug]));
        (key.shifted(self.space, other, Some(jug), gain), is_kept)
    }

    /// Writes the far end of each line that leads into a state of `batch` with just one jug at
    /// its rim to `keys`, and returns how many.
    #[inline(never)]
    fn far_ends(&self, batch: &[K], keys: &mut Vec<K>) -> usize {
        let (space, mut found) = (self.space, 0);
        keys.resize(keys.len().max(batch.len() * (space.jugs() + 1) + 1), batch[0]);
        let keys = &mut keys[..];
        for &key in batch {
            let after = key.unpack(space);
            let jug = (space.rim(&after).trailing_zeros() as usize).min(N - 1);
            self.undoable(
                &after,
                jug,
                #[inline(always)]
                |other, most| {
                    let is_kept;
                    (keys[found], is_kept) = self.far_end((key, &after), jug, other, most);
                    found += usize::from(is_kept);
                },
            );
        }
        found
    }

    /// Adds the predecessors of a state with several jugs at their rims.
    #[inline(never)]
    fn add_lines(
        &mut self,
        key: K,
        lines: &mut Vec<Ray>,
        keys: &mut Vec<K>,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let (space, after) = (self.space, key.unpack(self.space));
        let (rim, distinct, mut room, mut end) =
            (space.rim(&after), space.distinct(&after), 1u64, None);
        lines.clear();
        for jug in members(rim & distinct).map(|jug| jug.min(N - 1)) {
            self.undoable(
                &after,
                jug,
                #[inline(always)]
                |other, most| {
                    // A pour that took both its jugs to a rim comes up twice.
                    let is_repeat = |other: usize| {
                        after[jug] != 0 && after[other] == 0 || distinct >> other & 1 == 0
                    };
                    if most == 0 || other.is_some_and(is_repeat) {
                        return;
                    }
                    let (gains, loses) =
                        if after[jug] == 0 { (Some(jug), other) } else { (other, Some(jug)) };
                    match members(rim & !(1 << jug) & !other.map_or(0, |other| 1 << other)).next() {
                        Some(idle) => {
                            lines.push(Ray { loses, gains, most, idle: idle.min(N - 1) });
                            room = room.saturating_add(most);
                        }
                        None => end = Some(self.far_end((key, &after), jug, other, most).0),
                    }
                },
            );
        }
        let room = usize::try_from(room).unwrap_or(usize::MAX);
        if keys.len() < room {
            meter
                .claim()
                .set(self.bytes_for(0).saturating_add(room.saturating_mul(size_of::<K>())))?;
            keys.resize(room, key);
        }
        meter.spend(room * self.visited.cost())?;
        let found = self.visited.lines(key, lines, keys);
        keys[found] = end.unwrap_or(key);
        self.add(&mut keys[..found + usize::from(end.is_some())], meter)
    }

    fn add(&mut self, keys: &mut [K], meter: &Meter) -> Result<(), Limit> {
        let space = self.space;
        meter.spend(keys.len() * (4 + space.rules.forbid.cost()))?;
        meter.claim().set(self.bytes_for(keys.len()))?;
        let mut cost = 0u64;
        for &key in self.visited.admit(keys) {
            let levels = key.unpack(space);
            if space.rules.forbid.matches(&levels) {
                continue;
            }
            self.states.push(space.identity(key));
            // A line is at most as long as its jug is tall, and half that on average.
            let rim = space.rim(&levels);
            if rim & (rim - 1) == 0 {
                self.frontier[0].push(key);
            } else {
                self.frontier[1].push(key);
                let lines: u64 = members(rim & space.distinct(&levels))
                    .map(|jug| space.top[jug.min(N - 1)])
                    .sum();
                cost = cost.saturating_add(lines / 2);
            }
            cost = cost.saturating_add(1);
        }
        self.cost = self.cost.saturating_add(cost.saturating_mul(space.jugs() as u64));
        Ok(())
    }
}
