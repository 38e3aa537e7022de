//! A chase file becomes a puzzle, with or without a player, or a report of its mistakes.
//!
//! A check that needs a value which is itself wrong is left out, so one mistake gives one error.

use std::ops::Range;

use super::cast::{Cast, Entry, NOWHERE};
use super::check::{self, NAME_A_PLAYER, Part};
use super::file::{self, File};
use super::{Edge, Group, Pose, Puzzle, Rules, maze};
use crate::contest::Input;
use crate::game::Role;
use crate::grid::map::{self, Map};
use crate::kind::{Expect, Figure, Need, Validated};
use crate::read::field::Text;
use crate::read::report::{Mistake, Report, span_in};
use crate::read::table::Table;
use crate::read::{Flaw, source_offset};

/// The two puzzles that a chase file can hold.
pub(crate) enum Chase {
    Watched(Puzzle),
    Played(maze::Puzzle),
}

/// A file whose tables, map and walkers have been read.
struct Draft<'f> {
    file: &'f File<'f>,
    rules: &'f file::Rules,
    goal: &'f file::Goal,
    claims: &'f file::Expect,
    edge: Edge,
    map: Option<Map>,
    /// Whether the map has no mistakes, so that its board can be checked.
    is_sound: bool,
    cast: Cast<'f>,
}

pub(crate) fn validate(
    file: &Table<File>,
    need: Need,
    report: &mut Report,
) -> Option<Validated<Chase>> {
    report.places = file::PLACES;
    let file = report.known(file);
    let about = report.about([&file.title, &file.description, &file.source]);
    let (no_rules, no_goal, no_claims) = Default::default();
    let rules = report.table("rules", &file.rules).unwrap_or(&no_rules);
    let goal = report.table("goal", &file.goal).unwrap_or(&no_goal);
    let claims: &file::Expect = report.table("expect", &file.expect).unwrap_or(&no_claims);
    let figures = [
        (Figure::Ticks, &claims.ticks),
        (Figure::Moves, &claims.moves),
        (Figure::Solutions, &claims.solutions),
    ];
    let expect: Expect = report.expect(&claims.solvable, &figures);
    let edge = report.word("edge", &rules.edge).unwrap_or_default();

    let entries = Entry::all(&file.walkers, report);
    // A hunter, or a role that cannot be read, shows that a player was meant.
    let is_role = |entry: &Entry| entry.table.is_some_and(|table| table.role.is_given());
    let is_played = report.was_meant(&["role"])
        || entries.iter().any(|entry| is_role(entry) && entry.role != Some(Role::Patrol));
    let mut map = read_map(file, is_played, report);
    let is_sound = map.as_ref().is_some_and(|map| map.mistakes.is_empty());
    let shown = map.as_mut().map(|map| std::mem::take(&mut map.walkers)).unwrap_or_default();
    let mut cast = Cast::new(&shown, is_sound || !shown.is_empty());
    let are_roles_known = entries.iter().all(|entry| entry.role.is_some());
    entries.into_iter().for_each(|entry| cast.describe(entry, is_played, report));
    let mut input = Input::new(report.table("input", &file.input).map(|it| &it.unsolvable), report);
    input.placed.extend(cast.walkers[shown.len()..].iter().map(|it| (it.letter, it.start)));

    let draft = Draft { file, rules, goal, claims, edge, map, is_sound, cast };
    let game = match is_played {
        true => Chase::Played(draft.played(are_roles_known, report)?),
        false => Chase::Watched(draft.watched(need.is_for_goal(!expect.is_empty()), report)?),
    };
    Some(Validated { about, expect, input, game })
}

fn read_map(file: &File, has_player: bool, report: &mut Report) -> Option<Map> {
    let Some(Text(text)) = report.get("map", &file.map) else {
        if !file.map.is_given() && !report.was_meant(&["map"]) {
            report.error(
                file.kind.at(),
                "the puzzle has no `map`",
                "add `map = \"\"\"`, a line for each row, and `\"\"\"`",
            );
        }
        return None;
    };
    let map = map::parse(text, has_player);
    for Mistake { span, message, hint } in &map.mistakes {
        report.error(in_file(file, span.clone(), report), message, hint);
    }
    if map.board.rows == 0 && map.mistakes.is_empty() {
        let (message, hint) = map::too_few_walkers(&map.board, &[])?;
        report.error(file.map.at(), message, hint);
        return None;
    }
    Some(map)
}

/// Where a span of the map's own text stands in the file.
fn in_file(File { map, .. }: &File, span: Range<usize>, report: &Report) -> Range<usize> {
    let offset = |offset| map.at().start + source_offset(&report.text()[map.at()], offset);
    offset(span.start)..offset(span.end)
}

