//! Given levels for jugs that are equal and start equal.
//!
//! The goal tells such twins apart, but the start does not: all states of an orbit are equally
//! far from it. So a forward search over orbits finds how far the goal is. A backward search
//! from the goal itself then keeps only the states whose orbits are as much nearer the start,
//! which are just those on a best route.

use hashbrown::HashSet;

use super::backward::Backward;
use super::descent::Progress;
use super::fewest::Search;
use super::forward::Forward;
use super::space::{Key, Space};
use crate::budget::{Claim, Limit, Meter};
use crate::pouring::{Move, Target};

pub(super) struct Quotient<'a, const N: usize, K> {
    /// With the twins that the goal leaves alike, and with all that start alike.
    space: &'a Space<'a, N>,
    orbits: &'a Space<'a, N>,
    target: &'a Target,
    meter: &'a Meter<'a>,
    forward: Forward<'a, N, K>,
    goal: K,
    /// The signatures of the orbits so far by their distance from the start, and where each begins.
    found: Vec<K>,
    layers: Vec<usize>,
    claim: Claim<'a>,
}

impl<'a, const N: usize, K: Key<N>> Quotient<'a, N, K> {
    /// For a target that gives the level of every jug, and does not hold at the start.
    pub fn new(
        [space, orbits]: [&'a Space<N>; 2],
        target: &'a Target,
        meter: &'a Meter,
    ) -> Result<Self, Limit> {
        let levels = std::array::from_fn(|jug| target.level_of(jug).unwrap_or(0));
        let (forward, goal) =
            (Forward::new(orbits, meter, false)?, orbits.identity(K::pack(orbits, &levels)));
        Ok(Quotient {
            space,
            orbits,
            target,
            meter,
            forward,
            goal,
            found: Vec::new(),
            layers: vec![0],
            claim: meter.claim(),
        })
    }

    /// The canonical route, once the goal is in the last layer. That of the start is left empty.
    fn route(&self) -> Result<Option<Vec<Move>>, Limit> {
        let Some(mut backward) = Backward::<N, K>::new(self.space, self.target) else {
            return Ok(None);
        };
        let mut claim = self.meter.claim();
        backward.advance(self.meter)?;
        for layer in self.layers[1..].windows(2).rev() {
            backward.advance(self.meter)?;
            let layer = &self.found[layer[0]..layer[1]];
            claim.set(backward.bytes_for(0) + 3 * size_of_val(layer))?;
            let layer: HashSet<K> = layer.iter().copied().collect();
            backward.retain(|key| layer.contains(&self.orbits.identity(key)));
        }
        let start = K::pack(self.space, &self.space.start());
        Ok(Some(backward.finish(start, self.layers.len() as u64 - 1)))
    }
}

impl<const N: usize, K: Key<N>> Search for Quotient<'_, N, K> {
    fn advance(&mut self) -> Result<Progress, Limit> {
        if !self.forward.can_advance() {
            return Ok(Progress::Impossible);
        }
        let (first, known) = (self.forward.count(), self.found.len());
        self.layers.resize(self.forward.depth() as usize + 2, known);
        self.forward.advance()?;
        self.claim.set(self.forward.count() * size_of::<K>() + size_of_val(&self.layers[..]))?;
        self.found.extend(self.forward.since(first).iter().map(|&key| self.orbits.identity(key)));
        if !self.found[known..].contains(&self.goal) {
            return Ok(Progress::Unfinished);
        }
        Ok(self.route()?.map_or(Progress::Impossible, Progress::Found))
    }

    fn ruled_out(&self) -> u64 {
        self.forward.depth()
    }
}
