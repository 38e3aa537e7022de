//! A board as the characters of a map, for files and for terminals.

use super::{Board, Cell, Facing, Side};

impl Side {
    /// The character that draws it between two rows, or between two columns.
    pub(crate) fn symbol(self, is_between_rows: bool) -> u8 {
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
