//! Grid chases: walkers that go straight on, turn when blocked, and may meet.
//!
//! [`Rules::step`] is the one definition of a tick, and `Rules::cell_and_way` of where walkers
//! meet. Solving, drawing and playing all go through them. A chase in which one walker is a
//! player is a [`maze`].

mod cases;
mod cast;
mod check;
mod congruence;
mod crossings;
mod explore;
mod file;
mod generate;
mod glance;
pub mod maze;
mod meeting;
mod orbit;
mod rules;
mod setup;
mod solve;
mod terms;
mod validate;
mod view;
mod write;

pub(crate) use cases::import;
pub use explore::Survey;
pub(crate) use file::File;
pub use generate::Recipe;
pub use meeting::{MAX_TICKS, Obstacle};
pub use orbit::Orbit;
pub use rules::{Edge, Group, Rules, Turn, Walker};
pub use setup::Setup;
pub use solve::{Outcome, Puzzle, Solution};
pub(crate) use validate::{Chase, validate};
pub(crate) use write::STARTER;

pub use crate::grid::{Board, Cell, Facing, Mark, Pose, Side};
