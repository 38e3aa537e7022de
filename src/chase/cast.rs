//! The walkers of a file: those on its map, those that `start` places, and their tables.

use std::ops::Range;

use itertools::Itertools;

use super::file::{self, MeetEntry};
use super::maze::{Role, Walker};
use super::{Cell, Facing, Group, Mark, Turn, check};
use crate::game;
use crate::read::field::{Either, Field, Named, Words};
use crate::read::report::Report;
use crate::read::table::Table;
use crate::text::{Quote, fold, list};

/// Where a walker whose `start` is unreadable is put, so that its letter is still known.
pub(super) const NOWHERE: Cell = Cell { row: u32::MAX - 1, column: u32::MAX - 1 };

/// An entry of `[walkers]`.
pub(super) struct Entry<'f> {
    letter: &'f str,
    pub span: Range<usize>,
    pub table: Option<&'f file::Walker>,
    /// `None` if it is unreadable.
    pub role: Option<game::Role>,
}

impl<'f> Entry<'f> {
    pub fn all(field: &'f Field<Named<Table<file::Walker>>>, report: &mut Report) -> Vec<Self> {
        let entries = report.get("walkers", field).map(Named::entries).unwrap_or_default();
        let entry = |(letter, table): (&'f toml::Spanned<String>, _)| {
            let table: Option<&file::Walker> = report.table("a walker", table);
            let role = table.and_then(|table| match table.role.is_given() {
                true => report.word("role", &table.role),
                false => (!report.was_meant(&["role"])).then_some(game::Role::Patrol),
            });
            Entry { letter: letter.get_ref(), span: letter.span(), table, role }
        };
        entries.into_iter().map(entry).collect()
    }

    fn role(&self, table: &file::Walker, report: &mut Report) -> Role {
        let keys = [
            ("facing", &table.facing.span, game::Role::Patrol),
            ("turn", &table.turn.span, game::Role::Patrol),
            ("steps", &table.steps.span, game::Role::Hunter),
            ("prefer", &table.prefer.span, game::Role::Hunter),
        ];
        for (key, span, owner) in keys {
            if let Some((span, role)) = span.clone().zip(self.role.filter(|&role| role != owner)) {
                let (owner, role) = (owner.word(), role.word());
                let hint = format!("delete it, or write `role = \"{owner}\"`");
                report.error(span, format!("`{key}` is for a {owner}, and this is a {role}"), hint);
            }
        }
        let facing = report.word("facing", &table.facing).unwrap_or_default();
        let turn = report.word("turn", &table.turn).unwrap_or_default();
        let prefer = report.word("prefer", &table.prefer).unwrap_or_default();
        let steps = report.get("steps", &table.steps).map_or(1, |&steps| steps.min(255) as u8);
        match self.role {
            Some(game::Role::Player) => Role::Player,
            Some(game::Role::Hunter) => Role::Hunter { steps, prefer },
            _ => Role::Patrol { facing, turn },
        }
    }
}

fn start(field: &Field<Vec<Field<u64>>>, report: &mut Report) -> Option<Cell> {
    let [row, column] = &report.get("start", field)?[..] else {
        report.error(field.at(), "`start` is [row, column]", "write two numbers, as in [1, 3]");
        return None;
    };
    let mut number = |what, field| report.get::<u64>(what, field).map(|&n| n.min(1 << 30) as u32);
    let (row, column) = (number("a row", row), number("a column", column));
    Some(Cell::numbered([row?, column?]))
}

/// The walkers of the map in alphabetical order, and then those that it does not show.
pub(super) struct Cast<'f> {
    pub walkers: Vec<Walker>,
    /// For each walker.
    pub entries: Vec<Option<Entry<'f>>>,
    /// Whether a letter that is not here is known not to be on the map.
    is_complete: bool,
}

