//! Maps with thin walls. Rows of walls alternate with rows of cells, and the `+` of the top row
//! are the posts that part the columns:
//!
//! ```text
//! +---+---+    a row of walls: corners at the posts, and sides between them
//! | C :   E    a row of cells: sides at the posts, and cells between them
//! +   +---+
//! ```

use std::borrow::Cow;
use std::ops::Range;

use super::map::{Letters, Map, Mistakes, rows};
use super::{Board, Cell, Facing, Pose, Side};
use crate::text::{Quote, count, describe, is_invisible, plain_form};

/// What a character draws at the side of a cell. Sides are random, so a table beats branches.
const SIDES: [Option<Side>; 256] = {
    let mut sides = [None; 256];
    sides[b' ' as usize] = Some(Side::Open);
    (sides[b'-' as usize], sides[b'|' as usize]) = (Some(Side::Wall), Some(Side::Wall));
    (sides[b'=' as usize], sides[b':' as usize]) = (Some(Side::ClosedGate), Some(Side::OpenGate));
    (sides[b'E' as usize], sides[b'e' as usize]) = (Some(Side::Door), Some(Side::Door));
    sides
};

/// A row of the map, with one byte for each character.
struct Row<'a> {
    text: &'a str,
    bytes: Cow<'a, [u8]>,
}

impl<'a> Row<'a> {
    fn new(text: &'a str) -> Row<'a> {
        let bytes = match text.is_ascii() {
            true => text.as_bytes().into(),
            false => text.chars().map(|c| if c.is_ascii() { c as u8 } else { u8::MAX }).collect(),
        };
        Row { text, bytes }
    }

    /// Some of its characters, as far as it has them.
    fn part(&self, characters: Range<usize>) -> &'a str {
        let offset = |at: usize| match self.bytes {
            Cow::Borrowed(_) => at.min(self.text.len()),
            Cow::Owned(_) => self.text.char_indices().nth(at).map_or(self.text.len(), |at| at.0),
        };
        &self.text[offset(characters.start)..offset(characters.end)]
    }

    fn posts(&self) -> Vec<usize> {
        (0..self.bytes.len()).filter(|&at| self.bytes[at] == b'+').collect()
    }
}

struct Reader<'a> {
    text: &'a str,
    board: Board,
    letters: Letters,
    sides: Mistakes,
    cells: Mistakes,
    shape: Mistakes,
}

pub(super) fn parse(text: &str, letters: Letters) -> Map {
    let (sides, cells, shape) = Default::default();
    let mut reader = Reader { text, board: Board::bare(0, 0), letters, sides, cells, shape };
    let top = Row::new(rows(text).next().unwrap_or_default());
    let posts = top.posts();
    if reader.has_columns(&top, &posts) && reader.has_rows(&top) {
        reader.board = Board::bare(rows(text).count() as u32 / 2, posts.len() as u32 - 1);
        reader.board.bars = vec![0; reader.board.cells()];
        for (number, row) in (0..).zip(rows(text).map(Row::new)) {
            match number % 2 {
                0 => reader.row_of_walls(&row, number / 2, &posts),
                _ => reader.row_of_cells(&row, number / 2, &posts),
            }
        }
    }
    reader.letters.finish(reader.board, [reader.shape, reader.sides, reader.cells])
}

pub(super) fn spot(text: &str, cell: Cell, side: Option<Facing>) -> Option<&str> {
    let posts = Row::new(rows(text).next()?).posts();
    let &[left, right] = posts.get(cell.column as usize..)?.first_chunk()?;
    let (down, across) = side.map_or((0, 0), Facing::offset);
    let row = Row::new(rows(text).nth((2 * cell.row + 1).wrapping_add_signed(down) as usize)?);
    let characters = [left..left + 1, left + 1..right, right..right + 1];
    Some(row.part(characters[(across + 1) as usize].clone()).trim())
}

