//! Cuts contest input into cases.
//!
//! Input is a run of *items*, which are numbers or the rows of maps, and a case is so many of
//! them. How the items fall into *blocks*, which are lines of numbers or paragraphs of rows, is
//! free. But where nearly every block is one case, a block with an item too few or too many is a
//! bad case by itself, so that it cannot shift the cases after it.

use super::Case;
use crate::grid::map;
use crate::text::Decimal;

/// How many blocks are looked at to tell whether each is a case.
pub(super) const BLOCKS_SAMPLED: usize = 200;

/// What a case consists of.
#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    /// So many numbers. The case `end`, unless that is empty, ends the input.
    Numbers { width: usize, end: &'a [Decimal] },
    /// A map of so many rows of cells, unless a line `ROWS COLUMNS` comes before it.
    Map { rows: u32 },
}

/// The start of an item, or the end of the text.
#[derive(Clone, Copy)]
struct Spot {
    at: usize,
    opens_block: bool,
}

/// The cases of a text from some point on.
#[derive(Clone)]
pub(crate) struct Cases<'a> {
    text: &'a str,
    form: Form<'a>,
    at: usize,
    is_case_a_block: bool,
    /// Up to here the block in hand is known to end with a case.
    even_until: usize,
}

#[inline(always)]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b',' | b'\t'..=b'\r')
}

/// The words of a text, each with its value if it is a number.
pub(super) struct Numbers<'a>(pub &'a str);

impl<'a> Iterator for Numbers<'a> {
    type Item = (&'a str, Option<Decimal>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (text, bytes) = (self.0, self.0.as_bytes());
        let start = bytes.iter().position(|&byte| !is_separator(byte))?;
        // Nearly all are short and whole, and those are read as they are passed.
        let (mut at, mut whole) = (start, 0u64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at) {
            (at, whole) = (at + 1, whole.wrapping_mul(10).wrapping_add((digit - b'0').into()));
        }
        let end = at + bytes[at..].iter().take_while(|&&byte| !is_separator(byte)).count();
        let word = &text[start..end];
        self.0 = &text[end..];
        Some(match end == at && end - start < 20 {
            true => (word, Some(whole.into())),
            false => (word, Decimal::parse(word.strip_prefix('+').unwrap_or(word))),
        })
    }
}

/// The words alone.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    Numbers(text).map(|(word, _)| word)
}

/// The line that opens `text`, if it holds only whole numbers.
#[inline]
pub(super) fn line_of_numbers(text: &str) -> Option<&str> {
    text.bytes().next().filter(u8::is_ascii_digit)?;
    let line = text.split('\n').next()?.trim_end();
    line.bytes().all(|byte| byte.is_ascii_digit() || is_separator(byte)).then_some(line)
}

