//! Outcomes as people and programs read them. Nothing here decides a rule.

use std::io::{self, Write};

use crate::kind::text::heading;
use crate::kind::{Figure, Show, Status};
use crate::puzzle::{Detail, Kind, Outcome};
use crate::read::Failure;
use crate::read::field::Words;
use crate::render::json::Object;
use crate::render::svg::card;
pub use crate::text::Paint;

/// How many steps of a trace are shown unless more or fewer are asked for.
pub const DEFAULT_STEPS: u64 = 200;

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.word())
    }
}

impl Outcome<'_> {
    pub(crate) fn show(&self) -> &dyn Show {
        match &self.detail {
            Detail::Pouring(outcome) => outcome,
            Detail::Chase(outcome) => outcome,
        }
    }

    /// The figures that the puzzle asks for, with their values.
    pub(crate) fn figures(&self) -> impl Iterator<Item = (Figure, u128)> {
        self.show().asked().iter().filter_map(|&figure| Some((figure, self.figure(figure)?)))
    }
}

/// Writes the one line that a contest judge wants: the least moves, volume or ticks (and the
/// amount reached where `closest` is set), `-1` for no solution, or `limit`.
pub fn answer(out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
    let mut figures = outcome.figures();
    match (figures.next(), figures.find(|&(figure, _)| figure == Figure::Reached)) {
        (Some((_, least)), Some((_, reached))) => writeln!(out, "{least} {reached}"),
        (Some((_, least)), None) => writeln!(out, "{least}"),
        (None, _) if outcome.status() == Status::Limit => writeln!(out, "limit"),
        (None, _) => writeln!(out, "-1"),
    }
}

/// Writes the title, the rules, the answer in a sentence and the first `steps` steps.
pub fn text(out: &mut dyn Write, outcome: &Outcome, steps: u64, paint: Paint) -> io::Result<()> {
    heading(out, &outcome.puzzle.about, paint)?;
    outcome.show().text(out, steps, paint)
}

/// Writes an outcome with the first `steps` steps of its trace.
pub fn json(out: &mut dyn Write, file: &str, outcome: &Outcome, steps: u64) -> io::Result<()> {
    let mut object = Object::about(out, file, Some(outcome.puzzle.kind().word()))?;
    object.field("status", outcome.status().word())?;
    object.optional("title", outcome.puzzle.about.title.as_ref())?;
    object.optional("reason", outcome.reason())?;
    outcome.figures().try_for_each(|(figure, value)| object.field(figure.key(), value))?;
    object.optional("wrong_claims", Some(outcome.wrong_claims()).filter(|all| !all.is_empty()))?;
    outcome.show().json(&mut object, steps)?;
    object.end()
}

/// Writes the object that stands in for the outcome of a file that has none.
pub fn json_failure(out: &mut dyn Write, file: &str, failure: &Failure) -> io::Result<()> {
    match failure {
        Failure::Invalid(invalid) => {
            let mut object = Object::about(out, file, invalid.kind)?;
            object.field("status", "invalid")?;
            object.field("errors", &invalid.diagnostics)?;
            object.end()
        }
        Failure::Limit(limit) => {
            let mut object = Object::about(out, file, None)?;
            object.field("status", Status::Limit.word())?;
            object.field("reason", limit.to_string())?;
            object.end()
        }
    }
}

/// Writes one self-contained picture of an outcome, of less than 2 MB.
pub fn svg(out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
    card(out, outcome.puzzle.about.title.as_deref(), |canvas| outcome.show().draw(canvas))
}
