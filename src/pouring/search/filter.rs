//! What a successor filter hands back.
//!
//! Most moves lead back into the set of visited states, or change nothing, which comes to the
//! same. So each kind of set has a filter that asks about all the neighbours of many states at
//! once. To do so it works out for itself where a move ends. It only ever drops moves: those
//! that pass are made by [`Rules::carry`](crate::pouring::Rules::carry).

use super::space::{Key, Space};
use crate::pouring::Move;

/// How many states are filtered at a time.
pub(super) const BATCH: usize = 64;

/// A move from one of a batch of states: six bits for the state, two for the kind of move, and
/// four for each jug.
#[derive(Clone, Copy, Default)]
pub(super) struct Candidate(u16);

impl Candidate {
    #[inline(always)]
    pub fn new(state: usize, action: Move) -> Candidate {
        let (kind, from, to) = match action {
            Move::Fill(jug) => (0, jug, 0),
            Move::Empty(jug) => (1, jug, 0),
            Move::Pour(from, to) => (2, from, to),
        };
        Candidate(state as u16 + u16::from_le_bytes([kind << 6, from << 4 | to]))
    }

    #[inline(always)]
    pub fn state(self) -> usize {
        usize::from(self.0) % BATCH
    }

    #[inline(always)]
    pub fn action(self) -> Move {
        let [low, jugs] = self.0.to_le_bytes();
        match low >> 6 {
            0 => Move::Fill(jugs >> 4),
            1 => Move::Empty(jugs >> 4),
            _ => Move::Pour(jugs >> 4, jugs % 16),
        }
    }

    /// The state that it leads to, forbidden or not, and the water carried, if it can be made.
    #[inline(always)]
    pub fn follow<const N: usize, K: Key<N>>(
        self,
        space: &Space<N>,
        batch: &[K],
    ) -> Option<(K, u64)> {
        let key = batch[self.state()];
        // Each arm has its own copy of the rules, cut down to one kind of move.
        macro_rules! follow {
            ($action:expr) => {{
                let amount = space.rules.carry(&mut key.unpack(space), $action).ok()?;
                Some((key.shifted(space, $action.from(), $action.to(), amount), amount))
            }};
        }
        match self.action() {
            Move::Fill(jug) => follow!(Move::Fill(jug)),
            Move::Empty(jug) => follow!(Move::Empty(jug)),
            Move::Pour(from, to) => follow!(Move::Pour(from, to)),
        }
    }
}

/// The states that differ from a given one by an amount from 1 to `most`, which one jug loses
/// and another gains. Either may be the tap or the drain.
pub(super) struct Ray {
    pub loses: Option<usize>,
    pub gains: Option<usize>,
    pub most: u64,
    /// A third jug, which is empty or full.
    pub idle: usize,
}

/// Writes the items that are kept to `items`, with no branch on that, and returns how many.
#[inline(always)]
pub(super) fn gather<T>(items: &mut [T], source: impl Iterator<Item = (T, bool)>) -> usize {
    let mut kept = 0;
    for (item, is_kept) in source {
        items[kept] = item;
        kept += usize::from(is_kept);
    }
    kept
}
