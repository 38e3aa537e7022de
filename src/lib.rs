//! Exact answers for water-pouring and grid-chase puzzles written in TOML.
//!
//! There is one way through: [`load`] turns text into a validated [`Puzzle`] or a list of
//! diagnostics, [`Puzzle::solve`] turns that into an [`Outcome`], and [`view`] writes an
//! outcome as text, JSON or SVG.
//!
//! ```
//! use pourchase::{Budget, Detail, Figure, Status, Verdict};
//!
//! let puzzle = pourchase::load(
//!     r#"
//!     kind = "pouring"
//!     jugs = [{ capacity = 8, start = 8 }, 5, 3]
//!     goal = { split = 2 }
//!     "#,
//! )?;
//! let outcome = puzzle.solve(&Budget::default());
//! assert_eq!(outcome.status(), Status::Solved);
//! assert_eq!(outcome.figure(Figure::Moves), Some(7));
//!
//! // The trace is data, too.
//! let Detail::Pouring(pouring) = &outcome.detail else { unreachable!() };
//! let Verdict::Solved(solution) = &pouring.verdict else { unreachable!() };
//! assert_eq!(solution.steps().next().unwrap().levels[..], [3, 5, 0]);
//! # Ok::<(), pourchase::Invalid>(())
//! ```
//!
//! Depend on the crate with `default-features = false` to leave out the command line and the
//! terminal player.

// Without the command line, what only it uses is left over.
#![cfg_attr(not(feature = "play"), allow(dead_code, unused_imports))]

// The brute force of `tests/properties` also serves the tests inside the crate.
#[cfg(test)]
extern crate self as pourchase;

mod budget;
pub mod chase;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod contest;
#[cfg(feature = "snapshot")]
mod disk;
mod game;
mod generate;
mod grid;
mod kind;
pub mod pouring;
#[cfg(feature = "publish")]
mod publish;
mod puzzle;
mod read;
mod render;
#[cfg(feature = "snapshot")]
pub mod snapshot;
mod text;
pub mod view;

pub use budget::{Budget, Known, Limit, Resource};
pub use game::{Judgement, Ruling};
pub use generate::{Generated, MAX_GENERATED, Request};
pub use kind::{About, Expect, Figure, Status, Verdict, WrongClaim};
#[cfg(feature = "schema")]
pub use puzzle::schema;
pub use puzzle::{Detail, Game, Kind, Outcome, Puzzle, load, load_setup};
pub use read::{Diagnostic, Failure, Invalid, MAX_INPUT_BYTES, read};
pub use text::Decimal;
