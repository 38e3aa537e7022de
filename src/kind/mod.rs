//! What a kind of puzzle can do.

mod file;
pub(crate) mod text;
mod verdict;

use std::io::{self, Write};

pub use file::{About, Expect};
pub(crate) use file::{Need, Validated};
pub use verdict::{Figure, Status, Verdict};

use crate::budget::Limit;
use crate::render::json::Object;
use crate::render::svg::Canvas;
use crate::text::Paint;

/// What an outcome of any kind can be asked.
pub(crate) trait Findings {
    fn status(&self) -> Status;
    fn limit(&self) -> Option<Limit>;
    fn reason(&self) -> Option<String>;
    fn figure(&self, figure: Figure) -> Option<u128>;
}

/// How an outcome of any kind is shown.
pub(crate) trait Show {
    /// The figures that the puzzle asks for, the one that is minimized first.
    fn asked(&self) -> &'static [Figure];
    /// The text output after the title.
    fn text(&self, out: &mut dyn Write, steps: u64, paint: Paint) -> io::Result<()>;
    /// The JSON fields after the figures.
    fn json(&self, object: &mut Object, steps: u64) -> io::Result<()>;
    /// The picture under the title.
    fn draw(&self, canvas: &mut Canvas);
    /// Feeds the start and the first `steps` steps of a solution to `sink`, as plain numbers.
    fn numbers(&self, steps: u64, sink: &mut dyn FnMut(&[u64]));
}