impl Reader<'_> {
    fn misshapen(&mut self, spot: &str, message: impl Into<String>, hint: &str) -> bool {
        self.shape.add(self.text, spot, || (message.into(), hint.into()));
        false
    }

    fn has_columns(&mut self, top: &Row, posts: &[usize]) -> bool {
        let (end, hint) =
            (top.bytes.len(), "its `+` set the columns, as in `+-+-+` or `+---+---+`");
        if posts.len() < 2 || !top.text.ends_with('+') {
            return self.misshapen(top.part(end - 1..end), "the top row does not end in `+`", hint);
        }
        posts.windows(2).find(|pair| pair[1] == pair[0] + 1).is_none_or(|pair| {
            let message = "the top row has no room for a cell between these two `+`";
            self.misshapen(top.part(pair[0]..pair[1] + 1), message, hint)
        })
    }

    /// Whether the rows are as long as the top one, and make a whole number of rows of cells.
    fn has_rows(&mut self, top: &Row) -> bool {
        let (mut is_even, mut last) = (true, (0, top.text));
        for (number, text) in rows(self.text).enumerate().skip(1) {
            let row = Row::new(text);
            if number % 2 == 1 && text.starts_with('+') {
                return self.out_of_turn(number, text, "a row of cells is missing above this one");
            } else if row.bytes.len() != top.bytes.len() {
                is_even = self.uneven(&row, top);
            }
            last = (number, text);
        }
        match last {
            (2.., _) if last.0 % 2 == 0 => is_even,
            (number, row) => {
                self.out_of_turn(number, row, "the map has no bottom border below this row")
            }
        }
    }

    /// Reports that the rows do not alternate. That shows at a row, but may have begun earlier.
    fn out_of_turn(&mut self, number: usize, row: &str, message: &str) -> bool {
        let hint = "rows of cells alternate with rows of walls, which start with `+`";
        match rows(self.text).take(number).step_by(2).find(|row| !row.contains(['+', '-'])) {
            Some(early) => self.misshapen(early, "a row of walls is missing above this one", hint),
            None => self.misshapen(row, message, hint),
        }
    }

    /// Reports a row that is not as long as the top one. Often it only lacks its border.
    fn uneven(&mut self, row: &Row, top: &Row) -> bool {
        let (length, width) = (row.bytes.len(), top.bytes.len());
        let is_border = |byte: Option<&u8>| byte.is_some_and(|byte| b"|+Ee".contains(byte));
        if let Some(at) =
            row.text.find(|c: char| c != ' ' && (c.is_whitespace() || is_invisible(c)))
        {
            let c = row.text[at..].chars().next().unwrap_or_default();
            let message = format!("a row of the map contains {}", describe(c));
            let hint =
                if c.is_whitespace() { "line the walls up with spaces" } else { "delete it" };
            return self.misshapen(&row.text[at..at + c.len_utf8()], message, hint);
        }
        let end = match (is_border(row.bytes.first()), is_border(row.bytes.last())) {
            (false, _) if length < width => ("left", 0..1),
            (_, false) if length < width => ("right", length - 1..length),
            _ => {
                let length = count(length as u64, "character");
                let message = format!("this row has {length}, but the top row has {width}");
                let hint = "line it up with the `+` of the top row; a gap in the border is `E`";
                return self.misshapen(row.text, message, hint);
            }
        };
        let message = format!("the border has a gap at the {} end of this row", end.0);
        self.misshapen(row.part(end.1), message, "write `E` for a door, or `|` for a wall")
    }

    /// Reads the walls above the cells of a row, or the bottom border.
    fn row_of_walls(&mut self, row: &Row, below: u32, posts: &[usize]) {
        let is_bottom = below == self.board.rows;
        let first = Pose { cell: Cell { row: below, column: 0 }, facing: Facing::North };
        if below > 0 && !is_bottom && self.plain_sides(row, &row.bytes[1..], first) {
            return;
        }
        let facing = if is_bottom { Facing::South } else { Facing::North };
        for (column, pair) in (0..).zip(posts.windows(2)) {
            let cell = Cell { row: below - u32::from(is_bottom), column };
            self.side(row, pair[0] + 1..pair[1], cell, facing);
        }
    }

    fn row_of_cells(&mut self, row: &Row, number: u32, posts: &[usize]) {
        self.side(row, 0..1, Cell { row: number, column: 0 }, Facing::West);
        let (first, last) = (Cell { row: number, column: 1 }, row.bytes.len() - 1);
        let is_empty =
            row.bytes[1..].chunks_exact(2).fold(true, |is, pair| is & is_blank(&pair[0]));
        let west = Pose { cell: first, facing: Facing::West };
        if is_empty && self.plain_sides(row, &row.bytes[2..last], west) {
            let cell = Cell { column: self.board.columns - 1, ..first };
            return self.side(row, last..last + 1, cell, Facing::East);
        }
        for (column, pair) in (0..).zip(posts.windows(2)) {
            let (cell, inside) = (Cell { row: number, column }, pair[0] + 1..pair[1]);
            if !row.bytes[inside.clone()].iter().all(is_blank) {
                self.cell(row, inside, cell);
            }
            self.side(row, pair[1]..pair[1] + 1, cell, Facing::East);
        }
    }

    /// Reads every other byte as a side, all in one go, if the map is narrow and they are only
    /// walls and gaps. Nearly every row of a large map is like that.
    fn plain_sides(&mut self, row: &Row, bytes: &[u8], first: Pose) -> bool {
        let sides = bytes.chunks_exact(2).map(|pair| pair[0]);
        let is_plain = row.bytes.len() == 2 * self.board.columns as usize + 1
            && sides
                .clone()
                .fold(true, |is, side| is & ((side == b' ') | (side == b'-') | (side == b'|')));
        if is_plain {
            self.board.put_walls(first, sides.map(|side| side != b' '));
        }
        is_plain
    }

    #[inline(always)]
    fn side(&mut self, row: &Row, characters: Range<usize>, cell: Cell, facing: Facing) {
        let side = match row.bytes[characters.clone()] {
            [byte] => SIDES[usize::from(byte)],
            ref bytes => wide_side(bytes),
        };
        match side {
            Some(side) if self.board.can_have(cell, facing, side) => {
                self.board.put_side(cell, facing, side);
            }
            _ => {
                let (spot, is_border) =
                    (row.part(characters), !self.board.contains(cell.beside(facing)));
                self.sides.add(self.text, spot, || bad_side(spot, side, is_border, facing));
            }
        }
    }

    /// Reads a cell that is not blank.
    fn cell(&mut self, row: &Row, inside: Range<usize>, cell: Cell) {
        let is_block = |byte: u8| byte == b'#' || byte == b'*';
        let mut first = None;
        for at in inside.filter(|&at| !is_blank(&row.bytes[at])) {
            match (first.replace(row.bytes[at]), row.bytes[at]) {
                (None, letter) if letter.is_ascii_alphabetic() => {
                    self.letters.add(self.text, row.part(at..at + 1), cell, self.board.index(cell));
                }
                (before, block) if is_block(block) && before.is_none_or(is_block) => {
                    self.board.walls.insert(self.board.index(cell));
                }
                _ => {
                    let spot = row.part(at..at + 1);
                    return self.cells.add(self.text, spot, || bad_cell(spot, cell));
                }
            }
        }
    }
}

