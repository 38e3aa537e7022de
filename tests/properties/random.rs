//! Seeded random cases. The tests inside the crate use them too.

use fastrand::Rng;

/// One generator for each case, so that a failure names its seed.
pub fn cases(count: u64) -> impl Iterator<Item = Rng> {
    let rounds = std::env::var("PROPERTY_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..count * rounds).map(Rng::with_seed)
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}
