//! Cells and directions.

use std::fmt;

/// A place on the board, counted from 0 at the top left. It displays as files count, from 1.
///
/// Just outside the board, above it or to its left, the row or column is `u32::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// How far down.
    pub row: u32,
    /// How far across.
    pub column: u32,
}

impl Cell {
    /// Its row and column as files count, from 1.
    #[inline(always)]
    pub fn numbers(self) -> [u32; 2] {
        [self.row.wrapping_add(1), self.column.wrapping_add(1)]
    }

    /// The cell with these [`numbers`](Self::numbers).
    #[inline(always)]
    pub fn numbered([row, column]: [u32; 2]) -> Cell {
        Cell { row: row.wrapping_sub(1), column: column.wrapping_sub(1) }
    }

    /// The next cell this way, on the board or not.
    #[inline(always)]
    pub fn beside(self, facing: Facing) -> Cell {
        let (down, across) = facing.offset();
        Cell {
            row: self.row.wrapping_add_signed(down),
            column: self.column.wrapping_add_signed(across),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}", self.numbers())
    }
}

/// A direction. North is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Facing {
    #[default]
    North,
    East,
    South,
    West,
}

impl Facing {
    /// All four, clockwise from north.
    pub const CLOCKWISE: [Facing; 4] = [Facing::North, Facing::East, Facing::South, Facing::West];

    /// How a step this way changes the row and the column.
    #[inline(always)]
    pub fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, 1), (1, 0), (0, -1)][self as usize]
    }

    /// The direction after so many quarter turns clockwise.
    #[inline(always)]
    pub(crate) fn turned(self, quarters: usize) -> Facing {
        Facing::CLOCKWISE[(self as usize + quarters) % 4]
    }

    /// An arrow that points this way.
    pub fn arrow(self) -> char {
        ['↑', '→', '↓', '←'][self as usize]
    }
}

/// Where a walker is and where it looks. That alone decides what it does next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pose {
    /// Where it is.
    pub cell: Cell,
    /// Where it looks.
    pub facing: Facing,
}
