//! Tries every set of jugs, where there are few enough. That also proves that no more puzzles
//! exist.

use itertools::Itertools;

use super::Recipe;
use super::goals::Bench;
use crate::budget::{Limit, Meter};
use crate::generate::{Dice, Pool, Round};
use crate::pouring::Puzzle;

/// The most sets of jugs, and about the most states of all of them together.
const MOST_SETS: u128 = 100_000;
const MOST_STATES: u128 = 300_000_000;
const SETS_PER_ROUND: usize = 64;

pub(super) struct Census {
    /// The sets of capacities that are left of this pass.
    left: Vec<Vec<u64>>,
    /// The first pass is for neat puzzles, and the second for all.
    passes: u8,
}

impl Census {
    pub fn of(recipe: &Recipe) -> Option<Census> {
        let size = u128::from(recipe.max_capacity);
        let choose = |sets: u128, jug| {
            Some(sets * (size + jug) / (jug + 1)).filter(|&sets| sets <= MOST_SETS)
        };
        let sets = (0..recipe.jugs as u128).try_fold(1, choose)?;
        // The mean jug is half of the largest.
        let states = (size / 2 + 1)
            .checked_pow(recipe.dimensions())?
            .checked_mul(2 * recipe.jugs as u128)?;
        (sets.checked_mul(states)? <= MOST_STATES).then_some(Census { left: Vec::new(), passes: 0 })
    }

    pub fn round(
        &mut self,
        recipe: &Recipe,
        pool: &mut Pool<Puzzle>,
        dice: &mut Dice,
        meter: &Meter,
    ) -> Result<Round, Limit> {
        if self.left.is_empty() {
            if self.passes == 2 || (self.passes == 1 && pool.has_enough()) {
                return Ok(Round::WasLast);
            }
            self.left =
                (1..=recipe.max_capacity).combinations_with_replacement(recipe.jugs).collect();
            dice.shuffle(&mut self.left);
            self.passes += 1;
        }
        let mut bench = Bench { recipe, pool, dice, meter, takes_rough: self.passes == 2 };
        for capacities in self.left.drain(self.left.len().saturating_sub(SETS_PER_ROUND)..) {
            if !bench.pool.is_full() && bench.is_worth_a_survey(&capacities) {
                bench.survey(&capacities, u64::MAX)?;
            }
        }
        Ok(Round::GoesOn)
    }
}
