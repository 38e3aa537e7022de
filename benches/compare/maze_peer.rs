//! What a careful user would write for the mazes: `pathfinding` on an array of cells.

use pathfinding::prelude::{astar, bfs_reach};

/// The cell of a hunter that is gone.
const GONE: u32 = u32::MAX;

/// A cell is its row times a power of two, plus its column.
struct Maze {
    shift: u32,
    /// By cell: a bit for each way that is open, clockwise from north.
    open: Vec<u8>,
    exit: u32,
    /// The player's cell, and then the hunters'.
    starts: Vec<u32>,
}

impl Maze {
    fn read(text: &str) -> Maze {
        let file = toml::de::DeTable::parse(text).expect("it is TOML");
        let map = file.get_ref()["map"].get_ref().as_str().expect("it has a map");
        let rows: Vec<&[u8]> = map.lines().map(str::as_bytes).collect();
        let (side, mut letters) = (rows.len() / 2, [GONE; 256]);
        let shift = side.next_power_of_two().ilog2();
        let mut open = vec![0; side << shift];
        for row in 0..side {
            let [above, here, below] = [0, 1, 2].map(|line| rows[2 * row + line]);
            for column in 0..side {
                let (cell, at) = (row << shift | column, 2 * column + 1);
                let sides = [here[at - 1], below[at], here[at + 1], above[at]];
                open[cell] = sides.iter().fold(0, |open, &side| open << 1 | u8::from(side == b' '));
                letters[usize::from(here[at])] = cell as u32;
            }
        }
        let starts = b"TMNO".iter().map(|&letter| letters[usize::from(letter)]);
        let starts = starts.filter(|&cell| cell != GONE).collect();
        Maze { shift, open, exit: letters[usize::from(b'E')], starts }
    }

    fn row_and_column(&self, cell: u32) -> (u32, u32) {
        (cell >> self.shift, cell & !(u32::MAX << self.shift))
    }

    fn closer(&self, hunter: u32, player: u32) -> u32 {
        let (open, width) = (self.open[hunter as usize], 1 << self.shift);
        let ((row, column), to) = (self.row_and_column(hunter), self.row_and_column(player));
        match () {
            () if to.1 > column && open & 2 != 0 => hunter + 1,
            () if to.1 < column && open & 8 != 0 => hunter - 1,
            () if to.0 < row && open & 1 != 0 => hunter - width,
            () if to.0 > row && open & 4 != 0 => hunter + width,
            () => hunter,
        }
    }

    /// The fifth way is to wait.
    fn turn<const N: usize>(&self, mut cells: [u32; N], way: usize) -> Option<[u32; N]> {
        if (self.open[cells[0] as usize] | 16) >> way & 1 == 0 {
            return None;
        }
        cells[0] = cells[0].wrapping_add_signed([-1 << self.shift, 1, 1 << self.shift, -1, 0][way]);
        for _ in 0..2 {
            for hunter in 1..N {
                if cells[hunter] != GONE {
                    cells[hunter] = self.closer(cells[hunter], cells[0]);
                }
                if cells[hunter] == cells[0] {
                    return None;
                } else if cells[1..hunter].contains(&cells[hunter]) {
                    cells[hunter] = GONE;
                }
            }
        }
        Some(cells)
    }

    fn answer<const N: usize>(&self, is_escape: bool) -> Option<u128> {
        let start: [u32; N] = self.starts[..].try_into().expect("that is how many there are");
        let turns = |cells| (0..5).filter_map(move |way| self.turn(cells, way));
        if !is_escape {
            let onward = |&cells: &[u32; N]| turns(cells).filter(|next| next[0] != self.exit);
            return Some(bfs_reach(start, onward).count() as u128);
        }
        let exit = self.row_and_column(self.exit);
        let distance = |cells: &[u32; N]| {
            let (row, column) = self.row_and_column(cells[0]);
            row.abs_diff(exit.0) + column.abs_diff(exit.1)
        };
        let onward = |&cells: &[u32; N]| turns(cells).map(|next| (next, 1));
        astar(&start, onward, distance, |cells| cells[0] == self.exit).map(|found| found.1.into())
    }
}

/// The moves of the shortest escape, or else how many positions there are.
pub fn answer(text: &str, is_escape: bool) -> Option<u128> {
    let maze = Maze::read(text);
    match maze.starts.len() {
        2 => maze.answer::<2>(is_escape),
        3 => maze.answer::<3>(is_escape),
        _ => maze.answer::<4>(is_escape),
    }
}
