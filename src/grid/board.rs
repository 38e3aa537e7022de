//! The grid: cells, directions and walls.

use std::fmt;

use fixedbitset::FixedBitSet;

/// A place on the board, counted from 0 at the top left. It displays as files count, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// How far down.
    pub row: u32,
    /// How far across.
    pub column: u32,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}, {}]", self.row + 1, self.column + 1)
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

    /// An arrow that points this way.
    pub fn arrow(self) -> char {
        ['↑', '→', '↓', '←'][self as usize]
    }
}

/// A rectangle of free cells and walls. It has fewer than 2^27 cells, as its file has bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    /// By [`index`](Self::index).
    pub(crate) walls: FixedBitSet,
}

impl Board {
    /// How many rows it has.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// How many columns it has.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Whether a cell of the board is a wall.
    #[inline(always)]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.walls.contains(self.index(cell))
    }

    pub(crate) fn cells(&self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// The place of a cell when the board is read row by row.
    #[inline(always)]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.columns as usize + cell.column as usize
    }

    /// The indices of `length` cells in a straight line from a pose, its own first.
    #[inline(always)]
    pub(crate) fn ray(
        &self,
        Pose { cell, facing }: Pose,
        length: u32,
    ) -> impl Iterator<Item = usize> + use<> {
        let (first, (down, across)) = (self.index(cell), facing.offset());
        let stride = down as isize * self.columns as isize + across as isize;
        (0..length as isize).map(move |steps| first.wrapping_add_signed(steps * stride))
    }

    /// How many free cells lie ahead of a pose, up to a wall or the edge.
    pub(crate) fn free_ahead(&self, pose: Pose) -> u32 {
        let Cell { row, column } = pose.cell;
        let to_edge =
            [row + 1, self.columns - column, self.rows - row, column + 1][pose.facing as usize];
        self.ray(pose, to_edge)
            .position(|cell| self.walls.contains(cell))
            .map_or(to_edge, |wall| wall as u32)
            - 1
    }

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell { row: index as u32 / self.columns, column: index as u32 % self.columns }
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
