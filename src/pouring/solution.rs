//! A solution, whose steps are worked out as they are read.

use super::billiard::Run;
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

/// Moves that are listed one by one, and then perhaps a run along a billiard path.
#[derive(Clone, Debug)]
pub(super) struct Route {
    pub listed: Vec<Move>,
    pub run: Option<Run>,
}

impl From<Vec<Move>> for Route {
    fn from(listed: Vec<Move>) -> Route {
        Route { listed, run: None }
    }
}

impl Route {
    pub fn moves(&self) -> u64 {
        self.listed.len() as u64 + self.run.map_or(0, |run| run.moves)
    }

    /// The levels after `moves` moves, and the volume of those.
    fn after(&self, rules: &Rules, moves: u64) -> (Levels, u128) {
        let (mut levels, mut volume) = (rules.start(), 0);
        let listed = moves.min(self.listed.len() as u64);
        for &action in &self.listed[..listed as usize] {
            volume += u128::from(rules.apply(&mut levels, action).expect("a route is legal"));
        }
        match self.run.filter(|_| moves > listed) {
            Some(Run { path, from, .. }) => {
                let (levels, carried) = path.at(rules, from + (moves - listed));
                (levels, volume + carried - path.at(rules, from).1)
            }
            None => (levels, volume),
        }
    }

    pub fn steps_from(&self, rules: &Rules, skipped: u64) -> impl Iterator<Item = Step> {
        let (mut levels, _) = self.after(rules, skipped.min(self.moves()));
        (skipped..self.moves()).map_while(move |index| {
            let listed = usize::try_from(index).ok().and_then(|index| self.listed.get(index));
            let action =
                listed.copied().or_else(|| Some(self.run?.path.next_move(rules, &levels)))?;
            let amount = rules.apply(&mut levels, action).expect("a route is legal");
            Some(Step { action, amount, levels })
        })
    }
}

/// The canonical solution of a puzzle: of the best ones, the first in the order of [`Move`].
#[derive(Clone, Debug)]
pub struct Solution<'a> {
    rules: &'a Rules,
    route: Route,
    end: Levels,
    volume: u128,
}

impl<'a> Solution<'a> {
    pub(super) fn new(rules: &'a Rules, route: Route) -> Self {
        let (end, volume) = route.after(rules, route.moves());
        Solution { rules, route, end, volume }
    }

    /// How many moves it takes.
    pub fn moves(&self) -> u64 {
        self.route.moves()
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
        self.route.steps_from(self.rules, skipped)
    }
}
