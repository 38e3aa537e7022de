//! Outcomes as people and programs read them. Nothing here decides a rule.

pub(crate) mod chars;
pub(crate) mod json;
pub(crate) mod svg;
pub(crate) mod text;
pub(crate) mod words;

use std::io::{self, Write};

pub use chars::Clean;
pub use json::{json, json_failure};
pub use svg::svg;
pub use text::{Paint, Tone, text};
pub use words::count;

use crate::load::field::Words;
use crate::{Detail, Figure, Kind, Outcome, Status};

/// How many steps of a trace are shown unless more or fewer are asked for.
pub const DEFAULT_STEPS: u64 = 200;

impl std::fmt::Display for Kind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.word())
    }
}

/// How an outcome of any kind is shown.
pub(crate) trait Show {
    /// The figures that the puzzle asks for, the one that is minimized first.
    fn asked(&self) -> &'static [Figure];
    /// The text output after the title.
    fn text(&self, out: &mut dyn Write, steps: u64, paint: Paint) -> io::Result<()>;
    /// The JSON fields after the figures.
    fn json(&self, object: &mut json::Object, steps: u64) -> io::Result<()>;
    /// The picture under the title.
    fn draw(&self, canvas: &mut svg::Canvas);
    /// Feeds the start and the first `steps` steps of a solution to `sink`, as plain numbers.
    fn numbers(&self, steps: u64, sink: &mut dyn FnMut(&[u64]));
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
