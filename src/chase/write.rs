//! Puzzle files that pourchase writes: the starter, and those made from contest input.

use itertools::Itertools;

use super::{Board, Walker};
use crate::grid::map::{self, Map};
use crate::read::report::{Mistake, Report};
use crate::read::{Invalid, with_lf};

/// A commented puzzle file to start from.
pub const STARTER: &str = include_str!("starter.toml");

/// Turns a bare grid into a puzzle file in which all its walkers are to meet.
///
/// # Errors
/// If the input is anything but one valid map.
pub fn import(text: &str) -> Result<String, Invalid> {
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
    Ok(classic_file(&board, &walkers.into_iter().map(Walker::at).collect_vec()))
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

/// A file with all defaults, in which all walkers are to meet.
pub(super) fn classic_file(board: &Board, walkers: &[Walker]) -> String {
    let width = board.columns as usize + 1;
    let mut map = [&b".".repeat(width - 1)[..], b"\n"].concat().repeat(board.rows as usize);
    let mut put =
        |cell: super::Cell, byte| map[cell.row as usize * width + cell.column as usize] = byte;
    board.walls.ones().for_each(|index| put(board.cell(index), b'*'));
    walkers.iter().for_each(|walker| put(walker.start.cell, walker.letter as u8));
    let letters = walkers.iter().map(|walker| format!("\"{}\"", walker.letter));
    let map = String::from_utf8_lossy(&map);
    format!(
        "kind = \"chase\"\nmap = \"\"\"\n{map}\"\"\"\n\n[goal]\nmeet = [{}]\n",
        letters.format(", ")
    )
}
