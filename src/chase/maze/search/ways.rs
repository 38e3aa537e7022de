//! The board as one table, in which a cell is a number and a step is an addition.

use crate::budget::{Claim, Limit, Meter};
use crate::chase::maze::{Move, Puzzle};
use crate::grid::{Cell, Facing, Mark};

/// A cell's row and column side by side.
pub(super) type Place = usize;

/// What the rules say of one cell. A set of ways has a bit for each facing, clockwise from north.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry(u16);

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
    pub fn of(puzzle: &Puzzle, meter: &'a Meter) -> Result<Ways<'a>, Limit> {
        let board = &puzzle.board;
        let (rows, columns) = (board.rows as usize, board.columns as usize);
        let shift = columns.next_power_of_two().ilog2();
        let mut claim = meter.claim();
        claim.set((rows << shift) * size_of::<Entry>())?;
        let mut ways = Ways {
            rows,
            columns,
            shift,
            offsets: [-1 << shift, 1, 1 << shift, -1],
            entries: vec![Entry::default(); (rows << shift) + 1],
            has_keys: false,
            _claim: claim,
        };
        let mut has_traps = false;
        for (cell, mark) in board.marks() {
            let place = ways.place(cell);
            ways.entries[place].0 |=
                u16::from(puzzle.is_goal(cell)) << 12 | u16::from(puzzle.wins_at_once(cell)) << 13;
            ways.has_keys |= mark == Mark::Key;
            has_traps |= mark == Mark::Trap;
        }
        for door in board.doors().filter(|door| puzzle.may_stand(door.cell)) {
            let place = ways.place(door.cell);
            ways.entries[place].0 |= 1 << (8 + door.facing as u8);
        }
        let has_keys = ways.has_keys;
        for (row, entries) in (0..board.rows).zip(ways.entries.chunks_mut(1 << shift)) {
            meter.spend(columns)?;
            for (column, entry) in (0..board.columns).zip(entries) {
                let cell = Cell { row, column };
                let others = set_of(|facing| board.step(cell, facing, false).is_some());
                let is_open = |facing, is_switched| {
                    let to = puzzle.destination(cell, Move::Step(facing), is_switched);
                    to.is_ok_and(|to| board.contains(to))
                };
                let player = match has_traps || has_keys {
                    true => set_of(|facing| is_open(facing, false) || is_open(facing, has_keys)),
                    false => others,
                };
                entry.0 |= others | player << 4;
            }
        }
        Ok(ways)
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

#[inline(always)]
fn set_of(has: impl Fn(Facing) -> bool) -> u16 {
    let bit = |facing| u16::from(has(facing)) << facing as u8;
    bit(Facing::North) | bit(Facing::East) | bit(Facing::South) | bit(Facing::West)
}
