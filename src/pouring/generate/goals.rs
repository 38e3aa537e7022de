//! From a set of jugs to the puzzles that it makes.

use std::cmp::Reverse;

use hashbrown::HashSet;
use itertools::Itertools;
use num_integer::Integer;

use super::{GoalSort, Recipe};
use crate::budget::{Limit, Meter};
use crate::generate::{Dice, Offer, Pool};
use crate::pouring::engine::Engine;
use crate::pouring::{Puzzle, Rules, Target, search};

/// The most work that it may take to solve one puzzle on the way.
const SOLVING: u64 = 10_000_000;

/// What a round of the generator works with.
pub(super) struct Bench<'a> {
    pub recipe: &'a Recipe,
    pub pool: &'a mut Pool<Puzzle>,
    pub dice: &'a mut Dice,
    pub meter: &'a Meter<'a>,
    pub takes_rough: bool,
}

fn are_neat(capacities: &[u64]) -> bool {
    capacities.iter().all_unique() && !capacities.contains(&1)
}

impl Bench<'_> {
    pub fn rules(&self, capacities: &[u64]) -> Rules {
        Rules::classic(&capacities.iter().copied().sorted().rev().collect_vec(), self.recipe.tap)
    }

    /// Jugs with a common divisor only make the puzzles of smaller ones again.
    pub fn is_worth_a_survey(&self, capacities: &[u64]) -> bool {
        capacities.iter().fold(0, |divisor, capacity| capacity.gcd(&divisor)) == 1
            && (self.takes_rough || are_neat(capacities))
    }

    pub fn wants(&self, sort: GoalSort) -> bool {
        self.recipe.goal.is_none_or(|wanted| wanted == sort)
    }

    /// Offers the goals of these jugs, up to the layer in which `enough` states have been seen.
    /// Returns the moves of the hardest one.
    pub fn survey(&mut self, capacities: &[u64], enough: u64) -> Result<u64, Limit> {
        let (rules, jugs) = (self.rules(capacities), capacities.len());
        let (water, most) = (rules.water(), *self.pool.range().end());
        let mut splits = (2..=jugs)
            .filter(|&ways| water > 0 && self.wants(GoalSort::Split) && water % ways as u64 == 0)
            .collect_vec();
        let (mut goals, mut amounts, mut seen) = (Vec::new(), HashSet::new(), 0);
        let (mut layer, mut levels) = (0, Vec::new());
        let symmetry = search::symmetry(
            &rules,
            &Default::default(),
            |a, b| rules.jugs[a].start == rules.jugs[b].start,
            Engine::BEST,
        );
        search::survey(
            &rules,
            symmetry.as_ref(),
            self.meter,
            Engine::BEST,
            &mut |moves, states| {
                if moves > layer && (seen >= enough || u128::from(layer) >= most) {
                    return Ok(false);
                }
                for state in states.chunks_exact(jugs) {
                    let new = state
                        .iter()
                        .filter(|&&level| self.wants(GoalSort::Measure) && amounts.insert(level));
                    goals.extend(new.map(|&level| (Target::Measure(level), moves)));
                    let reached = splits
                        .extract_if(.., |&mut jugs| Target::Split { jugs, water }.holds(state));
                    goals.extend(reached.map(|jugs| (Target::Split { jugs, water }, moves)));
                    // One state of each layer will do, unless every puzzle counts.
                    let is_needed = moves > layer || (self.takes_rough && enough == u64::MAX);
                    if is_needed && self.wants(GoalSort::Levels) {
                        levels.push((Target::state(state), moves));
                    }
                    (layer, seen) = (moves, seen + 1);
                }
                self.meter.spend(8 * states.len()).map(|()| true)
            },
        )?;
        goals.append(&mut levels);
        let hardest = goals.iter().map(|&(_, moves)| moves).max().unwrap_or(0);
        // Jugs give one puzzle unless every puzzle counts: a split, as those are rare, or else an
        // amount, as that is the neater goal. A set has some levels among them.
        let likes_levels = self.pool.len() > 0 && self.dice.below(4) == 0;
        goals.sort_by_cached_key(|(target, moves)| {
            let is_levels = matches!(target, Target::Levels(_));
            let is_split = matches!(target, Target::Split { .. });
            (
                !self.pool.lacks((*moves).into()),
                !is_split,
                is_levels != likes_levels,
                Reverse(*moves),
            )
        });
        for (target, moves) in goals {
            if self.offer(&rules, target, moves)? && !self.takes_rough {
                break;
            }
        }
        Ok(hardest)
    }

    /// Returns whether the pool took it.
    pub fn offer(&mut self, rules: &Rules, target: Target, moves: u64) -> Result<bool, Limit> {
        if moves == 0 || !self.pool.wants(moves.into()) {
            return Ok(false);
        }
        let family = rules.jugs.iter().map(|jug| jug.capacity).collect_vec();
        let fits = self.pool.range().contains(&moves.into());
        let is_neat =
            are_neat(&family) && (!fits || self.needs_every_jug(rules, &target, moves)?);
        if !is_neat && !self.takes_rough {
            return Ok(false);
        }
        let (sort, numbers) = match target {
            Target::Split { jugs, .. } => (GoalSort::Split, vec![jugs as u64]),
            Target::Levels(ref levels) => {
                let jugs = levels
                    .entries()
                    .iter()
                    .map(|&(jug, level)| (rules.jugs[jug].capacity, rules.jugs[jug].start, level));
                (GoalSort::Levels, jugs.sorted().map(|(.., level)| level).collect())
            }
            _ => (GoalSort::Measure, Vec::from_iter(target.amount())),
        };
        let identity = [&family[..], &[sort as u64], &numbers].concat();
        let offer = Offer {
            difficulty: moves.into(),
            identity,
            family,
            style: sort as u8,
            is_rough: !is_neat,
        };
        self.pool.offer(offer, Puzzle::new(rules.clone(), target.into()), self.meter)
    }

    /// The fewest moves to a target, `Some(None)` if there is no way, and `None` if finding out
    /// is too much work.
    pub fn solve(&self, rules: Rules, target: Target) -> Result<Option<Option<u64>>, Limit> {
        let puzzle = Puzzle::new(rules, target.into());
        self.meter.spend(200)?;
        self.meter.with_allowance(SOLVING, || {
            let verdict = puzzle.verdict(self.meter, Engine::BEST);
            verdict.limit().map_or(Ok(verdict.solution().map(|solution| solution.moves())), Err)
        })
    }

    /// Whether the puzzle takes longer, or cannot be solved, without any one of its jugs.
    fn needs_every_jug(&self, rules: &Rules, target: &Target, moves: u64) -> Result<bool, Limit> {
        for spare in (0..rules.jugs.len()).filter(|&jug| rules.jugs[jug].start == 0) {
            if matches!(target, Target::Levels(levels) if levels.level_of(spare) != Some(0)) {
                continue;
            }
            let mut without = Rules { max_moves: Some(moves), ..rules.clone() };
            without.jugs[spare].capacity = 0;
            if self.solve(without, target.clone())? != Some(None) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
