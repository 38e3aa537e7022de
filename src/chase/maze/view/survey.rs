//! What exploring a maze found, as text and as JSON.

use std::io::{self, Write};

use crate::chase::maze::Survey;
use crate::kind::{Head, Shown};
use crate::render::Style;
use crate::render::json::Pairs;
use crate::text::count;

impl Shown for Survey {
    fn text(&self, out: &mut dyn Write, _: &Style) -> io::Result<()> {
        writeln!(out, "\nThe player can reach {}.", count(self.states, "position"))
    }

    fn json(&self, out: &mut dyn Write, head: &Head, _: &Style) -> io::Result<()> {
        head.write(out, Pairs([("states", self.states)]))
    }
}
