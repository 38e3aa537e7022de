//! One backward search that rates every pair of starts for the player and a lone hunter.
//!
//! For each cell of the player it keeps a set of the hunter's cells. Taking back a step of the
//! hunter is four shifts of that set. So the pursuit is stated a second time here, for a hunter
//! of two steps that prefers the horizontal; the tests solve what is generated.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Not};

use crate::budget::{Limit, Meter};
use crate::grid::{Board, Cell, Facing};

/// A set of cells by their indices, in `N` words. Shifts are by 1 to 63.
#[derive(Clone, Copy)]
struct Cells<const N: usize>([u64; N]);

impl<const N: usize> Cells<N> {
    const NONE: Self = Cells([0; N]);

    #[inline(always)]
    fn of(board: &Board, has: impl Fn(Cell) -> bool) -> Self {
        let (mut cells, mut index) = (Self::NONE, 0);
        for row in 0..board.rows {
            for column in 0..board.columns {
                cells.0[index / 64] |= u64::from(has(Cell { row, column })) << (index % 64);
                index += 1;
            }
        }
        cells
    }

    #[inline(always)]
    fn has(self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn later(self, by: u32) -> Self {
        let below = |at: usize| self.0.get(at.wrapping_sub(1)).copied().unwrap_or(0);
        Cells(from_fn(|at| self.0[at].wrapping_shl(by) | below(at).wrapping_shr(64 - by)))
    }

    #[inline(always)]
    fn earlier(self, by: u32) -> Self {
        let above = |at: usize| self.0.get(at + 1).copied().unwrap_or(0);
        Cells(from_fn(|at| self.0[at].wrapping_shr(by) | above(at).wrapping_shl(64 - by)))
    }
}

impl<const N: usize> BitAnd for Cells<N> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Cells(from_fn(|at| self.0[at] & other.0[at]))
    }
}

impl<const N: usize> BitOr for Cells<N> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Cells(from_fn(|at| self.0[at] | other.0[at]))
    }
}

impl<const N: usize> Not for Cells<N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Cells(self.0.map(|word| !word))
    }
}

/// The hardest pair of starts.
pub(super) struct Pair {
    pub player: Cell,
    pub hunter: Cell,
    pub moves: u64,
}

pub(super) trait Pairs: Send {
    /// Of the pairs whose escape takes `most` moves or fewer, and more than the walk to the
    /// door, one with the longest. `door` is the cell inside the door.
    fn hardest(
        &mut self,
        board: &Board,
        door: Cell,
        most: u64,
        meter: &Meter,
    ) -> Result<Option<Pair>, Limit>;
}

/// For boards of the same size as this one, unless that is too large.
pub(super) fn pairs(board: &Board) -> Option<Box<dyn Pairs>> {
    match board.cells().div_ceil(64) {
        _ if board.columns > 63 => None,
        1 => Some(Box::new(PairSets::<1>::new(board))),
        2 => Some(Box::new(PairSets::<2>::new(board))),
        3..=4 => Some(Box::new(PairSets::<4>::new(board))),
        5..=10 => Some(Box::new(PairSets::<10>::new(board))),
        _ => None,
    }
}

/// What is known of the hunter's cells while the player is in one cell.
#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    /// From where a step each way leads closer.
    closer: [Cells<N>; 4],
    /// From where it does step each way, and from where it stays.
    steps: [Cells<N>; 4],
    stays: Cells<N>,
    /// For which no escape is known yet, and for which one has just been found.
    open: Cells<N>,
    found: Cells<N>,
    /// From where the player can have come. Where a wall is, that is its own cell again.
    around: [u16; 4],
    has_shorter: bool,
}

struct PairSets<const N: usize> {
    entries: Vec<Entry<N>>,
    /// The player's cells for which something has just been found, with room for one more.
    front: Vec<u16>,
    /// For each of those: where the hunter was before its reply.
    replies: Vec<(u16, Cells<N>)>,
}

