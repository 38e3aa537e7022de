//! Breadth-first search from the start.
//!
//! States are expanded first in, first out, with their moves in canonical order. Each state is
//! therefore found by its canonical route, and a layer is in the order of those routes.

use super::probe::{BATCH, Lead};
use super::seen::Seen;
use super::space::{Key, Space};
use crate::budget::{Claim, Meter};
use crate::pouring::Move;
use crate::{Limit, Resource};

/// How many new states are enough for one stretch of work.
const STRETCH: usize = 256;

/// How each state but the start was found. States are numbered from 0 in that order.
#[derive(Default)]
struct Routes {
    parents: Vec<u32>,
    moves: Vec<Move>,
}

pub(super) struct Flood<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    meter: &'a Meter<'a>,
    pub seen: Seen<'a, N, K>,
    /// The states that need exactly `depth` moves, and how many of them have been expanded.
    layer: Vec<K>,
    expanded: usize,
    next: Vec<K>,
    leads: Vec<Lead>,
    depth: u64,
    /// How many states the earlier layers had.
    earlier: usize,
    widest: usize,
    routes: Option<Routes>,
    claim: Claim<'a>,
}

impl<'a, const N: usize, K: Key<N>> Flood<'a, N, K> {
    pub fn new(space: &'a Space<N>, meter: &'a Meter, keeps_routes: bool) -> Result<Self, Limit> {
        let (mut seen, start) = (Seen::new(space, meter), space.start());
        let key = K::pack(space, &start);
        seen.reserve(1)?;
        seen.insert(key, &start);
        Ok(Flood {
            space,
            meter,
            seen,
            layer: vec![key],
            expanded: 0,
            next: Vec::new(),
            leads: Vec::new(),
            depth: 0,
            earlier: 0,
            widest: 1,
            routes: keeps_routes.then(Routes::default),
            claim: meter.claim(),
        })
    }

    /// The moves that the states of the last complete layer need.
    pub fn depth(&self) -> u64 {
        self.depth
    }

    /// The number of that layer's first state, and its states.
    pub fn layer(&self) -> (usize, &[K]) {
        (self.earlier, &self.layer)
    }

    pub fn count(&self) -> usize {
        self.earlier + self.layer.len() + self.next.len()
    }

    pub fn is_between_layers(&self) -> bool {
        self.expanded == 0
    }

    pub fn can_advance(&self) -> bool {
        !self.layer.is_empty() && Some(self.depth) != self.space.rules.max_moves
    }

    /// Finds some more states of the next layer, or the rest of it. Returns the number of the
    /// first, and the states.
    #[inline(never)]
    pub fn advance(&mut self) -> Result<(usize, &[K]), Limit> {
        let (first, before) = (self.count(), self.next.len());
        while self.expanded < self.layer.len() && self.next.len() < before + STRETCH {
            self.expand_batch()?;
        }
        if self.expanded < self.layer.len() {
            return Ok((first, &self.next[before..]));
        }
        (self.earlier, self.depth, self.expanded) =
            (self.earlier + self.layer.len(), self.depth + 1, 0);
        std::mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        Ok((first, &self.layer[before..]))
    }

    #[inline(always)]
    fn expand_batch(&mut self) -> Result<(), Limit> {
        let (space, count) = (self.space, self.count());
        let batch = &self.layer[self.expanded..self.layer.len().min(self.expanded + BATCH)];
        let leads = self.seen.probe(batch, &mut self.leads);
        self.meter.spend(batch.len() * space.jugs() + leads.len() * space.rules.forbid.cost())?;
        self.widest = self.widest.max(self.next.len() + leads.len());
        let route_bytes =
            if self.routes.is_some() { size_of::<u32>() + size_of::<Move>() } else { 0 };
        self.claim.set(2 * self.widest * size_of::<K>() + (count + leads.len()) * route_bytes)?;
        self.seen.reserve(leads.len())?;
        if self.routes.is_some() && u32::try_from(count).is_err() {
            return Err(self.meter.out_of(Resource::Range));
        }
        let first_parent = (self.earlier + self.expanded) as u32;
        for lead in leads {
            let Some((key, action, _)) = lead.follow(space, batch) else { continue };
            if self.seen.insert(key, &key.unpack(space)) {
                self.next.push(key);
                if let Some(routes) = &mut self.routes {
                    routes.parents.push(first_parent + lead.state() as u32);
                    routes.moves.push(action);
                }
            }
        }
        self.expanded += batch.len();
        Ok(())
    }

    /// The canonical route to a state, from a flood that keeps routes.
    pub fn route_to(&self, mut state: usize) -> Vec<Move> {
        let Routes { parents, moves } = self.routes.as_ref().expect("routes are kept");
        let mut route = Vec::new();
        while let Some(index) = state.checked_sub(1) {
            route.push(moves[index]);
            state = parents[index] as usize;
        }
        route.reverse();
        route
    }
}
