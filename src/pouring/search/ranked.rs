//! A set of states at one bit each, by a ranking of the states.
//!
//! The states of a puzzle fill a box with a side for each jug, but a move always ends on one of
//! its faces, where a jug is empty or full. So only the faces get bits, and a state on an edge
//! sets its bit on every face that it touches. A move tells on which face it ends, so looking
//! up where it leads takes a multiplication and no branch.
//!
//! In a closed puzzle one more level follows from the others and is left out. Where jugs are
//! many and small, the whole box is smaller than its faces together; the same formula then
//! ranks the box.

use std::array;
use std::hint::select_unpredictable;

use super::bits::Bits;
use super::filter::{Candidate, Ray, gather};
use super::space::{Key, Space};
use crate::pouring::Move;

/// Where the bit of each state is.
pub(super) struct Ranking<const N: usize> {
    /// On the faces of jug `i`, one more in jug `k` is `weight[i][k]` bits further on.
    weight: [[u64; N]; N],
    /// Where the faces of each jug begin: the empty one and the full one.
    base: [[u64; 2]; N],
    bits: u64,
    /// Whether the faces lie in one box, so that a state has the same bit on all of them.
    is_box: bool,
}

impl<const N: usize> Ranking<N> {
    /// `None` if the bits cannot be counted.
    pub fn of(space: &Space<N>) -> Option<Self> {
        let rankings = [Self::of_box(space), Self::of_faces(space)].into_iter().flatten();
        rankings
            .min_by_key(|ranking| ranking.bits)
            .filter(|ranking| ranking.bits < isize::MAX as u64)
    }

    pub fn bytes(&self) -> usize {
        self.bits.div_ceil(8) as usize
    }

    fn of_box(space: &Space<N>) -> Option<Self> {
        let (stride, bits) = strides(space, None)?;
        let weight = array::from_fn(|i| array::from_fn(|k| if i == k { 0 } else { stride[k] }));
        Some(Ranking {
            weight,
            base: array::from_fn(|i| [0, space.top[i] * stride[i]]),
            bits,
            is_box: true,
        })
    }

    fn of_faces(space: &Space<N>) -> Option<Self> {
        let mut ranking =
            Ranking { weight: [[0; N]; N], base: [[0; 2]; N], bits: 0, is_box: false };
        for jug in 0..space.jugs() {
            let (stride, face) = strides(space, Some(jug))?;
            let can_fill = space.top[jug] == space.capacity[jug] && space.top[jug] > 0;
            let full = ranking.bits.checked_add(if can_fill { face } else { 0 })?;
            (ranking.weight[jug], ranking.base[jug]) = (stride, [ranking.bits, full]);
            ranking.bits = full.checked_add(face)?;
        }
        Some(ranking)
    }

    /// Where a state lies within the faces of a jug, whether or not it is on them.
    #[inline(always)]
    fn offset(&self, space: &Space<N>, levels: &[u64; N], jug: usize) -> u64 {
        (0..space.jugs()).map(|other| levels[other] * self.weight[jug][other]).sum()
    }
}

/// The strides and the size of the box of all jugs but `pinned`.
fn strides<const N: usize>(space: &Space<N>, pinned: Option<usize>) -> Option<([u64; N], u64)> {
    let free = || (0..space.jugs()).filter(|&jug| Some(jug) != pinned);
    let implied = free().max_by_key(|&jug| space.top[jug]).filter(|_| space.rules.is_closed());
    let (mut strides, mut size) = ([0; N], 1u64);
    for jug in free().filter(|&jug| Some(jug) != implied) {
        strides[jug] = size;
        size = size.checked_mul(space.top[jug] + 1)?;
    }
    Some((strides, size))
}

pub(super) struct RankedSet<const N: usize> {
    ranking: Ranking<N>,
    bits: Bits,
}

impl<const N: usize> RankedSet<N> {
    pub fn new(ranking: Ranking<N>) -> Option<Self> {
        Some(RankedSet { bits: Bits::new(ranking.bytes())?, ranking })
    }

    pub fn bytes(&self) -> usize {
        self.ranking.bytes()
    }

    /// For a state with an empty or a full jug.
    #[inline(always)]
    pub fn contains(&self, space: &Space<N>, levels: &[u64; N]) -> bool {
        self.bits.contains(self.first_rank(space, levels))
    }

