//! Given levels for jugs that are equal and start equal.
//!
//! The goal tells such twins apart, but the start does not: all states of an orbit are equally
//! far from it. So a forward search over orbits meets a backward search from the goal itself. That
//! then goes on alone, and keeps only the states whose orbits are as much nearer the start, which
//! are just those on a best route.

use hashbrown::HashSet;

use super::backward::Backward;
use super::descent::Progress;
use super::fewest::Search;
use super::forward::Forward;
use super::space::{Key, Space};
use crate::budget::{Claim, Limit, Meter};
use crate::pouring::Move;
use crate::pouring::engine::Path;

pub(super) struct Quotient<'a, const N: usize, K> {
    /// With all the twins that start alike. The backward search has those that also end alike.
    orbits: &'a Space<'a, N>,
    meter: &'a Meter<'a>,
    forward: Forward<'a, N, K>,
    backward: Backward<'a, N, K>,
    /// The signatures of the orbits after the start by their distance, and where each begins.
    found: Vec<K>,
    layers: Vec<usize>,
    claim: Claim<'a>,
}

impl<'a, const N: usize, K: Key<N>> Quotient<'a, N, K> {
    /// For a target that does not hold at the start.
    pub fn new(
        orbits: &'a Space<N>,
        mut backward: Backward<'a, N, K>,
        meter: &'a Meter,
    ) -> Result<Self, Limit> {
        backward.advance(meter)?;
        let forward = Forward::new(orbits, meter, false)?;
        Ok(Quotient {
            orbits,
            meter,
            forward,
            backward,
            found: Vec::new(),
            layers: vec![0],
            claim: meter.claim(),
        })
    }

    /// The backward search claims for itself while it works.
    fn claim(&mut self, more: usize) -> Result<(), Limit> {
        self.claim.set(size_of_val(&self.found[..]) + size_of_val(&self.layers[..]) + more)
    }

    fn step_backward(&mut self) -> Result<(), Limit> {
        self.claim(0)?;
        self.backward.advance(self.meter)?;
        self.claim(self.backward.bytes_for(0))
    }

    /// Returns whether that has ended a layer.
    fn step_forward(&mut self) -> Result<bool, Limit> {
        let (first, depth) = (self.forward.count(), self.forward.depth());
        self.forward.advance()?;
        self.found.extend(self.forward.since(first).iter().map(|&key| self.orbits.identity(key)));
        self.layers.extend((self.forward.depth() > depth).then_some(self.found.len()));
        self.claim(self.backward.bytes_for(0)).map(|()| self.forward.depth() > depth)
    }

    /// The canonical route, once the last layers have met.
    fn route(&mut self) -> Result<Vec<Move>, Limit> {
        let (moves, orbits) = (self.ruled_out(), self.orbits);
        for depth in (1..self.layers.len()).rev() {
            let layer = self.layers[depth - 1]..self.layers[depth];
            self.claim(self.backward.bytes_for(0) + 3 * layer.len() * size_of::<K>())?;
            let layer: HashSet<K> = self.found[layer].iter().copied().collect();
            self.backward.retain(|key| layer.contains(&orbits.identity(key)));
            drop(layer);
            self.step_backward()?;
        }
        Ok(self.backward.finish(K::pack(orbits, &orbits.start()), moves))
    }
}

impl<const N: usize, K: Key<N>> Search for Quotient<'_, N, K> {
    fn advance(&mut self) -> Result<Progress, Limit> {
        let is_at_most = self.orbits.rules.max_moves == Some(self.ruled_out());
        if is_at_most || self.backward.is_spent() || !self.forward.can_advance() {
            return Ok(Progress::Impossible);
        }
        let is_between_layers =
            self.layers.last() == Some(&self.found.len()) && self.forward.depth() > 0;
        let waiting = self.forward.count() - self.forward.expanded();
        if is_between_layers
            && self.backward.cost() < (waiting * self.orbits.jugs().pow(2) / 2) as u64
        {
            self.step_backward()?;
        } else if !self.step_forward()? {
            return Ok(Progress::Unfinished);
        }
        if !self.backward.meets(&self.forward.visited) {
            return Ok(Progress::Unfinished);
        }
        self.orbits.engine.report(Path::Quotient);
        self.route().map(Progress::Found)
    }

    fn ruled_out(&self) -> u64 {
        self.forward.depth() + self.backward.depth().unwrap_or(0)
    }
}
