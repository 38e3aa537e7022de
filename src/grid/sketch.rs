//! A board as the characters of a map, for files and for terminals.

use std::io::{self, Write};

use super::{Board, Cell, Facing, Mark, Side};
use crate::render::text::Line;
use crate::text::{Paint, Tone};

/// The most rows or columns of a board that is drawn for a terminal.
const MODEST: u32 = 36;

impl Side {
    /// The character that draws it between two rows, or between two columns.
    fn symbol(self, is_between_rows: bool) -> u8 {
        [b' ', if is_between_rows { b'-' } else { b'|' }, b'=', b':', b'E'][self as usize]
    }
}

impl Board {
    /// The text of a map that reads as this board, with letters on some of its cells.
    pub(crate) fn map(&self, letters: impl IntoIterator<Item = (char, Cell)>) -> String {
        // With thin walls, each cell comes after the sides above it and to its left.
        let sides = usize::from(self.has_thin_walls());
        let place = |cells: u32| ((cells as usize) << sides) + sides;
        let width = place(self.columns) + 1;
        let mut map = [&b".".repeat(width - 1)[..], b"\n"].concat().repeat(place(self.rows));
        let middle = |cell: Cell| place(cell.row) * width + place(cell.column);
        for index in 0..self.cells() * sides {
            let (cell, at) = (self.cell(index), middle(self.cell(index)));
            for corner in [at - width - 1, at - width + 1, at + width - 1, at + width + 1] {
                map[corner] = b'+';
            }
            for (facing, at) in
                Facing::CLOCKWISE.iter().zip([at - width, at + 1, at + width, at - 1])
            {
                map[at] = self.side(cell, *facing).symbol(facing.offset().0 != 0);
            }
        }
        self.walls.ones().for_each(|index| map[middle(self.cell(index))] = b"*#"[sides]);
        let marks = self.marks().map(|(cell, mark)| (mark.letter(), cell));
        marks.chain(letters).for_each(|(letter, cell)| map[middle(cell)] = letter as u8);
        String::from_utf8(map).unwrap_or_default()
    }
}

/// A board for a reader, with its rows and columns numbered.
pub(crate) struct Sketch<'a> {
    pub board: &'a Board,
    pub letters: &'a [(char, Cell)],
    /// Cells to put in brackets.
    pub marked: &'a [Cell],
    pub legend: &'a str,
}

impl Sketch<'_> {
    /// Writes it after a blank line, if it is small enough to read.
    pub fn write(&self, out: &mut dyn Write, paint: Paint) -> io::Result<()> {
        let (Board { rows, columns, .. }, is_thin) = (self.board, self.board.has_thin_walls());
        if *rows.max(columns) > MODEST {
            return Ok(());
        }
        let mut line = Line::new(paint);
        line.end(out)?;
        line.toned(Some(Tone::Faint), |line| {
            let width = 3 + usize::from(is_thin);
            (1..=*columns).fold(line.spaces(4), |line, column| line.number(column, width))
        });
        line.end(out)?;
        for row in 0..*rows {
            if is_thin && row == 0 {
                self.walls(&mut line, row, Facing::North).end(out)?;
            }
            line.toned(Some(Tone::Faint), |line| line.number(row + 1, 4)).push(" ");
            self.side(&mut line, Cell { row, column: 0 }, Facing::West);
            for cell in (0..*columns).map(|column| Cell { row, column }) {
                self.cell(&mut line, cell);
                self.side(&mut line, cell, Facing::East);
            }
            line.end(out)?;
            if is_thin {
                self.walls(&mut line, row, Facing::South).end(out)?;
            }
        }
        let indent = 6 - usize::from(is_thin);
        line.spaces(indent).toned(Some(Tone::Faint), |line| line.push(self.legend)).end(out)
    }

    fn walls<'l>(&self, line: &'l mut Line, row: u32, facing: Facing) -> &'l mut Line {
        (0..self.board.columns).fold(line.spaces(5).push("+"), |line, column| {
            self.side(line, Cell { row, column }, facing);
            line.push("+")
        })
    }

    fn side(&self, line: &mut Line, cell: Cell, facing: Facing) {
        if !self.board.has_thin_walls() {
            return;
        }
        let (side, is_between_rows) = (self.board.side(cell, facing), facing.offset().0 != 0);
        let (symbol, tone) =
            (side.symbol(is_between_rows), side.is_gate().then_some(Tone::Notable));
        match (side, is_between_rows) {
            (Side::Door, true) => put(line, Some(Tone::Good), b" E "),
            (Side::Door, false) => put(line, Some(Tone::Good), b"E"),
            (_, true) => put(line, tone, &[symbol; 3]),
            (_, false) => put(line, tone, &[symbol]),
        }
    }

    fn cell(&self, line: &mut Line, cell: Cell) {
        let letter = self.letters.iter().find(|each| each.1 == cell).map(|each| each.0 as u8);
        let (tone, symbol) = match (letter, self.board.mark(cell)) {
            (Some(letter), Some(mark)) => {
                return put(line, Some(Tone::Strong), &[letter, b'/', mark.letter() as u8]);
            }
            (Some(letter), None) => (Some(Tone::Strong), letter),
            (None, Some(Mark::Exit)) => (Some(Tone::Good), b'E'),
            (None, Some(mark)) => (Some(Tone::Notable), mark.letter() as u8),
            (None, None) => (None, if self.board.is_wall(cell) { b'#' } else { b'.' }),
        };
        match self.marked.contains(&cell) {
            true => put(line, Some(Tone::Good), &[b'(', symbol, b')']),
            false => put(line, tone, &[b' ', symbol, b' ']),
        }
    }
}

fn put(line: &mut Line, tone: Option<Tone>, ascii: &[u8]) {
    line.toned(tone, |line| line.push(str::from_utf8(ascii).unwrap_or_default()));
}
