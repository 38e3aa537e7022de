//! Contest cases as maps. A case has the sample's walkers and rules, on a board of its own.

use itertools::Itertools;

use super::check::{self, Part};
use super::{Board, Cell, Edge, Puzzle, Rules, Walker, glance, maze};
use crate::contest::{Case, CaseFile, Form, Input, Locator, Sample};
use crate::grid::map::{self, Map};
use crate::read::report::Report;
use crate::read::{Flaw, Invalid};
use crate::text::list;

/// Gives each of the sample's letters its start on a case's map. Returns the board and the
/// text that draws it, if every walker has a start and there is no other.
fn place<'t, 'w>(
    case: Case<'t>,
    has_player: bool,
    walkers: impl Iterator<Item = (char, &'w mut Cell)>,
    input: &Input,
    report: &mut Report,
) -> Option<(Board, &'t str)> {
    let (Map { board, walkers: mut shown, .. }, text) = case.map(has_player, report)?;
    let mut missing = Vec::new();
    for (letter, start) in walkers {
        let is_it = |&(other, _): &(char, Cell)| other == letter;
        let found = shown.iter().position(is_it).map(|index| shown.swap_remove(index));
        match found.or_else(|| input.placed.iter().copied().find(is_it)) {
            Some((_, cell)) => *start = cell,
            None => missing.push(letter),
        }
    }
    let hint = "every case has the walkers of the sample";
    if !missing.is_empty() {
        report.error(case.span(), format!("this map has no {}", list(missing, "and no")), hint);
    }
    let stranger = |(letter, cell)| {
        (Part::Cell(cell), Flaw::new(format!("the sample has no walker {letter}"), hint))
    };
    blame(shown.into_iter().map(stranger), case, text, report);
    report.is_clean().then_some((board, text))
}

/// Reports flaws of the map that `text`, a part of a case, draws.
fn blame(
    flaws: impl IntoIterator<Item = (Part, Flaw)>,
    case: Case,
    text: &str,
    report: &mut Report,
) {
    for (part, Flaw { message, hint }) in flaws {
        let spot = match part {
            Part::Cell(cell) => map::spot(text, cell, None),
            Part::Side(pose) => map::spot(text, pose.cell, Some(pose.facing)),
            _ => None,
        };
        report.error(spot.map_or(case.span(), |spot| report.span_of(spot)), message, hint);
    }
}

impl Sample for Puzzle {
    fn form(&self) -> Option<Form<'_>> {
        Some(Form::Map { rows: self.rules.board.rows })
    }

    fn vary(&mut self, case: Case, input: &Input, report: &mut Report) {
        let Rules { board, walkers, edge, .. } = &mut self.rules;
        let starts = walkers.iter_mut().map(|walker| (walker.letter, &mut walker.start.cell));
        let Some((new, text)) = place(case, false, starts, input, report) else { return };
        *board = new;
        blame(check::watched_board(board, *edge), case, text, report);
        // A start that the map shows is sound by itself.
        if !input.placed.is_empty() {
            let patrols = walkers.iter().map(|&Walker { letter, start, turn, .. }| {
                let role = maze::Role::Patrol { facing: start.facing, turn };
                maze::Walker { letter, name: None, start: start.cell, role }
            });
            blame(check::starts(board, &patrols.collect_vec()), case, text, report);
        }
    }

    fn glance(&self) -> Option<Option<u64>> {
        let [group] = self.groups() else { return None };
        glance::meeting(&self.rules, group[..].try_into().ok()?).map(|tick| tick.map(Into::into))
    }
}

impl Sample for maze::Puzzle {
    fn form(&self) -> Option<Form<'_>> {
        Some(Form::Map { rows: self.board().rows })
    }

    fn vary(&mut self, case: Case, input: &Input, report: &mut Report) {
        let mut walkers = self.walkers().to_vec();
        let starts = walkers.iter_mut().map(|walker| (walker.letter, &mut walker.start));
        let Some((board, text)) = place(case, true, starts, input, report) else { return };
        blame(check::starts(&board, &walkers), case, text, report);
        blame(check::played_board(&board), case, text, report);
        if report.is_clean() {
            *self = maze::Puzzle::assemble(board, walkers, self.rules());
        }
    }
}

/// Turns a bare grid into a puzzle in which all its walkers are to meet.
pub(crate) fn import(text: &str, advice: Option<&str>) -> Result<Puzzle, Invalid> {
    let case = CaseFile::new(text, Form::Map { rows: first_height(text) }).only_case(advice)?;
    let mut report = Report::new(case.text);
    let map = case.map(false, &mut report).map(|(map, text)| {
        if let Some((message, hint)) = map::too_few_walkers(&map.board, &map.walkers) {
            report.error(case.span(), message, hint);
        }
        blame(check::watched_board(&map.board, Edge::Wall), case, text, &mut report);
        map
    });
    let Some(Map { board, walkers, .. }) = map.filter(|_| report.is_clean()) else {
        return Err(Locator::new(text).locate(report));
    };
    let walkers = walkers.into_iter().map(Walker::at).collect_vec();
    let everyone = (0..walkers.len()).collect();
    Ok(Puzzle::new(Rules { board, walkers, edge: Edge::Wall, swap_meets: false }, vec![everyone]))
}

/// The rows of the first grid, where no sample tells. It ends at a gap that has two walkers on
/// each side, or else the text has as many grids as it has of each letter. In a double-spaced
/// grid all gaps are alike, and part nothing.
fn first_height(text: &str) -> u32 {
    let is_row = |(_, row): &(usize, &str)| {
        row.contains(|c: char| !c.is_ascii_digit() && !" \t,".contains(c))
    };
    let rows = || text.split('\n').map(str::trim).enumerate().filter(is_row);
    let letters = |row: &str| row.bytes().filter(u8::is_ascii_alphabetic).count();
    let mut counts = [0; 26];
    let all = text.bytes().filter(u8::is_ascii_alphabetic);
    all.for_each(|letter| counts[usize::from(letter.to_ascii_uppercase() - b'A')] += 1);
    let gaps = || rows().tuple_windows().map(|((line, row), (next, _))| (next - line, row));
    let (usual, walkers, mut before) =
        (gaps().map(|(gap, _)| gap).min(), counts.iter().sum::<usize>(), 0);
    let parted = gaps().position(|(gap, row)| {
        before += letters(row);
        Some(gap) > usual && before >= 2 && walkers - before >= 2
    });
    let repeats = counts.into_iter().filter(|&count| count > 0).all_equal_value().ok();
    let total = rows().count();
    let grids = repeats.filter(|&grids| total % grids == 0 && walkers > grids).unwrap_or(1);
    let lines = parted.map_or(total / grids, |row| row + 1) as u32;
    if rows().next().is_some_and(|(_, row)| map::is_thin(row)) { lines / 2 } else { lines }
}
