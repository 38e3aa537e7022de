//! Everything that a pouring puzzle can reach.

use std::borrow::Cow;

use fixedbitset::FixedBitSet;
use hashbrown::HashSet;
use itertools::Itertools;

use super::search::{self, Store, Surveyor};
use super::{Levels, Pattern, Rules};
use crate::budget::{Budget, Claim, Limit, Meter};

/// A jug's levels are hashed until it has had one in this many, and then take a bit each.
const DENSE: u64 = 256;

/// An amount, and the fewest moves after which it is in a jug.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Amount {
    /// The amount.
    pub amount: u64,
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
    /// For each jug the levels that it has in them, ascending.
    pub levels: Vec<Vec<u64>>,
}

impl Rules {
    /// Visits every state within `max_moves` of the start.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explore(&self, filter: Pattern, budget: &Budget) -> Result<Survey<'_>, Limit> {
        self.explore_with(filter, budget, None)
    }

    /// Lets tests force a way to keep states.
    #[doc(hidden)]
    pub fn explore_with(
        &self,
        filter: Pattern,
        budget: &Budget,
        store: Option<Store>,
    ) -> Result<Survey<'_>, Limit> {
        self.survey(filter, u64::MAX, &Meter::new(budget), store)
    }

    /// The levels of all reachable states, one after another, if they are few.
    pub(super) fn few_states(&self) -> Option<Vec<u64>> {
        search::few_states(self, &Meter::new(&Budget::default())).ok()?
    }

    /// Stops after the layer in which `enough` states have been seen.
    pub(super) fn survey(
        &self,
        filter: Pattern,
        enough: u64,
        meter: &Meter,
        store: Option<Store>,
    ) -> Result<Survey<'_>, Limit> {
        let unit = self.unit();
        let rules = if unit > 1 { Cow::Owned(self.scaled(unit)) } else { Cow::Borrowed(self) };
        let jugs = rules.tops().iter().map(|&top| JugLevels::new(top)).collect();
        let mut tally = Tally {
            filter: filter.scaled(unit),
            enough,
            jugs,
            states: 0,
            farthest: None,
            claim: meter.claim(),
        };
        search::survey(&rules, meter, store, &mut tally)?;

        let mut found = tally.jugs.into_iter().map(|jug| jug.found).collect_vec();
        for found in &mut found {
            found.iter_mut().for_each(|found| found.amount *= unit);
            found.sort_unstable();
        }
        let amounts =
            found.iter().kmerge().dedup_by(|a, b| a.amount == b.amount).copied().collect();
        let levels = found
            .into_iter()
            .map(|found| found.into_iter().map(|found| found.amount).collect())
            .collect();
        let (depth, farthest) = tally.farthest.unzip();
        let farthest = farthest.map(|levels| levels.iter().map(|level| level * unit).collect());
        Ok(Survey {
            rules: self,
            filter,
            states: tally.states,
            depth: depth.unwrap_or(0),
            farthest,
            amounts,
            levels,
        })
    }
}

/// The levels that one jug has had.
struct JugLevels {
    top: u64,
    sparse: HashSet<u64>,
    dense: FixedBitSet,
    found: Vec<Amount>,
}

impl JugLevels {
    fn new(top: u64) -> JugLevels {
        JugLevels { top, sparse: HashSet::new(), dense: FixedBitSet::new(), found: Vec::new() }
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
    /// `None` if no state can match.
    filter: Option<Pattern>,
    enough: u64,
    jugs: Vec<JugLevels>,
    states: u64,
    farthest: Option<(u64, Levels)>,
    claim: Claim<'a>,
}

impl Surveyor for Tally<'_> {
    fn look(&mut self, moves: u64, states: &[u64]) -> Result<bool, Limit> {
        let is_new_layer = self.farthest.as_ref().is_none_or(|(depth, _)| *depth < moves);
        let Some(filter) =
            self.filter.as_ref().filter(|_| self.states < self.enough || !is_new_layer)
        else {
            return Ok(false);
        };
        self.claim.set(self.jugs.iter().map(JugLevels::bytes).sum())?;
        self.jugs.iter_mut().for_each(JugLevels::settle);
        let mut matching =
            states.chunks_exact(self.jugs.len()).filter(|levels| filter.matches(levels)).peekable();
        if let Some(first) = matching.peek().filter(|_| is_new_layer) {
            self.farthest = Some((moves, first.iter().copied().collect()));
        }
        for levels in matching {
            self.states += 1;
            self.jugs.iter_mut().zip(levels).for_each(|(jug, &level)| jug.note(level, moves));
        }
        Ok(true)
    }
}
