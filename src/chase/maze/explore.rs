//! Everything that the player of a maze can reach.

use hashbrown::HashSet;

use super::{Move, Puzzle};
use crate::budget::{Budget, Known, Limit, Meter, Table};

/// What the rules of a maze allow.
#[derive(Clone, Debug)]
pub struct Survey {
    /// The positions, the start included, in which the player is to move and has not yet won.
    pub states: u64,
}

impl Puzzle {
    /// Visits every position.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explore(&self, budget: &Budget) -> Result<Survey, Limit> {
        let meter = Meter::new(budget);
        let mut claim = meter.claim();
        let (mut seen, mut open) = (HashSet::new(), vec![self.opening()]);
        while let Some(position) = open.pop() {
            claim.set(seen.bytes_for(1) + size_of_val(&open[..]))?;
            if !self.is_won(&position) && seen.insert(position) {
                meter.learn(Known::States(seen.len() as u64));
                meter.spend(100)?;
                open.extend(Move::ALL.into_iter().filter_map(|choice| {
                    let mut next = position;
                    self.turn(&mut next, choice).ok().map(|()| next)
                }));
            }
        }
        Ok(Survey { states: seen.len() as u64 })
    }
}
