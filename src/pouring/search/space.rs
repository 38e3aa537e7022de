//! The rules laid out for a search: arrays of a fixed size, and states packed into keys.

use std::array;
use std::hash::Hash;

use super::Store;
use crate::pouring::{MAX_JUGS, Rules};

/// Up to this many jugs, a search is compiled for the exact number, and its loops unroll.
const MOST_UNROLLED: usize = 6;

/// A puzzle with at most `N` jugs. The arrays are padded with zeros.
pub(super) struct Space<'a, const N: usize> {
    pub rules: &'a Rules,
    pub store: Option<Store>,
    pub capacity: [u64; N],
    /// The highest level of each jug.
    pub top: [u64; N],
    /// Whether water can leave a jug, which is also whether it has a brim.
    pub gives: [bool; N],
    shift: [u32; N],
    mask: [u64; N],
}

impl<'a, const N: usize> Space<'a, N> {
    fn new(rules: &'a Rules, store: Option<Store>) -> Self {
        let top = padded(&rules.tops());
        let jug = |jug| rules.jugs.get(jug);
        Space {
            rules,
            store,
            capacity: array::from_fn(|i| jug(i).map_or(0, |jug| jug.capacity)),
            top,
            gives: array::from_fn(|i| jug(i).is_some_and(|jug| !jug.receive_only)),
            shift: array::from_fn(|i| {
                if top[i] == 0 { 0 } else { top[..i].iter().copied().map(bits).sum() }
            }),
            mask: top.map(|top| (1 << bits(top)) - 1),
        }
    }

    #[inline(always)]
    pub fn jugs(&self) -> usize {
        if N <= MOST_UNROLLED { N } else { self.rules.jugs.len().min(N) }
    }

    pub fn start(&self) -> [u64; N] {
        padded(&self.rules.start())
    }

    /// Whether a jug is empty or full. After any move, one is.
    #[inline(always)]
    pub fn at_rim(&self, levels: &[u64; N], jug: usize) -> bool {
        (levels[jug] == 0) | (levels[jug] == self.capacity[jug])
    }

    /// How many levels can vary freely in a state after a move.
    pub fn dimensions(&self) -> usize {
        self.jugs().saturating_sub(1 + usize::from(self.rules.is_closed()))
    }
}

pub(super) fn padded<const N: usize>(levels: &[u64]) -> [u64; N] {
    array::from_fn(|jug| levels.get(jug).copied().unwrap_or(0))
}

fn bits(top: u64) -> u32 {
    u64::BITS - top.leading_zeros()
}

/// A state in the form in which it is stored.
pub(super) trait Key<const N: usize>: Copy + Ord + Hash {
    fn pack(space: &Space<N>, levels: &[u64; N]) -> Self;
    fn unpack(self, space: &Space<N>) -> [u64; N];
    /// The state with `amount` more in one jug. A loss is a gain that wraps around.
    fn plus(self, space: &Space<N>, jug: usize, amount: u64) -> Self;
}

macro_rules! packed_key {
    ($word:ty, $signed:ty) => {
        impl<const N: usize> Key<N> for $word {
            #[inline(always)]
            fn pack(space: &Space<N>, levels: &[u64; N]) -> Self {
                (0..space.jugs())
                    .fold(0, |key, jug| key | Self::from(levels[jug]) << space.shift[jug])
            }

            #[inline(always)]
            fn unpack(self, space: &Space<N>) -> [u64; N] {
                let mut levels = [0; N];
                for jug in 0..space.jugs() {
                    levels[jug] = (self >> space.shift[jug]) as u64 & space.mask[jug];
                }
                levels
            }

            #[inline(always)]
            fn plus(self, space: &Space<N>, jug: usize, amount: u64) -> Self {
                self.wrapping_add_signed(<$signed>::from(amount as i64) << space.shift[jug])
            }
        }
    };
}

packed_key!(u64, i64);
packed_key!(u128, i128);

impl<const N: usize> Key<N> for [u64; N] {
    fn pack(_: &Space<N>, levels: &[u64; N]) -> Self {
        *levels
    }

    fn unpack(self, _: &Space<N>) -> [u64; N] {
        self
    }

    fn plus(mut self, _: &Space<N>, jug: usize, amount: u64) -> Self {
        self[jug] = self[jug].wrapping_add(amount);
        self
    }
}

/// Work that can be compiled for any size of array and any key.
pub(super) trait Job {
    type Output;

    fn run<const N: usize, K: Key<N>>(self, space: &Space<N>) -> Self::Output;
}

/// Runs a job with the smallest arrays and keys that fit the puzzle.
pub(super) fn run<J: Job>(rules: &Rules, store: Option<Store>, job: J) -> J::Output {
    let words = rules.tops().iter().copied().map(bits).sum::<u32>().div_ceil(u64::BITS);
    let words = match store {
        Some(Store::Double) => words.max(2),
        Some(Store::Wide) => words.max(3),
        _ => words,
    };
    macro_rules! with {
        ($size:expr, $key:ty) => {
            job.run::<$size, $key>(&Space::new(rules, store))
        };
    }
    match (words, rules.jugs.len()) {
        (..=1, 2) => with!(2, u64),
        (..=1, 3) => with!(3, u64),
        (..=1, 4) => with!(4, u64),
        (..=1, 5) => with!(5, u64),
        (..=1, 6) => with!(6, u64),
        (..=1, ..=8) => with!(8, u64),
        (..=1, _) => with!(MAX_JUGS, u64),
        (2, 3) => with!(3, u128),
        (2, ..=8) => with!(8, u128),
        (2, _) => with!(MAX_JUGS, u128),
        (_, ..=8) => with!(8, [u64; 8]),
        (_, _) => with!(MAX_JUGS, [u64; MAX_JUGS]),
    }
}
