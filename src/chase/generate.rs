//! Finds a chase whose walkers first meet after at least so many ticks.
//!
//! The search climbs: it puts a wall in a walker's way, takes away one that it ran into, or
//! moves a walker, and keeps what is not much worse. A late meeting needs a long common cycle,
//! which changes more gently than the meeting itself, so that counts toward the merit too.

use itertools::Itertools;
use num_integer::Integer;

use super::{Board, Edge, MAX_TICKS, Orbit, Puzzle, Rules, Walker, meeting};
use crate::budget::{Budget, Limit, Meter};
use crate::generate::{self, Dice, Generated, Offer, Pool, Request, Round, Search};
use crate::kind::Figure;
use crate::read::{Invalid, ensure};

/// The most cells of a generated board.
const MAX_GENERATED_CELLS: u64 = 10_000_000;
/// Changes without progress before the climb starts afresh.
const PATIENCE: u32 = 6000;

/// What kind of chase to generate.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The rows of its board.
    pub rows: u32,
    /// Its columns.
    pub columns: u32,
    /// How many walkers, from 2 to 26. All of them have to meet.
    pub walkers: usize,
}

/// A board that has been tried.
struct Candidate {
    rules: Rules,
    orbits: Vec<Orbit>,
    /// How many of the walkers, from the first on, meet.
    met: usize,
    /// When they do.
    ticks: u128,
    merit: u128,
}

impl Recipe {
    /// Searches for boards on which the walkers first meet at a tick that fits the request. With
    /// no time limit, a request that cannot be met never returns.
    ///
    /// # Errors
    /// If there are not 2 to 26 walkers, or the board is too small for them or too large.
    pub fn generate(
        &self,
        request: &Request,
        budget: &Budget,
    ) -> Result<Generated<Puzzle>, Invalid> {
        let cells = u64::from(self.rows) * u64::from(self.columns);
        ensure((2..=26).contains(&self.walkers), || {
            ("a chase has 2 to 26 walkers", "ask for so many")
        })?;
        ensure(cells >= self.walkers as u64, || {
            ("the board needs a cell for each walker", "make it larger")
        })?;
        ensure(cells <= MAX_GENERATED_CELLS, || {
            ("a generated board has at most 10,000,000 cells", "make it smaller")
        })?;
        generate::run(*self, request, budget)
    }

    /// No meeting is later, as the walkers never come to the same poses twice before it.
    fn most_ticks(&self) -> u128 {
        (4 * u128::from(self.rows) * u128::from(self.columns)).saturating_pow(self.walkers as u32)
    }

    fn scatter(&self, dice: &mut Dice) -> Rules {
        let cells = self.rows as usize * self.columns as usize;
        let board = Board::bare(self.rows, self.columns);
        let walkers = ('A'..='Z')
            .zip(0..self.walkers)
            .map(|(letter, index)| Walker::at((letter, board.cell(index))))
            .collect();
        let mut rules = Rules { board, walkers, edge: Edge::Wall, swap_meets: false };
        (0..self.walkers).for_each(|walker| relocate(&mut rules, walker, dice));
        (0..2 * self.rows.min(self.columns)).for_each(|_| build(&mut rules, dice.index(cells)));
        rules
    }
}

impl Search for Recipe {
    type Puzzle = Puzzle;
    const FIGURE: Figure = Figure::Ticks;

