//! From a maze to its outcome.

use super::search::Search;
use super::{Move, Position, Puzzle};
use crate::budget::{Budget, Meter};
use crate::game::{Best, Cost, Sought};
use crate::kind::Verdict;

/// The canonical escape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The player's moves.
    pub moves: Vec<Move>,
}

/// Why there is no escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// No way leads to an exit, even with nobody else about and every gate open that can open.
    WalledIn,
    /// None of the positions that can be reached leads out. There are so many.
    Exhausted(u64),
}

/// A maze with its answer.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    /// The puzzle that was solved.
    pub puzzle: &'a Puzzle,
    /// The escape, or why there is none.
    pub verdict: Verdict<Solution, Obstacle>,
}

impl Puzzle {
    /// Finds the escape with the fewest moves, or proves that there is none.
    pub fn solve(&self, budget: &Budget) -> Outcome<'_> {
        Outcome { puzzle: self, verdict: self.solve_from(&self.opening(), budget) }
    }

    pub(super) fn solve_from(
        &self,
        from: &Position,
        budget: &Budget,
    ) -> Verdict<Solution, Obstacle> {
        let meter = Meter::new(budget);
        let escape = match self.is_won(from) {
            true => Ok(Ok(Vec::new())),
            false => Search::new(self, &meter).and_then(|search| search.escape(from)),
        };
        match escape {
            Ok(Ok(moves)) => Verdict::Solved(Solution { moves }),
            Ok(Err(obstacle)) => Verdict::Unsolvable(obstacle),
            Err(limit) => Verdict::Limit(limit),
        }
    }
}

impl Verdict<Solution, Obstacle> {
    pub(super) fn in_brief(&self) -> Sought {
        self.limit().map_or(Ok(()), Err)?;
        Ok(self.solution().map(|Solution { moves }| Best {
            miss: 0,
            cost: Cost { volume: 0, moves: moves.len() as u64 },
            first: moves.first().map(|&first| first.into()),
        }))
    }
}

impl Outcome<'_> {
    /// The moves of the escape; none if there is no escape.
    pub fn moves(&self) -> &[Move] {
        self.verdict.solution().map_or(&[], |solution| &solution.moves)
    }

    /// Each move of the escape, with the position after the reply.
    pub fn trace(&self) -> impl Iterator<Item = (Move, Position)> + Clone {
        self.moves().iter().scan(self.puzzle.opening(), |position, &choice| {
            self.puzzle.turn(position, choice).ok().map(|()| (choice, *position))
        })
    }

    /// The position after so many moves of the escape, or at its end.
    pub fn after(&self, moves: usize) -> Position {
        self.trace().take(moves).last().map_or_else(|| self.puzzle.opening(), |(_, end)| end)
    }
}
