//! The solvers against plain brute force, on seeded random puzzles that mix all rules.
//!
//! `PROPERTY_ROUNDS=100` runs a hundred times as many.

mod chase;
mod counting;
mod mangled;
mod paths;
mod plain_chase;
mod plain_pouring;
mod plans;
mod pouring;
#[path = "../fuzz/targets.rs"]
mod targets;

use fastrand::Rng;

/// One generator for each case, so that a failure names its seed.
fn cases(count: u64) -> impl Iterator<Item = Rng> {
    let rounds = std::env::var("PROPERTY_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..count * rounds).map(Rng::with_seed)
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
