//! A map's text becomes a board and its walkers.

use fixedbitset::FixedBitSet;

use super::marks::Marks;
use super::{Board, Cell, Facing, Mark, thin};
use crate::read::report::{Mistake, span_in};
use crate::text::{count, describe, is_invisible, plain_form};

/// How many mistakes of one sort are pointed out before the rest are only counted.
const MOST_OF_A_SORT: u64 = 5;
/// Rows are scanned in pieces of this many cells, so that open ground goes by quickly.
const PIECE: usize = 16;
/// For each byte: no bit for a free cell, the lowest for a wall, and that of [`PIECE`] otherwise.
const SORTS: [u32; 256] = {
    let mut sorts = [1 << PIECE; 256];
    (sorts[b'.' as usize], sorts[b'*' as usize], sorts[b'#' as usize]) = (0, 1, 1);
    sorts
};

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
pub(super) struct Mistakes {
    listed: Vec<Mistake>,
    count: u64,
}

impl Mistakes {
    /// `words` gives the message and the hint.
    #[cold]
    pub fn add(&mut self, text: &str, spot: &str, words: impl FnOnce() -> (String, String)) {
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

/// The letters of a map, as they are found.
#[derive(Default)]
pub(super) struct Letters {
    has_player: bool,
    starts: [Option<Cell>; 26],
    marks: Marks,
    twins: Mistakes,
}

impl Letters {
    /// Takes note of the letter that `spot`, a slice of `text`, starts with.
    pub fn add(&mut self, text: &str, spot: &str, cell: Cell, index: usize) {
        let letter = spot.as_bytes()[0].to_ascii_uppercase();
        let start = &mut self.starts[usize::from(letter - b'A')];
        match (Mark::of(letter.into()).filter(|_| self.has_player), *start) {
            (Some(mark), _) => self.marks.put(index, Some(mark)),
            (None, None) => *start = Some(cell),
            (None, Some(first)) => self.twins.add(text, spot, || twin(letter.into(), first)),
        }
    }

    pub fn finish(self, mut board: Board, others: impl IntoIterator<Item = Mistakes>) -> Map {
        let mut mistakes = self.twins.finish();
        others.into_iter().for_each(|sort| mistakes.extend(sort.finish()));
        board.marks = self.marks;
        let walkers = ('A'..='Z').zip(self.starts);
        let walkers = walkers.filter_map(|(letter, cell)| Some((letter, cell?))).collect();
        Map { board, walkers, mistakes }
    }
}

/// Reads a map. If the chase has a player, three of the letters are [marks](Mark).
pub(crate) fn parse(text: &str, has_player: bool) -> Map {
    let letters = Letters { has_player, ..Letters::default() };
    if is_thin(text) { thin::parse(text, letters) } else { parse_blocks(text, letters) }
}

/// Whether a map has its walls between the cells.
pub(crate) fn is_thin(text: &str) -> bool {
    text.trim_start().starts_with('+')
}

/// The part of a sound map that draws a cell, or one side of it.
pub(crate) fn spot(text: &str, cell: Cell, side: Option<Facing>) -> Option<&str> {
    match is_thin(text) {
        true => thin::spot(text, cell, side),
        false => rows(text).nth(cell.row as usize)?.get(cell.column as usize..)?.get(..1),
    }
}

fn parse_blocks(text: &str, mut letters: Letters) -> Map {
    let mut walls = FixedBitSet::with_capacity(text.len());
    let (mut strangers, mut ragged) = (Mistakes::default(), Mistakes::default());
    let (mut height, mut width, mut is_ragged) = (0, None, false);
    for row in rows(text) {
        let (first_cell, strangers_before) =
            (height as usize * width.unwrap_or(0), strangers.count);
        for (piece, bytes) in row.as_bytes().chunks(PIECE).enumerate() {
            if bytes == [b'.'; PIECE] {
                continue;
            }
            // Walls fall at random, so a table beats branches.
            let sorts =
                bytes.iter().rev().fold(0, |sorts, &byte| 2 * sorts + SORTS[usize::from(byte)]);
            put_bits(&mut walls, first_cell + piece * PIECE, sorts as u16);
            let mut others = sorts >> PIECE;
            while others != 0 {
                let column = piece * PIECE + others.trailing_zeros() as usize;
                others &= others - 1;
                let Some(c) = row.get(column..).and_then(|rest| rest.chars().next()) else {
                    continue;
                };
                let spot = &row[column..column + c.len_utf8()];
                let cell = Cell { row: height, column: column as u32 };
                // After a row that is too short this may pass the end, but then no board is made.
                let index = (first_cell + column).min(text.len() - 1);
                match c.is_ascii_alphabetic() {
                    true => letters.add(text, spot, cell, index),
                    false => strangers.add(text, spot, || stranger(c)),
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
    let columns = width.unwrap_or(0) as u32;
    let board = Board { rows: height, columns, walls, bars: Vec::new(), marks: Marks::default() };
    letters.finish(board, [strangers, ragged])
}

/// Sets bits from `first` on. After a row that is too short they may pass the end, but then no
/// board is made.
#[inline(always)]
fn put_bits(set: &mut FixedBitSet, first: usize, bits: u16) {
    const WORD: usize = usize::BITS as usize;
    let bits = u128::from(bits) << (first % WORD);
    let words = set.as_mut_slice().iter_mut().skip(first / WORD);
    words.zip([bits, bits >> WORD]).for_each(|(word, bits)| *word |= bits as usize);
}

/// Blames the rows that differ from the majority. A row with a character that is no cell has
/// no length to speak of.
fn find_ragged(text: &str, ragged: &mut Mistakes) {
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
    (
        format!("walker {letter} is on the map already, at {first}"),
        "a map is one grid with each letter once, in either case; walls are `*` or `#`".into(),
    )
}

/// The message and the hint for a map without enough walkers.
pub(crate) fn too_few_walkers(
    board: &Board,
    walkers: &[(char, Cell)],
) -> Option<(String, &'static str)> {
    let hint = "a chase needs two or more: put a letter on a free cell for each";
    let message = match walkers {
        _ if board.rows == 0 => "the map is empty".into(),
        [] => "the map has no walkers".into(),
        [(letter, _)] => format!("{letter} is the only walker on the map"),
        _ => return None,
    };
    Some((message, hint))
}
