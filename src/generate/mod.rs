//! What the generators of all kinds share: the request, and the choice among what they find.
//!
//! A [`Search`] works in rounds of bounded effort, and offers what it comes across to a [`Pool`].
//! The pool says where it has gaps, and when it has enough. Nothing depends on the clock, so a
//! seed gives the same puzzles on every machine unless the time runs out.

mod dice;
mod pool;

pub(crate) use dice::Dice;
pub(crate) use pool::{Offer, Pool};

use crate::budget::{Budget, Limit, Meter};
use crate::kind::{Abilities, Figure};
use crate::read::{Invalid, ensure};

/// The most puzzles of one request.
pub const MAX_GENERATED: usize = 1000;

/// How hard generated puzzles are to be, and how many.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The fewest moves, or ticks where nobody makes moves.
    pub min: u128,
    /// The most, if there is such a bound.
    pub max: Option<u128>,
    /// Whether each has to have just one best solution.
    pub unique: bool,
    /// How many different puzzles, from 1 to [`MAX_GENERATED`].
    pub count: usize,
    /// The same seed gives the same puzzles.
    pub seed: u64,
}

impl Default for Request {
    /// One puzzle of any difficulty.
    fn default() -> Request {
        Request { min: 1, max: None, unique: false, count: 1, seed: 0 }
    }
}

/// What a generator found.
#[derive(Clone, Debug)]
pub struct Generated<P> {
    /// The puzzles with their moves or ticks, the easiest first. If none fits the request, this
    /// is the one that comes nearest, if any.
    pub puzzles: Vec<(P, u128)>,
    /// How many of them fit the request.
    pub fitting: usize,
    /// What ran out, if anything. Otherwise too few puzzles mean that no more exist.
    pub limit: Option<Limit>,
    pub(crate) figure: Figure,
    pub(crate) are_unique: bool,
}

/// Whether a search has more to offer.
#[derive(PartialEq)]
pub(crate) enum Round {
    GoesOn,
    /// It has offered every puzzle that could fit.
    WasLast,
}

/// One generator at work.
pub(crate) trait Search {
    type Puzzle: Abilities;
    /// What its difficulty counts.
    const FIGURE: Figure;

    /// Searches for a while, and returns early once the pool [is full](Pool::is_full).
    fn round(
        &mut self,
        pool: &mut Pool<Self::Puzzle>,
        dice: &mut Dice,
        meter: &Meter,
    ) -> Result<Round, Limit>;
}

/// Runs rounds until the request is met, no more puzzles exist, or the budget runs out.
pub(crate) fn run<S: Search>(
    mut search: S,
    request: &Request,
    budget: &Budget,
) -> Result<Generated<S::Puzzle>, Invalid> {
    ensure((1..=MAX_GENERATED).contains(&request.count), || {
        (
            format!("a set has 1 to {MAX_GENERATED} puzzles"),
            "ask for several sets, each with a seed of its own",
        )
    })?;
    ensure(request.max.is_none_or(|max| max >= request.min), || {
        ("the greatest difficulty is below the least", "swap the two")
    })?;
    let (meter, mut dice) = (Meter::new(budget), Dice::new(request.seed));
    let mut pool = Pool::new(request, S::FIGURE, &meter);
    let limit = loop {
        match search.round(&mut pool, &mut dice, &meter) {
            Ok(Round::GoesOn) if !pool.ends_round() => {}
            ended => break ended.err(),
        }
    };
    let (puzzles, fitting) = pool.choose();
    Ok(Generated { puzzles, fitting, limit, figure: S::FIGURE, are_unique: request.unique })
}
