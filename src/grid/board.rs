//! A board: solid blocks, thin walls between its cells, and marks on them.
//!
//! [`Board::step`] is the one definition of where a step can go. A board of blocks alone costs a
//! bit a cell. Thin walls add a byte a cell, which says for each of the four ways whether it is
//! barred, once for the gates as the map has them and once for the gates switched.

use fixedbitset::FixedBitSet;

use super::marks::Marks;
use super::{Cell, Facing, Mark, Pose};

/// What stands at one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Nothing.
    Open,
    /// A thin wall, or the border.
    Wall,
    /// A gate that is closed until the gates are switched.
    ClosedGate,
    /// A gate that is open until the gates are switched.
    OpenGate,
    /// A way out through the border, for the player alone.
    Door,
}

impl Side {
    /// Its bits in the byte of a cell that has it to the north.
    #[inline(always)]
    fn bars(self) -> u8 {
        [0x00, 0x11, 0x01, 0x10, 0x00][self as usize]
    }

    /// Whether it is a gate, open or closed.
    pub fn is_gate(self) -> bool {
        matches!(self, Side::ClosedGate | Side::OpenGate)
    }

    /// What it is once the gates are switched, if they are.
    pub fn switched(self, is_switched: bool) -> Side {
        match self {
            Side::ClosedGate if is_switched => Side::OpenGate,
            Side::OpenGate if is_switched => Side::ClosedGate,
            side => side,
        }
    }
}

/// A rectangle of cells. It has fewer than 2^27 of them, as its file has bytes.
#[derive(Clone, Debug)]
pub struct Board {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
    /// The solid blocks, by [`index`](Self::index).
    pub(crate) walls: FixedBitSet,
    /// By the same; empty without thin walls. A way through the border that is not barred is a
    /// door.
    pub(super) bars: Vec<u8>,
    pub(super) marks: Marks,
}

impl PartialEq for Board {
    /// How much room there is for blocks and marks does not count.
    fn eq(&self, other: &Board) -> bool {
        (self.rows, self.columns, &self.bars) == (other.rows, other.columns, &other.bars)
            && self.walls.ones().eq(other.walls.ones())
            && self.marks().eq(other.marks())
    }
}

impl Eq for Board {}

impl Board {
    /// A board of free cells.
    pub(crate) fn bare(rows: u32, columns: u32) -> Board {
        let walls = FixedBitSet::with_capacity(rows as usize * columns as usize);
        Board { rows, columns, walls, bars: Vec::new(), marks: Marks::default() }
    }

    /// How many rows it has.
    pub fn rows(&self) -> u32 {
        self.rows
    }

    /// How many columns it has.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Whether a cell is on the board.
    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// Whether its map has walls between the cells.
    #[inline(always)]
    pub fn has_thin_walls(&self) -> bool {
        !self.bars.is_empty()
    }

