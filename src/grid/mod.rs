//! Boards, and the maps that draw them.

mod board;
mod cell;
pub(crate) mod map;
mod sketch;
mod thin;

pub use board::{Board, Mark, Side};
pub use cell::{Cell, Facing, Pose};
