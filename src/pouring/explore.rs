//! Everything that a pouring puzzle can reach.

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;
use itertools::Itertools;

use super::engine::Engine;
use super::search::{self, FEW_STATES, Symmetry};
use super::{Levels, Pattern, Rules};
use crate::budget::{Budget, Claim, Limit, Meter, Resource};

/// Amounts are hashed until one in this many has occurred, and then take a bit each.
const DENSE: u64 = 256;

/// An amount, and the fewest moves after which it occurs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Amount {
    /// The amount.
    pub amount: u64,
    /// The moves.
    pub moves: u64,
}

/// A state, and the fewest moves to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reached {
    /// The state.
    pub levels: Levels,
    /// The moves.
    pub moves: u64,
}

/// The reachable states that match a filter, summed up.
#[derive(Clone, Debug)]
pub struct Survey<'a> {
    /// The rules that were explored.
    pub rules: &'a Rules,
    /// The levels that the states had to have.
    pub filter: Pattern,
    /// How many states there are, the start included.
    pub states: u64,
    /// The most moves that any of them needs.
    pub depth: u64,
    /// The first state that needs so many.
    pub farthest: Option<Levels>,
    /// Each amount that some jug holds in one of them, ascending.
    pub amounts: Vec<Amount>,
    /// Each amount that the jugs hold together in one of them, ascending.
    pub totals: Vec<Amount>,
    /// For each jug the levels that it has in them, ascending.
    pub levels: Vec<Vec<u64>>,
}

impl Survey<'_> {
    /// The states one by one, nearest first and then in the order of their canonical routes, or
    /// `None` if they are more than 10,000.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn list(&self, budget: &Budget) -> Result<Option<Vec<Reached>>, Limit> {
        if self.states > FEW_STATES as u64 {
            return Ok(None);
        }
        let ((rules, unit), mut listed) = (self.rules.reduced(), Vec::new());
        let filter = self.filter.scaled(unit).unwrap_or_default();
        search::survey(&rules, None, &Meter::new(budget), Engine::BEST, &mut |moves, states| {
            let states =
                states.chunks_exact(rules.jugs.len()).filter(|levels| filter.matches(levels));
            listed.extend(states.map(|levels| Reached {
                levels: levels.iter().map(|level| level * unit).collect(),
                moves,
            }));
            listed.truncate(self.states as usize);
            Ok(listed.len() < self.states as usize)
        })?;
        Ok(Some(listed))
    }
}

impl Rules {
    /// Visits every state within `max_moves` of the start.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explore(&self, filter: Pattern, budget: &Budget) -> Result<Survey<'_>, Limit> {
        self.survey(filter, u64::MAX, &Meter::new(budget), Engine::BEST)
    }

    /// Stops after the layer in which `enough` states have been seen.
    pub(super) fn survey(
        &self,
        filter: Pattern,
        enough: u64,
        meter: &Meter,
        engine: Engine,
    ) -> Result<Survey<'_>, Limit> {
        let (rules, unit) = self.reduced();
        let starts_alike = |a: usize, b: usize| rules.jugs[a].start == rules.jugs[b].start;
        let symmetry = search::symmetry(&rules, &filter, starts_alike, engine);
        let leaders = (0..self.jugs.len())
            .map(|jug| symmetry.as_ref().map_or(jug, |symmetry| symmetry.leader(jug)));
        let mut tally = Tally {
            enough,
            symmetry: symmetry.as_ref(),
            leaders: leaders.collect(),
            jugs: rules.tops().iter().map(|&top| Occurrences::new(top)).collect(),
            totals: Occurrences::new(rules.water_range().1),
            states: 0,
            farthest: None,
            meter,
            claim: meter.claim(),
        };
        if let Some(filter) = filter.scaled(unit) {
            let look = &mut |moves, states: &[u64]| tally.look(moves, states, &filter);
            search::survey(&rules, symmetry.as_ref(), meter, engine, look)?;
        }

        let found = tally.jugs.into_iter().map(|jug| jug.ascending(unit)).collect_vec();
        let levels = |&leader: &usize| found[leader].iter().map(|found| found.amount).collect();
        let (depth, farthest) = tally.farthest.unzip();
        Ok(Survey {
            rules: self,
            filter,
            states: tally.states,
            depth: depth.unwrap_or(0),
            farthest: farthest.map(|levels| levels.iter().map(|level| level * unit).collect()),
            amounts: found.iter().kmerge().dedup_by(|a, b| a.amount == b.amount).copied().collect(),
            totals: tally.totals.ascending(unit),
            levels: tally.leaders.iter().map(levels).collect(),
        })
    }
}

