//! Text to puzzle: parse the TOML once, find its `kind`, and hand the rest to that kind.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer, ValueDeserializer};

use super::{Game, Kind, Puzzle, Setup};
use crate::kind::{About, Need, Validated};
use crate::read::field::{Field, Word, Words};
use crate::read::report::Report;
use crate::read::table::Table;
use crate::read::{Invalid, syntax};
use crate::{chase, pouring};

impl Words for Kind {
    const ALL: &[(&str, Self)] = &[("pouring", Kind::Pouring), ("chase", Kind::Chase)];
}

/// The keys that only one kind has at the top of its files.
const TELLTALES: [(&str, Kind); 2] = [("jugs", Kind::Pouring), ("map", Kind::Chase)];

enum Loaded {
    Pouring(Validated<pouring::Rules, pouring::Goal>),
    Chase(Validated<chase::Rules, Vec<chase::Group>>),
}

/// Validates the text of a puzzle file.
///
/// # Errors
/// Every independent mistake in the file, each with its place and a hint.
pub fn load(text: &str) -> Result<Puzzle, Invalid> {
    const NEEDED: &str = "a missing goal is reported";
    let (about, expect, game) = match validate(text, Need::Goal)? {
        Loaded::Pouring(Validated { about, expect, rules, goal }) => {
            (about, expect, Game::Pouring(pouring::Puzzle::new(rules, goal.expect(NEEDED))))
        }
        Loaded::Chase(Validated { about, expect, rules, goal }) => {
            (about, expect, Game::Chase(chase::Puzzle::new(rules, goal.expect(NEEDED))))
        }
    };
    Ok(Puzzle { about, expect, game })
}

/// Like [`load`], for a file that may have no goal.
///
/// # Errors
/// As for [`load`]. A goal that is there must be valid.
pub fn load_setup(text: &str) -> Result<(About, Setup), Invalid> {
    Ok(match validate(text, Need::Rules)? {
        Loaded::Pouring(file) => (file.about, Setup::Pouring(file.rules)),
        Loaded::Chase(file) => (file.about, Setup::Chase(file.rules)),
    })
}

fn validate(text: &str, need: Need) -> Result<Loaded, Invalid> {
    let mut report = Report::new(text);
    let Some(root) = syntax::parse(&mut report) else {
        return Err(report.into_invalid());
    };
    let is_puzzle = has_key(&root, "kind") || TELLTALES.iter().any(|(key, _)| has_key(&root, key));
    let kind = kind_of(&root, &mut report);
    let loaded = kind.and_then(|kind| match kind {
        Kind::Pouring => pouring::validate(&file(root)?, need, &mut report).map(Loaded::Pouring),
        Kind::Chase => chase::validate(&file(root)?, need, &mut report).map(Loaded::Chase),
    });
    match loaded {
        Some(loaded) if report.is_clean() => Ok(loaded),
        _ => Err(Invalid { kind: kind.map(Words::word), is_puzzle, ..report.into_invalid() }),
    }
}

/// Every field takes any value and keeps its mistakes for the report, so this always succeeds.
fn file<'a, T: Deserialize<'a>>(root: Spanned<DeTable<'a>>) -> Option<Table<T>> {
    Table::deserialize(Deserializer::from(root)).ok()
}

fn has_key(root: &Spanned<DeTable>, wanted: &str) -> bool {
    root.get_ref().keys().any(|key| key.get_ref().eq_ignore_ascii_case(wanted))
}

/// The kind that a file states. Failing that, it reports so and gives the kind that the keys
/// point to, so that the file's other mistakes are found in the same run.
fn kind_of(root: &Spanned<DeTable>, report: &mut Report) -> Option<Kind> {
    let likely = || TELLTALES.iter().find(|(key, _)| has_key(root, key)).map(|&(_, kind)| kind);
    let Some(value) = root.get_ref().get("kind") else {
        let hint = match likely() {
            Some(kind) => format!("start the file with `kind = \"{}\"`", kind.word()),
            None => "start the file with `kind = \"pouring\"` or `kind = \"chase\"`".into(),
        };
        report.error(0..0, "the file does not say which `kind` of puzzle it is", hint);
        return likely();
    };
    let field = Field::<Word<Kind>>::deserialize(ValueDeserializer::from(value.clone())).ok()?;
    report.word("kind", &field).or_else(likely)
}
