//! The front door: a validated puzzle of any kind, and its outcome.

mod cases;
mod generated;
mod kinds;
mod load;
mod outcome;
#[cfg(feature = "schema")]
mod schema;

pub(crate) use cases::Variant;
pub(crate) use kinds::Starter;
pub use kinds::{Detail, Game, Kind};
pub(crate) use load::within;
pub use load::{load, load_setup};
pub use outcome::Outcome;
#[cfg(feature = "schema")]
pub use schema::schema;

use std::time::Instant;

use crate::budget::Budget;
use crate::contest::Input;
use crate::kind::{Abilities, About, Expect, Figure, table};

/// A valid puzzle. [`load`] makes one from a file's text, and `From` makes one from a [`Game`].
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Its title, description and source.
    pub about: About,
    /// What it claims about its answer.
    pub expect: Expect,
    /// Its rules and goal.
    pub game: Game,
    pub(crate) input: Input,
    /// For a case of a contest: its number, from 1.
    pub(crate) case: Option<usize>,
}

impl From<Game> for Puzzle {
    fn from(game: Game) -> Puzzle {
        let (about, expect, input) = Default::default();
        Puzzle { about, expect, game, input, case: None }
    }
}

impl Puzzle {
    /// Which kind of puzzle this is.
    pub fn kind(&self) -> Kind {
        self.game.parts().0
    }

    pub(crate) fn abilities(&self) -> &dyn Abilities {
        self.game.parts().1
    }

    /// Finds the exact answer, or reports that `budget` ran out. The answer and its trace
    /// depend on the puzzle alone. If it claims a number of solutions, they are counted too.
    pub fn solve(&self, budget: &Budget) -> Outcome<'_> {
        match self.expect.figures.iter().any(|&(figure, _)| figure == Figure::Solutions) {
            true => self.solve_and_count(budget),
            false => Outcome { puzzle: self, detail: self.game.solve(budget), solutions: None },
        }
    }

    /// Like [`solve`](Self::solve), and also finds [`Figure::Solutions`] if there are moves to
    /// make. That takes a plain search, however quickly the answer itself was found.
    pub fn solve_and_count(&self, budget: &Budget) -> Outcome<'_> {
        let began = Instant::now();
        let mut outcome =
            Outcome { puzzle: self, detail: self.game.solve(budget), solutions: None };
        let routes = outcome.routes(&budget.less(began, 0));
        let count = routes.and_then(|routes| routes.map_or(Ok(0), |routes| routes.count()));
        outcome.solutions = self.abilities().game().map(|_| count);
        outcome
    }

    /// The text of a file that [loads](load) as this puzzle.
    pub fn to_toml(&self) -> String {
        let (about, expect) = (self.about.toml(), self.expect.toml());
        let keys = self.abilities().input_keys().into_iter().map(Some);
        let input = table("input", keys.chain([self.input.key()]));
        format!("kind = \"{}\"\n{about}{}{input}{expect}", self.kind(), self.abilities().toml())
    }
}
