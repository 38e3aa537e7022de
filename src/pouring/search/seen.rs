//! The set of states that a search has been to.
//!
//! It starts as a hash set, so that a shallow search among huge jugs stays small, and moves to
//! a bit for each state once it is large enough to pay for clearing those.

use hashbrown::HashSet;

use super::Store;
use super::faces::{Faces, Ranking};
use super::space::{Key, Space};
use crate::Limit;
use crate::budget::{Claim, Meter};
use crate::pouring::Move;

/// How many states are probed at a time.
pub(super) const BATCH: usize = 64;

/// A move from one of a batch of states that may lead somewhere new.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub state: u8,
    pub action: Move,
}

/// Whether the states that one move away from some state are in a set.
pub(super) trait Around {
    /// After filling or emptying a jug.
    fn has_set(&self, jug: usize, is_full: bool) -> bool;
    /// After a pour from a jug with `level` into one with `room`.
    fn has_poured(&self, from: usize, to: usize, level: u64, room: u64) -> bool;
}

enum States<const N: usize, K> {
    Hashed(HashSet<K>),
    Ranked(Faces<N>),
}

pub(super) struct Seen<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    states: States<N, K>,
    /// The ranking to move to, and at how many states.
    upgrade: Option<(Ranking<N>, usize)>,
    claim: Claim<'a>,
}

impl<'a, const N: usize, K: Key<N>> Seen<'a, N, K> {
    pub fn new(space: &'a Space<N>, meter: &'a Meter) -> Self {
        let upgrade = Ranking::of(space).and_then(|ranking| {
            let states = match (space.store, ranking.bytes()) {
                (Some(Store::Ranked), _) | (None, ..0x1000) => 0,
                (Some(Store::Switching), _) => 6,
                (Some(_), _) => return None,
                // Hashing one state takes as long as clearing this many bytes.
                (None, bytes @ ..0x60_0000) => bytes / 256,
                // A large bitset also waits until it is not much larger than the table.
                (None, bytes) => bytes / 64,
            };
            Some((ranking, states))
        });
        Seen { space, states: States::Hashed(HashSet::new()), upgrade, claim: meter.claim() }
    }

    /// Makes room for `more` states. Call it before inserting them.
    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        let States::Hashed(keys) = &mut self.states else { return Ok(()) };
        match self.upgrade.take_if(|(_, states)| keys.len() + more >= *states) {
            Some((ranking, _)) => {
                let bytes = ranking.bytes();
                self.claim.set(bytes + keys.allocation_size())?;
                let mut faces = Faces::new(ranking);
                for key in keys.iter() {
                    faces.insert(self.space, &key.unpack(self.space));
                }
                self.states = States::Ranked(faces);
                self.claim.set(bytes)
            }
            None => {
                self.claim.set_table(keys, more)?;
                keys.reserve(more);
                self.claim.set_table(keys, 0)
            }
        }
    }

    /// Returns whether the state is new. It takes the state in both its forms.
    #[inline(always)]
    pub fn insert(&mut self, key: K, levels: &[u64; N]) -> bool {
        match &mut self.states {
            States::Hashed(keys) => keys.insert(key),
            States::Ranked(faces) => faces.insert(self.space, levels),
        }
    }

    /// For a state with an empty or a full jug.
    #[inline(always)]
    pub fn contains(&self, key: K, levels: &[u64; N]) -> bool {
        match &self.states {
            States::Hashed(keys) => keys.contains(&key),
            States::Ranked(faces) => faces.contains(self.space, levels),
        }
    }

    /// The moves from up to [`BATCH`] states of the set that may lead out of it, by state and
    /// then in canonical order. This is a sieve: whether they are legal is for the rules to say.
    ///
    /// Most moves lead back into the set, or change nothing, which comes to the same. Asking
    /// about many at once, with no branch on the answer, lets the processor overlap the reads.
    #[inline(always)]
    pub fn probe<'l>(&self, batch: &[K], leads: &'l mut Vec<Lead>) -> &'l [Lead] {
        let space = self.space;
        let most = batch.len() * space.jugs() * (space.jugs() + 1);
        if leads.len() <= most {
            leads.resize(most + 1, Lead { state: 0, action: Move::Fill(0) });
        }
        let found = match &self.states {
            States::Hashed(keys) => sift(space, batch, leads, |key, levels| KeysAround {
                space,
                keys,
                key,
                levels: *levels,
            }),
            States::Ranked(faces) => {
                sift(space, batch, leads, |_, levels| faces.around(space, levels))
            }
        };
        &leads[..found]
    }
}

#[inline(never)]
fn sift<const N: usize, K: Key<N>, A: Around>(
    space: &Space<N>,
    batch: &[K],
    leads: &mut [Lead],
    around: impl Fn(K, &[u64; N]) -> A,
) -> usize {
    let mut found = 0;
    let givers = || (0..space.jugs()).filter(|&jug| space.gives[jug]);
    for (state, &key) in batch.iter().enumerate() {
        let levels = key.unpack(space);
        let around = around(key, &levels);
        let mut offer = |action, is_seen: bool| {
            leads[found] = Lead { state: state as u8, action };
            found += usize::from(!is_seen);
        };
        if space.rules.tap {
            for jug in givers() {
                offer(Move::Fill(jug as u8), around.has_set(jug, true));
            }
        }
        if space.rules.drain {
            for jug in givers() {
                offer(Move::Empty(jug as u8), around.has_set(jug, false));
            }
        }
        for from in givers() {
            for to in (0..space.jugs()).filter(|&to| to != from) {
                let room = space.capacity[to] - levels[to];
                offer(
                    Move::Pour(from as u8, to as u8),
                    around.has_poured(from, to, levels[from], room),
                );
            }
        }
    }
    found
}

struct KeysAround<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    keys: &'a HashSet<K>,
    key: K,
    levels: [u64; N],
}

impl<const N: usize, K: Key<N>> Around for KeysAround<'_, N, K> {
    #[inline(always)]
    fn has_set(&self, jug: usize, is_full: bool) -> bool {
        let change =
            (if is_full { self.space.capacity[jug] } else { 0 }).wrapping_sub(self.levels[jug]);
        change == 0 || self.keys.contains(&self.key.plus(self.space, jug, change))
    }

    #[inline(always)]
    fn has_poured(&self, from: usize, to: usize, level: u64, room: u64) -> bool {
        let amount = level.min(room);
        let key =
            self.key.plus(self.space, from, amount.wrapping_neg()).plus(self.space, to, amount);
        amount == 0 || self.keys.contains(&key)
    }
}
