//! The parts of the text output that all kinds share.

use std::io::{self, Write};

use super::{About, Status};
use crate::text::{Clean, Paint, Tone};

pub(crate) fn heading(out: &mut dyn Write, about: &About, paint: Paint) -> io::Result<()> {
    if let Some(title) = &about.title {
        writeln!(out, "{}\n", paint.with(Tone::Strong, Clean(title)))?;
    }
    if let Some(description) = &about.description {
        description.lines().try_for_each(|line| writeln!(out, "{}", Clean(line.trim_end())))?;
        writeln!(out)?;
    }
    Ok(())
}

/// Writes the answer, coloured by how it came out.
pub(crate) fn answer(
    out: &mut dyn Write,
    status: Status,
    answer: &str,
    paint: Paint,
) -> io::Result<()> {
    let tone = match status {
        Status::Solved => Tone::Good,
        Status::Closest | Status::Unsolvable => Tone::Notable,
        Status::Limit => Tone::Bad,
    };
    writeln!(out, "\n{}", paint.with(tone, answer))
}
