//! Finds pouring puzzles of a given difficulty.
//!
//! | where | the jugs come from | and the goals from |
//! | --- | --- | --- |
//! | there are few sets of jugs | a [`census`] of them all | a survey |
//! | there are many | a climb from small ones | a survey that stops at a number of states |
//! | solutions are very long | two that make a billiard path | its far side |
//! | the jugs are too many to survey | chance | a walk away from the start |
//!
//! A puzzle is *neat* if its jugs differ, none holds 1, and each is needed. Others are offered
//! only once neat ones have run out or proved hard to find.

mod census;
mod climb;
mod goals;

use super::{MAX_CAPACITY, MAX_JUGS, Puzzle};
use crate::budget::{Budget, Limit, Meter};
use crate::generate::{self, Dice, Generated, Pool, Request, Round, Search};
use crate::kind::Figure;
use crate::read::{Invalid, ensure};
use census::Census;

/// The work without a neat puzzle after which any puzzle will do.
const PATIENCE: u64 = 100_000_000;

/// The sorts of goal that are generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum GoalSort {
    /// Some jug holds an amount
    Measure,
    /// Some jugs share the water equally
    Split,
    /// Every jug has a given level
    Levels,
}

/// What sort of pouring puzzle to generate.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// How many jugs, from 2 to [`MAX_JUGS`].
    pub jugs: usize,
    /// The largest capacity, from 1 to [`MAX_CAPACITY`].
    pub max_capacity: u64,
    /// With a tap and a drain all jugs start empty; without, the largest starts full.
    pub tap: bool,
    /// The sort of goal, or `None` for a mix.
    pub goal: Option<GoalSort>,
}

impl Recipe {
    /// Searches for puzzles. With no time limit, a request that cannot be met and is too large to
    /// be refuted never returns.
    ///
    /// # Errors
    /// If the recipe or the request makes no sense.
    pub fn generate(
        &self,
        request: &Request,
        budget: &Budget,
    ) -> Result<Generated<Puzzle>, Invalid> {
        ensure((2..=MAX_JUGS).contains(&self.jugs), || {
            (format!("a puzzle has 2 to {MAX_JUGS} jugs"), "ask for so many")
        })?;
        ensure((1..=MAX_CAPACITY).contains(&self.max_capacity), || {
            ("a capacity is from 1 to 10^18", "ask for such a one")
        })?;
        ensure(!(self.tap && self.goal == Some(GoalSort::Split)), || {
            (
                "a split shares the starting water, and with a tap there is none",
                "ask for one or the other",
            )
        })?;
        let search = Generator {
            recipe: *self,
            census: Census::of(self),
            rounds: 0,
            last_find: (0, 0),
            takes_rough: false,
        };
        generate::run(search, request, budget)
    }

    /// How many levels can vary freely in a state after a move.
    fn dimensions(&self) -> u32 {
        self.jugs as u32 - 1 - u32::from(!self.tap)
    }

    /// No solution is longer, as none comes to a state twice. Along a line of states the tap
    /// offers a way round from either end.
    fn most_moves(&self) -> u128 {
        let (jugs, size) = (self.jugs as u128, u128::from(self.max_capacity));
        match (self.dimensions(), self.tap) {
            (0, _) => 1,
            (1, true) => 2 * size,
            (1, false) => 3 * size,
            (dimensions, _) => (size + 1).saturating_pow(dimensions).saturating_mul(2 * jugs),
        }
    }
}

struct Generator {
    recipe: Recipe,
    census: Option<Census>,
    rounds: u64,
    /// How many puzzles the pool had when it last gained one, and the work up to then.
    last_find: (usize, u64),
    takes_rough: bool,
}

impl Search for Generator {
    type Puzzle = Puzzle;
    const FIGURE: Figure = Figure::Moves;

    fn round(
        &mut self,
        pool: &mut Pool<Puzzle>,
        dice: &mut Dice,
        meter: &Meter,
    ) -> Result<Round, Limit> {
        let recipe = &self.recipe;
        if let Some(census) = &mut self.census {
            return census.round(recipe, pool, dice, meter);
        } else if *pool.range().start() > recipe.most_moves() {
            return Ok(Round::WasLast);
        }
        if pool.len() > self.last_find.0 {
            self.last_find = (pool.len(), meter.spent());
        }
        self.takes_rough |= meter.spent() - self.last_find.1 > PATIENCE
            || recipe.jugs as u64 >= recipe.max_capacity;
        self.rounds += 1;
        let aim = u64::try_from(*pool.aim(dice).start()).unwrap_or(u64::MAX);
        let mut bench = goals::Bench { recipe, pool, dice, meter, takes_rough: self.takes_rough };
        bench.search(aim, self.rounds).map(|()| Round::GoesOn)
    }
}
