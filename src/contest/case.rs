//! One case: its numbers or its map, and where in the input its mistakes are.

use std::ops::Range;

use itertools::Itertools;

use super::cut::{Numbers, line_of_numbers, words};
use crate::grid::map::{self, Map};
use crate::read::Invalid;
use crate::read::report::{Mistake, Report, span_in};
use crate::text::{Decimal, Quote, count};

/// How many words of a case are pointed out as no numbers.
const MOST_WORDS: usize = 3;

/// The text of a case, with the white space after it.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub text: &'a str,
    /// How many numbers it should have, or how many rows unless it states its size.
    pub(super) size: usize,
    /// Whether it has as many numbers or lines as it should.
    pub(super) is_whole: bool,
}

impl<'a> Case<'a> {
    /// Where to point for a mistake in the case as a whole.
    pub fn span(&self) -> Range<usize> {
        0..self.text.trim_end().len()
    }

    /// Gives each number, with its place among them and its text, to `take`. Returns false
    /// unless the case is just the numbers that it should be.
    #[inline]
    pub fn numbers(
        &self,
        report: &mut Report,
        mut take: impl FnMut(usize, Decimal, &str, &mut Report),
    ) -> bool {
        if !self.is_whole {
            return false;
        }
        let mut numbers = Numbers(self.text);
        for index in 0..self.size {
            let Some((word, Some(number))) = numbers.next() else { return false };
            take(index, number, word, report);
        }
        true
    }

    /// Reports why it is not. `names` says what they are.
    #[cold]
    pub fn blame_numbers(&self, names: &str, report: &mut Report) {
        let hint = format!("a case is {names}");
        let strangers = Numbers(self.text).filter(|(_, number)| number.is_none());
        for (word, _) in strangers.take(MOST_WORDS) {
            let places = Decimal::MAX_PLACES;
            let wanted = match word.bytes().all(|byte| byte.is_ascii_digit()) {
                true => "a smaller number".into(),
                false if word.parse::<f64>().is_ok_and(f64::is_finite) => {
                    format!("a plain number, 0 or more, of up to {places} decimal places")
                }
                false => "a number".into(),
            };
            let message = format!("expected {wanted}, not {}", Quote(word));
            report.error(report.span_of(word), message, &hint);
        }
        if report.is_clean() {
            let [wanted, found] = [self.size, words(self.text).count()].map(|n| n as u64);
            let (wanted, found) = (count(wanted, "number"), count(found, "number"));
            report.error(self.span(), format!("expected {wanted}, but found {found}"), hint);
        }
    }

    /// Its map and the text of that, if the map is sound and of the size that it should be.
    #[inline]
    pub fn map(&self, has_player: bool, report: &mut Report) -> Option<(Map, &'a str)> {
        let (stated, text) = match line_of_numbers(self.text) {
            Some(line) => (Some(stated_size(line, report)?), &self.text[line.len()..]),
            None => (None, self.text),
        };
        let mut map = map::parse(text, has_player);
        let skipped = self.text.len() - text.len();
        for Mistake { span, message, hint } in map.mistakes.drain(..) {
            report.error(span.start + skipped..span.end + skipped, message, hint);
        }
        let found = (map.board.rows as usize, map.board.columns as usize);
        if report.is_clean() && stated.unwrap_or((self.size, found.1)) != found {
            let (rows, columns) = (count(found.0 as u64, "row"), count(found.1 as u64, "column"));
            let (message, hint) = match stated {
                Some(_) => (
                    format!("the map after this size has {rows} by {columns}"),
                    "mend the map, or its line `ROWS COLUMNS`",
                ),
                None => (
                    format!("this map has {rows}, and the sample has {}", self.size),
                    "mend the map, or put a line `ROWS COLUMNS` before it",
                ),
            };
            report.error(self.span(), message, hint);
        }
        report.is_clean().then_some((map, text))
    }
}

fn stated_size(line: &str, report: &mut Report) -> Option<(usize, usize)> {
    let size = words(line).map(|word| word.parse().unwrap_or(usize::MAX)).collect_tuple();
    if size.is_none() {
        let hint =
            "the size of a map is `ROWS COLUMNS`, and only the first line may count the cases";
        report.error(0..line.len(), "expected a map, or two numbers for its size", hint);
    }
    size
}

/// Finds the lines of cases, which it is given in order, so that a text is read once however
/// many of them are bad.
pub(crate) struct Locator<'a> {
    text: &'a str,
    /// The bytes and lines before the last case, and the characters before it on its line.
    bytes: usize,
    lines: usize,
    characters: usize,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Locator<'a> {
        Locator { text, bytes: 0, lines: 0, characters: 0 }
    }

    /// The mistakes in a report on a case, with their places in the whole text.
    pub fn locate(&mut self, report: Report) -> Invalid {
        let start = span_in(self.text, report.text()).start;
        let passed = &self.text[std::mem::replace(&mut self.bytes, start)..start];
        self.lines += memchr::memchr_iter(b'\n', passed.as_bytes()).count();
        self.characters = match passed.rsplit_once('\n') {
            Some((_, line)) => line.chars().count(),
            None => self.characters + passed.chars().count(),
        };
        let mut invalid = report.into_invalid();
        for diagnostic in &mut invalid.diagnostics {
            diagnostic.column += if diagnostic.line == 1 { self.characters } else { 0 };
            diagnostic.line += self.lines;
        }
        invalid
    }
}
