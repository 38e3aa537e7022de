//! Finds a maze whose escape takes so many moves, by annealing a population.
//!
//! Each member of the population varies its maze, and keeps what is not much worse; the slack
//! shrinks as a round goes on. After each epoch the best take the places of the worst. A round
//! that fails is followed by a longer one, so easy mazes come at once. Members have dice of their
//! own and meet only between epochs, so it makes no difference which thread runs which.

mod draft;
mod pairs;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use draft::Draft;
use pairs::{Pairs, pairs};

use super::{MAX_WALKERS, Puzzle};
use crate::budget::{Budget, Limit, Meter};
use crate::generate::{self, Dice, Generated, Pool, Request, Round, Search};
use crate::grid::Board;
use crate::kind::Figure;
use crate::read::{Invalid, ensure};

const MAX_GENERATED_CELLS: u64 = 10_000;
/// With fewer moves than this, no hunter can make an escape longer than the walk.
const FEWEST_MOVES: u64 = 3;

const POPULATION: usize = 16;
/// How many members are replaced after each epoch.
const REPLACED: usize = 2;
const EPOCHS: u64 = 100;
/// The changes that each member tries in an epoch, round by round.
const EFFORTS: [u32; 6] = [1, 4, 16, 64, 256, 768];
/// From this round on a second thread is worth it, and a set that is complete is not.
const FIRST_LONG_ROUND: usize = 2;
/// The share of its merit, in millionths, that a maze of one cell may lose every other time at
/// the start of a round. On more cells a wall does less, so it is divided by their number.
const SLACK: u64 = 2_000_000;

/// What kind of maze to generate. It has thin walls, one door, and hunters of two steps.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The rows of its board.
    pub rows: u32,
    /// Its columns.
    pub columns: u32,
    /// How many hunters, from 0 to 22.
    pub hunters: usize,
}

impl Recipe {
    /// Searches for mazes that fit the request, and in which the hunters spoil every shortest
    /// walk to the door. With no time limit, a request that cannot be met never returns.
    ///
    /// # Errors
    /// If the board is too small or too large, or the hunters too many or of no use.
    pub fn generate(
        &self,
        request: &Request,
        budget: &Budget,
    ) -> Result<Generated<Puzzle>, Invalid> {
        let cells = u64::from(self.rows) * u64::from(self.columns);
        ensure(self.hunters < MAX_WALKERS, || ("a maze has at most 22 hunters", "ask for fewer"))?;
        ensure(self.rows >= 2 && self.columns >= 2, || {
            ("a generated maze has at least 2 rows and 2 columns", "make it larger")
        })?;
        ensure(cells > self.hunters as u64, || {
            ("the board needs a cell for each hunter, and one for the player", "make it larger")
        })?;
        ensure(cells <= MAX_GENERATED_CELLS, || {
            ("a generated maze has at most 10,000 cells", "make it smaller")
        })?;
        ensure(
            self.hunters == 0 || request.max.is_none_or(|max| max >= FEWEST_MOVES.into()),
            || ("no hunter matters in an escape of fewer than 3 moves", "allow more"),
        )?;
        let board = Board::bare(self.rows, self.columns);
        let pairs = [(); 2].map(|()| (self.hunters == 1).then(|| pairs(&board)).flatten());
        generate::run(Annealing { recipe: *self, pairs, failures: 0 }, request, budget)
    }
}

struct Annealing {
    recipe: Recipe,
    /// For each thread, where every pair of starts can be rated at once.
    pairs: [Option<Box<dyn Pairs>>; 2],
    /// How many rounds have missed their aim.
    failures: usize,
}

/// What the members do in one epoch.
struct Epoch {
    aim: RangeInclusive<u64>,
    effort: u32,
    /// In millionths.
    slack: u64,
}

struct Member {
    draft: Draft,
    /// The one that came nearest to the aim in this epoch.
    best: Option<Draft>,
    dice: Dice,
}

impl Search for Annealing {
    type Puzzle = Puzzle;
    const FIGURE: Figure = Figure::Moves;

