//! What makes a chase the puzzle that it is. [`Terms`] says how to add to it.

use itertools::Itertools;

use super::{Edge, Puzzle, Rules, Turn};
use crate::grid::Board;
use crate::kind::Terms;

pub(super) fn state(puzzle: &Puzzle, terms: &mut Terms) {
    // Every field is named, so that a new one cannot be forgotten here.
    let Rules { board, walkers, edge, swap_meets } = puzzle.rules();
    let Board { rows, columns, walls } = board;
    terms.add("size", [(*rows).into(), (*columns).into()]);
    terms.add("walls", walls.ones().map(|index| index as u64));
    terms.add("cells", walkers.iter().map(|walker| board.index(walker.start.cell) as u64));
    terms.add("facings", walkers.iter().map(|walker| walker.start.facing as u64));
    terms.which("turns_back", walkers, |walker| walker.turn == Turn::Back);
    terms.which("turns_left", walkers, |walker| walker.turn == Turn::Left);
    terms.flag("wrap", *edge == Edge::Wrap);
    terms.flag("swap_meets", *swap_meets);
    for group in puzzle.groups() {
        terms.add("meet", group.iter().map(|&walker| walker as u64).sorted());
    }
}
