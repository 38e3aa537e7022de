//! Water-pouring puzzles: jugs, the moves allowed, and a goal.
//!
//! [`Rules::apply`] is the one definition of a move. Judging a plan, playing and every move of a
//! solution go through it. The solvers restate it only to skip states, take moves back or bound
//! a distance; each such place says why, and the tests hold it against this one.

mod billiard;
mod cases;
mod check;
mod engine;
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
#[cfg(test)]
mod tests;
mod validate;
mod view;
mod write;

pub(crate) use cases::import;
pub use explore::{Amount, Reached, Survey};
pub(crate) use file::File;
pub use generate::{GoalSort, Recipe};
pub use goal::{Closest, Goal, Minimize, Target};
pub use obstacle::Obstacle;
pub use pattern::Pattern;
pub use rules::{Illegal, Jug, Levels, MAX_CAPACITY, MAX_JUGS, Move, Rules};
pub use setup::Setup;
pub use solution::{Solution, Step};
pub use solve::{Outcome, Puzzle};
pub(crate) use validate::validate;
pub(crate) use write::STARTER;
