//! The least volume: A*, with one bucket of arrivals for each estimate and volume.
//!
//! Every move carries some water, so a bucket is complete by the time it is the lowest, and its
//! new states are settled together, each with its fewest moves. A sweep back over the settled
//! states then finds those on a best route, and the descent picks the canonical one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::descent::{Descent, Next};
use super::filter::{BATCH, Candidate};
use super::space::{Key, Space, padded};
use super::visited::Visited;
use super::water::WaterBound;
use crate::budget::{Claim, Known, Limit, Meter, Resource, Table};
use crate::pouring::Move;
use crate::pouring::engine::Path;
use crate::pouring::goal::{Aim, Miss};

/// With fewer jugs, a route carries so much more than the bound that this only splits buckets.
const MANY_JUGS: usize = 5;

/// The volume so far plus the bound on the rest, and the volume so far.
type Priority = (u128, u128);
/// The volume and the moves of a route.
type Cost = (u128, u32);

/// States with the moves that have led to them.
struct Queue<K> {
    buckets: HashMap<Priority, Vec<(K, u32)>>,
    priorities: BinaryHeap<Reverse<Priority>>,
    /// Emptied buckets, to be used again.
    spare: Vec<Vec<(K, u32)>>,
    /// How many arrivals all buckets have room for.
    room: usize,
}

impl<K> Queue<K> {
    #[inline(always)]
    fn push(&mut self, priority: Priority, arrival: (K, u32)) {
        let bucket = self.buckets.entry(priority).or_insert_with(|| {
            self.priorities.push(Reverse(priority));
            self.spare.pop().unwrap_or_default()
        });
        self.room -= bucket.capacity();
        bucket.push(arrival);
        self.room += bucket.capacity();
    }

    fn pop(&mut self) -> Option<(Priority, Vec<(K, u32)>)> {
        let Reverse(priority) = self.priorities.pop()?;
        Some((priority, self.buckets.remove(&priority)?))
    }

    fn recycle(&mut self, mut bucket: Vec<(K, u32)>) {
        if self.spare.len() < 16 && bucket.capacity() <= 1024 {
            bucket.clear();
            self.spare.push(bucket);
        } else {
            self.room -= bucket.capacity();
        }
    }

    /// With room for the table of buckets to grow.
    fn bytes(&self) -> usize {
        3 * self.buckets.allocation_size()
            + 64 * self.priorities.len()
            + self.room * size_of::<(K, u32)>()
    }
}

struct AStar<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    aim: Aim<'a>,
    meter: &'a Meter<'a>,
    bound: Option<WaterBound<'a>>,
    visited: Visited<'a, N, K>,
    queue: Queue<K>,
    candidates: Vec<Candidate>,
    /// The settled states in order, their moves, and the volume and first state of each bucket.
    keys: Vec<K>,
    moves: Vec<u32>,
    buckets: Vec<(u128, usize)>,
    /// The miss and the cost of the best states so far, and those states.
    best: Option<(Miss, Cost)>,
    ends: Vec<K>,
    /// The least volume with which the target is queued: nothing dearer is worth queueing.
    ceiling: u128,
    claim: Claim<'a>,
}

pub(super) fn search<const N: usize, K: Key<N>>(
    space: &Space<N>,
    aim: Aim,
    meter: &Meter,
) -> Result<Option<Vec<Move>>, Limit> {
    let has_bound = space.jugs() >= MANY_JUGS || space.engine.strategy.is_some();
    space.engine.report(if has_bound { Path::AStar } else { Path::Dijkstra });
    let mut search = AStar::<N, K> {
        space,
        aim,
        meter,
        bound: has_bound.then(|| WaterBound::new(space.rules, aim.target)),
        visited: Visited::new(space),
        queue: Queue {
            buckets: HashMap::new(),
            priorities: BinaryHeap::new(),
            spare: Vec::new(),
            room: 0,
        },
        candidates: Vec::new(),
        keys: Vec::new(),
        moves: Vec::new(),
        buckets: Vec::new(),
        best: None,
        ends: Vec::new(),
        ceiling: u128::MAX,
        claim: meter.claim(),
    };
    search.queue.push((0, 0), (K::pack(space, &space.start()), 0));
    while let Some(((estimate, volume), mut bucket)) = search.queue.pop() {
        meter.learn(Known::NoneBelowVolume(estimate * u128::from(aim.unit)));
        let first = search.keys.len();
        search.settle(volume, &mut bucket)?;
        search.queue.recycle(bucket);
        if matches!(search.best, Some((0, _))) {
            break;
        }
        search.expand(volume, first)?;
    }
    search.route()
}