impl Draft<'_> {
    fn text(&self) -> &str {
        self.file.map.value.as_ref().map_or("", |text| &text.0)
    }

    fn span(&self, part: Part, report: &Report) -> Option<Range<usize>> {
        let on_map = |cell, side| {
            let spot = map::spot(self.text(), cell, side)?;
            Some(in_file(self.file, span_in(self.text(), spot), report))
        };
        let table = |walker: usize| self.cast.entries[walker].as_ref()?.table;
        match part {
            Part::Map => None,
            Part::Cell(cell) => on_map(cell, None),
            Part::Side(Pose { cell, facing }) => on_map(cell, Some(facing)),
            Part::Edge => self.rules.edge.span.clone(),
            Part::Letter(walker) => Some(self.cast.entries[walker].as_ref()?.span.clone()),
            Part::Start(walker) => table(walker)?.start.span.clone(),
            Part::Role(walker) => table(walker)?.role.span.clone(),
            Part::Steps(walker) => table(walker)?.steps.span.clone(),
        }
    }

    fn report(&self, flaws: Vec<(Part, Flaw)>, report: &mut Report) {
        for (part, Flaw { message, hint }) in flaws {
            if !matches!(part, Part::Start(walker) if self.cast.walkers[walker].start == NOWHERE) {
                report.error(self.span(part, report).unwrap_or(self.file.map.at()), message, hint);
            }
        }
    }

    fn played(mut self, are_roles_known: bool, report: &mut Report) -> Option<maze::Puzzle> {
        let Draft { rules, goal, claims, .. } = self;
        let wait = report.get("wait", &rules.wait) != Some(&false);
        let safe_exit = report.flag("safe_exit", &rules.safe_exit);
        let has_player = self.cast.walkers.iter().any(|walker| walker.role == maze::Role::Player);
        // The player may be one whose letter was not found, which is reported already.
        if has_player || (are_roles_known && report.is_clean()) {
            self.report(check::roles(&self.cast.walkers), report);
        }
        if !has_player {
            return None;
        }
        let edge = rules.edge.span.clone().filter(|_| self.edge != Edge::Wall);
        let misfits = [
            ("this `edge`", &edge, "the player leaves by an exit: delete it"),
            ("`swap_meets`", &rules.swap_meets.span, "delete it"),
            ("`meet`", &goal.meet.span, "the goal is the player's escape: delete `[goal]`"),
            ("`ticks`", &claims.ticks.span, "claim the player's `moves`"),
        ];
        for (key, span, hint) in misfits {
            if let Some(span) = span.clone() {
                report.error(span, format!("{key} is for a chase without a player"), hint);
            }
        }
        let board = &self.map.as_ref().filter(|_| self.is_sound)?.board;
        self.report(self.unlisted(), report);
        self.report(check::starts(board, &self.cast.walkers), report);
        self.report(check::played_board(board), report);
        self.cast.sort();
        let rules = maze::Rules { wait, safe_exit };
        Some(maze::Puzzle::assemble(self.map?.board, self.cast.walkers, rules))
    }

    fn unlisted(&self) -> Vec<(Part, Flaw)> {
        let walkers = self.cast.walkers.iter().zip(&self.cast.entries);
        let flaw = |(&maze::Walker { letter, start, .. }, _)| {
            let message = format!("{letter} is on the map, but not in `[walkers]`");
            let example = format!("`{letter} = {{ role = \"hunter\" }}`");
            let hint = format!("list every walker, as in {example}; only E, X and K are marks");
            (Part::Cell(start), Flaw::new(message, hint))
        };
        walkers.filter(|(_, entry)| entry.is_none()).map(flaw).collect()
    }

    fn watched(mut self, needs_goal: bool, report: &mut Report) -> Option<Puzzle> {
        let Draft { rules, claims, edge, .. } = self;
        let swap_meets = report.flag("swap_meets", &rules.swap_meets);
        let misfits = [
            ("wait", &rules.wait.span),
            ("safe_exit", &rules.safe_exit.span),
            ("moves", &claims.moves.span),
            ("solutions", &claims.solutions.span),
        ];
        for (key, span) in misfits {
            if let Some(span) = span.clone() {
                let other = if key == "moves" { "claim `ticks`" } else { "delete it" };
                let hint = format!("{NAME_A_PLAYER}, or {other}");
                report.error(span, format!("`{key}` is for a chase with a player"), hint);
            }
        }
        if let Some(Map { board, .. }) = self.map.as_ref().filter(|_| self.is_sound) {
            self.report(check::starts(board, &self.cast.walkers), report);
            self.report(check::watched_board(board, edge), report);
        }
        self.cast.sort();
        let groups = self.groups(needs_goal, report);
        let walkers = self.cast.walkers.into_iter().filter_map(maze::Walker::into_patrol);
        let rules = Rules { board: self.map?.board, walkers: walkers.collect(), edge, swap_meets };
        Some(Puzzle::new(rules, groups))
    }

    fn groups(&self, needs_goal: bool, report: &mut Report) -> Vec<Group> {
        let (Draft { file, goal, .. }, walkers) = (self, &self.cast.walkers);
        match walkers.len() {
            1 if !needs_goal && !goal.meet.is_given() => {}
            ..=1 => self.too_few_walkers(report),
            _ if goal.meet.is_given() => return self.cast.groups(&goal.meet, report),
            2 => return vec![vec![0, 1]],
            _ if !needs_goal || file.goal.is_mistyped() || report.was_meant(&["meet", "goal"]) => {}
            count => {
                let letters = walkers.iter().map(|walker| format!("\"{}\"", walker.letter));
                let letters = itertools::join(letters, ", ");
                report.error(
                    file.goal.span.clone().unwrap_or(file.map.at()),
                    format!("with {count} walkers, the file must say who is to meet"),
                    format!("under `[goal]`, add `meet = [{letters}]` or the like"),
                );
            }
        }
        Vec::new()
    }

    fn too_few_walkers(&self, report: &mut Report) {
        // A walker may be hiding in the parts of the map that were refused.
        let is_hidden = !self.is_sound && (!self.text().is_ascii() || map::is_thin(self.text()));
        let Some(Map { board, .. }) = self.map.as_ref().filter(|_| !is_hidden) else { return };
        let walkers = self.cast.walkers.first().map(|walker| (walker.letter, walker.start));
        if let Some((message, hint)) = map::too_few_walkers(board, walkers.as_slice()) {
            report.error(self.file.map.at(), message, hint);
        }
    }
}