impl<'f> Cast<'f> {
    pub fn new(shown: &[(char, Cell)], is_complete: bool) -> Cast<'f> {
        let mut cast = Cast { walkers: Vec::new(), entries: Vec::new(), is_complete };
        shown.iter().for_each(|&(letter, start)| cast.add(letter, start));
        cast
    }

    fn add(&mut self, letter: char, start: Cell) {
        let role = Role::Patrol { facing: Facing::North, turn: Turn::Right };
        self.walkers.push(Walker::new(letter, start, role));
        self.entries.push(None);
    }

    fn position(&self, letter: &str) -> Option<usize> {
        let letter = capital(letter)?;
        self.walkers.iter().position(|walker| walker.letter == letter)
    }

    fn find(&self, letter: &str, span: Range<usize>, report: &mut Report) -> Option<usize> {
        let found = self.position(letter);
        if found.is_none() && self.is_complete {
            let is_named = |name: &str| fold(name) == fold(letter);
            let named = self.walkers.iter().find(|each| each.name.as_deref().is_some_and(is_named));
            let letters = self.walkers.iter().map(|walker| walker.letter).sorted();
            let hint = match named {
                Some(walker) => format!("walkers go by their letters: write \"{}\"", walker.letter),
                None if self.walkers.is_empty() => "put the letter in a cell of the map".into(),
                None => format!("the map has {}", list(letters, "and")),
            };
            let message = format!("no walker on the map has the letter {}", Quote(letter));
            report.error(span, message, hint);
        }
        found
    }

    /// Takes in a walker's table. With `has_marks`, E, X and K cannot be found on the map.
    pub fn describe(&mut self, entry: Entry<'f>, has_marks: bool, report: &mut Report) {
        let placed = entry.table.map(|table| &table.start).filter(|start| start.is_given());
        let cell = placed.and_then(|field| start(field, report));
        match (self.position(entry.letter), capital(entry.letter), placed) {
            (Some(found), _, Some(field)) if self.entries[found].is_none() => {
                let Walker { letter, start, .. } = self.walkers[found];
                let message = format!("{letter} has a `start`, and is on the map too, at {start}");
                report.error(field.at(), message, "keep one of the two");
            }
            (None, Some(letter), Some(_)) => self.add(letter, cell.unwrap_or(NOWHERE)),
            (None, Some(letter), _) if has_marks && Mark::of(letter).is_some() => {
                self.add(letter, NOWHERE);
            }
            _ => {}
        }
        let found = self.find(entry.letter, entry.span.clone(), report);
        let read = entry.table.map(|table| (report.name(&table.name), entry.role(table, report)));
        let Some(found) = found else { return };
        let walker = &mut self.walkers[found];
        if self.entries[found].is_some() {
            let message = format!("walker {} has two tables", walker.letter);
            return report.error(entry.span, message, "merge them; letter case does not count");
        }
        if let Some(read) = read {
            (walker.name, walker.role) = read;
        }
        self.entries[found] = Some(entry);
    }

    /// Puts the walkers in alphabetical order, and forgets their tables.
    pub fn sort(&mut self) {
        self.walkers.sort_by_key(|walker| walker.letter);
        self.entries.clear();
    }

    pub fn groups(&self, field: &Field<Vec<Field<MeetEntry>>>, report: &mut Report) -> Vec<Group> {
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
        report.check(span, check::group_size(letters.len()));
        let mut group = Group::new();
        for (letter, span) in letters {
            if let Some(found) = letter.and_then(|letter| self.find(letter, span.clone(), report)) {
                report.check(
                    span.clone(),
                    check::join(&mut group, found, self.walkers[found].letter),
                );
            }
        }
        group
    }
}

/// The letter that a key or a value stands for, in any case.
fn capital(text: &str) -> Option<char> {
    let folded;
    let text = if text.len() == 1 {
        text
    } else {
        folded = fold(text);
        &folded
    };
    let &[letter] = text.as_bytes() else { return None };
    letter.is_ascii_alphabetic().then(|| letter.to_ascii_uppercase().into())
}