#[inline(always)]
fn is_blank(byte: &u8) -> bool {
    (*byte == b' ') | (*byte == b'.')
}

/// A gate or a door may be set in a wall, as in `-=-`. A wall with a hole in it is neither.
fn wide_side(bytes: &[u8]) -> Option<Side> {
    let (mut found, mut has_hole) = (Side::Open, false);
    let start = bytes.iter().position(|&byte| byte != b' ').unwrap_or(0);
    let end = bytes.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
    for &byte in &bytes[start..end] {
        match (found, SIDES[usize::from(byte)]?) {
            (_, Side::Open) => has_hole = true,
            (Side::Open | Side::Wall, side) => found = side,
            (_, side) if side == found || side == Side::Wall => {}
            _ => return None,
        }
    }
    (found != Side::Wall || !has_hole).then_some(found)
}

fn bad_side(spot: &str, side: Option<Side>, is_border: bool, facing: Facing) -> (String, String) {
    let wall = if facing.offset().0 == 0 { '|' } else { '-' };
    let border_hint = format!("write `E` for a door, or `{wall}` for a wall");
    let hint = format!("write `{wall}` for a wall, a space for none, or `=` or `:` for a gate");
    match side {
        Some(Side::Open) => ("the border has a gap".into(), border_hint),
        Some(Side::Door) => {
            let hint = "`E` is a door in the border, or an exit in a cell";
            ("a door stands between two cells".into(), hint.into())
        }
        Some(_) => ("a gate stands in the border".into(), border_hint),
        None => {
            let odd = spot.chars().find(|&c| !c.is_ascii() || SIDES[c as usize].is_none());
            let what = odd.map_or_else(|| Quote(spot).to_string(), describe);
            let place = if is_border { "in the border" } else { "between two cells" };
            let hint = match odd.map(|c| (c, plain_form(c))) {
                Some((_, Some(plain))) => format!("type {} instead", describe(plain)),
                Some((c, _)) if c == '.' || c == '+' || c.is_ascii_alphabetic() => {
                    format!("line the row up with the `+` of the top row, and {hint}")
                }
                _ if is_border => border_hint,
                _ => hint,
            };
            (format!("{what} cannot stand {place}"), hint)
        }
    }
}

fn bad_cell(spot: &str, cell: Cell) -> (String, String) {
    let c = spot.chars().next().unwrap_or_default();
    let hint = match plain_form(c) {
        Some(plain) => format!("type {} instead", describe(plain)),
        _ if "|-+=:".contains(c) => "line the row up with the `+` of the top row".into(),
        _ => "a cell holds `.` or spaces, one letter, or `#` for a block".into(),
    };
    let more = if c.is_ascii_alphabetic() || "#*".contains(c) { " as well" } else { "" };
    (format!("cell {cell} cannot hold {}{more}", describe(c)), hint)
}
