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

use fixedbitset::FixedBitSet;

use super::seen::Around;
use super::space::Space;

/// Where the bit of each state is.
pub(super) struct Ranking<const N: usize> {
    /// On the faces of jug `i`, one more in jug `k` is `weight[i][k]` bits further on.
    weight: [[u64; N]; N],
    /// Where the faces of each jug begin: the empty one and the full one.
    base: [[u64; 2]; N],
    bits: u64,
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
        Some(Ranking { weight, base: array::from_fn(|i| [0, space.top[i] * stride[i]]), bits })
    }

    fn of_faces(space: &Space<N>) -> Option<Self> {
        let mut ranking = Ranking { weight: [[0; N]; N], base: [[0; 2]; N], bits: 0 };
        for jug in 0..space.jugs() {
            let (stride, face) = strides(space, Some(jug))?;
            let can_fill = space.top[jug] == space.capacity[jug] && space.top[jug] > 0;
            let full = ranking.bits.checked_add(if can_fill { face } else { 0 })?;
            (ranking.weight[jug], ranking.base[jug]) = (stride, [ranking.bits, full]);
            ranking.bits = full.checked_add(face)?;
        }
        Some(ranking)
    }

    /// Where a state lies within the faces of each jug, whether or not it is on them.
    #[inline(always)]
    fn offsets(&self, space: &Space<N>, levels: &[u64; N]) -> [u64; N] {
        let mut offsets = [0; N];
        for (offset, weight) in offsets.iter_mut().zip(&self.weight).take(space.jugs()) {
            *offset = (0..space.jugs()).map(|k| levels[k] * weight[k]).sum();
        }
        offsets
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

pub(super) struct Faces<const N: usize> {
    ranking: Ranking<N>,
    bits: FixedBitSet,
}

impl<const N: usize> Faces<N> {
    pub fn new(ranking: Ranking<N>) -> Self {
        // The bit past the last takes the writes for faces that a state is not on.
        Faces { bits: FixedBitSet::with_capacity(ranking.bits as usize + 1), ranking }
    }

    /// The bit of a state on each jug's faces, or the spare bit where it is on neither.
    #[inline(always)]
    fn ranks(&self, space: &Space<N>, levels: &[u64; N]) -> [u64; N] {
        let mut ranks = self.ranking.offsets(space, levels);
        for jug in 0..space.jugs() {
            let rank = ranks[jug] + self.ranking.base[jug][usize::from(levels[jug] != 0)];
            ranks[jug] =
                std::hint::select_unpredictable(space.at_rim(levels, jug), rank, self.ranking.bits);
        }
        ranks
    }

    #[inline(always)]
    fn has(&self, ranks: &[u64]) -> bool {
        ranks.iter().min().is_some_and(|&rank| self.bits.contains(rank as usize))
    }

    /// For a state with an empty or a full jug.
    #[inline(always)]
    pub fn contains(&self, space: &Space<N>, levels: &[u64; N]) -> bool {
        self.has(&self.ranks(space, levels)[..space.jugs()])
    }

    /// Returns whether the state is new.
    #[inline(always)]
    pub fn insert(&mut self, space: &Space<N>, levels: &[u64; N]) -> bool {
        let ranks = &self.ranks(space, levels)[..space.jugs()];
        let is_new = !self.has(ranks);
        ranks.iter().for_each(|&rank| self.bits.insert(rank as usize));
        is_new
    }

    /// Answers for the neighbours of a state; see [`Seen::probe`](super::seen::Seen::probe).
    #[inline(always)]
    pub fn around(&self, space: &Space<N>, levels: &[u64; N]) -> impl Around + use<'_, N> {
        FacesAround { faces: self, offsets: self.ranking.offsets(space, levels) }
    }
}

struct FacesAround<'a, const N: usize> {
    faces: &'a Faces<N>,
    offsets: [u64; N],
}

impl<const N: usize> Around for FacesAround<'_, N> {
    #[inline(always)]
    fn has_set(&self, jug: usize, is_full: bool) -> bool {
        let rank = self.offsets[jug] + self.faces.ranking.base[jug][usize::from(is_full)];
        self.faces.bits.contains(rank as usize)
    }

    #[inline(always)]
    fn has_poured(&self, from: usize, to: usize, level: u64, room: u64) -> bool {
        let Ranking { weight, base, .. } = &self.faces.ranking;
        let emptied =
            (self.offsets[from] + base[from][0]).wrapping_add(level.wrapping_mul(weight[from][to]));
        let filled =
            (self.offsets[to] + base[to][1]).wrapping_sub(room.wrapping_mul(weight[to][from]));
        let rank = std::hint::select_unpredictable(level <= room, emptied, filled);
        self.faces.bits.contains(rank as usize)
    }
}
