//! Water-pouring puzzles: jugs, the moves allowed, and a goal.
//!
//! [`Rules::apply`] is the one definition of a move. Solving, judging a plan and playing all
//! go through it.

mod billiard;
mod check;
mod explore;
mod file;
mod game;
mod generate;
mod goal;
mod obstacle;
mod pattern;
mod plan;
mod rules;
mod search;
mod setup;
mod solution;
mod solve;
mod terms;
mod validate;
mod view;
mod write;

pub use explore::{Amount, Survey};
pub(crate) use file::File;
pub use generate::Recipe;
pub use goal::{Closest, Goal, Minimize, Target};
pub use obstacle::Obstacle;
pub use pattern::Pattern;
pub use rules::{Illegal, Jug, Levels, MAX_CAPACITY, MAX_JUGS, Move, Rules};
#[doc(hidden)]
pub use search::{Engine, Partner, Store};
pub use setup::Setup;
pub use solution::{Solution, Step};
pub use solve::{Outcome, Puzzle};
pub(crate) use validate::validate;
pub(crate) use write::{STARTER, import};
