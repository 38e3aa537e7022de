//! A maze in the making: how it begins, how it is varied, and how good it is.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;
use itertools::{Itertools, iproduct};

use super::Recipe;
use super::pairs::Pairs;
use crate::budget::{Limit, Meter};
use crate::chase::maze::search::Search;
use crate::chase::maze::{Axis, Move, Puzzle, Role, Rules, Walker};
use crate::generate::{Dice, Offer};
use crate::grid::{Board, Cell, Facing, Pose, Side};

/// The player's letter, and then the hunters'.
const LETTERS: &str = "TMNOPQRSUVWYZABCDFGHIJL";
/// The positions that may be expanded to rate a maze: so many, and so many more for each move.
const WORK: (usize, usize) = (4000, 64);

#[derive(Clone)]
pub(super) struct Draft {
    pub puzzle: Puzzle,
    door: Pose,
    /// The moves of its escape; 0 if it has none, or if its hunters make no difference.
    pub moves: u64,
    /// What the search tries to raise.
    pub merit: u64,
    /// The escape itself, where rating it has found that.
    escape: Vec<Move>,
}

impl Draft {
    /// Walls at random, and everyone within `reach` rows and columns of the door.
    pub fn new(recipe: &Recipe, reach: u64, dice: &mut Dice) -> Draft {
        let board = labyrinth(recipe.rows, recipe.columns, dice);
        let door = any_door(&board, dice);
        let reach = reach.max(recipe.hunters as u64);
        let mut starts = std::iter::repeat_with(|| near(&board, door.cell, reach, dice)).unique();
        let walker = |(index, letter)| {
            let hunter = Role::Hunter { steps: 2, prefer: Axis::Horizontal };
            let role = if index == 0 { Role::Player } else { hunter };
            Some(Walker { letter, name: None, start: starts.next()?, role })
        };
        let walkers = LETTERS.chars().take(1 + recipe.hunters).enumerate().filter_map(walker);
        let walkers = walkers.sorted_by_key(|walker| walker.letter).collect();
        let mut puzzle = Puzzle::assemble(board, walkers, Rules::default());
        puzzle.board.put_side(door.cell, door.facing, Side::Door);
        Draft { puzzle, door, moves: 0, merit: 0, escape: Vec::new() }
    }

    /// With a few walls changed that are close together, or else the door or a start.
    pub fn varied(&self, moves_starts: bool, dice: &mut Dice) -> Draft {
        let mut draft = Draft { puzzle: self.puzzle.clone(), escape: Vec::new(), ..*self };
        let (Puzzle { board, walkers, .. }, door) = (&mut draft.puzzle, &mut draft.door);
        match dice.below(40) {
            0 => {
                board.put_side(door.cell, door.facing, Side::Wall);
                *door = any_door(board, dice);
                board.put_side(door.cell, door.facing, Side::Door);
            }
            1..12 if moves_starts => {
                let cell = near(board, self.spot(dice), 1 + dice.below(8), dice);
                if walkers.iter().all(|walker| walker.start != cell) {
                    let walker = dice.index(walkers.len());
                    walkers[walker].start = cell;
                }
            }
            _ => change_walls(board, self.spot(dice), dice),
        }
        draft
    }

    /// A cell where a change may tell: where someone is during the escape, if that is known.
    fn spot(&self, dice: &mut Dice) -> Cell {
        let (puzzle, mut position) = (&self.puzzle, self.puzzle.opening());
        let anywhere = puzzle.board.cell(dice.index(puzzle.board.cells()));
        if self.escape.is_empty() || dice.below(4) == 0 {
            return anywhere;
        }
        let moves = &self.escape[..dice.index(self.escape.len())];
        let _ = moves.iter().try_for_each(|&choice| puzzle.turn(&mut position, choice));
        position.cell(dice.index(puzzle.walkers.len())).unwrap_or(anywhere)
    }

    /// Takes the hardest starts that need no more than `most` moves.
    pub fn rate_every_start(
        &mut self,
        pairs: &mut dyn Pairs,
        most: u64,
        meter: &Meter,
    ) -> Result<(), Limit> {
        let Puzzle { board, walkers, player, others, .. } = &mut self.puzzle;
        self.moves = pairs.hardest(board, self.door.cell, most, meter)?.map_or(0, |pair| {
            (walkers[*player].start, walkers[others[0]].start) = (pair.player, pair.hunter);
            pair.moves
        });
        self.merit = self.moves;
        Ok(())
    }

