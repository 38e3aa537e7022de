//! The text output: what all kinds share. Snapshots lock it, so it holds nothing that varies
//! from run to run, and column widths follow from the puzzle, not from its solution.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Style, aside};
use crate::text::{Decimal, Paint, Tone, count};

/// Says how many steps of a trace were left out, if any were.
pub(crate) fn left_out(
    out: &mut dyn Write,
    total: u128,
    noun: &str,
    style: &Style,
) -> io::Result<()> {
    match total.saturating_sub(style.steps.into()) {
        0 => Ok(()),
        more => {
            writeln!(
                out,
                "  … {}{}",
                count(more, &format!("more {noun}")),
                aside(style.advice.steps)
            )
        }
    }
}

/// How many digits a number has.
pub(crate) fn digits(number: impl Into<u128>) -> usize {
    number.into().checked_ilog10().map_or(1, |log| log as usize + 1)
}

/// One line of a table, built cell by cell. Traces have millions, so this bypasses `format!`.
pub(crate) struct Line {
    text: String,
    paint: Paint,
}

impl Line {
    pub fn new(paint: Paint) -> Line {
        Line { text: String::with_capacity(128), paint }
    }

    pub fn push(&mut self, text: &str) -> &mut Line {
        self.text.push_str(text);
        self
    }

    pub fn spaces(&mut self, count: usize) -> &mut Line {
        self.text.extend(std::iter::repeat_n(' ', count));
        self
    }

    /// Text, filled up to `width` columns of a terminal.
    pub fn left(&mut self, text: &str, width: usize) -> &mut Line {
        self.push(text).spaces(width.saturating_sub(text.width()))
    }

    pub fn right(&mut self, text: &str, width: usize) -> &mut Line {
        self.spaces(width.saturating_sub(text.width())).push(text)
    }

    pub fn number(&mut self, number: impl Into<u64>, width: usize) -> &mut Line {
        let mut buffer = itoa::Buffer::new();
        let number = buffer.format(number.into());
        self.spaces(width.saturating_sub(number.len())).push(number)
    }

    pub fn decimal(&mut self, number: Decimal, width: usize) -> &mut Line {
        match number.units::<u64>(0) {
            Some(whole) => self.number(whole, width),
            None => self.right(&number.to_string(), width),
        }
    }

    /// Gives what `write` adds a tone, if there is one.
    pub fn toned(
        &mut self,
        tone: Option<Tone>,
        write: impl FnOnce(&mut Line) -> &mut Line,
    ) -> &mut Line {
        let Some(tone) = tone.filter(|_| self.paint.is_on()) else { return write(self) };
        let start = self.text.len();
        write(self);
        let plain = self.text.split_off(start);
        self.text += &self.paint.with(tone, plain).to_string();
        self
    }

    /// Writes the line without trailing spaces, and starts the next.
    pub fn end(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
        out.write_all(self.text.as_bytes())?;
        self.text.clear();
        Ok(())
    }
}
