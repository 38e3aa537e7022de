//! Boards, and the maps that draw them.

mod board;
mod build;
mod cell;
mod feature;
mod frame;
pub(crate) mod map;
mod marks;
mod sketch;
mod thin;

pub use board::{Board, Side};
pub use cell::{Cell, Facing, Pose};
pub(crate) use feature::Feature;
pub(crate) use frame::Frame;
pub use marks::Mark;
pub(crate) use sketch::Sketch;
