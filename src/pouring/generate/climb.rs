//! Looks for good jugs where there are too many sets to try them all.

use itertools::Itertools;

use super::GoalSort;
use super::goals::Bench;
use crate::budget::Limit;
use crate::pouring::{Target, billiard};

/// Changes without progress before a climb ends.
const PATIENCE: u32 = 32;
/// The states in a survey of the smallest size. Each size has four times those of the one before.
const SMALLEST_SURVEY: u64 = 4000;
const LARGEST_SIZE: u32 = 5;
/// Longer solutions are looked for by arithmetic, where it applies.
const MOST_MOVES_SURVEYED: u64 = 1000;
/// With more jugs that all differ, a survey ends after a few moves.
const MOST_JUGS_SURVEYED: usize = 5;

impl Bench<'_> {
    /// One round of the search for puzzles of `aim` moves.
    pub fn search(&mut self, aim: u64, round: u64) -> Result<(), Limit> {
        let walks = self.recipe.jugs > MOST_JUGS_SURVEYED && self.wants(GoalSort::Levels);
        match self.recipe.dimensions() {
            1 if aim > MOST_MOVES_SURVEYED => self.along_a_path(aim, round),
            _ if walks && round % 2 == 1 && !self.takes_rough => self.walk(aim),
            // Every second round is small, every fourth a size larger, and so on.
            _ => self.climb(aim, (round >> u32::from(walks)).trailing_zeros().min(LARGEST_SIZE)),
        }
    }

    /// Changes a capacity or two at a time, and keeps what is no easier. The larger its surveys,
    /// the sooner it gives up.
    fn climb(&mut self, aim: u64, size: u32) -> Result<(), Limit> {
        let (enough, patience) = (SMALLEST_SURVEY << (2 * size), (PATIENCE >> size).max(2));
        let (mut best, mut stuck) = ((self.sketch(aim), 0), 0);
        let mut capacities = best.0.clone();
        while stuck < patience && best.1 < aim {
            self.meter.spend(2000)?;
            let moves = if self.is_worth_a_survey(&capacities) {
                self.survey(&capacities, enough)?
            } else {
                0
            };
            stuck = if moves > best.1 { 0 } else { stuck + 1 };
            if moves >= best.1 {
                best = (capacities, moves);
            }
            capacities = self.vary(&best.0);
        }
        Ok(())
    }

    /// Different capacities from 2 on, as small as leaves room for `aim` moves and many puzzles.
    fn scatter(&mut self, aim: u64) -> Vec<u64> {
        let jugs = self.recipe.jugs;
        let reach = self
            .recipe
            .max_capacity
            .min(aim.saturating_add((4 * jugs + self.pool.len() / 4) as u64));
        let draws = std::iter::repeat_with(|| 2 + self.dice.below(reach - 1));
        draws.unique().take(jugs).collect()
    }

    /// Jugs to start a climb from. More jugs mean more shortcuts unless they are alike, so
    /// the more there are, the likelier all but one are small and equal.
    fn sketch(&mut self, aim: u64) -> Vec<u64> {
        let (jugs, most) = (self.recipe.jugs, self.recipe.max_capacity);
        if most > jugs as u64 && (!self.takes_rough || self.dice.index(jugs) < 3) {
            return self.scatter(aim);
        }
        // The large jug holds so many of the small ones, which hold more than 1 if there is room.
        let shares = aim.saturating_mul(2 - u64::from(self.recipe.tap)).saturating_add(4);
        let small = (most / shares).clamp(1, 2 + self.dice.below(4));
        let mut capacities = vec![small; jugs];
        capacities[0] =
            most.min(small * shares.min(most)).saturating_sub(self.dice.below(small + 1)).max(1);
        capacities
    }

    fn vary(&mut self, capacities: &[u64]) -> Vec<u64> {
        let (dice, jugs, mut varied) = (&mut *self.dice, capacities.len(), capacities.to_vec());
        let least = if capacities.contains(&1) { 1 } else { 2 };
        for _ in 0..=dice.below(2) {
            let (jug, other) = (dice.index(jugs), capacities[dice.index(jugs)]);
            let capacity = match dice.below(6) {
                0 => varied[jug] + varied[jug] / 2 + 1,
                1 => 1 + dice.below(varied[jug]),
                // Jugs that are nearly equal, or add up to another, make long solutions.
                2 | 3 => (other + dice.below(5)).saturating_sub(2),
                4 => other + capacities[dice.index(jugs)],
                _ => (varied[jug] + dice.below(5)).saturating_sub(2),
            };
            varied[jug] = capacity.clamp(least, self.recipe.max_capacity);
        }
        varied
    }

    /// The far side of a billiard path is its middle, about as many moves away as its two jugs
    /// hold together. So only the jugs are left to choose.
    fn along_a_path(&mut self, aim: u64, round: u64) -> Result<(), Limit> {
        let most = self.recipe.max_capacity.saturating_mul(1 + u64::from(self.recipe.tap));
        let sum = aim.saturating_add(self.dice.below(8)).min(most).max(4);
        let small = sum / 2 - self.dice.below((sum >> (2 + round % 60)).max(sum.min(32) / 2));
        let large = (sum - small).min(self.recipe.max_capacity);
        let rules = self.rules(&[small, large, small + large][..self.recipe.jugs]);
        self.meter.spend(2000)?;
        let Some(middle) = billiard::middle(&rules) else { return Ok(()) };
        let split = (GoalSort::Split, Target::Split { jugs: 2, water: rules.water() });
        let amounts = middle.iter().map(|&amount| (GoalSort::Measure, Target::Measure(amount)));
        let levels = (GoalSort::Levels, Target::state(&middle));
        for (sort, target) in
            Some(split).filter(|_| !self.recipe.tap).into_iter().chain(amounts).chain([levels])
        {
            if self.wants(sort)
                && let Some(Some(moves)) = self.solve(rules.clone(), target.clone())?
            {
                self.offer(&rules, target, moves)?;
            }
        }
        Ok(())
    }

    /// Moves the goal away from the start one move at a time, keeping each move that makes it
    /// harder. Moves that wet a jug come first, so that every jug is needed.
    fn walk(&mut self, aim: u64) -> Result<(), Limit> {
        let mut capacities = self.scatter(aim);
        if let Some(largest) = capacities.iter_mut().max().filter(|_| !self.recipe.tap) {
            *largest = self.recipe.max_capacity.min(*largest * self.recipe.jugs as u64 / 2);
        }
        let rules = self.rules(&capacities);
        let (mut goal, mut moves, mut actions) = (rules.start(), 0, rules.moves());
        let mut stuck = 0;
        while stuck < PATIENCE
            && !self.pool.is_full()
            && moves < aim.saturating_add(self.recipe.jugs as u64)
        {
            self.dice.shuffle(&mut actions);
            let options = actions.iter().filter_map(|&action| {
                let mut next = goal;
                rules.make(&mut next, action).ok().map(|_| next)
            });
            let dry =
                |next: &crate::pouring::Levels| next.iter().filter(|&&level| level == 0).count();
            let Some(next) = options.take(if stuck < 4 { usize::MAX } else { 3 }).min_by_key(dry)
            else {
                break;
            };
            match self.solve(rules.clone(), Target::state(&next))? {
                Some(Some(harder)) if harder > moves => {
                    (goal, moves, stuck) = (next, harder, 0);
                    self.offer(&rules, Target::state(&goal), moves)?;
                }
                Some(_) => stuck += 1,
                None => stuck += PATIENCE / 4,
            }
        }
        Ok(())
    }
}