impl<const N: usize> PairSets<N> {
    fn new(board: &Board) -> Self {
        let entry = |player: Cell| Entry {
            closer: [
                Cells::of(board, |hunter| hunter.row > player.row),
                Cells::of(board, |hunter| hunter.column < player.column),
                Cells::of(board, |hunter| hunter.row < player.row),
                Cells::of(board, |hunter| hunter.column > player.column),
            ],
            steps: [Cells::NONE; 4],
            stays: Cells::NONE,
            open: Cells::NONE,
            found: Cells::NONE,
            around: [0; 4],
            has_shorter: false,
        };
        let entries = (0..board.cells()).map(|index| entry(board.cell(index))).collect();
        PairSets { entries, front: vec![0; board.cells() + 1], replies: Vec::new() }
    }

    fn lay_out(&mut self, board: &Board) {
        let [east, south] = [Facing::East, Facing::South]
            .map(|facing| Cells::of(board, |cell| board.step(cell, facing, false).is_some()));
        let free = [south.later(board.columns), east, south, east.later(1)];
        let offsets = [-(board.columns as i16), 1, board.columns as i16, -1];
        for (index, entry) in self.entries.iter_mut().enumerate() {
            let [north, east, south, west] = from_fn(|way| entry.closer[way] & free[way]);
            let not_across = !(east | west);
            entry.steps = [north & not_across, east, south & not_across, west];
            entry.stays = not_across & !(north | south);
            entry.open = entry.closer.into_iter().fold(Cells::NONE, BitOr::bitor);
            (entry.found, entry.has_shorter) = (Cells::NONE, false);
            let offset = |way: usize| offsets[way] * i16::from(free[way].has(index));
            entry.around = from_fn(|way| (index as u16).wrapping_add_signed(offset(way)));
        }
    }

    /// Takes back the moves that lead to the replies, and returns the length of the new front.
    #[inline(always)]
    fn take_back_moves(&mut self) -> usize {
        let (entries, front, mut length) = (&mut self.entries[..], &mut self.front[..], 0);
        for &(to, hunters) in &self.replies {
            let [north, east, south, west] = entries[usize::from(to)].around;
            for from in [to, north, east, south, west] {
                let entry = &mut entries[usize::from(from)];
                let new = hunters & entry.open;
                front[length] = from;
                length += usize::from(entry.found.is_empty() & !new.is_empty());
                (entry.open, entry.found) = (entry.open & !new, entry.found | new);
            }
        }
        length
    }
}

impl<const N: usize> Pairs for PairSets<N> {
    fn hardest(
        &mut self,
        board: &Board,
        door: Cell,
        most: u64,
        meter: &Meter,
    ) -> Result<Option<Pair>, Limit> {
        self.lay_out(board);
        let (columns, door) = (board.columns, board.index(door));
        self.entries[door].found = std::mem::replace(&mut self.entries[door].open, Cells::NONE);
        self.front[0] = door as u16;
        let (mut length, mut moves, mut hardest) = (1, 0, None);
        while length > 0 && moves < most {
            moves += 1;
            self.replies.clear();
            self.replies.extend(self.front[..length].iter().map(|&player| {
                let entry = &mut self.entries[usize::from(player)];
                let found = std::mem::replace(&mut entry.found, Cells::NONE);
                // A shorter escape from the same cell shows that the walk is shorter too.
                if std::mem::replace(&mut entry.has_shorter, true) {
                    hardest = Some((player, found, moves));
                }
                let [north, east, south, west] = entry.steps;
                let before = |cells: Cells<N>| {
                    (cells.later(columns) & north | cells.earlier(columns) & south)
                        | (cells.earlier(1) & east | cells.later(1) & west)
                        | cells & entry.stays
                };
                (player, before(before(found)))
            }));
            length = self.take_back_moves();
        }
        meter.spend(board.cells() * N * 16)?;
        Ok(hardest.and_then(|(player, hunters, moves)| {
            // The hunter starts as far from the player as it can, which looks harmless.
            let player = board.cell(player.into());
            let cells = (0..board.cells()).filter(|&index| hunters.has(index));
            let far =
                |cell: &Cell| cell.row.abs_diff(player.row) + cell.column.abs_diff(player.column);
            Some(Pair {
                player,
                hunter: cells.map(|index| board.cell(index)).max_by_key(far)?,
                moves,
            })
        }))
    }
}