    /// Whether a cell of the board is a solid block.
    #[inline(always)]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.walls.contains(self.index(cell))
    }

    /// What lies on a cell.
    #[inline(always)]
    pub fn mark(&self, cell: Cell) -> Option<Mark> {
        self.marks.get(self.index(cell)).filter(|_| self.contains(cell))
    }

    /// What stands at one side of a cell, with the gates as the map has them.
    #[inline]
    pub fn side(&self, cell: Cell, facing: Facing) -> Side {
        let bars = self.bars.get(self.index(cell)).filter(|_| self.contains(cell));
        match (bars.map(|bars| bars >> facing as u8 & 0x11), self.contains(cell.beside(facing))) {
            (None | Some(0), true) => Side::Open,
            (Some(0), false) => Side::Door,
            (Some(0x01), _) => Side::ClosedGate,
            (Some(0x10), _) => Side::OpenGate,
            _ => Side::Wall,
        }
    }

    /// Where a step from a cell of the board ends, unless the border, a block, a thin wall or a
    /// closed gate is in the way. A door is part of the border.
    #[inline(always)]
    pub fn step(&self, cell: Cell, facing: Facing, is_switched: bool) -> Option<Cell> {
        let next = cell.beside(facing);
        let is_barred = || self.is_barred(self.index(cell), facing, is_switched);
        (self.contains(next) && !self.is_wall(next) && !is_barred()).then_some(next)
    }

    /// Whether a thin wall or a closed gate stands at one side of the cell with this index.
    #[inline(always)]
    fn is_barred(&self, index: usize, facing: Facing, is_switched: bool) -> bool {
        let bit = facing as u8 + 4 * u8::from(is_switched);
        self.bars.get(index).is_some_and(|bars| bars >> bit & 1 != 0)
    }

    /// The bytes of a row's cells, if the board has thin walls.
    pub(crate) fn bars(&self, row: u32) -> &[u8] {
        let first = self.index(Cell { row, column: 0 });
        self.bars.get(first..first + self.columns as usize).unwrap_or_default()
    }

    /// Every mark, row by row.
    pub fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> {
        self.marks.iter().map(|(index, mark)| (self.cell(index), mark))
    }

    /// Whether a mark lies anywhere.
    pub(crate) fn has(&self, mark: Mark) -> bool {
        self.marks.iter().any(|(_, each)| each == mark)
    }

    /// Every gate, row by row, as seen from the cell above it or to its left.
    pub fn gates(&self) -> impl Iterator<Item = Pose> {
        let gated = self.bars.iter().enumerate().filter(|&(_, bars)| bars >> 4 != bars & 0xf);
        gated
            .flat_map(|(index, _)| {
                [Facing::East, Facing::South].map(|facing| Pose { cell: self.cell(index), facing })
            })
            .filter(|pose| self.side(pose.cell, pose.facing).is_gate())
    }

    /// Every door, as seen from the cell inside it.
    pub fn doors(&self) -> impl Iterator<Item = Pose> {
        let border = self.has_thin_walls().then(|| self.border()).into_iter().flatten();
        border.filter(|pose| self.side(pose.cell, pose.facing) == Side::Door)
    }

    /// Every pose that looks off the board.
    pub(crate) fn border(&self) -> impl Iterator<Item = Pose> + use<> {
        let (rows, columns) = (self.rows, self.columns);
        let pose = |row, column, facing| Pose { cell: Cell { row, column }, facing };
        let across = (0..columns).flat_map(move |column| {
            [pose(0, column, Facing::North), pose(rows - 1, column, Facing::South)]
        });
        across.chain((0..rows).flat_map(move |row| {
            [pose(row, 0, Facing::West), pose(row, columns - 1, Facing::East)]
        }))
    }

    /// Makes it a board with thin walls, so far only around it.
    pub(crate) fn fence(&mut self) {
        if !self.has_thin_walls() {
            self.bars = vec![0; self.cells()];
            self.border().for_each(|pose| self.put_side(pose.cell, pose.facing, Side::Wall));
        }
    }

    /// Changes one side of a cell of a [fenced](Self::fence) board. On the border it must be a
    /// wall or a door.
    #[inline(always)]
    pub(crate) fn put_side(&mut self, cell: Cell, facing: Facing, side: Side) {
        for (cell, facing) in [(cell, facing), (cell.beside(facing), facing.turned(2))] {
            if self.contains(cell) {
                let (index, shift) = (self.index(cell), facing as u8);
                self.bars[index] = self.bars[index] & !(0x11 << shift) | side.bars() << shift;
            }
        }
    }

    /// Adds walls to the north or the west of cell after cell in a row, away from the border.
    #[inline(always)]
    pub(super) fn put_walls(&mut self, first: Pose, walls: impl Iterator<Item = bool> + Clone) {
        let Pose { cell, facing } = first;
        for (cell, facing) in [(cell, facing), (cell.beside(facing), facing.turned(2))] {
            let (index, wall) = (self.index(cell), Side::Wall.bars() << facing as u8);
            for (bars, is_wall) in self.bars[index..].iter_mut().zip(walls.clone()) {
                *bars |= wall * u8::from(is_wall);
            }
        }
    }

    /// Changes what lies on a cell of the board.
    pub(crate) fn put_mark(&mut self, cell: Cell, mark: Option<Mark>) {
        self.marks.put(self.index(cell), mark);
    }

    pub(crate) fn cells(&self) -> usize {
        self.rows as usize * self.columns as usize
    }

    /// The place of a cell when the board is read row by row.
    #[inline(always)]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.row as usize).wrapping_mul(self.columns as usize).wrapping_add(cell.column as usize)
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

    pub(crate) fn cell(&self, index: usize) -> Cell {
        Cell { row: index as u32 / self.columns, column: index as u32 % self.columns }
    }
}
