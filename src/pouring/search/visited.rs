//! The set of states that a search has been to.
//!
//! It starts as a hash set, so that a shallow search among huge jugs stays small, and moves to
//! a bit for each state once it is large enough to pay for clearing those.

use super::filter::{Candidate, Ray};
use super::hashed;
use super::keyset::KeySet;
use super::ranked::{RankedSet, Ranking};
use super::space::{Key, Space};
use crate::budget::Growing;
use crate::pouring::engine::{Path, Store};

enum States<const N: usize, K> {
    Hashed(KeySet<K>),
    Ranked(RankedSet<N>),
}

pub(super) struct Visited<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    states: States<N, K>,
    /// The ranking to move to, and at how many states.
    upgrade: Option<(Ranking<N>, usize)>,
}

impl<'a, const N: usize, K: Key<N>> Visited<'a, N, K> {
    pub fn new(space: &'a Space<N>) -> Self {
        let upgrade =
            Ranking::of(space).filter(|_| space.symmetry().is_none()).and_then(|ranking| {
                let states = match (space.engine.store, ranking.bytes()) {
                    (Some(Store::Ranked), _) => 0,
                    (Some(Store::Switching), _) => 6,
                    (Some(_), _) => return None,
                    // By then, hashing has taken about as long as getting the bits will.
                    (None, bytes @ ..0x60_0000) => 200 + bytes / 2048,
                    // A large bitset also waits until it is not much larger than the table.
                    (None, bytes) => bytes / 64,
                };
                Some((ranking, states))
            });
        Visited { space, states: States::Hashed(KeySet::new()), upgrade }
    }

    /// The memory to claim before making room for `more` states.
    #[inline]
    pub fn bytes_for(&self, more: usize) -> usize {
        match (&self.states, &self.upgrade) {
            (States::Ranked(ranked), _) => ranked.bytes(),
            (States::Hashed(keys), Some((ranking, at))) if keys.len() + more >= *at => {
                ranking.bytes() + keys.bytes_for(0)
            }
            (States::Hashed(keys), _) => keys.bytes_for(more),
        }
    }

    /// Moves to a bitset if `more` states call for that. Call it before inserting them.
    #[inline]
    pub fn reserve(&mut self, more: usize) {
        let States::Hashed(keys) = &mut self.states else { return };
        let upgrade = self.upgrade.take_if(|(_, at)| keys.len() + more >= *at);
        let Some(mut ranked) = upgrade.and_then(|(ranking, _)| RankedSet::new(ranking)) else {
            return;
        };
        for key in keys.iter() {
            ranked.insert(self.space, &key.unpack(self.space));
        }
        self.space.engine.report(Path::Ranked);
        self.states = States::Ranked(ranked);
    }

    /// About how many units of work it takes to ask about a state.
    #[inline]
    pub fn cost(&self) -> usize {
        if matches!(self.states, States::Ranked(_)) { 1 } else { 3 }
    }

    /// Returns whether the state is new.
    #[inline(always)]
    pub fn insert(&mut self, key: K) -> bool {
        match &mut self.states {
            States::Hashed(keys) => keys.insert(self.space.identity(key)),
            States::Ranked(ranked) => ranked.insert(self.space, &key.unpack(self.space)),
        }
    }

    /// Adds states that have an empty or a full jug, and returns the new ones. Filters may let
    /// such states through again.
    #[inline(always)]
    pub fn admit<'k>(&mut self, keys: &'k mut [K]) -> &'k [K] {
        #[inline(always)]
        fn keep<K: Copy>(keys: &mut [K], mut is_new: impl FnMut(K) -> bool) -> &[K] {
            let mut kept = 0;
            for index in 0..keys.len() {
                let key = keys[index];
                keys[kept] = key;
                kept += usize::from(is_new(key));
            }
            &keys[..kept]
        }
        self.reserve(keys.len());
        match &mut self.states {
            States::Hashed(set) => keep(keys, |key| set.insert(self.space.identity(key))),
            States::Ranked(ranked) => {
                keep(keys, |key| ranked.insert_lightly(self.space, &key.unpack(self.space)))
            }
        }
    }

    /// For a state with an empty or a full jug.
    #[inline(always)]
    pub fn contains(&self, key: K) -> bool {
        match &self.states {
            States::Hashed(keys) => keys.contains(self.space.identity(key)),
            States::Ranked(ranked) => ranked.contains(self.space, &key.unpack(self.space)),
        }
    }

    /// The place of the first of `keys` that is in the set.
    pub fn first_among(&self, keys: &[K]) -> Option<usize> {
        keys.iter().position(|&key| self.contains(key))
    }

    /// The moves from a batch of its states that may lead out of it, by state and then in
    /// canonical order.
    #[inline(always)]
    pub fn moves<'c>(&self, batch: &[K], candidates: &'c mut Vec<Candidate>) -> &'c [Candidate] {
        let most = batch.len() * self.space.jugs() * (self.space.jugs() + 1);
        if candidates.len() < most {
            candidates.resize(most, Candidate::default());
        }
        let found = match &self.states {
            States::Hashed(keys) => hashed::moves(keys, self.space, batch, candidates),
            States::Ranked(ranked) => ranked.moves(self.space, batch, candidates),
        };
        &candidates[..found]
    }

    /// Writes the states of some lines through a state that may be new to `keys`, which has room
    /// for them all, and returns how many there are.
    #[inline(always)]
    pub fn lines(&self, key: K, lines: &[Ray], keys: &mut [K]) -> usize {
        match &self.states {
            States::Hashed(set) => hashed::lines(set, self.space, key, lines, keys),
            States::Ranked(ranked) => ranked.lines(self.space, key, lines, keys),
        }
    }
}
