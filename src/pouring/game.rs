//! A pouring puzzle as a game. A position is the levels of the jugs.

use super::{Minimize, Move, Outcome, Puzzle};
use crate::budget::Budget;
use crate::game::{Action, Best, Cost, Miss, Playable, Sought};

impl From<Move> for Action {
    fn from(action: Move) -> Action {
        let number = |jug: usize| jug as u8;
        Action::Carry { from: action.from().map(number), to: action.to().map(number) }
    }
}

impl Move {
    /// The move that an action among jugs stands for.
    #[inline]
    pub(super) fn of(action: Action) -> Move {
        match action {
            Action::Carry { from: None, to: Some(to) } => Move::Fill(to),
            Action::Carry { from: Some(from), to: None } => Move::Empty(from),
            Action::Carry { from: Some(from), to: Some(to) } => Move::Pour(from, to),
            _ => unreachable!("a front end makes the actions of the scene that it shows"),
        }
    }
}

impl Playable for Puzzle {
    fn start(&self) -> Vec<u64> {
        self.rules().start().to_vec()
    }

    fn tops(&self) -> Vec<u64> {
        self.rules().tops().to_vec()
    }

    fn actions(&self) -> Vec<Action> {
        self.rules().moves().into_iter().map(Action::from).collect()
    }

    fn play(&self, levels: &mut [u64], action: Action) -> Option<u64> {
        let amount = self.rules().make(levels, Move::of(action)).ok()?;
        Some(self.weighs().map_or(0, |_| amount))
    }

    fn miss(&self, levels: &[u64]) -> Option<Miss> {
        match self.goal().closest {
            Some(_) => self.goal().best_amount(levels, 1).map(|(miss, _)| miss),
            None => self.goal().target.holds(levels).then_some(0),
        }
    }

    fn max_moves(&self) -> Option<u64> {
        self.rules().max_moves
    }

    fn weighs(&self) -> Option<u8> {
        (self.goal().minimize == Minimize::Volume).then_some(self.rules().places)
    }

    fn best(&self, levels: &[u64], made: u64, budget: &Budget) -> Sought {
        self.resumed(levels, made).solve(budget).in_brief()
    }
}

impl Outcome<'_> {
    pub(super) fn in_brief(&self) -> Sought {
        self.verdict.limit().map_or(Ok(()), Err)?;
        Ok(self.verdict.solution().and_then(|solution| {
            let volume = self.puzzle.weighs().map_or(0, |_| solution.volume());
            Some(Best {
                miss: self.puzzle.miss(&solution.end())?,
                cost: Cost { volume, moves: solution.moves() },
                first: solution.steps().next().map(|step| step.action.into()),
            })
        }))
    }
}
