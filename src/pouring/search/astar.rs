//! The least volume: A*, with one bucket of arrivals for each estimate and volume.
//!
//! Every move carries some water, so a bucket is complete by the time it is the lowest, and its
//! new states are settled together, each with its fewest moves. The arrivals at those hold every
//! best route. A sweep back over them finds its states, and the descent picks the canonical one.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::buckets::Buckets;
use super::descent::{Descent, Next};
use super::filter::{BATCH, Candidate};
use super::space::{Key, Space, padded};
use super::visited::Visited;
use super::water::WaterBound;
use crate::budget::{Claim, Growing, Known, Limit, Meter, Resource};
use crate::pouring::Move;
use crate::pouring::engine::Path;
use crate::pouring::goal::{Aim, Miss};

/// With fewer open jugs, a route carries so much more than the bound that this only splits buckets.
const MANY_JUGS: usize = 5;

/// The volume and the moves of a route.
type Cost = (u128, u32);

/// A way to a state, from the arrival with the number `parent`.
#[derive(Clone, Copy)]
struct Arrival<K> {
    key: K,
    moves: u32,
    parent: u32,
}

struct AStar<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    aim: Aim<'a>,
    meter: &'a Meter<'a>,
    bound: Option<WaterBound<'a>>,
    visited: Visited<'a, N, K>,
    queue: Buckets<Arrival<K>>,
    /// Those with the least volume to their states, and the volume and first of each bucket.
    arrivals: Vec<Arrival<K>>,
    buckets: Vec<(u128, usize)>,
    /// The states that have just been settled, and the numbers of their arrivals.
    fresh: (Vec<K>, Vec<u32>),
    candidates: Vec<Candidate>,
    /// The miss and the cost of the best states so far, and the numbers of their arrivals.
    best: Option<(Miss, Cost)>,
    ends: Vec<usize>,
    /// The least volume with which the target is queued: nothing dearer is worth queueing.
    ceiling: u128,
    claim: Claim<'a>,
}

pub(super) fn search<const N: usize, K: Key<N>>(
    space: &Space<N>,
    aim: Aim,
    meter: &Meter,
) -> Result<Option<Vec<Move>>, Limit> {
    let has_bound = space.jugs() >= MANY_JUGS + usize::from(space.rules.is_closed())
        || space.engine.strategy.is_some();
    space.engine.report(if has_bound { Path::AStar } else { Path::Dijkstra });
    let mut search = AStar::<N, K> {
        space,
        aim,
        meter,
        bound: has_bound.then(|| WaterBound::new(space.rules, aim.target)),
        visited: Visited::new(space),
        queue: Buckets::new(),
        arrivals: Vec::new(),
        buckets: Vec::new(),
        fresh: Default::default(),
        candidates: Vec::new(),
        best: None,
        ends: Vec::new(),
        ceiling: u128::MAX,
        claim: meter.claim(),
    };
    search.queue.push(
        (0, Reverse(0)),
        Arrival { key: K::pack(space, &space.start()), moves: 0, parent: 0 },
    );
    let (mut bucket, mut claim) = (Vec::new(), meter.claim());
    while let Some((estimate, Reverse(bound))) = search.queue.pop(&mut bucket) {
        claim.set(bucket.capacity() * size_of::<Arrival<K>>())?;
        meter.learn(Known::NoneBelowVolume(estimate * u128::from(aim.unit)));
        let volume = estimate - u128::from(bound);
        search.settle(volume, &mut bucket)?;
        if matches!(search.best, Some((0, _))) {
            break;
        }
        search.expand(volume)?;
    }
    search.route()
}

