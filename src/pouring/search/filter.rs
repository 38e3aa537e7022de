//! Filters that ask a set about many neighbours of its states at once.
//!
//! Most moves lead back into the set, or change nothing, which comes to the same. Asking with
//! no branch on the answer lets the processor overlap the reads. What passes a filter may be new;
//! whether the move is legal is for the rules to say.

use hashbrown::HashSet;

use super::space::{Key, Space};
use crate::pouring::Move;

/// How many states are probed at a time.
pub(super) const BATCH: usize = 64;

/// A move from one of a batch of states, in one word so that it takes one write.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate(u32);

impl Candidate {
    #[inline(always)]
    fn new(state: usize, action: Move) -> Candidate {
        let (kind, from, to) = match action {
            Move::Fill(jug) => (0, jug, 0),
            Move::Empty(jug) => (1, jug, 0),
            Move::Pour(from, to) => (2, from, to),
        };
        Candidate(state as u32 + u32::from_le_bytes([0, kind, from, to]))
    }

    #[inline(always)]
    pub fn state(self) -> usize {
        self.0.to_le_bytes()[0].into()
    }

    /// The state that it leads to, the move and the water carried, if the move is legal.
    #[inline(always)]
    pub fn follow<const N: usize, K: Key<N>>(
        self,
        space: &Space<N>,
        batch: &[K],
    ) -> Option<(K, Move, u64)> {
        let [_, kind, from, to] = self.0.to_le_bytes();
        let key = batch[self.state()];
        // Each arm has its own copy of the rules, cut down to one kind of move.
        macro_rules! follow {
            ($action:expr) => {{
                let amount = space.rules.apply(&mut key.unpack(space), $action).ok()?;
                let key =
                    $action.from().map_or(key, |jug| key.plus(space, jug, amount.wrapping_neg()));
                Some((
                    $action.to().map_or(key, |jug| key.plus(space, jug, amount)),
                    $action,
                    amount,
                ))
            }};
        }
        match kind {
            0 => follow!(Move::Fill(from)),
            1 => follow!(Move::Empty(from)),
            _ => follow!(Move::Pour(from, to)),
        }
    }
}

/// The states that differ from a given one by an amount from 1 to `most`, which one jug gains
/// and another loses. Either may be the tap or the drain.
pub(super) struct Line {
    pub gains: Option<usize>,
    pub loses: Option<usize>,
    pub most: u64,
    /// A third jug, which is empty or full.
    pub idle: usize,
}

/// A set that can be asked about the neighbours of a state.
pub(super) trait Lookup<const N: usize, K> {
    /// What is worked out once for each state.
    type Around;

    fn around(&self, space: &Space<N>, key: K, levels: &[u64; N]) -> Self::Around;
    /// Whether it has the state after filling or emptying a jug.
    fn has_set(&self, space: &Space<N>, around: &Self::Around, jug: usize, is_full: bool) -> bool;
    /// The same after a pour from a jug with `level` into one with `room`.
    fn has_poured(
        &self,
        space: &Space<N>,
        around: &Self::Around,
        jugs: [usize; 2],
        level: u64,
        room: u64,
    ) -> bool;
    /// The same for a state on a line, given as its key and its amount.
    fn along(&self, space: &Space<N>, levels: &[u64; N], line: &Line) -> impl Fn(K, u64) -> bool;
}

/// The moves from up to [`BATCH`] states of `set` that may lead out of it, by state and then
/// in canonical order.
#[inline(never)]
pub(super) fn moves<'l, const N: usize, K: Key<N>>(
    set: &impl Lookup<N, K>,
    space: &Space<N>,
    batch: &[K],
    candidates: &'l mut Vec<Candidate>,
) -> &'l [Candidate] {
    let most = batch.len() * space.jugs() * (space.jugs() + 1);
    if candidates.len() < most {
        candidates.resize(most, Candidate::default());
    }
    let (candidates, mut found) = (&mut candidates[..], 0);
    let (tap, drain) = (space.rules.tap, space.rules.drain);
    for (state, &key) in batch.iter().enumerate() {
        let levels = key.unpack(space);
        let around = set.around(space, key, &levels);
        let mut offer = |action, is_seen: bool| {
            candidates[found] = Candidate::new(state, action);
            found += usize::from(!is_seen);
        };
        if tap {
            space.each_jug(
                #[inline(always)]
                |jug| {
                    if space.gives[jug] {
                        offer(Move::Fill(jug as u8), set.has_set(space, &around, jug, true));
                    }
                },
            );
        }
        if drain {
            space.each_jug(
                #[inline(always)]
                |jug| {
                    if space.gives[jug] {
                        offer(Move::Empty(jug as u8), set.has_set(space, &around, jug, false));
                    }
                },
            );
        }
        space.each_jug(
            #[inline(always)]
            |from| {
                if space.gives[from] {
                    space.each_jug(
                        #[inline(always)]
                        |to| {
                            if to != from {
                                let room = space.capacity[to] - levels[to];
                                offer(
                                    Move::Pour(from as u8, to as u8),
                                    set.has_poured(space, &around, [from, to], levels[from], room),
                                );
                            }
                        },
                    );
                }
            },
        );
    }
    &candidates[..found]
}

/// Writes the states of a line through a state that are not in `set` to `keys`, which has room
/// for the whole line, and returns how many there are.
#[inline(always)]
pub(super) fn line<const N: usize, K: Key<N>>(
    set: &impl Lookup<N, K>,
    space: &Space<N>,
    (key, levels): (K, &[u64; N]),
    line: &Line,
    keys: &mut [K],
) -> usize {
    let (has, mut found) = (set.along(space, levels, line), 0);
    for amount in 1..line.most + 1 {
        let key = line.gains.map_or(key, |jug| key.plus(space, jug, amount));
        let key = line.loses.map_or(key, |jug| key.plus(space, jug, amount.wrapping_neg()));
        keys[found] = key;
        found += usize::from(!has(key, amount));
    }
    found
}

impl<const N: usize, K: Key<N>> Lookup<N, K> for HashSet<K> {
    type Around = (K, [u64; N]);

    #[inline(always)]
    fn around(&self, _: &Space<N>, key: K, levels: &[u64; N]) -> Self::Around {
        (key, *levels)
    }

    #[inline]
    fn has_set(
        &self,
        space: &Space<N>,
        (key, levels): &Self::Around,
        jug: usize,
        is_full: bool,
    ) -> bool {
        let change = (if is_full { space.capacity[jug] } else { 0 }).wrapping_sub(levels[jug]);
        change == 0 || self.contains(&key.plus(space, jug, change))
    }

    #[inline]
    fn has_poured(
        &self,
        space: &Space<N>,
        (key, _): &Self::Around,
        [from, to]: [usize; 2],
        level: u64,
        room: u64,
    ) -> bool {
        let amount = level.min(room);
        amount == 0
            || self.contains(&key.plus(space, from, amount.wrapping_neg()).plus(space, to, amount))
    }

    #[inline(always)]
    fn along(&self, _: &Space<N>, _: &[u64; N], _: &Line) -> impl Fn(K, u64) -> bool {
        |key, _| self.contains(&key)
    }
}