    /// Solves it as it stands. Moves that the hunters force count double, and moves beyond the
    /// aim count against it.
    pub fn rate(&mut self, aim: &RangeInclusive<u64>, meter: &Meter) -> Result<(), Limit> {
        let work = WORK.0 + WORK.1 * self.moves as usize;
        let found = Search::new(&self.puzzle, meter)?.attempt(&self.puzzle.opening(), work)?;
        let (walk, escape) = found.unwrap_or_default();
        let (moves, is_alone) = (escape.len() as u64, self.puzzle.others.is_empty());
        self.moves = if moves > walk || is_alone { moves } else { 0 };
        self.merit = match moves > *aim.end() {
            true => 1 + aim.end() * aim.end() / moves,
            false => 2 * moves - walk,
        };
        self.escape = escape;
        Ok(())
    }

    /// Whether every cell can be walked to, so that nobody is shut in.
    pub fn is_connected(&self) -> bool {
        let board = &self.puzzle.board;
        let (mut seen, mut open) =
            (FixedBitSet::with_capacity(board.cells()), vec![self.door.cell]);
        while let Some(cell) = open.pop() {
            let around = Facing::CLOCKWISE.map(|facing| board.step(cell, facing, false));
            open.extend(around.into_iter().flatten().filter(|&next| !seen.put(board.index(next))));
        }
        seen.is_full()
    }

    pub fn offer(&self) -> Offer {
        let Puzzle { board, walkers, .. } = &self.puzzle;
        let letter = |walker: &Walker| if walker.role.is_hunter() { 'M' } else { 'T' };
        let cast = walkers.iter().map(|walker| (letter(walker), walker.start));
        let (identity, family) = (upright(&board.map(cast)), upright(&board.map([])));
        Offer { difficulty: self.moves.into(), identity, family, ..Offer::default() }
    }
}

/// The same for a map however it is turned or reflected.
fn upright(map: &str) -> Vec<u64> {
    let map = map.replace('|', "-");
    let rows = map.lines().map(|row| row.as_bytes().to_vec()).collect_vec();
    let columns = (0..rows[0].len()).map(|at| rows.iter().map(|row| row[at]).collect()).collect();
    let views = iproduct!([&rows, &columns], [false, true], [false, true]);
    let views = views.map(|(lines, is_flipped, is_mirrored)| {
        let mut lines: Vec<Vec<u8>> = lines.clone();
        lines.iter_mut().filter(|_| is_mirrored).for_each(|line| line.reverse());
        if is_flipped {
            lines.reverse();
        }
        lines.join(&b'\n')
    });
    let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    views.min().unwrap_or_default().chunks(8).map(word).collect()
}

/// Walls at random, with a tree of passages grown through them so that no cell is shut off.
fn labyrinth(rows: u32, columns: u32, dice: &mut Dice) -> Board {
    let mut board = Board::bare(rows, columns);
    board.fence();
    for (index, facing) in iproduct!(0..board.cells(), [Facing::East, Facing::South]) {
        if dice.below(3) > 0 {
            board.put_side(board.cell(index), facing, Side::Wall);
        }
    }
    let mut joined = FixedBitSet::with_capacity(board.cells());
    let mut edge = vec![(board.cell(dice.index(board.cells())), None)];
    while !edge.is_empty() {
        let (cell, back) = edge.swap_remove(dice.index(edge.len()));
        if board.contains(cell) && !joined.put(board.index(cell)) {
            back.into_iter().for_each(|back| board.put_side(cell, back, Side::Open));
            edge.extend(Facing::CLOCKWISE.map(|way| (cell.beside(way), Some(way.turned(2)))));
        }
    }
    board
}

fn any_door(board: &Board, dice: &mut Dice) -> Pose {
    let (facing, mut cell) =
        (Facing::CLOCKWISE[dice.index(4)], board.cell(dice.index(board.cells())));
    while board.contains(cell.beside(facing)) {
        cell = cell.beside(facing);
    }
    Pose { cell, facing }
}

fn near(board: &Board, cell: Cell, reach: u64, dice: &mut Dice) -> Cell {
    let mut line = |at: u32, lines: u32| {
        let first = u64::from(at).saturating_sub(reach);
        let end = u64::from(at + 1).saturating_add(reach).min(lines.into());
        (first + dice.below(end - first)) as u32
    };
    Cell { row: line(cell.row, board.rows), column: line(cell.column, board.columns) }
}

/// Builds or takes away three walls on average, along a random walk.
fn change_walls(board: &mut Board, mut cell: Cell, dice: &mut Dice) {
    loop {
        let facing = Facing::CLOCKWISE[dice.index(4)];
        if board.contains(cell.beside(facing)) {
            let is_open = board.side(cell, facing) == Side::Open;
            board.put_side(cell, facing, if is_open { Side::Wall } else { Side::Open });
            if dice.below(3) == 0 {
                return;
            }
        }
        let next = Facing::CLOCKWISE.get(dice.index(5)).map(|&facing| cell.beside(facing));
        cell = next.filter(|&next| board.contains(next)).unwrap_or(cell);
    }
}
