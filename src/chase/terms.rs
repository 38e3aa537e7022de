//! What makes a chase the puzzle that it is. [`Terms`] says how to add to it.

use itertools::Itertools;

use super::{Edge, Puzzle, Rules, Turn};
use crate::grid::{Board, Facing, Mark, Side};
use crate::kind::Terms;

pub(super) fn state(puzzle: &Puzzle, terms: &mut Terms) {
    // Every field is named, so that a new one cannot be forgotten here.
    let Rules { board, walkers, edge, swap_meets } = puzzle.rules();
    state_board(board, terms);
    terms.add("cells", walkers.iter().map(|walker| board.index(walker.start.cell) as u64));
    terms.add("facings", walkers.iter().map(|walker| walker.start.facing as u64));
    terms.which("turns_back", walkers, |walker| walker.turn == Turn::Back);
    terms.which("turns_left", walkers, |walker| walker.turn == Turn::Left);
    terms.flag("wrap", *edge == Edge::Wrap);
    terms.flag("open", *edge == Edge::Open);
    terms.flag("swap_meets", *swap_meets);
    for group in puzzle.groups() {
        terms.add("meet", group.iter().map(|&walker| walker as u64).sorted());
    }
}

/// A map with no wall between its cells is the same board in either drawing.
pub(super) fn state_board(board: &Board, terms: &mut Terms) {
    terms.add("size", [board.rows.into(), board.columns.into()]);
    terms.add("walls", board.walls.ones().map(|index| index as u64));
    let number = |cell, facing: Facing| 4 * board.index(cell) as u64 + facing as u64;
    let inner = |wanted: Side| {
        let cells =
            (0..if board.has_thin_walls() { board.cells() } else { 0 }).map(|at| board.cell(at));
        cells
            .flat_map(|cell| [(cell, Facing::East), (cell, Facing::South)])
            .filter(move |&(cell, way)| {
                board.contains(cell.beside(way)) && board.side(cell, way) == wanted
            })
            .map(|(cell, way)| number(cell, way))
    };
    terms.add("thin_walls", inner(Side::Wall));
    terms.add("closed_gates", inner(Side::ClosedGate));
    terms.add("open_gates", inner(Side::OpenGate));
    terms.add("doors", board.doors().map(|door| number(door.cell, door.facing)).sorted());
    for (tag, wanted) in [("exits", Mark::Exit), ("traps", Mark::Trap), ("keys", Mark::Key)] {
        let cells = board.marks().filter(|&(_, mark)| mark == wanted);
        terms.add(tag, cells.map(|(cell, _)| board.index(cell) as u64));
    }
}