/// The amounts that one jug has held, or all together.
struct Occurrences {
    top: u64,
    sparse: HashSet<u64>,
    dense: FixedBitSet,
    found: Vec<Amount>,
}

impl Occurrences {
    fn new(top: u64) -> Occurrences {
        Occurrences { top, sparse: HashSet::new(), dense: FixedBitSet::new(), found: Vec::new() }
    }

    fn ascending(mut self, unit: u64) -> Vec<Amount> {
        self.found.iter_mut().for_each(|found| found.amount *= unit);
        self.found.sort_unstable();
        self.found
    }

    fn is_dense(&self) -> bool {
        self.found.len() as u64 >= self.top / DENSE
    }

    fn settle(&mut self) {
        if self.dense.is_empty() && self.is_dense() {
            self.dense.grow(self.top as usize + 1);
            self.dense
                .extend(std::mem::take(&mut self.sparse).into_iter().map(|level| level as usize));
        }
    }

    #[inline]
    fn note(&mut self, amount: u64, moves: u64) {
        let is_new = if self.dense.is_empty() {
            self.sparse.insert(amount)
        } else {
            !self.dense.put(amount as usize)
        };
        if is_new {
            self.found.push(Amount { amount, moves });
        }
    }

    /// With room for the table to grow, and for the lists that are made at the end.
    fn bytes(&self) -> usize {
        let bits = if self.is_dense() { self.top as usize / 8 } else { 0 };
        bits + 3 * self.sparse.allocation_size() + 2 * size_of_val(&self.found[..])
    }
}

struct Tally<'a> {
    enough: u64,
    /// Twins have the same levels, which are all noted for the first of them.
    symmetry: Option<&'a Symmetry>,
    leaders: Vec<usize>,
    jugs: Vec<Occurrences>,
    totals: Occurrences,
    states: u64,
    farthest: Option<(u64, Levels)>,
    meter: &'a Meter<'a>,
    claim: Claim<'a>,
}

impl Tally<'_> {
    fn look(&mut self, moves: u64, states: &[u64], filter: &Pattern) -> Result<bool, Limit> {
        let is_new_layer = self.farthest.as_ref().is_none_or(|(depth, _)| *depth < moves);
        if self.states >= self.enough && is_new_layer {
            return Ok(false);
        }
        self.claim.set(self.jugs.iter().chain([&self.totals]).map(Occurrences::bytes).sum())?;
        self.jugs.iter_mut().chain([&mut self.totals]).for_each(Occurrences::settle);
        let mut matching =
            states.chunks_exact(self.jugs.len()).filter(|levels| filter.matches(levels)).peekable();
        if let Some(&first) = matching.peek().filter(|_| is_new_layer) {
            self.farthest = Some((moves, first.into()));
        }
        for levels in matching {
            let orbit = self.symmetry.map_or(1, |symmetry| symmetry.orbit(levels));
            self.states =
                self.states.checked_add(orbit).ok_or_else(|| self.meter.out_of(Resource::Range))?;
            self.leaders
                .iter()
                .zip(levels)
                .for_each(|(&jug, &level)| self.jugs[jug].note(level, moves));
            self.totals.note(levels.iter().sum(), moves);
        }
        Ok(true)
    }
}
