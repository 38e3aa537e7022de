//! A solution, whose steps are worked out as they are read.

use itertools::Either::{Left, Right};

use super::billiard::Choices;
use super::{Levels, Move, Rules};

/// One move and what it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    /// The move.
    pub action: Move,
    /// The water that it carried.
    pub amount: u64,
    /// The levels after it.
    pub levels: Levels,
}

#[derive(Clone, Debug)]
pub(super) enum Route {
    Listed(Vec<Move>),
    Billiard(Choices),
}

/// The canonical solution of a puzzle: of the best ones, the first in the order of [`Move`].
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    pub(super) rules: &'a Rules,
    pub(super) route: Route,
    pub(super) moves: u64,
    pub(super) volume: u128,
    pub(super) end: Levels,
}

impl<'a> Solution<'a> {
    pub(super) fn listed(rules: &'a Rules, moves: Vec<Move>) -> Self {
        let (end, volume) = replay(rules, &moves);
        Solution { rules, moves: moves.len() as u64, route: Route::Listed(moves), volume, end }
    }

    /// How many moves it takes.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// How much water its moves carry together.
    pub fn volume(&self) -> u128 {
        self.volume
    }

    /// The levels at its end.
    pub fn end(&self) -> Levels {
        self.end
    }

    /// Its steps. They are not stored: a solution of 10^18 moves starts at once.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.steps_from(0)
    }

    /// Its steps after the first `skipped`.
    pub fn steps_from(&self, skipped: u64) -> impl Iterator<Item = Step> {
        let (rules, skipped) = (self.rules, skipped.min(self.moves));
        let (mut levels, actions) = match &self.route {
            Route::Listed(moves) => {
                let (before, after) = moves.split_at(skipped as usize);
                (replay(rules, before).0, Left(after.iter().copied()))
            }
            Route::Billiard(choices) => {
                let (levels, actions) = choices.replay(rules, skipped);
                (levels, Right(actions))
            }
        };
        (skipped..self.moves).zip(actions).map(move |(_, action)| {
            let amount = rules.make(&mut levels, action).expect("a route is legal");
            Step { action, amount, levels }
        })
    }
}

/// The levels after some moves from the start, and their volume.
fn replay(rules: &Rules, moves: &[Move]) -> (Levels, u128) {
    let mut levels = rules.start();
    let amounts = moves.iter().map(|&action| rules.make(&mut levels, action));
    let volume = amounts.map(|amount| u128::from(amount.expect("a route is legal"))).sum();
    (levels, volume)
}
