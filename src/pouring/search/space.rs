//! The rules laid out for a search: arrays of a fixed size, and states packed into keys.

use std::array;
use std::hash::Hash;

use super::symmetry::Symmetry;
use crate::pouring::engine::{Engine, Path, Store};
use crate::pouring::pattern::JugSet;
use crate::pouring::{MAX_JUGS, Rules};

/// Up to this many jugs, a search is compiled for the exact number, and its loops unroll.
pub(super) const MOST_UNROLLED: usize = 6;

/// A puzzle with at most `N` jugs. The arrays are padded with zeros.
pub(super) struct Space<'a, const N: usize> {
    pub rules: &'a Rules,
    pub engine: Engine<'a>,
    symmetry: Option<&'a Symmetry>,
    pub capacity: [u64; N],
    /// The highest level of each jug.
    pub top: [u64; N],
    /// Whether water can leave a jug, which is also whether it has a brim.
    pub gives: [bool; N],
    shift: [u32; N],
    mask: [u64; N],
}

impl<'a, const N: usize> Space<'a, N> {
    pub fn new(rules: &'a Rules, symmetry: Option<&'a Symmetry>, engine: Engine<'a>) -> Self {
        let top = padded(&rules.tops());
        let jug = |jug| rules.jugs.get(jug);
        Space {
            rules,
            engine,
            symmetry,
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

    /// The shift and the mask of a jug's level in a key of `size` bits. With few jugs each
    /// gets an equal part, which makes both constants.
    #[inline(always)]
    fn field(&self, jug: usize, size: u32) -> (u32, u64) {
        let part = size / N as u32;
        if N <= MOST_UNROLLED {
            (jug as u32 * part, u64::MAX >> (64 - part))
        } else {
            (self.shift[jug], self.mask[jug])
        }
    }

    /// The unrolled searches are compiled without.
    #[inline(always)]
    pub fn symmetry(&self) -> Option<&'a Symmetry> {
        self.symmetry.filter(|_| N > MOST_UNROLLED)
    }

    /// What stands for a state in a set: its key, or the signature of its orbit.
    #[inline(always)]
    pub fn identity<K: Key<N>>(&self, key: K) -> K {
        self.symmetry().map_or(key, |symmetry| {
            K::from_signature(symmetry.signature(&key.unpack(self)[..self.jugs()]))
        })
    }

    /// The jugs that are worth moving: all but those with the level of an earlier twin.
    #[inline(always)]
    pub fn distinct(&self, levels: &[u64; N]) -> JugSet {
        self.symmetry().map_or(JugSet::MAX, |symmetry| symmetry.distinct(levels))
    }

    pub fn start(&self) -> [u64; N] {
        padded(&self.rules.start())
    }

    /// Calls `each` for every jug. The compiler does not unroll nested loops by itself, and only
    /// unrolled do the jugs' numbers become constants.
    #[inline(always)]
    pub fn each_jug(&self, mut each: impl FnMut(usize)) {
        macro_rules! unrolled {
            ($($jug:literal)*) => { $(if $jug < N { each($jug) })* };
        }
        if N <= MOST_UNROLLED {
            unrolled!(0 1 2 3 4 5);
        } else {
            for jug in 0..self.jugs() {
                each(jug);
            }
        }
    }

    /// The same for the jugs that water can leave.
    #[inline(always)]
    pub fn each_giver(&self, mut each: impl FnMut(usize)) {
        self.each_jug(
            #[inline(always)]
            |jug| {
                if self.gives[jug] {
                    each(jug)
                }
            },
        );
    }

    #[inline(always)]
    pub fn jugs_where(&self, holds: impl Fn(usize) -> bool) -> JugSet {
        (0..self.jugs()).rev().fold(0, |set, jug| 2 * set + JugSet::from(holds(jug)))
    }

    /// The jugs that are empty or full. After any move, one is.
    #[inline(always)]
    pub fn rim(&self, levels: &[u64; N]) -> JugSet {
        self.jugs_where(|jug| levels[jug].wrapping_sub(1) >= self.capacity[jug].wrapping_sub(1))
    }
}

pub(super) fn padded<const N: usize>(levels: &[u64]) -> [u64; N] {
    array::from_fn(|jug| levels.get(jug).copied().unwrap_or(0))
}

pub(super) fn bits(top: u64) -> u32 {
    u64::BITS - top.leading_zeros()
}

/// A state in the form in which it is stored.
pub(super) trait Key<const N: usize>: Copy + Eq + Hash + Send {
    fn pack(space: &Space<N>, levels: &[u64; N]) -> Self;
    fn unpack(self, space: &Space<N>) -> [u64; N];
    fn from_signature(signature: u128) -> Self;
    /// The state with `amount` more in one jug. A loss is a gain that wraps around.
    fn plus(self, space: &Space<N>, jug: usize, amount: u64) -> Self;