    /// It ends with the first maze that meets its aim, so the mazes of a set are not kin.
    fn round(
        &mut self,
        pool: &mut Pool<Puzzle>,
        dice: &mut Dice,
        meter: &Meter,
    ) -> Result<Round, Limit> {
        let aim = self.aim(pool.aim(dice), dice);
        let longest = if pool.has_enough() { FIRST_LONG_ROUND } else { EFFORTS.len() - 1 };
        let mut epoch = Epoch { aim, effort: EFFORTS[self.failures.min(longest)], slack: 0 };
        let member = |_| Member {
            draft: Draft::new(&self.recipe, epoch.aim.end() / 2, dice),
            best: None,
            dice: Dice::new(dice.below(u64::MAX)),
        };
        let mut members: Vec<_> = (0..POPULATION).map(member).collect();
        let slack = SLACK / u64::from(self.recipe.rows * self.recipe.columns).clamp(30, 200);
        let mut nearest: Option<Draft> = None;
        for number in 0..EPOCHS {
            epoch.slack = slack - slack / 2 * number / EPOCHS;
            let ended = self.run(&epoch, &mut members, meter);
            for best in members.iter_mut().filter_map(|member| member.best.take()) {
                // What fits but misses the aim waits, in case the round comes nearer.
                if epoch.miss(&best) > 0 && pool.range().contains(&best.moves.into()) {
                    nearest = nearest.into_iter().chain([best]).min_by_key(|it| epoch.miss(it));
                } else if offer(pool, best, meter)? {
                    return Ok(Round::GoesOn);
                }
            }
            if ended.is_err() || number + 1 == EPOCHS {
                nearest.take().map(|nearest| offer(pool, nearest, meter)).transpose()?;
            }
            ended?;
            members.sort_by_key(|member| Reverse(member.draft.merit));
            (0..REPLACED)
                .for_each(|at| members[POPULATION - 1 - at].draft = members[at].draft.clone());
        }
        self.failures += 1;
        Ok(Round::GoesOn)
    }
}

fn offer(pool: &mut Pool<Puzzle>, draft: Draft, meter: &Meter) -> Result<bool, Limit> {
    Ok(pool.wants(draft.moves.into()) && pool.offer(draft.offer(), draft.puzzle, meter)?)
}

impl Annealing {
    /// The moves to settle for. The top is drawn by lot, so that not every maze lies at it.
    fn aim(&self, wanted: RangeInclusive<u128>, dice: &mut Dice) -> RangeInclusive<u64> {
        let fewest = if self.recipe.hunters == 0 { 1 } else { FEWEST_MOVES };
        let clamp = |moves: &u128| (*moves.min(&u32::MAX.into()) as u64).max(fewest);
        let (least, most) = (clamp(wanted.start()), clamp(wanted.end()));
        // A request with no top gets some room above, as the longest escapes come in leaps.
        let top = match *wanted.end() {
            u128::MAX => least + least / 4 + 4,
            _ => least + dice.below(most - least + 1),
        };
        least..=top.min(most)
    }

    fn run(&mut self, epoch: &Epoch, members: &mut [Member], meter: &Meter) -> Result<(), Limit> {
        let run = |members: &mut [Member], pairs: &mut Option<Box<dyn Pairs>>, meter: &Meter| {
            members.iter_mut().try_for_each(|member| member.climb(epoch, pairs, meter))
        };
        let [mine, theirs] = &mut self.pairs;
        if self.failures < FIRST_LONG_ROUND {
            return run(members, mine, meter);
        }
        let (first, second) = members.split_at_mut(POPULATION / 2);
        meter.side_by_side(|| run(first, mine, meter), |meter| run(second, theirs, meter))
    }
}

impl Epoch {
    fn miss(&self, draft: &Draft) -> u64 {
        draft.moves.abs_diff(draft.moves.clamp(*self.aim.start(), *self.aim.end()))
    }

    /// The least merit that is kept after this one. Each further slack is half as likely. Floats
    /// would not give every machine the same.
    fn threshold(&self, merit: u64, dice: &mut Dice) -> u64 {
        let halvings = 1000 * u64::from(dice.below(u64::MAX).leading_zeros()) + dice.below(1000);
        merit.saturating_sub(merit * (self.slack * halvings / 1000) / 1_000_000)
    }
}

impl Member {
    /// Tries the changes of one epoch, or fewer if one meets the aim.
    fn climb(
        &mut self,
        epoch: &Epoch,
        pairs: &mut Option<Box<dyn Pairs>>,
        meter: &Meter,
    ) -> Result<(), Limit> {
        for _ in 0..epoch.effort {
            let mut next = self.draft.varied(pairs.is_none(), &mut self.dice);
            match pairs {
                Some(pairs) => next.rate_every_start(&mut **pairs, *epoch.aim.end(), meter)?,
                None => next.rate(&epoch.aim, meter)?,
            }
            if next.merit < epoch.threshold(self.draft.merit, &mut self.dice)
                || !next.is_connected()
            {
                continue;
            }
            let miss = epoch.miss(&next);
            if next.moves > 0 && self.best.as_ref().is_none_or(|best| miss < epoch.miss(best)) {
                self.best = Some(next.clone());
            }
            self.draft = next;
            if miss == 0 {
                break;
            }
        }
        Ok(())
    }
}