impl<'a> Cases<'a> {
    pub(super) fn new(text: &'a str, form: Form<'a>, from: usize) -> Cases<'a> {
        let mut cases = Cases { text, form, at: 0, is_case_a_block: false, even_until: 0 };
        cases.at = cases.skip_gap(from).at;
        let width = cases.width(cases.at, None);
        let blocks: Vec<_> = cases.blocks().take(BLOCKS_SAMPLED).collect();
        let whole = blocks.iter().filter(|&&items| items == width).count();
        let odd = blocks.iter().filter(|&&items| items % width != 0).count();
        // Where the items come out even, odd blocks may be no mistake, so it takes more to tell.
        let is_even = blocks.len() == BLOCKS_SAMPLED || blocks.iter().sum::<usize>() % width == 0;
        cases.is_case_a_block = whole >= odd * if is_even { 4 } else { 1 };
        cases
    }

    /// What has not been cut yet: after the last case, the case that ends the input and all
    /// that follows it.
    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// How many items each block has, from the one in hand on.
    pub(super) fn blocks(&self) -> impl Iterator<Item = usize> {
        let mut at = self.at;
        std::iter::from_fn(move || {
            let items;
            (items, at) = (at < self.text.len()).then(|| self.rest_of_block(at))?;
            Some(items)
        })
    }

    /// How many items a case has that starts at `at`.
    #[inline]
    fn width(&self, at: usize, stated_rows: Option<u32>) -> usize {
        match self.form {
            Form::Numbers { width, .. } => width,
            Form::Map { rows } => {
                let rows = stated_rows.unwrap_or(rows).max(1) as usize;
                if map::is_thin(&self.text[at..]) { 2 * rows + 1 } else { rows }
            }
        }
    }

    #[inline(always)]
    fn skip_gap(&self, mut at: usize) -> Spot {
        let (bytes, is_map) = (self.text.as_bytes(), matches!(self.form, Form::Map { .. }));
        let mut line_ends = 0;
        while let Some(&byte) = bytes.get(at).filter(|&&byte| is_separator(byte)) {
            (at, line_ends) = (at + 1, line_ends + usize::from(byte == b'\n'));
        }
        Spot { at, opens_block: line_ends > usize::from(is_map) || self.is_stop(at) }
    }

    #[inline(always)]
    fn after_item(&self, at: usize) -> Spot {
        let rest = &self.text.as_bytes()[at..];
        let length = match self.form {
            Form::Numbers { .. } => rest.iter().position(|&byte| is_separator(byte)),
            Form::Map { .. } => memchr::memchr(b'\n', rest),
        };
        self.skip_gap(at + length.unwrap_or(rest.len()))
    }

    /// Whether no case goes on past `at`: the text ends, or the size of another map is there.
    #[inline(always)]
    fn is_stop(&self, at: usize) -> bool {
        at == self.text.len()
            || (matches!(self.form, Form::Map { .. })
                && line_of_numbers(&self.text[at..]).is_some())
    }

    /// How many items there are from one to the end of its block, and where the next block is.
    fn rest_of_block(&self, at: usize) -> (usize, usize) {
        let (mut items, mut next) = (1, self.after_item(at));
        while !next.opens_block {
            (items, next) = (items + 1, self.after_item(next.at));
        }
        (items, next.at)
    }

    /// Takes up to `width` items. Gives how many there were, what follows them, and the first
    /// block that opens among them.
    #[inline(always)]
    fn take_items(&self, at: usize, width: usize) -> (usize, Spot, Option<usize>) {
        let (mut items, mut next, mut second_block) = (1, self.after_item(at), None);
        while items < width && !(next.opens_block && self.is_stop(next.at)) {
            second_block = second_block.or(next.opens_block.then_some(next.at));
            (items, next) = (items + 1, self.after_item(next.at));
        }
        (items, next, second_block)
    }

    /// Where the case in hand ends, and whether it is whole.
    #[inline(always)]
    fn cut(&mut self) -> (usize, bool) {
        let width = self.width(self.at, None);
        let (items, next, second_block) = self.take_items(self.at, width);
        if self.is_case_a_block && !next.opens_block && next.at >= self.even_until {
            let (more, next_block) = self.rest_of_block(next.at);
            if more % width != 0 {
                return (second_block.unwrap_or(next_block), false);
            }
            self.even_until = next_block;
        }
        (next.at, items == width)
    }

    /// The same for a map with its size before it.
    fn cut_sized(&self, size: &str) -> (usize, bool) {
        let first = self.after_item(self.at).at;
        if self.is_stop(first) {
            return (first, false);
        }
        let stated = words(size).next().filter(|_| words(size).count() == 2);
        let width = self.width(first, stated.and_then(|rows| rows.parse().ok()));
        let (items, next, _) = self.take_items(first, width);
        if !self.is_stop(next.at) {
            // Rows too few for a map of their own are too many for this one.
            let usual = self.width(next.at, None);
            if let (more, after, _) = self.take_items(next.at, usual)
                && more < usual
            {
                return (after.at, false);
            }
        }
        (next.at, items == width)
    }
}

impl<'a> Iterator for Cases<'a> {
    type Item = Case<'a>;

    #[inline]
    fn next(&mut self) -> Option<Case<'a>> {
        let rest = Some(self.rest()).filter(|rest| !rest.is_empty())?;
        let (end, is_whole) = match self.form {
            Form::Numbers { .. } => self.cut(),
            Form::Map { .. } => match line_of_numbers(rest) {
                Some(size) if words(size).eq(["0"; 2]) => return None,
                Some(size) => self.cut_sized(size),
                None => self.cut(),
            },
        };
        let text = &rest[..end - self.at];
        if let Form::Numbers { end: last @ [_, ..], .. } = self.form
            && Numbers(text).map(|(_, number)| number).eq(last.iter().copied().map(Some))
        {
            return None;
        }
        self.at = end;
        let size = match self.form {
            Form::Numbers { width, .. } => width,
            Form::Map { rows } => rows as usize,
        };
        Some(Case { text, size, is_whole })
    }
}
