//! The parts of the text output that all kinds share.

use std::io::{self, Write};

use super::About;
use crate::render::text::Line;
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

/// A part of the rules, in words that are safe to print.
pub(crate) struct Fact {
    pub label: &'static str,
    pub lines: Vec<String>,
}

impl Fact {
    pub fn new(label: &'static str, line: impl Into<String>) -> Fact {
        Fact { label, lines: vec![line.into()] }
    }
}

pub(crate) fn write_facts(out: &mut dyn Write, facts: &[Fact], paint: Paint) -> io::Result<()> {
    let mut line = Line::new(paint);
    for Fact { label, lines } in facts {
        for (index, text) in lines.iter().enumerate() {
            let label = if index == 0 { label } else { "" };
            line.toned(Some(Tone::Faint), |line| line.left(label, 9)).push(text).end(out)?;
        }
    }
    Ok(())
}
