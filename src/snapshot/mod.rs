//! Snapshots: a puzzle's answer and trace, locked in a file beside it.
//!
//! The files are in the format of the `insta` crate, so `cargo insta review` and
//! `pourchase review` work on the same ones.

mod body;
mod change;
mod header;
mod opening;
mod orphans;
mod store;

pub use body::{DIGEST_STEPS, body};
pub use change::{Change, Sort};
pub use header::body_of;
pub(crate) use header::has_extension;
pub use opening::LAYOUT;
pub(crate) use orphans::{Orphans, Proposal};
pub use store::Slot;