impl<const N: usize, K: Key<N>> AStar<'_, N, K> {
    fn claim(&mut self, more: usize) -> Result<(), Limit> {
        let arrivals = (self.arrivals.len() + more + self.fresh.0.capacity().max(more))
            * size_of::<Arrival<K>>();
        let lists = arrivals + size_of_val(&self.buckets[..]) + size_of_val(&self.ends[..]);
        self.claim.set(lists + self.visited.bytes_for(more) + self.queue.bytes())
    }

    #[inline(never)]
    fn settle(&mut self, volume: u128, bucket: &mut [Arrival<K>]) -> Result<(), Limit> {
        let (space, first, mut new) = (self.space, self.arrivals.len(), 0);
        self.meter.spend(8 * bucket.len())?;
        // Only the start may have no empty or full jug. It comes while the set is empty, and a
        // bitset does not take it.
        for index in 0..bucket.len() {
            bucket[new] = bucket[index];
            new += usize::from(!self.visited.contains(bucket[index].key));
        }
        u32::try_from(first + new).map_err(|_| self.meter.out_of(Resource::Range))?;
        self.claim(new)?;
        self.visited.reserve(new);
        bucket[..new].sort_unstable_by_key(|arrival| arrival.moves);
        self.buckets.extend((new > 0).then_some((volume, first)));
        self.arrivals.extend_from_slice(&bucket[..new]);
        self.fresh.0.clear();
        self.fresh.1.clear();
        for (&Arrival { key, moves, .. }, number) in bucket[..new].iter().zip(first..) {
            let levels = &key.unpack(space)[..space.jugs()];
            if !(self.visited.insert(key) || moves == 0) || space.rules.forbid.matches(levels) {
                continue;
            }
            self.fresh.0.push(key);
            self.fresh.1.push(number as u32);
            let Some(merit) = self.aim.miss(levels).map(|miss| (miss, (volume, moves))) else {
                continue;
            };
            if self.best.is_none_or(|best| merit < best) {
                self.best = Some(merit);
                self.ends.clear();
            }
            self.ends.extend((self.best == Some(merit)).then_some(number));
        }
        Ok(())
    }

    #[inline(never)]
    fn expand(&mut self, volume: u128) -> Result<(), Limit> {
        let space = self.space;
        for first in (0..self.fresh.0.len()).step_by(BATCH) {
            self.claim(0)?;
            let batch = &self.fresh.0[first..self.fresh.0.len().min(first + BATCH)];
            let candidates = self.visited.moves(batch, &mut self.candidates);
            self.meter.spend(candidates.len() * (20 + space.rules.forbid.cost()))?;
            for candidate in candidates {
                let Some((key, amount)) = candidate.follow(space, batch) else { continue };
                let levels = &key.unpack(space)[..space.jugs()];
                let bound = self.bound.as_ref().map_or(0, |bound| bound.of(levels));
                let estimate = volume + u128::from(amount) + u128::from(bound);
                if estimate <= self.ceiling {
                    if bound == 0
                        && self.aim.target.holds(levels)
                        && !space.rules.forbid.matches(levels)
                    {
                        self.ceiling = estimate;
                    }
                    let parent = self.fresh.1[first + candidate.state()];
                    let moves = self.arrivals[parent as usize].moves + 1;
                    self.queue.push((estimate, Reverse(bound)), Arrival { key, moves, parent });
                }
            }
        }
        Ok(())
    }

    fn route(self) -> Result<Option<Vec<Move>>, Limit> {
        let AStar { space, arrivals, buckets, best, ends, mut claim, visited, queue, .. } = self;
        drop((visited, queue));
        let Some((_, end @ (_, length @ 1..))) = best else { return Ok(best.map(|_| Vec::new())) };
        let held = size_of_val(&arrivals[..])
            + arrivals.len() / 8
            + size_of_val(&buckets[..])
            + length as usize * (Descent::BYTES + 16);
        let (mut is_marked, mut on_route) =
            (FixedBitSet::with_capacity(arrivals.len()), HashMap::new());
        is_marked.extend(ends);
        let mut last = arrivals.len();
        for &(volume, first) in buckets.iter().rev() {
            let bucket = first..std::mem::replace(&mut last, first);
            if !is_marked.contains_any_in_range(bucket.clone()) {
                continue;
            }
            // The arrival that settled a state comes before its equals.
            for (&Arrival { key, moves, parent }, number) in arrivals[bucket].iter().zip(first..) {
                if is_marked[number] {
                    claim.set(held + on_route.bytes_for(1))?;
                    on_route.insert(space.identity(key), (volume, moves));
                }
                if on_route.get(&space.identity(key)) == Some(&(volume, moves)) {
                    is_marked.insert(parent as usize);
                }
            }
        }
        let mut volumes = vec![0];
        Ok(Some(Descent::new(space.rules, &space.rules.start()).finish(&mut |visit| {
            volumes.truncate(visit.moves);
            let cost: Cost =
                (volumes[visit.moves - 1] + u128::from(visit.amount), visit.moves as u32);
            volumes.push(cost.0);
            match on_route.get(&space.identity(K::pack(space, &padded(visit.levels))))
                == Some(&cost)
            {
                true if cost == end => Next::Arrive,
                true => Next::Enter,
                false => Next::Skip,
            }
        })))
    }
}
