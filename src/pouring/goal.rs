//! What a puzzle asks for.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::Pattern;
pub(super) use crate::game::Miss;

/// The states to reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// Some jugs hold equal shares of the starting water.
    Split {
        /// How many jugs.
        jugs: usize,
        /// The water that they share.
        water: u64,
    },
    /// Some jug holds this amount.
    Measure(u64),
    /// The jugs together hold this amount.
    Total(u64),
    /// The named jugs hold these amounts.
    Levels(Pattern),
    /// Different jugs, whichever they are, hold these amounts.
    Amounts(Vec<u64>),
}

impl Target {
    /// Whether these levels are one of the states.
    #[inline(always)]
    pub fn holds(&self, levels: &[u64]) -> bool {
        match *self {
            Target::Split { jugs, water } => {
                levels
                    .iter()
                    .filter(|&&level| level.checked_mul(jugs as u64) == Some(water))
                    .count()
                    >= jugs
            }
            Target::Measure(amount) => {
                levels.iter().fold(false, |any, &level| any | (level == amount))
            }
            Target::Total(amount) => total(levels) == amount,
            Target::Levels(ref pattern) => pattern.matches(levels),
            Target::Amounts(ref amounts) => amounts.iter().all(|amount| {
                let count = |among: &[u64]| among.iter().filter(|&other| other == amount).count();
                count(levels) >= count(amounts)
            }),
        }
    }

    /// Its key in `[goal]`.
    pub(super) fn key(&self) -> &'static str {
        match self {
            Target::Split { .. } => "split",
            Target::Measure(_) => "measure",
            Target::Total(_) => "total",
            Target::Levels(_) => "levels",
            Target::Amounts(_) => "amounts",
        }
    }

    /// The amount to measure or to total.
    pub fn amount(&self) -> Option<u64> {
        match *self {
            Target::Measure(amount) | Target::Total(amount) => Some(amount),
            _ => None,
        }
    }

    /// The level that it asks of a jug by name.
    pub(super) fn level_of(&self, jug: usize) -> Option<u64> {
        if let Target::Levels(pattern) = self { pattern.level_of(jug) } else { None }
    }

    /// The amounts that it asks of whichever jugs, the largest first.
    pub(super) fn amounts(&self) -> Vec<u64> {
        match *self {
            Target::Split { jugs, water } => vec![water / jugs as u64; jugs],
            Target::Measure(amount) => vec![amount],
            Target::Amounts(ref amounts) => amounts.iter().copied().sorted().rev().collect(),
            Target::Total(_) | Target::Levels(_) => Vec::new(),
        }
    }

    /// The target that just this state meets.
    pub(super) fn state(levels: &[u64]) -> Target {
        Target::Levels(levels.iter().copied().enumerate().collect())
    }

    /// The same target for another amount.
    pub(super) fn with_amount(&self, amount: u64) -> Target {
        match self {
            Target::Total(_) => Target::Total(amount),
            _ => Target::Measure(amount),
        }
    }

    /// The target in a larger unit, which must divide its amounts.
    pub(super) fn scaled(&self, unit: u64) -> Target {
        match *self {
            Target::Split { jugs, water } => Target::Split { jugs, water: water / unit },
            Target::Measure(amount) | Target::Total(amount) => self.with_amount(amount / unit),
            Target::Levels(ref pattern) => {
                Target::Levels(pattern.scaled(unit).expect("other levels are ruled out"))
            }
            Target::Amounts(ref amounts) => {
                Target::Amounts(amounts.iter().map(|amount| amount / unit).collect())
            }
        }
    }
}

/// What the best solution has least of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Minimize {
    /// Moves.
    #[default]
    Moves,
    /// Water carried by all moves together, and then moves.
    Volume,
}

/// Which amount is best when the wanted one cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closest {
    /// The largest below it.
    Below,
    /// The one least far from it, and the lower of two.
    Nearest,
}

impl Closest {
    /// Never the same for two amounts, and `None` for one that does not count.
    #[inline]
    pub(super) fn miss(self, wanted: u64, amount: u64) -> Option<Miss> {
        let is_above = amount > wanted;
        let miss = 2 * Miss::from(amount.abs_diff(wanted)) + Miss::from(is_above);
        (self == Closest::Nearest || !is_above).then_some(miss)
    }

    /// The amounts that miss by no more than this.
    pub(super) fn within(self, wanted: u64, miss: Miss) -> RangeInclusive<u64> {
        let half = |miss: Miss| u64::try_from(miss / 2).unwrap_or(u64::MAX);
        let above = if self == Closest::Nearest { half(miss.saturating_sub(1)) } else { 0 };
        wanted.saturating_sub(half(miss))..=wanted.saturating_add(above)
    }
}

/// A target, and how to choose among the ways to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The states to reach.
    pub target: Target,
    /// What to spend least of.
    pub minimize: Minimize,
    /// What to settle for, if anything.
    pub closest: Option<Closest>,
}

impl From<Target> for Goal {
    fn from(target: Target) -> Goal {
        Goal { target, minimize: Minimize::Moves, closest: None }
    }
}

impl Goal {
    /// The best amount on offer in a state, for a goal that is about an amount.
    pub fn reached(&self, levels: &[u64]) -> Option<u64> {
        self.best_amount(levels, 1).map(|(_, amount)| amount)
    }

    /// The same with its miss, for levels that are counted in `unit`s.
    #[inline]
    pub(super) fn best_amount(&self, levels: &[u64], unit: u64) -> Option<(Miss, u64)> {
        let closest = self.closest.unwrap_or(Closest::Nearest);
        let rate = |wanted, level: u64| Some((closest.miss(wanted, level * unit)?, level * unit));
        match self.target {
            Target::Measure(wanted) => levels.iter().filter_map(|&level| rate(wanted, level)).min(),
            Target::Total(wanted) => rate(wanted, total(levels)),
            _ => None,
        }
    }
}

/// The levels of real jugs never overflow.
#[inline(always)]
fn total(levels: &[u64]) -> u64 {
    levels.iter().fold(0, |total, &level| total.wrapping_add(level))
}

/// What a solver is after.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    /// The best states that arithmetic allows, in the unit of the solver.
    pub target: &'a Target,
    /// The goal as it was asked.
    pub goal: &'a Goal,
    pub unit: u64,
}

impl Aim<'_> {
    /// 0 at the target, and `None` for a state that would not do even if that were out of reach.
    #[inline(always)]
    pub fn miss(&self, levels: &[u64]) -> Option<Miss> {
        if self.target.holds(levels) {
            return Some(0);
        }
        self.goal.closest?;
        self.goal.best_amount(levels, self.unit).map(|(miss, _)| miss)
    }
}
