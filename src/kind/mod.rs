//! What a kind of puzzle can do: [`Abilities`] for a puzzle, and [`Findings`] for its outcome.
//!
//! Everything above the kinds works through these, and so needs no change for a new one.

mod file;
mod json;
pub(crate) mod terms;
pub(crate) mod text;
mod verdict;

use std::io::{self, Write};

pub use file::{About, Expect, WrongClaim};
pub(crate) use file::{Need, Validated, table};
pub(crate) use json::Head;
pub(crate) use terms::Terms;
pub(crate) use text::Fact;
pub use verdict::{Figure, Status, Verdict};

use crate::budget::{Budget, Limit};
use crate::contest::Sample;
use crate::game::{Action, Playable, Scene, Sought};
use crate::render::Style;
use crate::render::svg::Canvas;
use crate::text::Decimal;

/// What can be done with a puzzle besides solving it. Names in its words are safe to print.
pub(crate) trait Abilities: Sample + Sync {
    /// The rules in words.
    fn facts(&self) -> Vec<Fact>;

    /// What the [`facts`](Self::facts) take for granted, for a reader who is new to the kind.
    fn primer(&self) -> String;

    /// The goal as clauses, of which any one will do.
    fn goals(&self) -> Vec<String>;

    /// How many decimal places its amounts have.
    fn places(&self) -> u8 {
        0
    }

    /// A picture of the start that tells nothing of the answer.
    fn draw(&self, canvas: &mut Canvas);

    /// Its keys and tables as a file has them, after `kind` and before `[expect]`.
    fn toml(&self) -> String;

    /// States its rules, start and goal, and nothing that is only for display.
    fn terms(&self, terms: &mut Terms);

    /// Finds out what the rules allow, whatever the goal.
    fn explore(&self, query: &Query, budget: &Budget) -> Result<Box<dyn Shown + '_>, Unexplored>;

    /// Its moves, if a person makes any.
    fn game(&self) -> Option<&dyn Playable> {
        None
    }
}

/// What an author wants to know from exploring.
#[derive(Default)]
pub(crate) struct Query<'a> {
    /// Names, each with the amount that a state must have there to count.
    pub conditions: &'a [(String, Decimal)],
    /// Whether figures are wanted even where they take far longer than the count of states.
    pub is_thorough: bool,
    /// Whether to list the states one by one.
    pub lists_states: bool,
}

impl Query<'_> {
    /// For a kind whose states have no levels to choose or list them by.
    pub fn refuse_levels(&self) -> Result<(), Unexplored> {
        const WHY: &str = "it is for pouring puzzles, and this is a chase";
        match (self.conditions, self.lists_states) {
            ([], false) => Ok(()),
            ([], true) => Err(Unexplored::Unlisted(WHY.into())),
            _ => Err(Unexplored::Misfit(WHY.into())),
        }
    }
}

pub(crate) enum Unexplored {
    /// Why the conditions do not fit the puzzle, as a clause.
    Misfit(String),
    /// The same for listing its states.
    Unlisted(String),
    Limit(Limit),
}

impl From<Limit> for Unexplored {
    fn from(limit: Limit) -> Unexplored {
        Unexplored::Limit(limit)
    }
}

/// The part of an output that is particular to a kind.
pub(crate) trait Shown {
    /// The text after what all kinds share.
    fn text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()>;

    /// The JSON object, by way of [`Head::write`].
    fn json(&self, out: &mut dyn Write, head: &Head, style: &Style) -> io::Result<()>;
}

/// What an outcome of any kind can be asked.
pub(crate) trait Findings: Shown {
    fn status(&self) -> Status;

    fn limit(&self) -> Option<Limit>;

    /// Why there is no solution, as a clause.
    fn obstacle(&self) -> Option<String>;

    /// The answer in a sentence, unless the budget ran out.
    fn answer(&self) -> Option<String>;

    /// A number of the solution. An amount counts the last of the puzzle's decimal places.
    fn figure(&self, figure: Figure) -> Option<u128>;

    /// The figures that the puzzle asks for, the one that is minimized first.
    fn asked(&self) -> &'static [Figure];

    /// What a snapshot locks of the answer besides its figures.
    fn remark(&self) -> Option<String> {
        None
    }

    /// Works out what the picture shows beyond the answer, if anything.
    fn illustrate(&mut self, _budget: &Budget) {}

    /// The picture under the goal and the answer.
    fn draw(&self, canvas: &mut Canvas);

    /// As much of that picture as shows the solution.
    fn storyboard(&self, canvas: &mut Canvas) {
        self.draw(canvas);
    }

    /// Feeds the start and the first `steps` steps of a solution to `sink`, as plain numbers.
    fn numbers(&self, steps: u64, sink: &mut dyn FnMut(&[u64]));

    /// The step at which a replay has shown all there is: the end of the solution, if any.
    fn end(&self) -> u128;

    /// The last step that can be shown.
    fn last(&self) -> u128 {
        self.end()
    }

    /// A step of the replay as an onlooker sees it. The last scene is how it ends, and step 0
    /// is the start.
    fn scenes(&self, step: u128) -> Vec<Scene<'_>>;

    /// What happens in a step of the replay, in a sentence.
    fn caption(&self, step: u128) -> String;

    /// For a game: the solution in brief.
    fn best(&self) -> Sought {
        Ok(None)
    }

    /// For a game: the moves of the solution after the first `skipped`.
    fn actions(&self, _skipped: u64) -> Box<dyn Iterator<Item = Action> + '_> {
        Box::new(std::iter::empty())
    }
}
