//! What a puzzle file of any kind says about its cases.

use crate::grid::Cell;
use crate::read::field::Field;
use crate::read::report::Report;
use crate::text::{is_unsafe, quoted};

/// The longest answer for a case with no solution, in characters.
const LONGEST_ANSWER: usize = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Input {
    /// The answer to a case with no solution, if not `-1`.
    pub unsolvable: Option<String>,
    /// The letters that a map may leave out, as the file gives each a cell.
    pub placed: Vec<(char, Cell)>,
}

impl Input {
    /// Reads `unsolvable`. It goes out as it is, and has to stay one line.
    pub fn new(field: Option<&Field<String>>, report: &mut Report) -> Input {
        let unsolvable = field.and_then(|field| {
            let text = report.get("unsolvable", field)?.trim();
            let is_plain = !text.contains(|c: char| c.is_control() || is_unsafe(c));
            if !is_plain || !(1..=LONGEST_ANSWER).contains(&text.chars().count()) {
                let message =
                    format!("`unsolvable` is one line of 1 to {LONGEST_ANSWER} characters");
                report.error(field.at(), message, "give what the judge wants, such as \"NO\"");
            }
            Some(text.into())
        });
        Input { unsolvable, placed: Vec::new() }
    }

    /// Its line of `[input]`.
    pub fn key(&self) -> Option<String> {
        Some(format!("unsolvable = {}", quoted(self.unsolvable.as_ref()?)))
    }
}
