//! Text to puzzle: parse the TOML once, find its `kind`, and hand the rest to that kind.

use std::time::Instant;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, ValueDeserializer};

use super::{Kind, Puzzle};
use crate::budget::{Budget, Known, Limit, Resource};
use crate::kind::{Need, Validated};
use crate::read::field::{Field, Word, Words};
use crate::read::report::Report;
use crate::read::{Failure, Invalid, syntax};
use crate::text::list;

/// Validates the text of a puzzle file.
///
/// # Errors
/// Every independent mistake in the file, each with its place and a hint.
pub fn load(text: &str) -> Result<Puzzle, Invalid> {
    validate(text, Need::Goal)
}

/// Like [`load`], for a file that is only to be explored. If it states no goal and claims
/// nothing, its puzzle gets a goal that names no jug or walker.
///
/// # Errors
/// As for [`load`]. A goal that is there must be valid.
pub fn load_setup(text: &str) -> Result<Puzzle, Invalid> {
    validate(text, Need::Rules)
}

/// What `parse` makes of the text that `read` gives, and what is left of the budget after both.
pub(crate) fn within<'b, T>(
    budget: &Budget<'b>,
    read: impl FnOnce(u64) -> Result<String, Failure>,
    parse: impl FnOnce(&str) -> Result<T, Invalid>,
) -> Result<(T, Budget<'b>), Failure> {
    let began = Instant::now();
    let text = read(budget.memory)?;
    let memory = syntax::memory_to_load(&text);
    if memory > budget.memory {
        return Err(Limit { resource: Resource::Memory, known: Known::Nothing }.into());
    }
    // The text goes back to the system, but what parsing took may stay with the allocator.
    Ok((parse(&text)?, budget.less(began, memory - text.len() as u64)))
}

fn validate(text: &str, need: Need) -> Result<Puzzle, Invalid> {
    let mut report = Report::new(text);
    let Some(root) = syntax::parse(&mut report) else {
        return Err(report.into_invalid());
    };
    let is_puzzle = has_key(&root, "kind") || likely_kind(&root).is_some();
    let kind = kind_of(&root, &mut report);
    match kind.and_then(|kind| kind.validate(root, need, &mut report)) {
        Some(Validated { about, expect, input, game }) if report.is_clean() => {
            Ok(Puzzle { about, expect, game, input, case: None })
        }
        _ => Err(Invalid { kind: kind.map(Kind::name), is_puzzle, ..report.into_invalid() }),
    }
}

fn has_key(root: &Spanned<DeTable>, wanted: &str) -> bool {
    root.get_ref().keys().any(|key| key.get_ref().eq_ignore_ascii_case(wanted))
}

fn likely_kind(root: &Spanned<DeTable>) -> Option<Kind> {
    Kind::ALL.iter().map(|&(_, kind)| kind).find(|kind| has_key(root, kind.telltale()))
}

/// The kind that a file states. Failing that, it reports so and gives the kind that the keys
/// point to, so that the file's other mistakes are found in the same run.
fn kind_of(root: &Spanned<DeTable>, report: &mut Report) -> Option<Kind> {
    let Some(value) = root.get_ref().get("kind") else {
        let likely = likely_kind(root);
        let kinds =
            Kind::ALL.iter().filter(|&&(_, kind)| likely.is_none_or(|likely| likely == kind));
        let lines = list(kinds.map(|(name, _)| format!("`kind = \"{name}\"`")), "or");
        let hint = format!("start the file with {lines}");
        report.error(0..0, "the file does not say which `kind` of puzzle it is", hint);
        return likely;
    };
    let field = Field::<Word<Kind>>::deserialize(ValueDeserializer::from(value.clone())).ok()?;
    report.word("kind", &field).or_else(|| likely_kind(root))
}
