//! Boards, and the maps that draw them.

mod board;
pub(crate) mod map;

pub use board::{Board, Cell, Facing, Pose};
