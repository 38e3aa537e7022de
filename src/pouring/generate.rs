//! Finds a pouring puzzle that takes at least so many moves.
//!
//! A survey of a set of jugs shows its hardest goal. The search climbs from small jugs, changing
//! a capacity or two at a time and keeping what is no easier. Surveys stop at a number of states,
//! and large ones are rare, so huge limits cost nothing until they are needed.

use itertools::Itertools;

use super::engine::Engine;
use super::write::{classic_file, levels_line};
use super::{MAX_CAPACITY, MAX_JUGS, Pattern, Puzzle, Rules, Target, billiard};
use crate::budget::{Budget, Known, Limit, Meter};
use crate::dice::Dice;

/// Changes without progress before the climb starts afresh.
const PATIENCE: u32 = 32;
/// The states in a survey of the smallest size. Each size has four times those of the one before.
const SMALLEST_SURVEY: u64 = 4000;
const LARGEST_SIZE: u32 = 5;
/// Longer solutions are looked for by arithmetic, where it applies.
const MOST_MOVES_SURVEYED: u64 = 1000;

/// What kind of puzzle to generate.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// How many jugs; it is kept within 2 and [`MAX_JUGS`].
    pub jugs: usize,
    /// The largest capacity; it is kept within 1 and [`MAX_CAPACITY`].
    pub max_capacity: u64,
    /// The fewest moves that the solution is to take.
    pub min_moves: u64,
    /// With a tap and a drain all jugs start empty; without, the largest starts full.
    pub tap: bool,
}

/// The best puzzle of one set of jugs.
struct Candidate {
    moves: u64,
    goal: String,
}

impl Recipe {
    /// The text of a puzzle file with its `[expect]`. It depends on the recipe and `seed` alone.
    ///
    /// # Errors
    /// If the budget runs out first. With no time limit, an impossible recipe never returns.
    pub fn generate(&self, seed: u64, budget: &Budget) -> Result<String, Limit> {
        let recipe = Recipe {
            jugs: self.jugs.clamp(2, MAX_JUGS),
            max_capacity: self.max_capacity.clamp(1, MAX_CAPACITY),
            ..*self
        };
        let (meter, mut dice) = (Meter::new(budget), Dice::new(seed));
        meter.insist(Known::HardestMoves(0));
        let is_billiard = recipe.jugs == if recipe.tap { 2 } else { 3 }
            && recipe.max_capacity > MOST_MOVES_SURVEYED;
        let (rules, Candidate { moves, goal }) =
            match is_billiard && recipe.min_moves > MOST_MOVES_SURVEYED {
                true => recipe.aim(&mut dice, &meter)?,
                false => recipe.climb(&mut dice, &meter)?,
            };
        Ok(format!("{}\n[expect]\nmoves = {moves}\n", classic_file(&rules, &goal)))
    }

    fn rules(&self, capacities: &[u64]) -> Rules {
        let descending = capacities.iter().copied().sorted().rev().collect_vec();
        Rules::classic(&descending, self.tap)
    }

    fn climb(&self, dice: &mut Dice, meter: &Meter) -> Result<(Rules, Candidate), Limit> {
        let mut record = 0;
        for round in 1u64.. {
            // Every second round is small, every fourth a size larger, and so on. The larger
            // its surveys, the sooner a round gives up.
            let size = round.trailing_zeros().min(LARGEST_SIZE);
            let (enough, patience) = (SMALLEST_SURVEY << (2 * size), (PATIENCE >> size).max(2));
            let (mut best, mut stuck) = ((self.sketch(dice), 0), 0);
            while stuck < patience {
                let capacities = if best.1 == 0 && stuck == 0 {
                    best.0.clone()
                } else {
                    self.vary(&best.0, dice)
                };
                let rules = self.rules(&capacities);
                let candidate = self.hardest(&rules, enough, meter)?;
                if candidate.moves >= self.min_moves {
                    return Ok((rules, candidate));
                }
                record = candidate.moves.max(record);
                meter.insist(Known::HardestMoves(record));
                meter.spend(200)?;
                stuck = if candidate.moves > best.1 { 0 } else { stuck + 1 };
                if candidate.moves >= best.1 {
                    best = (capacities, candidate.moves);
                }
            }
        }
        unreachable!("the rounds have no end")
    }

