//! Everything that the player of a maze can reach, and how hard other starts would be.

use std::cmp::Reverse;

use itertools::Itertools;

use super::search::{Retrograde, Search};
use super::{Move, Position, Puzzle, Solution};
use crate::budget::{Budget, Limit, Meter};
use crate::grid::{Cell, Pose};

/// The most positions that a quick survey rates one by one.
const MOST_RATED: usize = 500_000;
/// The most ways to place all walkers at once that are tried.
const MOST_PLACINGS: usize = 400_000;
/// How many starts are kept for each choice of walkers.
const HARDEST: usize = 3;

/// How much time a [`Survey`] may take. Counting positions is far quicker than rating them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// It leaves out what would need more than 500,000 positions to be rated.
    Quick,
    /// It leaves out nothing.
    Thorough,
}

/// Another way to begin a maze.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    /// The one walker that starts elsewhere, or `None` if several do.
    pub moved: Option<usize>,
    /// Where each walker starts.
    pub cells: Vec<Cell>,
    /// The moves of the best escape from there.
    pub moves: u64,
}

/// What the rules of a maze allow.
#[derive(Clone, Debug)]
pub struct Survey<'a> {
    /// The maze that was explored.
    pub puzzle: &'a Puzzle,
    /// The positions, the start included, in which the player is to move and has not yet won.
    pub states: u64,
    /// How many of them have no escape, unless that was left out.
    pub dead_ends: Option<u64>,
    /// The canonical escape, if there is any.
    pub solution: Option<Solution>,
    /// Unless they were left out, the three other starts with the longest escapes: for each
    /// walker alone, and then for several at once if all can be placed in 400,000 ways or fewer.
    pub hardest: Option<Vec<Start>>,
}

impl Solution {
    /// How many of its moves are waits.
    pub fn waits(&self) -> usize {
        self.moves.iter().filter(|&&choice| choice == Move::Wait).count()
    }
}

impl Puzzle {
    /// Visits every position.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn explore(&self, depth: Depth, budget: &Budget) -> Result<Survey<'_>, Limit> {
        let (meter, opening) = (Meter::new(budget), self.opening());
        let search = Search::new(self, &meter)?;
        let most = if depth == Depth::Quick { MOST_RATED } else { usize::MAX };
        let is_won = self.is_won(&opening);
        let counted = if is_won { Some((0, true)) } else { search.count(&opening)? };
        let (states, dead_ends, hardest) = match counted {
            Some((states, has_escape)) if states > most as u64 => {
                (states, (!has_escape).then_some(states), None)
            }
            _ => search.with_retrograde(|mut analysis| {
                if !is_won {
                    analysis.add(&opening, usize::MAX)?;
                }
                let reached = analysis.len();
                let starts = self.add_starts(&mut analysis, most)?;
                let escapes = analysis.escapes()?;
                let dead_ends = escapes[..reached].iter().filter(|&&moves| moves == 0).count();
                let hardest = starts.map(|starts| self.hardest(&starts, &escapes));
                let states = counted.map_or(reached as u64, |(states, _)| states);
                Ok::<_, Limit>((states, Some(dead_ends as u64), hardest))
            })?,
        };
        let moves = match (is_won, dead_ends == Some(states)) {
            (true, _) => Some(Vec::new()),
            (false, true) => None,
            (false, false) => search.escape(&opening)?.ok(),
        };
        let solution = moves.map(|moves| Solution { moves });
        Ok(Survey { puzzle: self, states, dead_ends, solution, hardest })
    }

    /// The choices of who starts elsewhere.
    fn choices(&self) -> impl Iterator<Item = Option<usize>> {
        let placings = self.board.cells().saturating_pow(self.walkers.len() as u32);
        let all = (!self.others.is_empty() && placings <= MOST_PLACINGS).then_some(None);
        self.cast().map(Some).chain(all)
    }

    /// The other positions that a file could start from for one choice, in reading order.
    fn starts(&self, moved: Option<usize>) -> impl Iterator<Item = Position> {
        let (opening, cells) = (self.opening(), self.board.cells());
        let walkers = moved.map_or(0..self.walkers.len(), |walker| walker..walker + 1);
        let starts = (0..cells.pow(walkers.len() as u32)).map(move |mut placing| {
            let mut start = opening;
            for pose in start.poses[walkers.clone()].iter_mut().rev().flatten() {
                *pose = Pose { cell: self.board.cell(placing % cells), ..*pose };
                placing /= cells;
            }
            start
        });
        starts.filter(move |start| {
            let cells = || (0..self.walkers.len()).filter_map(|walker| start.cell(walker));
            let is_sound = |cell| !self.board.is_wall(cell);
            start.cell(self.player).is_some_and(|cell| self.may_stand(cell) && !self.is_goal(cell))
                && cells().all(is_sound)
                && cells().tuple_combinations().all(|(one, other)| one != other)
                && cells().zip(&self.walkers).filter(|(cell, walker)| *cell != walker.start).count()
                    > usize::from(moved.is_none())
        })
    }

    /// The numbers of the starts of every choice, unless they lead to too many positions.
    fn add_starts(
        &self,
        analysis: &mut Retrograde,
        most: usize,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let starts = self.choices().flat_map(|moved| self.starts(moved));
        let added = starts.map(|start| analysis.add(&start, most));
        added
            .map_ok(|number| number.map(|number| number as u32))
            .process_results(|all| all.collect())
    }

    fn hardest(&self, numbers: &[u32], escapes: &[u32]) -> Vec<Start> {
        let mut lengths = numbers.iter().map(|&number| escapes[number as usize]);
        let of_choice = |moved| {
            let rated = self.starts(moved).zip(&mut lengths).enumerate();
            let best = rated
                .filter(|&(_, (_, moves))| moves > 0)
                .k_smallest_by_key(HARDEST, |&(order, (_, moves))| (Reverse(moves), order));
            best.map(move |(_, (start, moves))| {
                let cells = start.poses.iter().flatten().map(|pose| pose.cell).collect();
                Start { moved, cells, moves: moves.into() }
            })
        };
        self.choices().flat_map(of_choice).collect()
    }
}
