//! The things on a board that a legend has to explain.

use super::{Board, Mark, Side};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Feature {
    Door,
    Mark(Mark),
    Gate { is_open: bool },
}

impl Feature {
    /// Those that a board has, or can come to have.
    pub fn all(board: &Board) -> Vec<Feature> {
        let door = board.doors().next().map(|_| Feature::Door);
        let marks = Mark::ALL.into_iter().filter(|&mark| board.has(mark)).map(Feature::Mark);
        let can_be = |is_open: bool| {
            let wanted = if is_open { Side::OpenGate } else { Side::ClosedGate };
            board.has(Mark::Key) || board.gates().any(|at| board.side(at.cell, at.facing) == wanted)
        };
        let gates = [false, true].into_iter().filter(|&is_open| can_be(is_open));
        door.into_iter()
            .chain(marks)
            .chain(gates.map(|is_open| Feature::Gate { is_open }))
            .collect()
    }

    /// Its character on a map.
    pub fn symbol(self) -> char {
        match self {
            Feature::Door => 'E',
            Feature::Mark(mark) => mark.letter(),
            Feature::Gate { is_open: true } => ':',
            Feature::Gate { is_open: false } => '=',
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Feature::Door => "door",
            Feature::Mark(mark) => mark.word(),
            Feature::Gate { is_open: true } => "open gate",
            Feature::Gate { is_open: false } => "closed gate",
        }
    }
}
