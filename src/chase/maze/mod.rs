//! Chases with a player, who must reach an exit past hunters and patrols.
//!
//! [`Puzzle::turn`] is the one definition of a turn. The hunters are those of Robert Abbott's
//! Theseus and the Minotaur; traps, keys and gates follow Mummy Maze.

mod explore;
mod game;
mod generate;
mod plan;
mod rules;
mod search;
mod solve;
mod terms;
mod turn;
mod view;
mod write;

pub use explore::{Depth, Start, Survey};
pub use generate::Recipe;
pub use rules::{Axis, MAX_STEPS, MAX_WALKERS, Puzzle, Role, Rules, Walker};
pub use solve::{Obstacle, Outcome, Solution};
pub use turn::{Mishap, Move, Position};
pub(crate) use write::STARTER;
