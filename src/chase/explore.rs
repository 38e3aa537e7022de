//! Everything that the walkers of a chase do.

use itertools::Itertools;

use super::meeting::Wanted;
use super::{Obstacle, Orbit, Rules, meeting};
use crate::budget::{Budget, Limit, Meter};

/// Each walker's orbit, and when each pair first meets.
#[derive(Clone, Debug)]
pub struct Survey<'a> {
    /// The rules that were explored.
    pub rules: &'a Rules,
    /// In the order of the walkers.
    pub orbits: Vec<Orbit>,
    /// Every pair of walkers, with its tick or why it has none.
    pub pairs: Vec<([usize; 2], Result<u128, Obstacle>)>,
}

impl Rules {
    /// Traces every walker, and solves for every pair.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explore(&self, budget: &Budget) -> Result<Survey<'_>, Limit> {
        let meter = Meter::new(budget);
        let mut claim = meter.claim();
        let orbits = Orbit::of_all(self, &meter, &mut claim)?;
        let pairs = (0..orbits.len()).array_combinations().collect_vec();
        let groups = pairs.iter().map(Vec::from).collect_vec();
        let meetings = meeting::of_each(self, &orbits, &groups, Wanted::All, &meter)?;
        let pairs = pairs.into_iter().zip(meetings.into_iter().flatten()).collect();
        Ok(Survey { rules: self, orbits, pairs })
    }
}
