//! Breadth-first search from the start.
//!
//! States are expanded first in, first out, with their moves in canonical order. Each state is
//! therefore found by its canonical route, and a layer is in the order of those routes.

use std::ops::Range;

use super::filter::{BATCH, Candidate};
use super::space::{Key, Space};
use super::visited::Visited;
use crate::budget::{Claim, Limit, Meter, Resource};
use crate::pouring::Move;

/// How many states are expanded in one stretch of work.
const STRETCH: usize = 256;

/// How each state but the start was found. States are numbered from 0 in that order.
#[derive(Default)]
struct Routes {
    moves: Vec<Candidate>,
    /// For each batch, the numbers of its first state and of the first state found from it.
    batches: Vec<[u32; 2]>,
}

pub(super) struct Forward<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    meter: &'a Meter<'a>,
    pub visited: Visited<'a, N, K>,
    /// The latest states, and how many came before them.
    queue: Vec<K>,
    forgotten: usize,
    longest: usize,
    /// The states still to expand that need exactly `depth` moves. Later ones need one more.
    layer: Range<usize>,
    depth: u64,
    candidates: Vec<Candidate>,
    routes: Option<Routes>,
    claim: Claim<'a>,
}

impl<'a, const N: usize, K: Key<N>> Forward<'a, N, K> {
    pub fn new(space: &'a Space<N>, meter: &'a Meter, keeps_routes: bool) -> Result<Self, Limit> {
        let (mut visited, mut claim, start) = (Visited::new(space), meter.claim(), space.start());
        let key = K::pack(space, &start);
        claim.set(size_of::<K>() + visited.bytes_for(1))?;
        visited.reserve(1);
        visited.insert(key);
        Ok(Forward {
            space,
            meter,
            visited,
            queue: vec![key],
            forgotten: 0,
            longest: 1,
            layer: 0..1,
            depth: 0,
            candidates: Vec::new(),
            routes: keeps_routes.then(Routes::default),
            claim,
        })
    }

    /// Every state within this many moves has been found.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// How many states have been found.
    pub fn count(&self) -> usize {
        self.forgotten + self.queue.len()
    }

    /// How many of them have been expanded.
    pub fn expanded(&self) -> usize {
        self.layer.start
    }

    /// The states from a number on, which was not yet expanded before the last advance.
    pub fn since(&self, first: usize) -> &[K] {
        &self.queue[first - self.forgotten..]
    }

    pub fn can_advance(&self) -> bool {
        !self.layer.is_empty() && Some(self.depth) != self.space.rules.max_moves
    }

    /// Finds some more states of the next layer, or the rest of it.
    pub fn advance(&mut self) -> Result<(), Limit> {
        self.advance_by(self.layer.len().min(STRETCH))
    }

    /// Expands this many states, or as many as it can.
    #[inline(never)]
    pub fn advance_by(&mut self, states: usize) -> Result<(), Limit> {
        let spent = self.layer.start - self.forgotten;
        if spent > STRETCH.max(self.queue.len() / 2) {
            self.queue.drain(..spent);
            self.forgotten += spent;
        }
        let end = self.layer.start + states;
        while self.layer.start < end && self.can_advance() {
            self.expand(BATCH.min(end.min(self.layer.end) - self.layer.start))?;
            if self.layer.is_empty() {
                (self.layer.end, self.depth) = (self.count(), self.depth + 1);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn expand(&mut self, states: usize) -> Result<(), Limit> {
        let (space, count, head) = (self.space, self.count(), self.layer.start - self.forgotten);
        let candidates = self.visited.moves(&self.queue[head..head + states], &mut self.candidates);
        let asked = states * space.jugs() * space.jugs() * self.visited.cost();
        self.meter.spend(asked + candidates.len() * (8 + space.rules.forbid.cost()))?;
        self.longest = self.longest.max(self.queue.len() + candidates.len());
        let route_bytes = self.routes.as_ref().map_or(0, |routes| {
            (count + candidates.len()) * size_of::<Candidate>()
                + size_of_val(&routes.batches[..])
                + self.depth as usize * size_of::<Move>()
        });
        let bytes = self.longest * size_of::<K>() + route_bytes;
        self.claim.set(bytes + self.visited.bytes_for(candidates.len()))?;
        self.visited.reserve(candidates.len());
        if let Some(routes) = &mut self.routes {
            let count = u32::try_from(count).map_err(|_| self.meter.out_of(Resource::Range))?;
            routes.batches.push([self.layer.start as u32, count]);
        }
        for &candidate in candidates {
            let Some((key, _)) = candidate.follow(space, &self.queue[head..]) else { continue };
            // A forbidden state counts as visited, so that it is looked up only once.
            if self.visited.insert(key) && !space.rules.forbid.matches(&key.unpack(space)) {
                self.queue.push(key);
                if let Some(routes) = &mut self.routes {
                    routes.moves.push(candidate);
                }
            }
        }
        self.layer.start += states;
        Ok(())
    }

    /// The canonical route to a state, from a search that keeps routes.
    pub fn route_to(&self, mut state: usize) -> Vec<Move> {
        let Routes { moves, batches } = self.routes.as_ref().expect("routes are kept");
        let mut route = Vec::new();
        while let Some(index) = state.checked_sub(1) {
            let [first, _] =
                batches[batches.partition_point(|&[_, found]| found as usize <= state) - 1];
            route.push(moves[index].action());
            state = first as usize + moves[index].state();
        }
        route.reverse();
        route
    }
}
