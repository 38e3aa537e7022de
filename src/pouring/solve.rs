//! From a puzzle to its outcome: arithmetic where that answers, and otherwise a search.

use std::borrow::Cow;

use super::obstacle::Bounds;
use super::search::{self, Aim, Engine};
use super::solution::Route;
use super::{Goal, Minimize, Obstacle, Rules, Solution, billiard};
use crate::budget::{Budget, Limit, Meter};
use crate::kind::Verdict;

/// Rules and a goal.
#[derive(Clone, Debug)]
pub struct Puzzle {
    rules: Rules,
    goal: Goal,
}

/// A pouring puzzle with its answer.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    /// The puzzle that was solved.
    pub puzzle: &'a Puzzle,
    /// The solution, or why there is none.
    pub verdict: Verdict<Solution<'a>, Obstacle>,
}

impl Puzzle {
    pub(crate) fn new(rules: Rules, goal: Goal) -> Puzzle {
        Puzzle { rules, goal }
    }

    /// The jugs and the moves allowed.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What to reach.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The puzzle that is left after `moves` legal moves have led to `levels`.
    pub fn resumed(&self, levels: &[u64], moves: u64) -> Puzzle {
        let mut rest = self.clone();
        rest.rules
            .jugs
            .iter_mut()
            .zip(levels)
            .for_each(|(jug, &level)| jug.start = level.min(jug.capacity));
        rest.rules.max_moves = self.rules.max_moves.map(|most| most.saturating_sub(moves));
        rest
    }

    /// Finds the canonical solution, or proves that there is none.
    pub fn solve(&self, budget: &Budget) -> Outcome<'_> {
        self.solve_with(budget, Engine::default())
    }

    /// Lets tests force a path through the solver. Every path gives the same outcome.
    #[doc(hidden)]
    pub fn solve_with(&self, budget: &Budget, engine: Engine) -> Outcome<'_> {
        let verdict = match self.route(&Meter::new(budget), engine) {
            Ok(Ok(route)) => Verdict::Solved(Solution::new(&self.rules, route)),
            Ok(Err(obstacle)) => Verdict::Unsolvable(obstacle),
            Err(limit) => Verdict::Limit(limit),
        };
        Outcome { puzzle: self, verdict }
    }

    fn route(&self, meter: &Meter, engine: Engine) -> Result<Result<Route, Obstacle>, Limit> {
        let Puzzle { rules, goal } = self;
        let bounds = Bounds::of(rules);
        let target = match bounds.allow(&goal.target) {
            Ok(()) => Cow::Borrowed(&goal.target),
            Err(obstacle) => {
                match goal.closest.and_then(|closest| bounds.closest(&goal.target, closest)) {
                    Some(amount) => Cow::Owned(goal.target.with_amount(amount)),
                    None => return Ok(Err(obstacle)),
                }
            }
        };
        // The same moves solve the puzzle in any unit, and the largest has the fewest states.
        let unit = rules.unit();
        let scaled = (unit > 1).then(|| (rules.scaled(unit), target.scaled(unit)));
        let (rules, target) =
            scaled.as_ref().map_or((rules, &*target), |(rules, target)| (rules, target));

        let fits = |route: &Route| rules.max_moves.is_none_or(|most| route.moves() <= most);
        let by_arithmetic = engine.billiard && goal.minimize == Minimize::Moves;
        let route = match by_arithmetic.then(|| billiard::solve(rules, target)).flatten() {
            Some(Some(route)) if fits(&route) => Some(route),
            Some(_) if goal.closest.is_none() => None,
            _ => search::solve(rules, Aim { target, goal, unit }, meter, engine)?.map(Route::from),
        };
        Ok(match (route, rules.max_moves) {
            (Some(route), _) => Ok(route),
            (None, Some(most)) => Err(Obstacle::MaxMoves(most)),
            // The count is taken apart from the proof, so that it is the same whichever
            // method found that.
            (None, None) => {
                let levels = search::few_states(rules, meter)?;
                Err(Obstacle::Exhausted {
                    states: levels.map(|levels| (levels.len() / rules.jugs.len()) as u64),
                })
            }
        })
    }
}

impl Outcome<'_> {
    /// The amount that the solution measures or totals.
    pub fn reached(&self) -> Option<u64> {
        self.puzzle.goal.reached(&self.verdict.solution()?.end())
    }
}
