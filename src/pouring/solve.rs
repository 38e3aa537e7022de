//! From a puzzle to its outcome: arithmetic where that answers, and otherwise a search.

use super::billiard::{self, Answer, euclid};
use super::cases::Columns;
use super::engine::{Engine, Path};
use super::goal::Aim;
use super::obstacle::Bounds;
use super::search::{self, FEW_STATES};
use super::{Goal, Obstacle, Rules, Solution, Target};
use crate::budget::{Budget, Limit, Meter};
use crate::kind::Verdict;

/// Rules and a goal.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) rules: Rules,
    pub(super) goal: Goal,
    pub(super) columns: Columns,
}

/// A pouring puzzle with its answer.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    /// The puzzle that was solved.
    pub puzzle: &'a Puzzle,
    /// The solution, or why there is none.
    pub verdict: Verdict<Solution<'a>, Obstacle>,
    /// For the picture of a puzzle with no solution, once they are [gathered](Self::gather): the
    /// levels of all reachable states, one after another, if they are few.
    pub(super) reachable: Option<Vec<u64>>,
}

impl Puzzle {
    pub(crate) fn new(rules: Rules, goal: Goal) -> Puzzle {
        Puzzle { rules, goal, columns: Columns::default() }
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
        let verdict = self.verdict(&Meter::new(budget), Engine::BEST);
        Outcome { puzzle: self, verdict, reachable: None }
    }

    /// Every engine gives the same.
    #[inline]
    pub(super) fn verdict(&self, meter: &Meter, engine: Engine) -> Verdict<Solution<'_>, Obstacle> {
        let (bounds, goal) = (Bounds::of(&self.rules), &self.goal);
        if engine.patience == Engine::BEST.patience
            && let Some(solution) = euclid::solve(&self.rules, goal)
        {
            engine.report(Path::Euclid);
            return Verdict::Solved(solution);
        }
        let Err(obstacle) = bounds.allow(&goal.target) else {
            return self.reach(&goal.target, meter, engine);
        };
        match goal.closest.and_then(|closest| bounds.closest(&goal.target, closest)) {
            Some(amount) => self.reach(&goal.target.with_amount(amount), meter, engine),
            None => Verdict::Unsolvable(obstacle),
        }
    }

    /// For a target that arithmetic allows.
    fn reach(
        &self,
        target: &Target,
        meter: &Meter,
        engine: Engine,
    ) -> Verdict<Solution<'_>, Obstacle> {
        let aim = Aim { target, goal: &self.goal, unit: 1 };
        let answer = billiard::solve(&self.rules, aim, meter, engine);
        match answer.unwrap_or_else(|| self.search(aim, meter, engine)) {
            Ok(Answer::Solved(solution)) => Verdict::Solved(solution),
            Ok(Answer::Exhausted(states)) => {
                self.obstacle(states, meter).map_or_else(Verdict::Limit, Verdict::Unsolvable)
            }
            Err(limit) => Verdict::Limit(limit),
        }
    }

    #[inline(never)]
    fn search(&self, aim: Aim, meter: &Meter, engine: Engine) -> Result<Answer<'_>, Limit> {
        let (rules, unit) = self.rules.reduced();
        let moves = search::solve(
            &rules,
            Aim { target: &aim.target.scaled(unit), unit, ..aim },
            meter,
            engine,
        )?;
        Ok(moves.map_or(Answer::Exhausted(None), |moves| {
            Answer::Solved(Solution::listed(&self.rules, moves))
        }))
    }

    /// After a search in vain. Whichever method made that, the states are counted the same.
    fn obstacle(&self, states: Option<u64>, meter: &Meter) -> Result<Obstacle, Limit> {
        let states = match (self.rules.max_moves, states) {
            (Some(most), _) => return Ok(Obstacle::MaxMoves(most)),
            (None, Some(states)) => Some(states).filter(|&states| states <= FEW_STATES as u64),
            (None, None) => {
                let levels = search::few_states(&self.rules.reduced().0, meter)?;
                levels.map(|levels| (levels.len() / self.rules.jugs.len()) as u64)
            }
        };
        Ok(Obstacle::Exhausted { states })
    }
}

impl Outcome<'_> {
    /// Only states that fit a plane are drawn, and a budget that runs out leaves them out.
    pub(super) fn gather(&mut self, budget: &Budget) {
        let rules = &self.puzzle.rules;
        if self.verdict.obstacle().is_some()
            && rules.jugs.len() <= 2 + usize::from(rules.is_closed())
        {
            self.reachable = search::few_states(rules, &Meter::new(budget)).ok().flatten();
        }
    }

    /// The amount that the solution measures or totals.
    pub fn reached(&self) -> Option<u64> {
        self.puzzle.goal.reached(&self.verdict.solution()?.end())
    }
}
