//! Grid chases: walkers that go straight on, turn when blocked, and may meet.
//!
//! [`Rules::step`] is the one definition of a tick. Solving, drawing and playing all go through
//! it.

mod congruence;
mod explore;
mod file;
mod generate;
mod meeting;
mod orbit;
mod rules;
mod solve;
mod terms;
mod validate;
mod view;
mod write;

pub use explore::Survey;
pub(crate) use file::File;
pub use generate::Recipe;
pub use meeting::{MAX_TICKS, Obstacle};
pub use orbit::Orbit;
pub use rules::{Edge, Group, Rules, Turn, Walker};
pub use solve::{Outcome, Puzzle, Solution};
pub(crate) use validate::validate;
pub(crate) use write::{STARTER, import};

pub use crate::grid::{Board, Cell, Facing, Pose};
