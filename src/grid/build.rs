//! Building a board in code. Whatever can be built can be written as a map.

use super::{Board, Cell, Facing, Mark, Side};
use crate::read::{Flaw, Invalid, MAX_INPUT_BYTES, ensure};

impl Board {
    /// A board of free cells.
    ///
    /// # Errors
    /// If it has no cells, or more than a puzzle file can hold.
    pub fn new(rows: u32, columns: u32) -> Result<Board, Invalid> {
        let bytes = u64::from(rows) * (u64::from(columns) + 1);
        ensure(rows > 0 && columns > 0 && bytes < MAX_INPUT_BYTES, || {
            let hint = "a map has at least one cell, and fits in a puzzle file";
            (format!("a board cannot have {rows} by {columns} cells"), hint)
        })?;
        Ok(Board::bare(rows, columns))
    }

    /// Makes a cell a solid block, or frees it.
    ///
    /// # Errors
    /// If the cell is not on the board, or the block would cover a mark.
    pub fn set_block(&mut self, cell: Cell, is_block: bool) -> Result<(), Invalid> {
        self.check_cell(cell, is_block && self.mark(cell).is_some())?;
        self.walls.set(self.index(cell), is_block);
        Ok(())
    }

    /// Lays a mark on a cell, or takes it away.
    ///
    /// # Errors
    /// If the cell is not on the board, or the mark would lie on a block.
    pub fn set_mark(&mut self, cell: Cell, mark: Option<Mark>) -> Result<(), Invalid> {
        self.check_cell(cell, mark.is_some() && self.is_wall(cell))?;
        self.put_mark(cell, mark);
        Ok(())
    }

    /// Changes one side of a cell, which makes this a board with thin walls.
    ///
    /// # Errors
    /// If the cell is not on the board, a door is not in the border, or anything but a wall or
    /// a door is.
    pub fn set_side(&mut self, cell: Cell, facing: Facing, side: Side) -> Result<(), Invalid> {
        self.check_cell(cell, false)?;
        ensure(self.can_have(cell, facing, side), || {
            let hint = "the border is walls and doors, and a door stands nowhere else";
            (format!("this side of {cell} cannot be {side:?}"), hint)
        })?;
        self.fence();
        self.put_side(cell, facing, side);
        Ok(())
    }

    /// The border is walls and doors, and a door stands nowhere else.
    #[inline(always)]
    pub(super) fn can_have(&self, cell: Cell, facing: Facing, side: Side) -> bool {
        (side == Side::Wall) | ((side == Side::Door) != self.contains(cell.beside(facing)))
    }

    fn check_cell(&self, cell: Cell, is_taken: bool) -> Result<(), Flaw> {
        ensure(self.contains(cell), || {
            (format!("{cell} is outside the board"), "a `Cell` counts from 0, and displays from 1")
        })?;
        ensure(!is_taken, || (format!("{cell} cannot be a block and have a mark"), "choose one"))
    }
}
