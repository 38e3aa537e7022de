//! Snapshots: a puzzle's answer and trace, locked in a file beside it.
//!
//! The files are in the format of the `insta` crate, so `cargo insta review` and
//! `pourchase review` work on the same ones.

mod body;
mod change;
mod opening;
mod store;

pub use body::{DIGEST_STEPS, body};
pub use change::{Change, Sort};
pub use opening::LAYOUT;
pub use store::{Slot, body_of};
