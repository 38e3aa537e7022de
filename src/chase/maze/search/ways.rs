//! The board as one table, in which a cell is a number and a step is an addition.

use crate::budget::{Claim, Limit, Meter};
use crate::chase::maze::Puzzle;
use crate::grid::{Board, Cell, Facing, Mark, Pose};

/// A cell's row and column side by side.
pub(super) type Place = usize;

/// What the rules say of one cell. A set of ways has a bit for each facing, clockwise from north.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u16);

/// The bits of the way north in an entry.
const FOR_ALL: u16 = 0x11;
const FOR_PLAYER: u16 = 0x10;

impl Entry {
    /// Where the others can step, with the gates as the map has them.
    #[inline(always)]
    pub fn for_others(self) -> usize {
        usize::from(self.0 & 15)
    }

    /// Where the player can step within the board, with every gate open that can open.
    #[inline(always)]
    pub fn for_player(self) -> usize {
        usize::from(self.0 >> 4 & 15)
    }

    #[inline(always)]
    pub fn doors(self) -> usize {
        usize::from(self.0 >> 8 & 15)
    }

    #[inline(always)]
    pub fn is_goal(self) -> bool {
        self.0 >> 12 & 1 != 0
    }

    #[inline(always)]
    pub fn wins_at_once(self) -> bool {
        self.0 >> 13 != 0
    }
}

pub(super) struct Ways<'a> {
    pub rows: usize,
    pub columns: usize,
    /// How many bits of a place are its column.
    pub shift: u32,
    /// What a step adds to a place, by facing.
    pub offsets: [isize; 4],
    /// By place, with one more for [`nowhere`](Self::nowhere).
    pub entries: Vec<Entry>,
    pub has_keys: bool,
    _claim: Claim<'a>,
}

impl<'a> Ways<'a> {
    /// Asking [`Board::step`] four times for each cell would take longer than most searches. So
    /// this copies the thin walls, and then shuts the ways off the board, into blocks and, for
    /// the player, into traps.
    pub fn of(puzzle: &Puzzle, meter: &'a Meter) -> Result<Ways<'a>, Limit> {
        let board = &puzzle.board;
        let (rows, columns) = (board.rows as usize, board.columns as usize);
        let (shift, has_keys) = (columns.next_power_of_two().ilog2(), board.has(Mark::Key));
        let mut claim = meter.claim();
        claim.set((rows << shift) * size_of::<Entry>())?;
        let mut entries = vec![Entry::default(); (rows << shift) + 1];
        for (row, entries) in (0..board.rows).zip(entries.chunks_mut(1 << shift)) {
            meter.spend(columns / 8)?;
            entries[..columns].fill(Entry(FOR_ALL * 15));
            for (entry, bars) in entries.iter_mut().zip(board.bars(row)) {
                let [as_mapped, switched] = [!bars & 15, !bars >> 4].map(u16::from);
                entry.0 = (FOR_ALL * as_mapped) | (FOR_PLAYER * switched * u16::from(has_keys));
            }
        }
        let offsets = [-1 << shift, 1, 1 << shift, -1];
        let mut ways = Ways { rows, columns, shift, offsets, entries, has_keys, _claim: claim };
        for Pose { cell, facing } in board.border() {
            let entry = ways.entry(cell);
            let is_door = entry.for_others() >> facing as u8 & 1 != 0 && board.has_thin_walls();
            entry.0 &= !(FOR_ALL << facing as u8);
            entry.0 |= u16::from(is_door && puzzle.may_stand(cell)) << (8 + facing as u8);
        }
        for block in board.walls.ones() {
            meter.spend(4)?;
            ways.shut(board, board.cell(block), FOR_ALL);
        }
        for (cell, _) in board.marks() {
            ways.entry(cell).0 |=
                u16::from(puzzle.is_goal(cell)) << 12 | u16::from(puzzle.wins_at_once(cell)) << 13;
            if !puzzle.may_stand(cell) {
                ways.shut(board, cell, FOR_PLAYER);
            }
        }
        Ok(ways)
    }

    #[inline(always)]
    fn entry(&mut self, cell: Cell) -> &mut Entry {
        let place = self.place(cell);
        &mut self.entries[place]
    }

    /// Takes away the ways into a cell.
    #[inline]
    fn shut(&mut self, board: &Board, cell: Cell, for_whom: u16) {
        for facing in Facing::CLOCKWISE.into_iter().filter(|&way| board.contains(cell.beside(way)))
        {
            self.entry(cell.beside(facing)).0 &= !(for_whom << facing.turned(2) as u8);
        }
    }

    #[inline(always)]
    pub fn place(&self, cell: Cell) -> Place {
        (cell.row as usize) << self.shift | cell.column as usize
    }

    #[inline(always)]
    pub fn row_and_column(&self, place: Place) -> (usize, usize) {
        (place >> self.shift, place & !(usize::MAX << self.shift))
    }

    /// The place of a hunter that is gone. No way leads there, or away.
    #[inline(always)]
    pub fn nowhere(&self) -> Place {
        self.rows << self.shift
    }
}
