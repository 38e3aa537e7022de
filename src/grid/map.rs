//! A map's text becomes a board and its walkers.

use fixedbitset::FixedBitSet;

use super::{Board, Cell};
use crate::read::report::{Mistake, span_in};
use crate::text::{count, describe, is_invisible, plain_form};

/// How many mistakes of one sort are pointed out before the rest are only counted.
const MOST_OF_A_SORT: u64 = 5;
/// Rows are scanned in pieces of this many cells, so that open ground goes by quickly.
const PIECE: usize = 16;

/// The rows of a map, without blank lines or the white space around them.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').map(str::trim).filter(|row| !row.is_empty())
}

pub(crate) struct Map {
    pub board: Board,
    /// In alphabetical order.
    pub walkers: Vec<(char, Cell)>,
    /// With spans in the map's own text. If there are any, the board is not to be used.
    pub mistakes: Vec<Mistake>,
}

/// Mistakes of one sort.
#[derive(Default)]
struct Sort {
    listed: Vec<Mistake>,
    count: u64,
}

impl Sort {
    fn add(&mut self, text: &str, spot: &str, words: impl FnOnce() -> (String, String)) {
        self.count += 1;
        if self.count <= MOST_OF_A_SORT {
            let (message, hint) = words();
            self.listed.push(Mistake { span: span_in(text, spot), message, hint });
        }
    }

    fn finish(mut self) -> Vec<Mistake> {
        if let Some(last) = self.listed.last_mut().filter(|_| self.count > MOST_OF_A_SORT) {
            last.message += &format!(" (and {} more like this)", self.count - MOST_OF_A_SORT);
        }
        self.listed
    }
}

/// Reads a map. That it has enough walkers is for the caller to check.
pub(crate) fn parse(text: &str) -> Map {
    let mut walls = FixedBitSet::with_capacity(text.len());
    let mut starts = [None; 26];
    let (mut strangers, mut twins, mut ragged) =
        (Sort::default(), Sort::default(), Sort::default());
    let (mut height, mut width, mut is_ragged) = (0, None, false);
    for row in rows(text) {
        let (first_cell, strangers_before) =
            (height as usize * width.unwrap_or(0), strangers.count);
        for (piece, bytes) in row.as_bytes().chunks(PIECE).enumerate() {
            if bytes == [b'.'; PIECE] {
                continue;
            }
            for (column, &byte) in (piece * PIECE..).zip(bytes) {
                let is_wall = (byte == b'*') | (byte == b'#');
                if is_wall | (byte == b'.') {
                    // After a row that is too short this may pass the end, but then no board is made.
                    walls.set((first_cell + column).min(text.len() - 1), is_wall);
                } else if let Some(c) = row.get(column..).and_then(|rest| rest.chars().next()) {
                    let spot = &row[column..column + c.len_utf8()];
                    if !c.is_ascii_alphabetic() {
                        strangers.add(text, spot, || stranger(c));
                        continue;
                    }
                    let start = &mut starts[usize::from(byte.to_ascii_uppercase() - b'A')];
                    match *start {
                        None => *start = Some(Cell { row: height, column: column as u32 }),
                        Some(first) => twins.add(text, spot, || twin(c, first)),
                    }
                }
            }
        }
        height += 1;
        if strangers.count == strangers_before {
            is_ragged |= *width.get_or_insert(row.len()) != row.len();
        }
    }
    if is_ragged {
        find_ragged(text, &mut ragged);
    }
    let walkers = ('A'..='Z').zip(starts).filter_map(|(letter, cell)| Some((letter, cell?)));
    Map {
        board: Board { rows: height, columns: width.unwrap_or(0) as u32, walls },
        walkers: walkers.collect(),
        mistakes: [strangers, twins, ragged].into_iter().flat_map(Sort::finish).collect(),
    }
}

/// Blames the rows that differ from the majority. A row with a character that is no cell has
/// no length to speak of.
fn find_ragged(text: &str, ragged: &mut Sort) {
    let is_cell = |byte: u8| byte.is_ascii_alphabetic() || b".*#".contains(&byte);
    let clean = (1u32..).zip(rows(text)).filter(|(_, row)| row.bytes().all(is_cell));
    let (mut usual, mut lead) = (0, 0);
    for (_, row) in clean.clone() {
        usual = if lead == 0 { row.len() } else { usual };
        lead += if row.len() == usual { 1 } else { -1 };
    }
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let hint = match itertools::Itertools::all_equal(&mut lines.map(str::len)) {
        true => "spaces around a row are ignored, and are no free cells: write each as `.`",
        false => "make every row equally long",
    };
    for (number, row) in clean.filter(|(_, row)| row.len() != usual) {
        let message = || {
            format!(
                "row {number} has {}, but other rows have {usual}",
                count(row.len() as u64, "cell")
            )
        };
        ragged.add(text, &row[usual.min(row.len() - 1)..], || (message(), hint.into()));
    }
}

fn stranger(c: char) -> (String, String) {
    let hint = match plain_form(c) {
        _ if c == '\r' => "end each row with LF or CRLF".into(),
        _ if c.is_whitespace() => {
            "white space is no free cell: write `.` for one, with nothing between cells".into()
        }
        _ if is_invisible(c) => "delete it".into(),
        Some(plain @ ('.' | '*' | '#' | 'A'..='Z' | 'a'..='z')) => {
            format!("type `{plain}` instead")
        }
        _ if c.is_ascii_digit() => {
            "a map is the bare grid, with no counts or sizes: `.` is free, `*` or `#` a wall".into()
        }
        _ => "`.` is a free cell, `*` or `#` a wall, and a letter A to Z a walker".into(),
    };
    (format!("a row of the map contains {}", describe(c)), hint)
}

fn twin(letter: char, first: Cell) -> (String, String) {
    let message =
        format!("walker {} is on the map already, at {first}", letter.to_ascii_uppercase());
    (
        message,
        "a map is one grid with each letter once, in either case; walls are `*` or `#`".into(),
    )
}

/// The message and the hint for a map without enough walkers.
pub(crate) fn too_few_walkers(map: &Map) -> Option<(String, &'static str)> {
    let hint = "a chase needs two or more: put a letter on a free cell for each";
    let message = match map.walkers.len() {
        _ if map.board.rows == 0 => "the map is empty".into(),
        0 => "the map has no walkers".into(),
        1 => format!("{} is the only walker on the map", map.walkers[0].0),
        _ => return None,
    };
    Some((message, hint))
}
