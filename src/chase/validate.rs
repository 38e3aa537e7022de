//! A chase file becomes rules and groups, or a report of its mistakes.
//!
//! A check that needs a value which is itself wrong is left out, so one mistake gives one error.

use std::ops::Range;

use super::file::{self, File, MeetEntry};
use super::{Group, Puzzle, Rules, Walker};
use crate::grid::map::{self, Map};
use crate::kind::{Expect, Figure, Need, Validated};
use crate::read::field::{Either, Field, Named, Text};
use crate::read::report::{Mistake, Report};
use crate::read::source_offset;
use crate::read::table::Table;
use crate::text::{Quote, fold, list};

pub(crate) fn validate(
    file: &Table<File>,
    need: Need,
    report: &mut Report,
) -> Option<Validated<Puzzle>> {
    report.places = file::PLACES;
    let file = report.known(file);
    let about = report.about([&file.title, &file.description, &file.source]);
    let (no_rules, no_goal) = (file::Rules::default(), file::Goal::default());
    let rules = report.table("rules", &file.rules).unwrap_or(&no_rules);
    let goal = report.table("goal", &file.goal).unwrap_or(&no_goal);
    let claims = report.table("expect", &file.expect);
    let expect: Expect = claims.map_or_else(Default::default, |claims| {
        report.expect(&claims.solvable, &[(Figure::Ticks, &claims.ticks)])
    });
    let edge = report.word("edge", &rules.edge).unwrap_or_default();
    let swap_meets = report.flag("swap_meets", &rules.swap_meets);

    let (board, walkers) = read_map(file, report).map(|map| (map.board, map.walkers)).unzip();
    let mut cast = Cast(walkers.into_iter().flatten().map(Walker::at).collect());
    cast.describe(&file.walkers, report);
    let groups = match cast.0.len() {
        _ if goal.meet.is_given() => Some(cast.groups(&goal.meet, report)),
        ..=2 => Some(vec![vec![0, 1]]),
        walkers => {
            if need.is_for_goal(!expect.is_empty())
                && !file.goal.is_mistyped()
                && !report.was_meant(&["meet", "goal"])
            {
                let letters = cast.0.iter().map(|walker| format!("\"{}\"", walker.letter));
                let hint = format!(
                    "under `[goal]`, add `meet = [{}]` or the like",
                    itertools::join(letters, ", ")
                );
                report.error(
                    file.goal.span.clone().unwrap_or(file.map.at()),
                    format!("with {walkers} walkers, the file must say who is to meet"),
                    hint,
                );
            }
            None
        }
    };
    let rules = Rules { board: board?, walkers: cast.0, edge, swap_meets };
    Some(Validated { about, expect, game: Puzzle::new(rules, groups.unwrap_or_default()) })
}

fn read_map(File { kind, map: field, .. }: &File, report: &mut Report) -> Option<Map> {
    let Some(Text(text)) = report.get("map", field) else {
        if !field.is_given() && !report.was_meant(&["map"]) {
            report.error(
                kind.at(),
                "the puzzle has no `map`",
                "add `map = \"\"\"`, a line for each row, and `\"\"\"`",
            );
        }
        return None;
    };
    let mut map = map::parse(text);
    let source = &report.text()[field.at()];
    let in_file = |offset| field.at().start + source_offset(source, offset);
    let has_strangers = !map.mistakes.is_empty();
    for Mistake { span, message, hint } in map.mistakes.drain(..) {
        report.error(in_file(span.start)..in_file(span.end), message, hint);
    }
    if let Some((message, hint)) = map::too_few_walkers(&map) {
        // A walker may be hiding among the characters that were refused.
        if !has_strangers || text.is_ascii() {
            report.error(field.at(), message, hint);
        }
        return None;
    }
    Some(map)
}

/// The walkers on the map; none if it is too broken to tell.
struct Cast(Vec<Walker>);

impl Cast {
    fn find(&self, letter: &str, span: Range<usize>, report: &mut Report) -> Option<usize> {
        let wanted = fold(letter);
        let found = self
            .0
            .iter()
            .position(|walker| wanted.chars().eq([walker.letter.to_ascii_lowercase()]));
        if found.is_none() && !self.0.is_empty() {
            let named = self
                .0
                .iter()
                .find(|walker| walker.name.as_deref().is_some_and(|name| fold(name) == wanted));
            let hint = match named {
                Some(walker) => format!("walkers go by their letters: write \"{}\"", walker.letter),
                None => format!(
                    "the map has {}",
                    list(self.0.iter().map(|walker| walker.letter), "and")
                ),
            };
            report.error(
                span,
                format!("no walker on the map has the letter {}", Quote(letter)),
                hint,
            );
        }
        found
    }

    fn describe(&mut self, field: &Field<Named<Table<file::Walker>>>, report: &mut Report) {
        let mut described = Vec::new();
        for (letter, table) in report.get("walkers", field).map(Named::entries).unwrap_or_default()
        {
            let found = self.find(letter.get_ref(), letter.span(), report);
            let Some(table) = report.table("a walker", table) else { continue };
            let name = report.name(&table.name);
            let facing = report.word("facing", &table.facing).unwrap_or_default();
            let turn = report.word("turn", &table.turn).unwrap_or_default();
            let Some(found) = found else { continue };
            let walker = &mut self.0[found];
            if described.contains(&found) {
                let message = format!("walker {} has two tables", walker.letter);
                report.error(letter.span(), message, "merge them; letter case does not count");
            }
            described.push(found);
            (walker.name, walker.start.facing, walker.turn) =
                (name.or(walker.name.take()), facing, turn);
        }
    }

    fn groups(&self, field: &Field<Vec<Field<MeetEntry>>>, report: &mut Report) -> Vec<Group> {
        let Some(entries) = report.get("meet", field) else { return Vec::new() };
        let (mut loose, mut groups) = (Vec::new(), Vec::new());
        for entry in entries {
            match report.get("an entry of `meet`", entry) {
                Some(Either::Short(letter)) => loose.push((Some(letter), entry.at())),
                Some(Either::Long(letters)) => {
                    let letters =
                        letters.iter().map(|letter| (report.get("a letter", letter), letter.at()));
                    groups.push(self.group(&Vec::from_iter(letters), entry.at(), report));
                }
                None => {}
            }
        }
        if groups.is_empty() && loose.len() == entries.len() {
            groups.push(self.group(&loose, field.at(), report));
        } else if let Some((_, span)) = loose.first().filter(|_| !groups.is_empty()) {
            let hint = "give one group, [\"C\", \"M\"], or a list of groups, [[\"C\", \"M\"], [\"D\", \"M\"]]";
            report.error(span.clone(), "`meet` mixes letters and groups", hint);
        }
        groups
    }

    fn group(
        &self,
        letters: &[(Option<&String>, Range<usize>)],
        span: Range<usize>,
        report: &mut Report,
    ) -> Group {
        if letters.len() < 2 {
            report.error(
                span,
                "a group needs two or more walkers",
                "list them, as in [\"C\", \"M\"]",
            );
        }
        let mut group = Group::new();
        for (letter, span) in letters {
            match letter.and_then(|letter| self.find(letter, span.clone(), report)) {
                Some(walker) if group.contains(&walker) => {
                    let message =
                        format!("walker {} is in this group twice", self.0[walker].letter);
                    report.error(span.clone(), message, "list each walker once");
                }
                walker => group.extend(walker),
            }
        }
        group
    }
}
