//! A validated puzzle of either kind.

mod load;
mod outcome;
mod schema;

pub use load::{load, load_setup};
pub use outcome::{Detail, Outcome, WrongClaim};
pub use schema::schema;

use crate::budget::Budget;
use crate::kind::{About, Expect};
use crate::{chase, pouring};

/// The kinds of puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Jugs of water.
    Pouring,
    /// Walkers on a grid.
    Chase,
}

/// The rules and goal of a puzzle.
#[derive(Clone, Debug)]
pub enum Game {
    /// Jugs of water.
    Pouring(pouring::Puzzle),
    /// Walkers on a grid.
    Chase(chase::Puzzle),
}

/// The rules of a puzzle without its goal: all that exploring needs.
#[derive(Clone, Debug)]
pub enum Setup {
    /// Jugs of water.
    Pouring(pouring::Rules),
    /// Walkers on a grid.
    Chase(chase::Rules),
}

/// A puzzle file that passed validation. [`load`](crate::load) makes one.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Its title, description and source.
    pub about: About,
    /// What it claims about its answer.
    pub expect: Expect,
    /// Its rules and goal.
    pub game: Game,
}

impl Puzzle {
    /// Which kind of puzzle this is.
    pub fn kind(&self) -> Kind {
        match self.game {
            Game::Pouring(_) => Kind::Pouring,
            Game::Chase(_) => Kind::Chase,
        }
    }

    /// Finds the exact answer, or reports that `budget` ran out. The answer and its trace
    /// depend on the puzzle alone.
    pub fn solve(&self, budget: &Budget) -> Outcome<'_> {
        let detail = match &self.game {
            Game::Pouring(puzzle) => Detail::Pouring(puzzle.solve(budget)),
            Game::Chase(puzzle) => Detail::Chase(puzzle.solve(budget)),
        };
        Outcome { puzzle: self, detail }
    }
}
