//! The successor filters of a hash set, which holds keys or, where there are twins, signatures.

use std::hash::Hash;

use super::filter::{Candidate, Ray, gather};
use super::keyset::KeySet;
use super::space::{Key, Space};
use crate::pouring::Move;
use crate::pouring::pattern::members;

/// The set is asked about so many keys in a row, so that its reads overlap.
const QUESTIONS: usize = 128;

/// A state, ready to tell what stands for each of its neighbours in the set.
struct Around<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    key: K,
    levels: [u64; N],
    signature: u128,
    terms: [u128; N],
}

impl<'a, const N: usize, K: Key<N>> Around<'a, N, K> {
    #[inline(always)]
    fn new(space: &'a Space<N>, key: K) -> Self {
        let mut around =
            Around { space, key, levels: key.unpack(space), signature: 0, terms: [0; N] };
        if let Some(symmetry) = space.symmetry() {
            for jug in 0..space.jugs() {
                around.terms[jug] = symmetry.term(jug, around.levels[jug]);
                around.signature += around.terms[jug];
            }
        }
        around
    }

    /// After one jug has lost an amount and another has gained it.
    #[inline(always)]
    fn shifted(&self, loses: Option<usize>, gains: Option<usize>, amount: u64) -> K {
        let Some(symmetry) = self.space.symmetry() else {
            return self.key.shifted(self.space, loses, gains, amount);
        };
        let change = |jug: Option<usize>, gain: u64| {
            jug.map_or(0, |jug| {
                symmetry
                    .term(jug, self.levels[jug % N].wrapping_add(gain))
                    .wrapping_sub(self.terms[jug % N])
            })
        };
        let change = change(loses, amount.wrapping_neg()).wrapping_add(change(gains, amount));
        K::from_signature(self.signature.wrapping_add(change))
    }
}

/// Writes the moves from `batch` that may lead out of `set` to `candidates`, and returns how many.
/// Of moves that differ only by twins, it leaves out all but the first.
#[inline(never)]
pub(super) fn moves<const N: usize, K: Key<N>>(
    set: &KeySet<K>,
    space: &Space<N>,
    batch: &[K],
    candidates: &mut [Candidate],
) -> usize {
    let (mut found, gives) = (0, space.jugs_where(|jug| space.gives[jug]));
    let mut ends = Vec::with_capacity(QUESTIONS + N * (N + 1));
    for (state, &key) in batch.iter().enumerate() {
        let around = Around::new(space, key);
        let (levels, firsts) = (&around.levels, space.distinct(&around.levels));
        let room = |jug: usize| space.capacity[jug % N] - levels[jug % N];
        let (wet, roomy) =
            (space.jugs_where(|jug| levels[jug] > 0), space.jugs_where(|jug| room(jug) > 0));
        let givers = gives & firsts;
        // As a closure, this would not be cut down to each kind of move.
        macro_rules! offer {
            ($action:expr, $amount:expr) => {
                let end = around.shifted($action.from(), $action.to(), $amount);
                ends.push((Candidate::new(state, $action), end));
            };
        }
        for jug in members(if space.rules.tap { givers & roomy } else { 0 }) {
            offer!(Move::Fill(jug as u8), room(jug));
        }
        for jug in members(if space.rules.drain { givers & wet } else { 0 }) {
            offer!(Move::Empty(jug as u8), levels[jug % N]);
        }
        for from in members(givers & wet) {
            // Twins just swap their levels, unless both are neither empty nor full.
            let twins = space.symmetry().map_or(0, |symmetry| symmetry.twins[from]);
            let sinks = firsts & !twins | if roomy >> from & 1 != 0 { twins & wet } else { 0 };
            for to in members(sinks & roomy & !(1 << from)) {
                offer!(Move::Pour(from as u8, to as u8), levels[from % N].min(room(to)));
            }
        }
        if ends.len() >= QUESTIONS || state + 1 == batch.len() {
            found += ask(set, &mut ends, &mut candidates[found..]);
        }
    }
    found
}

/// Writes the states of some lines through a state that may not be in `set` to `keys`, and returns
/// how many.
#[inline(never)]
pub(super) fn lines<const N: usize, K: Key<N>>(
    set: &KeySet<K>,
    space: &Space<N>,
    key: K,
    lines: &[Ray],
    keys: &mut [K],
) -> usize {
    let (around, mut found, mut ends) = (Around::new(space, key), 0, Vec::with_capacity(QUESTIONS));
    for &Ray { loses, gains, most, .. } in lines {
        for amount in 1..most + 1 {
            ends.push((
                key.shifted(space, loses, gains, amount),
                around.shifted(loses, gains, amount),
            ));
            if ends.len() == QUESTIONS {
                found += ask(set, &mut ends, &mut keys[found..]);
            }
        }
    }
    found + ask(set, &mut ends, &mut keys[found..])
}

/// Moves the items whose keys may not be in the set to `kept`, and returns how many.
#[inline(never)]
fn ask<T, K: Copy + Eq + Hash>(set: &KeySet<K>, items: &mut Vec<(T, K)>, kept: &mut [T]) -> usize {
    gather(kept, items.drain(..).map(|(item, key)| (item, !set.surely_contains(key))))
}