    /// The state after one jug has lost an amount and another has gained it.
    #[inline(always)]
    fn shifted(
        self,
        space: &Space<N>,
        loses: Option<usize>,
        gains: Option<usize>,
        amount: u64,
    ) -> Self {
        let key = loses.map_or(self, |jug| self.plus(space, jug, amount.wrapping_neg()));
        gains.map_or(key, |jug| key.plus(space, jug, amount))
    }
}

macro_rules! packed_key {
    ($word:ty, $signed:ty) => {
        impl<const N: usize> Key<N> for $word {
            #[inline(always)]
            fn pack(space: &Space<N>, levels: &[u64; N]) -> Self {
                (0..space.jugs()).fold(0, |key, jug| {
                    key | Self::from(levels[jug]) << space.field(jug, Self::BITS).0
                })
            }

            #[inline(always)]
            fn unpack(self, space: &Space<N>) -> [u64; N] {
                let mut levels = [0; N];
                for jug in 0..space.jugs() {
                    let (shift, mask) = space.field(jug, Self::BITS);
                    levels[jug] = (self >> shift) as u64 & mask;
                }
                levels
            }

            #[inline(always)]
            fn from_signature(signature: u128) -> Self {
                signature as Self
            }

            #[inline(always)]
            fn plus(self, space: &Space<N>, jug: usize, amount: u64) -> Self {
                self.wrapping_add_signed(
                    <$signed>::from(amount as i64) << space.field(jug, Self::BITS).0,
                )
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

    fn from_signature(signature: u128) -> Self {
        padded(&[signature as u64, (signature >> 64) as u64])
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

/// Runs a job with the smallest arrays and keys that fit the puzzle. Its space has the first of
/// the symmetries, and its keys have room for both.
pub(super) fn run<J: Job>(
    rules: &Rules,
    symmetries: [Option<&Symmetry>; 2],
    engine: Engine,
    job: J,
) -> J::Output {
    let (tops, jugs) = (rules.tops(), rules.jugs.len());
    let widths = tops.iter().copied().map(bits);
    let signature = symmetries.iter().flatten().map(|symmetry| symmetry.bits).max();
    let fewest = if let Some(Store::Hashed(words)) = engine.store { words } else { 1 };
    let words = |bits: u32| bits.div_ceil(64).max(fewest);
    let is_even =
        signature.is_none() && words(widths.clone().max().unwrap_or(0) * jugs as u32) == 1;
    macro_rules! with {
        ($size:expr, $key:ty) => {{
            engine.report(Path::Keys(size_of::<$key>()));
            job.run::<$size, $key>(&Space::new(rules, symmetries[0], engine))
        }};
    }
    match (jugs, words(widths.sum::<u32>().max(signature.unwrap_or(0)))) {
        (2, _) if is_even => with!(2, u64),
        (3, _) if is_even => with!(3, u64),
        (4, _) if is_even => with!(4, u64),
        (5, _) if is_even => with!(5, u64),
        (6, _) if is_even => with!(6, u64),
        (..=8, 1) => with!(8, u64),
        (..=8, 2) => with!(8, u128),
        (..=8, _) => with!(8, [u64; 8]),
        (_, 1) => with!(MAX_JUGS, u64),
        (_, 2) => with!(MAX_JUGS, u128),
        (_, _) => with!(MAX_JUGS, [u64; MAX_JUGS]),
    }
}
