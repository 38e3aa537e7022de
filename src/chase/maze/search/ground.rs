//! A square of 8 by 8 cells, in which a set of cells is one word.
//!
//! All of a set move at once, by shifts. A hunter's step cuts a set of the player's cells into
//! five at most:
//!
//! ```text
//! w w n e e    where the player is, if H is to step west, north, east or south
//! w w H e e
//! w w s e e
//! ```
//!
//! That states the pursuit a second time, since the rules answer for one cell at a time.

use super::hunt::Hunter;
use super::ways::{Entry, Place, Ways};
use crate::chase::maze::Axis;

/// Cells of a square, row by row.
pub(super) type Cells = u64;

pub(super) const SIDE: usize = 8;
const WEST_EDGE: Cells = 0x0101_0101_0101_0101;
const EAST_EDGE: Cells = WEST_EDGE << 7;

/// By a line's distance from the one before the square: the lines before it, and after it.
const fn flanks(line: Cells, stride: usize) -> [[Cells; 2]; SIDE + 2] {
    let (mut flanks, mut at) = ([[0, Cells::MAX]; SIDE + 2], 0);
    while at < SIDE {
        let before = !flanks[at][1];
        flanks[at + 1] = [before, !(before | line << (at * stride))];
        at += 1;
    }
    flanks[SIDE + 1] = [Cells::MAX, 0];
    flanks
}

const ROW_FLANKS: [[Cells; 2]; SIDE + 2] = flanks(0xff, SIDE);
const COLUMN_FLANKS: [[Cells; 2]; SIDE + 2] = flanks(WEST_EDGE, 1);

/// What the rules say of the cells of a square.
#[derive(Clone, Copy, Default)]
pub(super) struct Ground {
    top: usize,
    left: usize,
    /// From where the player can step each way.
    open: [Cells; 4],
    pub doors: Cells,
    pub goals: Cells,
    pub wins_at_once: Cells,
}

impl Ground {
    pub fn of(ways: &Ways, top: usize, left: usize) -> Ground {
        let mut ground = Ground { top, left, ..Ground::default() };
        for row in top..ways.rows.min(top + SIDE) {
            let entries = &ways.entries[row << ways.shift..][left..ways.columns.min(left + SIDE)];
            for (bit, &entry) in ((row - top) * SIDE..).zip(entries) {
                ground.add(entry, bit);
            }
        }
        ground
    }

    #[inline(always)]
    fn add(&mut self, entry: Entry, bit: usize) {
        for (facing, open) in self.open.iter_mut().enumerate() {
            *open |= (entry.for_player() as Cells >> facing & 1) << bit;
        }
        self.doors |= Cells::from(entry.doors() != 0) << bit;
        self.goals |= Cells::from(entry.is_goal()) << bit;
        self.wins_at_once |= Cells::from(entry.wins_at_once()) << bit;
    }

    /// Where a step from some cells ends within the square.
    #[inline(always)]
    pub fn within(&self, cells: Cells) -> Cells {
        let [north, east, south, west] = self.open.map(|open| open & cells);
        north >> SIDE | (east & !EAST_EDGE) << 1 | south << SIDE | (west & !WEST_EDGE) >> 1
    }

    /// The same in each of the four squares around it.
    #[inline(always)]
    pub fn beyond(&self, cells: Cells) -> [Cells; 4] {
        let [north, east, south, west] = self.open.map(|open| open & cells);
        [north << 56, (east & EAST_EDGE) >> 7, south >> 56, (west & WEST_EDGE) << 7]
    }

    /// How a hunter answers a player in each cell.
    #[inline(always)]
    pub fn pursuit(&self, ways: &Ways, hunter: &Hunter, place: Place) -> Pursuit {
        let (row, column) = ways.row_and_column(place);
        let line = |at: usize, first: usize| (at + 1).saturating_sub(first).min(SIDE + 1);
        let [north, south] = ROW_FLANKS[line(row, self.top)];
        let [west, east] = COLUMN_FLANKS[line(column, self.left)];
        let open = ways.entries[place].for_others() as Cells;
        let if_open = |cells: Cells, facing: u8| cells & (open >> facing & 1).wrapping_neg();
        let [n, e, s, w] =
            [if_open(north, 0), if_open(east, 1), if_open(south, 2), if_open(west, 3)];
        let steps = match hunter.prefer {
            Axis::Horizontal => [n & !(e | w), e, s & !(e | w), w],
            Axis::Vertical => [n, e & !(n | s), s, w & !(n | s)],
        };
        Pursuit { steps, stirs: n | e | s | w, elsewhere: north | east | south | west }
    }
}

/// The cells of the player for which a hunter steps each way, for which it steps at all, and
/// which are not its own.
pub(super) struct Pursuit {
    pub steps: [Cells; 4],
    pub stirs: Cells,
    pub elsewhere: Cells,
}
