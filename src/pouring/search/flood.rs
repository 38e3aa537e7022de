//! Breadth-first search from the start, one layer at a time.
//!
//! States are expanded first in, first out, with their moves in canonical order. Each state is
//! therefore found by its canonical route, and a layer is in the order of those routes.

use super::seen::{BATCH, Lead, Seen};
use super::space::{Key, Space};
use crate::Limit;
use crate::budget::{Claim, Meter};
use crate::pouring::Move;

pub(super) struct Flood<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    meter: &'a Meter<'a>,
    pub seen: Seen<'a, N, K>,
    /// The states that need exactly `depth` moves.
    layer: Vec<K>,
    next: Vec<K>,
    leads: Vec<Lead>,
    depth: u64,
    /// How many states the earlier layers had.
    earlier: usize,
    widest: usize,
    /// The bytes that the caller keeps for each state.
    kept: usize,
    claim: Claim<'a>,
}

impl<'a, const N: usize, K: Key<N>> Flood<'a, N, K> {
    pub fn new(space: &'a Space<N>, meter: &'a Meter, kept: usize) -> Result<Self, Limit> {
        let (mut seen, start) = (Seen::new(space, meter), space.start());
        let key = K::pack(space, &start);
        seen.reserve(1)?;
        seen.insert(key, &start);
        let (layer, next, leads, claim) = (vec![key], Vec::new(), Vec::new(), meter.claim());
        Ok(Flood {
            space,
            meter,
            seen,
            layer,
            next,
            leads,
            depth: 0,
            earlier: 0,
            widest: 1,
            kept,
            claim,
        })
    }

    pub fn depth(&self) -> u64 {
        self.depth
    }

    pub fn layer(&self) -> &[K] {
        &self.layer
    }

    /// States are numbered from 0 as they are found. This is the number of the layer's first.
    pub fn first_of_layer(&self) -> usize {
        self.earlier
    }

    pub fn count(&self) -> usize {
        self.earlier + self.layer.len()
    }

    pub fn can_advance(&self) -> bool {
        !self.layer.is_empty() && Some(self.depth) != self.space.rules.max_moves
    }

    /// Finds the next layer. `visit` gets the number of each new state's parent, the move from
    /// there and the state. If it returns true, so does this, and the flood is spent.
    #[inline(always)]
    pub fn advance(
        &mut self,
        mut visit: impl FnMut(usize, Move, K, &[u64; N]) -> Result<bool, Limit>,
    ) -> Result<bool, Limit> {
        let (space, count) = (self.space, self.count());
        for (index, batch) in self.layer.chunks(BATCH).enumerate() {
            let leads = self.seen.probe(batch, &mut self.leads);
            self.meter
                .spend(batch.len() * space.jugs() + leads.len() * space.rules.forbid.cost())?;
            let next = self.next.len() + leads.len();
            self.widest = self.widest.max(next);
            self.claim.set(2 * self.widest * size_of::<K>() + (count + next) * self.kept)?;
            self.seen.reserve(leads.len())?;
            for &Lead { state, action } in leads {
                let mut levels = batch[usize::from(state)].unpack(space);
                if space.rules.apply(&mut levels, action).is_err() {
                    continue;
                }
                let key = K::pack(space, &levels);
                if self.seen.insert(key, &levels) {
                    self.next.push(key);
                    if visit(
                        self.earlier + index * BATCH + usize::from(state),
                        action,
                        key,
                        &levels,
                    )? {
                        return Ok(true);
                    }
                }
            }
        }
        (self.earlier, self.depth) = (count, self.depth + 1);
        std::mem::swap(&mut self.layer, &mut self.next);
        self.next.clear();
        Ok(false)
    }
}
