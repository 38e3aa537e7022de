//! What a front end draws and what a hand can do there, whatever the rules behind it.
//!
//! The terminal player and the web page know two sorts of scene, and no kind of puzzle.

use crate::grid::{Board, Cell, Facing};
use crate::text::Clean;

/// A move, as a hand makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// From one vessel to another. `None` is the tap or the drain.
    Carry { from: Option<u8>, to: Option<u8> },
    /// The player's piece steps, or stays put.
    Step(Option<Facing>),
}

/// One moment of a puzzle.
#[derive(Clone, Debug)]
pub(crate) enum Scene<'a> {
    Vessels(Vessels<'a>),
    Board(Tableau<'a>),
}

#[derive(Clone, Debug)]
pub(crate) struct Vessels<'a> {
    pub vessels: Vec<Vessel<'a>>,
    pub has_tap: bool,
    pub has_drain: bool,
    /// The amounts count the last of this many decimal places.
    pub places: u8,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Vessel<'a> {
    /// As the author wrote it, so not yet safe to print.
    pub name: &'a str,
    pub capacity: u64,
    pub level: u64,
}

/// Pieces on a board. Every scene of a puzzle has the same pieces, in the same order.
#[derive(Clone, Debug)]
pub(crate) struct Tableau<'a> {
    pub board: &'a Board,
    pub pieces: Vec<Piece<'a>>,
    /// Whether every gate is the other way than the map has it.
    pub is_switched: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece<'a> {
    pub letter: char,
    /// As the author wrote it, so not yet safe to print.
    pub name: Option<&'a str>,
    pub role: Role,
    /// `None` once it is gone. Past a door it lies outside the board.
    pub cell: Option<Cell>,
    /// For a piece that looks somewhere.
    pub facing: Option<Facing>,
}

impl Piece<'_> {
    pub fn label(&self) -> String {
        label(self.letter, self.name)
    }
}

/// A walker as sentences and headings call it: "cat (C)", or just "C".
pub(crate) fn label(letter: char, name: Option<&str>) -> String {
    name.map_or(letter.into(), |name| format!("{} ({letter})", Clean(name)))
}

/// What a piece is to the onlooker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Player,
    Hunter,
    Patrol,
}
