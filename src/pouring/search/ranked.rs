//! A set of states at one bit each.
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

use super::bits::Bits;
use super::filter::{Line, Lookup};
use super::space::Space;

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
}

impl<const N: usize, K> Lookup<N, K> for RankedSet<N> {
    type Around = [u64; N];

    #[inline(always)]
    fn around(&self, space: &Space<N>, _: K, levels: &[u64; N]) -> [u64; N] {
        let mut offsets = [0; N];
        for (jug, offset) in offsets[..space.jugs()].iter_mut().enumerate() {
            *offset = (0..space.jugs())
                .filter(|&other| other != jug)
                .map(|other| levels[other] * self.ranking.weight[jug][other])
                .sum();
        }
        offsets
    }

    #[inline(always)]
    fn has_set(&self, _: &Space<N>, offsets: &[u64; N], jug: usize, is_full: bool) -> bool {
        self.bits.contains((offsets[jug] + self.ranking.base[jug][usize::from(is_full)]) as usize)
    }

    #[inline(always)]
    fn has_poured(
        &self,
        _: &Space<N>,
        offsets: &[u64; N],
        [from, to]: [usize; 2],
        level: u64,
        room: u64,
    ) -> bool {
        let Ranking { weight, base, .. } = &self.ranking;
        let emptied =
            (offsets[from] + base[from][0]).wrapping_add(level.wrapping_mul(weight[from][to]));
        let filled = (offsets[to] + base[to][1]).wrapping_sub(room.wrapping_mul(weight[to][from]));
        self.bits.contains(std::hint::select_unpredictable(level <= room, emptied, filled) as usize)
    }

    #[inline(always)]
    fn along(&self, space: &Space<N>, levels: &[u64; N], line: &Line) -> impl Fn(K, u64) -> bool {
        let jug = line.idle;
        let weight = |end: Option<usize>| end.map_or(0, |end| self.ranking.weight[jug][end]);
        let stride = weight(line.gains).wrapping_sub(weight(line.loses));
        let origin = self.rank(space, levels, jug) as u64;
        move |_, amount| {
            self.bits.contains(origin.wrapping_add(amount.wrapping_mul(stride)) as usize)
        }
    }
}
