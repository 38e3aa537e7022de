//! The parts of the text output that all kinds share.

use std::io::{self, Write};

use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};

use super::About;
use crate::render::text::Line;
use crate::text::{Clean, Paint, Tone};

/// The columns that prose may fill. It is fixed, since snapshots hold this text.
const WIDTH: usize = 80;

/// The title, the description and the source.
pub(crate) fn heading(out: &mut dyn Write, about: &About, paint: Paint) -> io::Result<()> {
    if let Some(title) = &about.title {
        writeln!(out, "{}\n", paint.with(Tone::Strong, Clean(title)))?;
    }
    if let Some(description) = &about.description {
        writeln!(out, "{}", wrapped(description))?;
    }
    if let Some(source) = &about.source {
        writeln!(out, "{}", wrapped(&format!("Source: {source}")))?;
    }
    Ok(())
}

/// Breaks long lines at spaces. The author's own breaks and indents stay, and so do web addresses.
fn wrapped(prose: &str) -> String {
    let fill = |line: &str| {
        let line = Clean(line.trim_end()).to_string();
        let indent = &line[..line.len() - line.trim_start().len()];
        let options = Options::new(WIDTH)
            .subsequent_indent(if indent.len() < WIDTH / 2 { indent } else { "" })
            .wrap_algorithm(WrapAlgorithm::FirstFit)
            .word_separator(WordSeparator::AsciiSpace)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        textwrap::fill(&line, options) + "\n"
    };
    prose.lines().map(fill).collect()
}

/// A part of the rules, in words that are safe to print.
#[derive(serde::Serialize)]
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
