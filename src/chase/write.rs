//! Puzzle files that pourchase writes: the starter, and any chase as TOML.

use itertools::Itertools;

use super::{Board, Cell, Puzzle, Rules};
use crate::kind::table;
use crate::read::field::Words;
use crate::text::quoted;

/// A commented puzzle file to start from.
pub const STARTER: &str = include_str!("starter.toml");

/// The keys and tables of a puzzle, with the defaults left out.
pub(super) fn toml(puzzle: &Puzzle) -> String {
    let Rules { board, walkers, edge, swap_meets } = puzzle.rules();
    let (map, starts) =
        map_and_starts(board, walkers.iter().map(|walker| (walker.letter, walker.start.cell)));
    let described = walkers.iter().zip(starts).map(|(walker, start)| {
        let name = walker.name.as_ref().map(|name| format!("name = {}", quoted(name)));
        let (facing, turn) = (choice("facing", walker.start.facing), choice("turn", walker.turn));
        table(&format!("walkers.{}", walker.letter), [name, start, facing, turn])
    });
    let rules = [choice("edge", *edge), swap_meets.then(|| "swap_meets = true".into())];
    let groups = puzzle.groups().iter().map(|group| {
        format!(
            "[{}]",
            group.iter().map(|&walker| format!("\"{}\"", walkers[walker].letter)).format(", ")
        )
    });
    let meet = match &groups.collect_vec()[..] {
        [] => None,
        [group] => Some(format!("meet = {group}")),
        groups => Some(format!("meet = [{}]", groups.join(", "))),
    };
    format!("{map}{}{}{}", described.format(""), table("rules", rules), table("goal", [meet]))
}

/// The `map` key, and for each walker that would hide a mark there, its `start` key.
pub(super) fn map_and_starts(
    board: &Board,
    walkers: impl Iterator<Item = (char, Cell)> + Clone,
) -> (String, Vec<Option<String>>) {
    let map = board.map(walkers.clone().filter(|&(_, cell)| board.mark(cell).is_none()));
    let starts = walkers.map(|(_, cell)| board.mark(cell).map(|_| format!("start = {cell}")));
    (format!("map = \"\"\"\n{map}\"\"\"\n"), starts.collect())
}

/// The line for a key, unless it has its default.
pub(super) fn choice<T: Words + Default>(key: &str, value: T) -> Option<String> {
    (value != T::default()).then(|| format!("{key} = \"{}\"", value.word()))
}
