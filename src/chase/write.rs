//! Puzzle files that pourchase writes: the starter, and those made from contest input.

use itertools::Itertools;

use super::{Board, Cell, Edge, Puzzle, Rules, Walker};
use crate::grid::map::{self, Map};
use crate::kind::table;
use crate::read::field::Words;
use crate::read::report::{Mistake, Report};
use crate::read::{Invalid, with_lf};
use crate::text::quoted;

/// A commented puzzle file to start from.
pub const STARTER: &str = include_str!("starter.toml");

/// Turns a bare grid into a puzzle file in which all its walkers are to meet.
///
/// # Errors
/// If the input is anything but one valid map.
pub fn import(text: &str) -> Result<Puzzle, Invalid> {
    let text = with_lf(text);
    let mut report = Report::new(&text);
    let text = report.text();
    if let Some(row) = second_grid(text) {
        report.error(
            report.span_of(row),
            "a second grid starts here",
            "import one grid at a time, with no blank line in it",
        );
        return Err(report.into_invalid());
    }
    let map = map::parse(text);
    if let Some((message, hint)) = map::too_few_walkers(&map).filter(|_| map.mistakes.is_empty()) {
        report.error(0..0, message, hint);
    }
    let Map { board, walkers, mistakes } = map;
    for Mistake { span, message, hint } in mistakes {
        report.error(span, message, hint);
    }
    report.finish(())?;
    let walkers = walkers.into_iter().map(Walker::at).collect_vec();
    let everyone = (0..walkers.len()).collect();
    Ok(Puzzle::new(Rules { board, walkers, edge: Edge::Wall, swap_meets: false }, vec![everyone]))
}

/// The first row after a gap that parts two grids. In a double-spaced grid all gaps are alike.
fn second_grid(text: &str) -> Option<&str> {
    let rows = || text.split('\n').map(str::trim).enumerate().filter(|(_, row)| !row.is_empty());
    let gaps =
        || rows().tuple_windows().map(|((before, _), (line, row))| (line - before, line, row));
    let usual = gaps().map(|(gap, ..)| gap).min()?;
    let has_letter = |(_, row): &(usize, &str)| row.bytes().any(|byte| byte.is_ascii_alphabetic());
    let (first, _) = rows().find(has_letter)?;
    gaps().find(|&(gap, line, _)| gap > usual && line > first).map(|(.., row)| row)
}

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
