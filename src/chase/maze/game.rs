//! A maze as a game. A position is a number for each walker, and one for the gates.
//!
//! A walker's number is its row, its column and its facing, side by side in as few bits as they
//! need. Rows and columns count from 1, which leaves room for the cells past the doors, and
//! leaves 0 for a hunter that is gone.

use super::{MAX_WALKERS, Move, Position, Puzzle};
use crate::budget::Budget;
use crate::game::{Action, Miss, Playable, Sought};
use crate::grid::{Cell, Facing, Pose};

impl From<Move> for Action {
    fn from(choice: Move) -> Action {
        Action::Step(choice.facing())
    }
}

impl Move {
    /// The move that an action on a board stands for.
    #[inline]
    pub(super) fn of(action: Action) -> Move {
        match action {
            Action::Step(facing) => facing.map_or(Move::Wait, Move::Step),
            _ => unreachable!("a front end makes the actions of the scene that it shows"),
        }
    }
}

impl Puzzle {
    fn column_bits(&self) -> u32 {
        (self.board.columns + 1).ilog2() + 1
    }

    #[inline]
    fn number(&self, Pose { cell, facing }: Pose) -> u64 {
        let [row, column] = cell.numbers().map(u64::from);
        (row << self.column_bits() | column) << 2 | facing as u64
    }

    #[inline]
    fn pose(&self, number: u64) -> Option<Pose> {
        let (place, bits) = (number >> 2, self.column_bits());
        let cell = Cell::numbered([(place >> bits) as u32, (place & !(u64::MAX << bits)) as u32]);
        (number != 0).then_some(Pose { cell, facing: Facing::CLOCKWISE[number as usize % 4] })
    }

    #[inline]
    pub(super) fn pack(&self, position: &Position, numbers: &mut [u64]) {
        for (number, pose) in numbers.iter_mut().zip(&position.poses[..self.walkers.len()]) {
            *number = pose.map_or(0, |pose| self.number(pose));
        }
        numbers[self.walkers.len()] = position.is_switched.into();
    }

    /// A position as the game has it.
    pub(super) fn packed(&self, position: &Position) -> Vec<u64> {
        let mut numbers = vec![0; self.walkers.len() + 1];
        self.pack(position, &mut numbers);
        numbers
    }

    #[inline]
    pub(super) fn unpacked(&self, numbers: &[u64]) -> Position {
        let mut poses = [None; MAX_WALKERS];
        for (pose, &number) in poses.iter_mut().zip(&numbers[..self.walkers.len()]) {
            *pose = self.pose(number);
        }
        Position { poses, is_switched: numbers[self.walkers.len()] != 0 }
    }
}

impl Playable for Puzzle {
    fn start(&self) -> Vec<u64> {
        self.packed(&self.opening())
    }

    fn tops(&self) -> Vec<u64> {
        let cell = Cell { row: self.board.rows, column: self.board.columns };
        let top = self.number(Pose { cell, facing: Facing::West });
        self.walkers.iter().map(|_| top).chain([1]).collect()
    }

    fn actions(&self) -> Vec<Action> {
        Move::ALL.map(Action::from).into()
    }

    fn play(&self, numbers: &mut [u64], action: Action) -> Option<u64> {
        let mut position = self.unpacked(numbers);
        self.turn(&mut position, Move::of(action)).ok()?;
        self.pack(&position, numbers);
        Some(0)
    }

    fn miss(&self, numbers: &[u64]) -> Option<Miss> {
        self.is_goal(self.pose(numbers[self.player])?.cell).then_some(0)
    }

    fn best(&self, numbers: &[u64], _: u64, budget: &Budget) -> Sought {
        self.solve_from(&self.unpacked(numbers), budget).in_brief()
    }
}