    /// One climb, which offers the board on which it ends.
    fn round(
        &mut self,
        pool: &mut Pool<Puzzle>,
        dice: &mut Dice,
        meter: &Meter,
    ) -> Result<Round, Limit> {
        if *pool.range().start() > self.most_ticks() {
            return Ok(Round::WasLast);
        }
        let aim = *pool.aim(dice).start();
        let mut current = Candidate::of(self.scatter(dice), meter)?;
        let (mut peak, mut stuck) = ((0, 0), 0);
        while stuck < PATIENCE {
            let next = Candidate::of(current.varied(dice), meter)?;
            let is_done = next.met == self.walkers && next.ticks >= aim;
            if next.met == self.walkers
                && pool.wants(next.ticks)
                && (is_done || !pool.range().contains(&next.ticks))
            {
                let (board, walkers) = (&next.rules.board, &next.rules.walkers);
                let starts = walkers.iter().map(|walker| board.index(walker.start.cell)).sorted();
                let identity =
                    starts.chain(board.walls.ones()).map(|index| index as u64).collect_vec();
                let offer = Offer {
                    difficulty: next.ticks,
                    family: identity.clone(),
                    identity,
                    ..Offer::default()
                };
                pool.offer(
                    offer,
                    Puzzle::new(next.rules.clone(), vec![(0..self.walkers).collect()]),
                    meter,
                )?;
            }
            if is_done {
                break;
            }
            stuck = if (next.met, next.merit) > peak { 0 } else { stuck + 1 };
            peak = peak.max((next.met, next.merit));
            let slack = current.merit / 64 * u128::from(dice.below(SLACK).min(dice.below(SLACK)));
            if (next.met, next.merit) >= (current.met, current.merit - slack) {
                current = next;
            }
        }
        Ok(Round::GoesOn)
    }
}

/// The most by which a change may lower the merit, in 64ths.
const SLACK: u64 = 16;

impl Candidate {
    fn of(rules: Rules, meter: &Meter) -> Result<Candidate, Limit> {
        let mut claim = meter.claim();
        let orbits = Orbit::of_all(&rules, meter, &mut claim)?;
        meter.spend(rules.board.cells() / 64)?;
        let everyone: Vec<_> = (0..orbits.len()).collect();
        let (mut met, mut ticks) = (1, 0);
        while met < orbits.len()
            && let Ok(tick @ ..=MAX_TICKS) =
                meeting::first(&rules, &orbits, &everyone[..=met], meter)?
        {
            (met, ticks) = (met + 1, tick);
        }
        let cycle = orbits[..met]
            .iter()
            .fold(1, |cycle: u128, orbit| cycle.lcm(&orbit.period.into()).min(1 << 96));
        Ok(Candidate { rules, orbits, met, ticks, merit: ticks + cycle })
    }

    fn varied(&self, dice: &mut Dice) -> Rules {
        let mut rules = self.rules.clone();
        for _ in 0..=dice.below(3) {
            // The first walker that misses the others is the one to work on.
            let walker = if self.met < self.orbits.len() && dice.below(2) == 0 {
                self.met
            } else {
                dice.index(self.orbits.len())
            };
            let orbit = &self.orbits[walker];
            let tick = dice.below(orbit.round().end.into()) as u32;
            let leg =
                orbit.legs(tick..orbit.round().end).next().expect("the tick is in the first round");
            match dice.below(8) {
                0 | 1 => relocate(&mut rules, walker, dice),
                2 | 3 => build(&mut rules, self.rules.board.index(leg.pose.cell)),
                4 => build(&mut rules, dice.index(self.rules.board.cells())),
                _ => {
                    let (board, wall) = (&mut rules.board, leg.after(leg.length).cell);
                    board.walls.remove(match board.contains(wall) {
                        true => board.index(wall),
                        false => dice.index(board.cells()),
                    });
                }
            }
        }
        rules
    }
}

fn is_start(rules: &Rules, index: usize) -> bool {
    rules.walkers.iter().any(|walker| rules.board.index(walker.start.cell) == index)
}

fn build(rules: &mut Rules, index: usize) {
    let is_free = !is_start(rules, index);
    rules.board.walls.set(index, is_free);
}

fn relocate(rules: &mut Rules, walker: usize, dice: &mut Dice) {
    let index = dice.index(rules.board.cells());
    if !is_start(rules, index) && !rules.board.walls.contains(index) {
        rules.walkers[walker].start.cell = rules.board.cell(index);
    }
}