impl<const N: usize, K: Key<N>> AStar<'_, N, K> {
    fn claim(&mut self, more: usize) -> Result<(), Limit> {
        let settled = (self.keys.len() + more) * (size_of::<K>() + size_of::<u32>());
        let lists = size_of_val(&self.buckets[..]) + size_of_val(&self.ends[..]) + settled;
        self.claim.set(lists + self.visited.bytes_for(more) + self.queue.bytes())
    }

    fn settle(&mut self, volume: u128, bucket: &mut [(K, u32)]) -> Result<(), Limit> {
        let (space, mut new) = (self.space, 0);
        self.meter.spend(8 * bucket.len())?;
        // Only the start may have no empty or full jug. It comes while the set is empty, and a
        // bitset does not take it.
        for index in 0..bucket.len() {
            bucket[new] = bucket[index];
            new += usize::from(!self.visited.contains(bucket[index].0));
        }
        self.claim(new)?;
        self.visited.reserve(new);
        bucket[..new].sort_unstable_by_key(|&(_, moves)| moves);
        self.buckets.extend((new > 0).then_some((volume, self.keys.len())));
        for &(key, moves) in &bucket[..new] {
            let levels = &key.unpack(space)[..space.jugs()];
            let is_new = self.visited.insert(key) || moves == 0;
            if !is_new || space.rules.forbid.matches(levels) {
                continue;
            }
            self.keys.push(key);
            self.moves.push(moves);
            let Some(merit) = self.aim.miss(levels).map(|miss| (miss, (volume, moves))) else {
                continue;
            };
            if self.best.is_none_or(|best| merit < best) {
                self.best = Some(merit);
                self.ends.clear();
            }
            self.ends.extend((self.best == Some(merit)).then_some(key));
        }
        u32::try_from(self.keys.len()).map(drop).map_err(|_| self.meter.out_of(Resource::Range))
    }

    fn expand(&mut self, volume: u128, first: usize) -> Result<(), Limit> {
        let space = self.space;
        for first in (first..self.keys.len()).step_by(BATCH) {
            self.claim(0)?;
            let batch = &self.keys[first..self.keys.len().min(first + BATCH)];
            let candidates = self.visited.moves(batch, &mut self.candidates);
            self.meter.spend(candidates.len() * (20 + space.rules.forbid.cost()))?;
            for candidate in candidates {
                let Some((key, amount)) = candidate.follow(space, batch) else { continue };
                let (levels, volume) =
                    (&key.unpack(space)[..space.jugs()], volume + u128::from(amount));
                let estimate = volume + self.bound.as_ref().map_or(0, |bound| bound.of(levels));
                if estimate <= self.ceiling {
                    if estimate == volume
                        && self.aim.target.holds(levels)
                        && !space.rules.forbid.matches(levels)
                    {
                        self.ceiling = volume;
                    }
                    self.queue
                        .push((estimate, volume), (key, self.moves[first + candidate.state()] + 1));
                }
            }
        }
        Ok(())
    }

    fn route(self) -> Result<Option<Vec<Move>>, Limit> {
        let AStar {
            space, meter, keys, moves, buckets, best, ends, mut claim, visited, queue, ..
        } = self;
        drop((visited, queue));
        let Some((_, end @ (_, length))) = best else { return Ok(None) };
        let (rules, actions) = (space.rules, space.rules.moves());
        let largest = u128::from(space.top.into_iter().max().unwrap_or(0));
        let key_of = |levels: &[u64]| space.normal(K::pack(space, &padded(levels)));
        let mut on_route: HashMap<K, Cost> =
            ends.iter().map(|&key| (space.normal(key), end)).collect();
        // The least and the most volume on a best route after each number of moves.
        let held = size_of_val(&keys[..])
            + size_of_val(&moves[..])
            + size_of_val(&buckets[..])
            + length as usize * (Descent::BYTES + 48);
        claim.set(held)?;
        let mut spans = vec![(u128::MAX, 0); length as usize];
        spans.push((end.0, end.0));
        let mut last = keys.len();
        for &(volume, first) in buckets.iter().rev() {
            for (&key, &moves) in keys[first..last].iter().zip(&moves[first..last]) {
                let is_near =
                    |&(least, most): &(u128, u128)| volume < most && least <= volume + largest;
                if !spans.get(moves as usize + 1).is_some_and(is_near) {
                    continue;
                }
                meter.spend(actions.len() * 8)?;
                let stays = |&action: &Move| {
                    let Ok(amount) = rules.carry(&mut key.unpack(space), action) else {
                        return false;
                    };
                    let next = space.normal(key.shifted(space, action.from(), action.to(), amount));
                    on_route.get(&next) == Some(&(volume + u128::from(amount), moves + 1))
                };
                if actions.iter().any(stays) {
                    claim.set(held + on_route.bytes_for(1))?;
                    on_route.insert(space.normal(key), (volume, moves));
                    let (least, most) = &mut spans[moves as usize];
                    (*least, *most) = (volume.min(*least), volume.max(*most));
                }
            }
            last = first;
        }
        let mut volumes = vec![0];
        Ok(Some(match length {
            0 => Vec::new(),
            _ => Descent::new(rules, &rules.start()).finish(&mut |visit| {
                volumes.truncate(visit.moves);
                let cost =
                    (volumes[visit.moves - 1] + u128::from(visit.amount), visit.moves as u32);
                volumes.push(cost.0);
                match on_route.get(&key_of(visit.levels)) == Some(&cost) {
                    true if cost == end => Next::Arrive,
                    true => Next::Enter,
                    false => Next::Skip,
                }
            }),
        }))
    }
}
