//! Replays a plan, and holds it against the best solution.

use super::{Illegal, Levels, Minimize, Move, Outcome, Plan, Puzzle};
use crate::budget::{Budget, Limit};

/// What a plan comes to.
#[derive(Clone, Debug)]
pub struct Judgement<'a> {
    /// The puzzle that it is for.
    pub puzzle: &'a Puzzle,
    /// How many of its moves were made.
    pub moves: u64,
    /// The water that those carried.
    pub volume: u128,
    /// The levels after them.
    pub levels: Levels,
    /// The ruling.
    pub ruling: Ruling<'a>,
}

/// Whether a plan works.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one ruling a plan")]
pub enum Ruling<'a> {
    /// Its next move breaks a rule.
    Illegal {
        /// The move's line.
        line: u32,
        /// The move.
        action: Move,
        /// The rule.
        rule: Illegal,
    },
    /// All its moves are legal, and they do not end at the goal.
    Unfinished,
    /// It works. Here is the best solution, unless the budget ran out.
    Works(Outcome<'a>),
    /// It ends near the goal, and the budget ran out before the closest amount was known.
    Undecided(Limit),
}

impl Puzzle {
    /// Like [`Rules::apply`](super::Rules::apply), for a move that comes after `made` others
    /// and so may also break `max_moves`.
    pub fn play(&self, levels: &mut Levels, made: u64, action: Move) -> Result<u64, Illegal> {
        match self.rules().max_moves {
            Some(most) if made >= most => Err(Illegal::TooMany(most)),
            _ => self.rules().apply(levels, action),
        }
    }

    /// Replays `plan`. The budget is for finding the best solution to compare it with.
    pub fn judge(&self, plan: &Plan, budget: &Budget) -> Judgement<'_> {
        let (mut levels, mut moves, mut volume) = (self.rules().start(), 0, 0);
        let illegal = plan.moves.iter().find_map(|&(line, action)| {
            match self.play(&mut levels, moves, action) {
                Ok(amount) => {
                    (moves, volume) = (moves + 1, volume + u128::from(amount));
                    None
                }
                Err(rule) => Some(Ruling::Illegal { line, action, rule }),
            }
        });
        let ruling = illegal.unwrap_or_else(|| {
            let (goal, is_exact) = (self.goal(), self.goal().target.holds(&levels));
            if !is_exact && goal.closest.and(goal.reached(&levels)).is_none() {
                return Ruling::Unfinished;
            }
            let best = self.solve(budget);
            match best.verdict.limit() {
                _ if best.is_matched_by(&levels) => Ruling::Works(best),
                Some(limit) => Ruling::Undecided(limit),
                None => Ruling::Unfinished,
            }
        });
        Judgement { puzzle: self, moves, volume, levels, ruling }
    }
}

impl Outcome<'_> {
    /// Whether these levels meet the goal, or come as close to it as the solution does.
    pub fn is_matched_by(&self, levels: &[u64]) -> bool {
        let goal = self.puzzle.goal();
        goal.target.holds(levels)
            || self.reached().is_some_and(|best| goal.reached(levels) == Some(best))
    }

    /// What the solution spends of the thing that is minimized, and the same for other moves.
    pub(super) fn costs(&self, moves: u64, volume: u128) -> Option<(u128, u128)> {
        let solution = self.verdict.solution()?;
        Some(match self.puzzle.goal().minimize {
            Minimize::Moves => (solution.moves().into(), moves.into()),
            Minimize::Volume => (solution.volume(), volume),
        })
    }
}