    /// Like [`insert`](Self::insert), but it marks only the face that `contains` reads.
    #[inline(always)]
    pub fn insert_lightly(&mut self, space: &Space<N>, levels: &[u64; N]) -> bool {
        !self.bits.put(self.first_rank(space, levels))
    }

    #[inline(always)]
    fn first_rank(&self, space: &Space<N>, levels: &[u64; N]) -> usize {
        let jug = (space.rim(levels) | 1 << (space.jugs() - 1)).trailing_zeros() as usize;
        self.rank(space, levels, jug.min(N - 1))
    }

    #[inline(always)]
    fn rank(&self, space: &Space<N>, levels: &[u64; N], jug: usize) -> usize {
        (self.ranking.offset(space, levels, jug)
            + self.ranking.base[jug][usize::from(levels[jug] != 0)]) as usize
    }

    /// Returns whether the state is new. One with no empty or full jug is left out.
    #[inline(always)]
    pub fn insert(&mut self, space: &Space<N>, levels: &[u64; N]) -> bool {
        let (mut rim, mut is_new) = (space.rim(levels), false);
        if self.ranking.is_box {
            rim &= rim.wrapping_neg();
        }
        while rim != 0 {
            is_new |= !self.bits.put(self.rank(
                space,
                levels,
                (rim.trailing_zeros() as usize).min(N - 1),
            ));
            rim &= rim - 1;
        }
        is_new
    }

    /// Writes the moves from `batch` that may lead out of the set to `candidates`, and returns
    /// how many. With no branch on an answer, the processor overlaps the reads.
    #[inline(never)]
    pub fn moves<K: Key<N>>(
        &self,
        space: &Space<N>,
        batch: &[K],
        candidates: &mut [Candidate],
    ) -> usize {
        let (Ranking { weight, base, .. }, mut found) = (&self.ranking, 0);
        let (tap, drain) = (space.rules.tap, space.rules.drain);
        for (state, &key) in batch.iter().enumerate() {
            let (levels, mut offsets) = (key.unpack(space), [0; N]);
            for (jug, offset) in offsets[..space.jugs()].iter_mut().enumerate() {
                let others = (0..space.jugs()).filter(|&other| other != jug);
                *offset = others.map(|other| levels[other] * weight[jug][other]).sum();
            }
            let mut offer = |action, bit: u64| {
                candidates[found] = Candidate::new(state, action);
                found += usize::from(!self.bits.contains(bit as usize));
            };
            let (empty, full) = (
                |jug: usize| offsets[jug] + base[jug][0],
                |jug: usize| offsets[jug] + base[jug][1],
            );
            if tap {
                space.each_giver(
                    #[inline(always)]
                    |jug| offer(Move::Fill(jug as u8), full(jug)),
                );
            }
            if drain {
                space.each_giver(
                    #[inline(always)]
                    |jug| offer(Move::Empty(jug as u8), empty(jug)),
                );
            }
            space.each_giver(
                #[inline(always)]
                |from| {
                    space.each_jug(
                        #[inline(always)]
                        |to| {
                            if to != from {
                                let (level, room) = (levels[from], space.capacity[to] - levels[to]);
                                let emptied =
                                    empty(from).wrapping_add(level.wrapping_mul(weight[from][to]));
                                let filled =
                                    full(to).wrapping_sub(room.wrapping_mul(weight[to][from]));
                                let bit = select_unpredictable(level <= room, emptied, filled);
                                offer(Move::Pour(from as u8, to as u8), bit);
                            }
                        },
                    );
                },
            );
        }
        found
    }

    /// Writes the states of some lines through a state that may not be in the set to `keys`, and
    /// returns how many.
    #[inline(always)]
    pub fn lines<K: Key<N>>(
        &self,
        space: &Space<N>,
        key: K,
        lines: &[Ray],
        keys: &mut [K],
    ) -> usize {
        let levels = key.unpack(space);
        lines.iter().fold(0, |found, line| {
            let weight =
                |end: Option<usize>| end.map_or(0, |end| self.ranking.weight[line.idle][end]);
            let stride = weight(line.gains).wrapping_sub(weight(line.loses));
            let origin = self.rank(space, &levels, line.idle) as u64;
            let states = (1..line.most + 1).map(|amount| {
                let bit = origin.wrapping_add(amount.wrapping_mul(stride));
                (
                    key.shifted(space, line.loses, line.gains, amount),
                    !self.bits.contains(bit as usize),
                )
            });
            found + gather(&mut keys[found..], states)
        })
    }
}