    /// Jugs to start a climb from. More jugs mean more shortcuts unless they are alike, so
    /// the more there are, the likelier all but one are small and equal.
    fn sketch(&self, dice: &mut Dice) -> Vec<u64> {
        let reach = self.max_capacity.min(self.min_moves.saturating_add(8));
        if dice.index(self.jugs) < 3 {
            return (0..self.jugs).map(|_| 1 + dice.below(reach)).collect();
        }
        let mut capacities = vec![1 + dice.below((self.max_capacity / reach).min(5)); self.jugs];
        capacities[0] = capacities[0] * reach - dice.below(capacities[0]);
        capacities
    }

    fn vary(&self, capacities: &[u64], dice: &mut Dice) -> Vec<u64> {
        let mut varied = capacities.to_vec();
        for _ in 0..=dice.below(2) {
            let (jug, other) = (dice.index(self.jugs), capacities[dice.index(self.jugs)]);
            let capacity = match dice.below(6) {
                0 => varied[jug] + varied[jug] / 2 + 1,
                1 => 1 + dice.below(varied[jug]),
                // Jugs that are nearly equal, or add up to another, make long solutions.
                2 | 3 => (other + dice.below(5)).saturating_sub(2),
                4 => other + capacities[dice.index(self.jugs)],
                _ => (varied[jug] + dice.below(5)).saturating_sub(2),
            };
            varied[jug] = capacity.clamp(1, self.max_capacity);
        }
        varied
    }

    /// The hardest amount if that is hard enough, since it makes the neater puzzle, or else the
    /// farthest state.
    fn hardest(&self, rules: &Rules, enough: u64, meter: &Meter) -> Result<Candidate, Limit> {
        let survey = rules.survey(Pattern::from_iter([]), enough, meter, Engine::BEST)?;
        Ok(match survey.amounts.iter().max_by_key(|found| found.moves) {
            Some(found) if found.moves >= self.min_moves => {
                Candidate { moves: found.moves, goal: format!("measure = {}", found.amount) }
            }
            _ => Candidate {
                moves: survey.depth,
                goal: levels_line(rules, &survey.farthest.unwrap_or(rules.start())),
            },
        })
    }

    /// The far side of a billiard path is its middle, so only the jugs are left to choose.
    fn aim(&self, dice: &mut Dice, meter: &Meter) -> Result<(Rules, Candidate), Limit> {
        let mut record = 0;
        let most = if self.tap { self.max_capacity } else { self.max_capacity / 2 };
        let most = most.min(self.min_moves);
        for narrowing in (1..64).cycle() {
            let [a, b] = [(); 2].map(|()| most - dice.below((most >> narrowing).max(4)));
            let rules = self.rules(&[a, b, a + b][..self.jugs]);
            let Some(middle) = billiard::middle(&rules) else { continue };
            let amounts = middle
                .iter()
                .map(|&amount| (Target::Measure(amount), format!("measure = {amount}")));
            let exact = (
                Target::Levels(middle.iter().copied().enumerate().collect()),
                levels_line(&rules, &middle),
            );
            for (target, goal) in amounts.chain([exact]) {
                let puzzle = Puzzle::new(rules.clone(), target.into());
                let verdict = puzzle.verdict(meter, Engine::BEST);
                let moves = verdict.solution().map_or(0, |solution| solution.moves());
                if moves >= self.min_moves {
                    return Ok((rules, Candidate { moves, goal }));
                }
                record = moves.max(record);
            }
            meter.insist(Known::HardestMoves(record));
            meter.spend(2000)?;
        }
        unreachable!("a cycle has no end")
    }
}
