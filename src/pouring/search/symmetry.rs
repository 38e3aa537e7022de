//! Symmetry reduction: of the states that differ only by swapping equal jugs, one is enough.
//!
//! Swapping two twins turns every route into one that is just as good. The states that differ
//! only by such swaps form an orbit. The canonical route passes through the first state that is
//! found of each orbit: had another been found by an earlier route, that would go on to the goal
//! as well.
//!
//! An orbit is known by its signature, which is a sum over the jugs, so that a move changes it in
//! constant time where sorting would not. Each of m twins adds the first m powers of its level,
//! modulo a prime above m and their capacity. By Newton's identities those sums tell the levels,
//! in no order. If the capacity is less than m, that many powers tell how often each level occurs.

use super::space::bits;
use crate::pouring::pattern::{JugSet, members};
use crate::pouring::{MAX_JUGS, Pattern, Rules};

/// Twins have a table of their levels, so they may be only this tall.
const TALLEST: u64 = 1 << 14;

/// What a jug adds to the signature: an entry of the table if it has twins, or else its level.
#[derive(Clone, Copy, Debug, Default)]
struct Term {
    first: usize,
    mask: u64,
    scale: u128,
}

#[derive(Clone, Debug)]
pub(in crate::pouring) struct Symmetry {
    /// For each jug its class of twins, with itself.
    pub(super) twins: [JugSet; MAX_JUGS],
    /// Each pair of twins, the earlier first.
    pairs: Vec<[usize; 2]>,
    terms: [Term; MAX_JUGS],
    table: Vec<u128>,
    /// The width of a signature.
    pub(super) bits: u32,
}

impl Symmetry {
    /// Among the jugs that the rules, a pattern and `is_alike` all treat the same. `None` if an
    /// orbit has fewer than `least` states at most, or a signature would be too wide.
    pub(super) fn of(
        rules: &Rules,
        pattern: &Pattern,
        is_alike: &dyn Fn(usize, usize) -> bool,
        least: u64,
    ) -> Option<Self> {
        let (tops, mut twins) = (rules.tops(), [0; MAX_JUGS]);
        let kind = |jug: usize| {
            (rules.jugs[jug].capacity, rules.jugs[jug].receive_only, pattern.level_of(jug))
        };
        let are_twins = |a, b| {
            kind(a) == kind(b)
                && tops[a] <= TALLEST
                && is_alike(a, b)
                && rules.forbid.is_symmetric(a, b)
        };
        for jug in 0..tops.len() {
            let is_leader = |&other: &usize| twins[other] & ((1 << other) - 1) == 0;
            let leader = (0..jug).filter(is_leader).find(|&other| are_twins(other, jug));
            let class: JugSet = leader.map_or(0, |leader| twins[leader]) | 1 << jug;
            members(class).for_each(|twin| twins[twin] = class);
        }
        let earlier =
            |jug: usize| members(twins[jug] & ((1 << jug) - 1)).map(move |twin| [twin, jug]);
        let pairs = (0..tops.len()).flat_map(earlier).collect();
        let mut symmetry =
            Symmetry { twins, pairs, terms: Default::default(), table: vec![0], bits: 0 };
        (symmetry.order() >= least).then_some(())?;
        for (jug, &top) in tops.iter().enumerate() {
            let leader = symmetry.leader(jug);
            symmetry.terms[jug] = match twins[jug].count_ones() {
                _ if leader < jug => symmetry.terms[leader],
                1 => Term { scale: symmetry.field(bits(top))?, ..Term::default() },
                count => symmetry.powers(count.into(), top)?,
            };
        }
        Some(symmetry)
    }

    /// Takes so many more bits, and returns the value of the lowest.
    fn field(&mut self, width: u32) -> Option<u128> {
        let lowest = 1u128.checked_shl(self.bits)?;
        self.bits += width;
        (self.bits <= u128::BITS).then_some(lowest)
    }

    fn powers(&mut self, twins: u64, top: u64) -> Option<Term> {
        let is_prime = |&number: &u64| (2..=number.isqrt()).all(|factor| number % factor != 0);
        let (prime, first) = ((twins.max(top) + 1..).find(is_prime)?, self.table.len());
        self.table.resize(first + top as usize + 1, 0);
        let mut powers = vec![1; top as usize + 1];
        for _ in 0..twins.min(top) {
            let scale = self.field(bits(twins * (prime - 1)))?;
            for ((power, entry), level) in powers.iter_mut().zip(&mut self.table[first..]).zip(0..)
            {
                *power = *power * level % prime;
                *entry += u128::from(*power) * scale;
            }
        }
        Some(Term { first, mask: u64::MAX, scale: 0 })
    }

    /// What a level in a jug adds to the signature.
    #[inline(always)]
    pub(super) fn term(&self, jug: usize, level: u64) -> u128 {
        let Term { first, mask, scale } = self.terms[jug % MAX_JUGS];
        self.table[first + (level & mask) as usize] + u128::from(level) * scale
    }

    /// The same for two states just if they are in one orbit.
    #[inline(always)]
    pub(super) fn signature(&self, levels: &[u64]) -> u128 {
        levels.iter().enumerate().map(|(jug, &level)| self.term(jug, level)).sum()
    }

    /// The jugs that have no earlier twin with the same level.
    #[inline]
    pub(super) fn distinct(&self, levels: &[u64]) -> JugSet {
        !self.pairs.iter().fold(0, |repeats, &[twin, jug]| {
            repeats | JugSet::from(levels[twin] == levels[jug]) << jug
        })
    }

    /// The most states in an orbit.
    pub(super) fn order(&self) -> u64 {
        self.swaps(|_| true)
    }

    /// How many states the orbit of this one has.
    pub fn orbit(&self, levels: &[u64]) -> u64 {
        self.order() / self.swaps(|[twin, jug]| levels[twin] == levels[jug])
    }

    /// In how many orders the twins can be that `may_swap`.
    fn swaps(&self, may_swap: impl Fn([usize; 2]) -> bool) -> u64 {
        let mut places = [1; MAX_JUGS];
        self.pairs.iter().for_each(|&pair| places[pair[1]] += u64::from(may_swap(pair)));
        places.iter().product()
    }

    /// The first twin of a jug, which may be itself.
    pub fn leader(&self, jug: usize) -> usize {
        self.twins[jug].trailing_zeros() as usize
    }
}
