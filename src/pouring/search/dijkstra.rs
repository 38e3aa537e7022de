//! The least volume: Dijkstra's algorithm, with one bucket of arrivals for each volume.
//!
//! Every move carries some water, so a bucket is complete by the time it is the lowest. Its
//! new states are settled together, each with the arrivals that have the fewest moves. Those
//! edges hold every best route, and the first move that stays on them is the canonical one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

use super::Aim;
use super::filter::BATCH;
use super::space::{Key, Space};
use super::visited::Visited;
use crate::budget::{Known, Limit, Meter, Resource};
use crate::pouring::Move;
use crate::pouring::goal::Miss;

/// A way to a state. Settled states are numbered from 0, the start.
#[derive(Clone, Copy)]
struct Arrival<K> {
    key: K,
    moves: u32,
    parent: u32,
    action: Move,
}

/// A move on a best route to some state. Edges are kept in the order of those states.
struct Edge {
    parent: u32,
    action: Move,
    /// Whether the next edge is to the next state.
    is_last: bool,
}

struct Queue<K> {
    buckets: HashMap<u128, Vec<Arrival<K>>>,
    volumes: BinaryHeap<Reverse<u128>>,
    /// How many arrivals the buckets have room for.
    room: usize,
}

impl<K> Queue<K> {
    #[inline(always)]
    fn push(&mut self, volume: u128, arrival: Arrival<K>) {
        let bucket = self.buckets.entry(volume).or_insert_with(|| {
            self.volumes.push(Reverse(volume));
            Vec::new()
        });
        self.room -= bucket.capacity();
        bucket.push(arrival);
        self.room += bucket.capacity();
    }

    fn pop(&mut self) -> Option<(u128, Vec<Arrival<K>>)> {
        let Reverse(volume) = self.volumes.pop()?;
        let bucket = self.buckets.remove(&volume)?;
        self.room -= bucket.capacity();
        Some((volume, bucket))
    }

    /// With room for the table of buckets to grow.
    fn bytes(&self) -> usize {
        3 * self.buckets.allocation_size()
            + 32 * self.volumes.len()
            + self.room * size_of::<Arrival<K>>()
    }
}

/// The best states so far, which all have the same miss, volume and moves.
#[derive(Default)]
struct Best {
    merit: Option<(Miss, u128, u32)>,
    states: Vec<u32>,
}

impl Best {
    fn offer(&mut self, merit: (Miss, u128, u32), state: u32) {
        if self.merit.is_none_or(|best| merit < best) {
            (self.merit, self.states) = (Some(merit), Vec::new());
        }
        if self.merit == Some(merit) {
            self.states.push(state);
        }
    }
}

pub(super) fn search<const N: usize, K: Key<N>>(
    space: &Space<N>,
    aim: Aim,
    meter: &Meter,
) -> Result<Option<Vec<Move>>, Limit> {
    let (rules, jugs) = (space.rules, space.jugs());
    let (mut visited, mut claim) = (Visited::<N, K>::new(space), meter.claim());
    let mut queue = Queue { buckets: HashMap::new(), volumes: BinaryHeap::new(), room: 0 };
    let (mut edges, mut best) = (Vec::new(), Best::default());
    let (mut keys, mut depths, mut candidates) = (Vec::new(), Vec::new(), Vec::new());
    let mut settled = 0u32;
    // The volume of the best way to the target that is queued: nothing dearer is worth queueing.
    let mut ceiling = u128::MAX;
    queue.push(
        0,
        Arrival { key: K::pack(space, &space.start()), moves: 0, parent: 0, action: Move::Fill(0) },
    );

    while let Some((volume, mut bucket)) = queue.pop() {
        meter.learn(Known::NoneBelowVolume(volume * u128::from(aim.unit)));
        meter.spend(8 * bucket.len())?;
        // Only the start may have no empty or full jug, and it comes while the set is empty.
        bucket.retain(|arrival| !visited.contains(arrival.key, &arrival.key.unpack(space)));
        bucket.sort_unstable_by_key(|arrival| arrival.key);
        let held = bucket.capacity() * 2 * size_of::<Arrival<K>>()
            + (edges.len() + bucket.len()) * size_of::<Edge>()
            + visited.bytes_for(bucket.len());
        claim.set(held + queue.bytes())?;
        visited.reserve(bucket.len());
        let first = settled;
        keys.clear();
        depths.clear();
        for arrivals in bucket.chunk_by(|a, b| a.key == b.key) {
            let (key, moves) =
                (arrivals[0].key, arrivals.iter().map(|way| way.moves).min().unwrap_or(0));
            let mut ways = arrivals.iter().filter(|way| way.moves == moves).peekable();
            while let Some(&Arrival { parent, action, .. }) = ways.next() {
                edges.push(Edge { parent, action, is_last: ways.peek().is_none() });
            }
            let levels = key.unpack(space);
            visited.insert(key, &levels);
            if let Some(miss) = aim
                .target
                .holds(&levels[..jugs])
                .then_some(0)
                .or_else(|| aim.second_best(&levels[..jugs]))
            {
                best.offer((miss, volume, moves), settled);
            }
            keys.push(key);
            depths.push(moves);
            settled = settled.checked_add(1).ok_or_else(|| meter.out_of(Resource::Range))?;
        }
        if volume == ceiling {
            break;
        }
        for (index, batch) in keys.chunks(BATCH).enumerate() {
            let candidates = visited.filter(batch, &mut candidates);
            meter.spend(candidates.len() * (4 + rules.forbid.cost()))?;
            claim.set(held + queue.bytes())?;
            for candidate in candidates {
                let Some((key, action, amount)) = candidate.follow(space, batch) else { continue };
                let index = index * BATCH + candidate.state();
                let volume = volume + u128::from(amount);
                if volume <= ceiling {
                    ceiling =
                        if aim.target.holds(&key.unpack(space)[..jugs]) { volume } else { ceiling };
                    queue.push(
                        volume,
                        Arrival {
                            key,
                            moves: depths[index] + 1,
                            parent: first + index as u32,
                            action,
                        },
                    );
                }
            }
        }
    }
    drop((queue, visited));
    let Some((_, _, moves)) = best.merit else { return Ok(None) };
    let (settled, moves) = (settled as usize, moves as usize);
    claim.set(size_of_val(&edges[..]) + (settled + moves) * size_of::<Move>())?;
    Ok(Some(first_route(&edges, &best.states, settled)))
}

/// The canonical route along `edges` to one of `ends`, which ascend.
fn first_route(edges: &[Edge], ends: &[u32], states: usize) -> Vec<Move> {
    // The first edge is the start's own arrival.
    let edges = &edges[1..];
    // Backward: the first move from each state that stays on a best route to an end.
    let (mut onward, mut child) = (vec![None::<Move>; states], states);
    for &Edge { parent, action, is_last } in edges.iter().rev() {
        child -= usize::from(is_last);
        if onward[child].is_some() || ends.binary_search(&(child as u32)).is_ok() {
            let first = onward[parent as usize].get_or_insert(action);
            *first = action.min(*first);
        }
    }
    // Forward: a state's edges all come before those from it.
    let (mut route, mut state, mut child) = (Vec::new(), 0, 1);
    for &Edge { parent, action, is_last } in edges {
        if parent as usize == state && onward[state] == Some(action) {
            route.push(action);
            state = child;
        }
        child += usize::from(is_last);
    }
    route
}
