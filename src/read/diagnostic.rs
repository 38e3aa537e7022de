//! Mistakes in an input, and how they are shown.

use std::fmt;
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use crate::text::{Clean, Paint, is_invisible};

/// Characters quoted on each side of the spot in a long line.
const CONTEXT: usize = 80;

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// How to put it right.
    pub hint: String,
    /// The line, from 1. A mistake that concerns the whole input is on line 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    #[serde(skip)]
    pub(super) excerpt: Option<Excerpt>,
}

/// The part of a line around a mistake, safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    text: String,
    spot: Range<usize>,
}

impl Excerpt {
    /// From the line in three parts, of which the middle one is marked.
    pub(super) fn new(before: &str, spot: &str, after: &str) -> Self {
        let shown = |c| if c != '\t' && is_invisible(c) { char::REPLACEMENT_CHARACTER } else { c };
        let cut = before.char_indices().rev().nth(CONTEXT).map(|(at, _)| at);
        let mut text = String::from(if cut.is_some() { "…" } else { "" });
        text.extend(before[cut.unwrap_or(0)..].chars().map(shown));
        let start = text.len();
        let mut spot = spot.chars();
        text.extend(spot.by_ref().take(CONTEXT).map(shown));
        let end = text.len();
        let mut rest = spot.chain(after.chars());
        text.extend(rest.by_ref().take(CONTEXT).map(shown));
        text.extend(rest.next().map(|_| '…'));
        Excerpt { text, spot: start..end }
    }
}

impl Diagnostic {
    fn render(&self, file: &str, paint: Paint) -> String {
        let (message, hint) = (Clean(&self.message).to_string(), Clean(&self.hint).to_string());
        let (file, line) = (Clean(file).to_string(), self.line);
        let group = Group::with_title(Level::ERROR.primary_title(message));
        let group = match &self.excerpt {
            Some(Excerpt { text, spot }) => {
                let quote = Snippet::source(text).path(&file).line_start(line);
                group.element(quote.annotation(AnnotationKind::Primary.span(spot.clone())))
            }
            None => group.element(Origin::path(&file)),
        };
        let renderer = if paint.is_on() { Renderer::styled() } else { Renderer::plain() };
        let rendered =
            renderer.term_width(8 * CONTEXT).render(&[group.element(Level::HELP.message(hint))]);
        // The renderer counts columns from the start of the excerpt and takes no other number.
        // Given the whole line instead, it needs seconds for the mistakes in a very long one.
        let counted = self
            .excerpt
            .as_ref()
            .map_or(0, |excerpt| excerpt.text[..excerpt.spot.start].chars().count() + 1);
        rendered.replacen(&format!(":{line}:{counted}\n"), &format!(":{line}:{}\n", self.column), 1)
    }
}

/// Why an input was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    /// The mistakes in the order of the text. There is at least one.
    pub diagnostics: Vec<Diagnostic>,
    /// The kind of puzzle, where that much was clear.
    pub kind: Option<&'static str>,
    /// False for well-formed TOML that is about something else, such as a `Cargo.toml`.
    pub is_puzzle: bool,
}

impl Invalid {
    /// A refusal of the input as a whole.
    pub fn new(message: impl Into<String>, hint: impl Into<String>) -> Self {
        let (message, hint) = (message.into(), hint.into());
        vec![Diagnostic { message, hint, line: 1, column: 1, excerpt: None }].into()
    }

    /// The diagnostics in the style of rustc, for an input called `file`.
    pub fn render(&self, file: &str, paint: Paint) -> String {
        self.diagnostics.iter().map(|each| each.render(file, paint) + "\n\n").collect()
    }
}

impl From<Vec<Diagnostic>> for Invalid {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Invalid { diagnostics, kind: None, is_puzzle: true }
    }
}

impl From<io::Error> for Invalid {
    fn from(error: io::Error) -> Self {
        Invalid::new(format!("cannot read it: {error}"), "check the path and its permissions")
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.render("input", Paint::OFF).trim_end())
    }
}

impl std::error::Error for Invalid {}
