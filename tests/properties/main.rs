//! The solvers against plain brute force, on seeded random puzzles that mix all rules.
//!
//! `PROPERTY_ROUNDS=100` runs a hundred times as many.

mod chase;
mod counting;
mod mangled;
mod maze;
mod maze_search;
mod plain_chase;
mod plain_maze;
#[allow(dead_code, reason = "the tests inside the crate use the rest")]
mod plain_pouring;
mod plans;
mod random;
#[path = "../fuzz/targets.rs"]
mod targets;

use random::{cases, pick};
