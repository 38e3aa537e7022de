//! Random mazes, and their rules written out again on the characters of the map.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use crate::pick;

pub const MOVES: [&str; 5] = ["north", "east", "south", "west", "wait"];
const OFFSETS: [(i32, i32); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// From [1, 1].
pub type Cell = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    /// Its steps, and whether it prefers the vertical.
    Hunter(u8, bool),
    /// Its quarter turns to the right.
    Patrol(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub player: Cell,
    /// In alphabetical order, each with its facing.
    pub others: Vec<Option<(Cell, usize)>>,
    pub is_switched: bool,
}

pub enum Reply {
    Illegal,
    Caught,
    On(State),
    Won(State),
}

pub struct Plain {
    /// A narrow thin-walled map without its walkers.
    grid: Vec<Vec<char>>,
    is_thin: bool,
    pub player: char,
    pub others: Vec<(char, Habit)>,
    pub start: State,
    wait: bool,
    safe_exit: bool,
}

impl Plain {
    pub fn random(rng: &mut Rng) -> Plain {
        let size = (rng.i32(1..=5), rng.i32(4..=6));
        Plain::of_size(rng, size, false)
    }

    /// With `is_hunt`, it has no key, no patrol and few ways out.
    pub fn of_size(rng: &mut Rng, (rows, columns): (i32, i32), is_hunt: bool) -> Plain {
        let is_thin = rng.u8(..5) > 0;
        let mut grid = random_grid(rng, rows as usize, columns as usize, is_thin);
        if is_hunt && rng.u8(..4) > 0 {
            grid.iter_mut().flatten().filter(|c| **c == 'E').for_each(|door| *door = '-');
        }
        let mut cells =
            Vec::from_iter((0..rows * columns).map(|at| (at / columns + 1, at % columns + 1)));
        rng.shuffle(&mut cells);
        let has_gate = grid.iter().flatten().any(|c| "=:".contains(*c));
        let has_door = grid.iter().flatten().any(|&c| c == 'E');
        let mut letters = vec!['A', 'M', 'N', 'T', 'Z'];
        rng.shuffle(&mut letters);
        let (player, count) = (letters.remove(0), rng.usize(..=3));
        letters.truncate(count);
        letters.sort();
        for (index, &(row, column)) in cells.iter().enumerate() {
            grid[2 * row as usize - 1][2 * column as usize - 1] = match rng.u8(..24) {
                _ if index + 1 == cells.len() && !has_door => 'E',
                0 if index > count => '#',
                1 if index > 0 => 'X',
                2 if !is_hunt && rng.u8(..4) == 0 => 'E',
                3..=5 if has_gate && !is_hunt => 'K',
                _ => '.',
            };
        }
        let mut habit = || match rng.u8(..3) {
            0 if !is_hunt => (Habit::Patrol(rng.usize(1..4)), rng.usize(..4)),
            _ => (Habit::Hunter(pick(rng, &[1, 1, 1, 2, 2, 3, 9]), rng.bool()), 0),
        };
        let (habits, facings): (Vec<_>, Vec<_>) = (0..count).map(|_| habit()).unzip();
        let others = cells[1..].iter().copied().zip(facings).map(Some).collect();
        let start = State { player: cells[0], others, is_switched: false };
        let others = letters.into_iter().zip(habits).collect();
        Plain { grid, is_thin, player, others, start, wait: rng.u8(..4) > 0, safe_exit: rng.bool() }
    }

    /// What is in a cell, or on its side `way`.
    pub fn at(&self, (row, column): Cell, way: Option<usize>) -> char {
        let (down, across) = way.map_or((0, 0), |way| OFFSETS[way]);
        self.grid[(2 * row - 1 + down) as usize][(2 * column - 1 + across) as usize]
    }

    fn step(&self, cell: Cell, way: usize, is_switched: bool) -> Option<Cell> {
        let next = (cell.0 + OFFSETS[way].0, cell.1 + OFFSETS[way].1);
        let open = if is_switched { " =" } else { " :" };
        (open.contains(self.at(cell, Some(way))) && self.at(next, None) != '#').then_some(next)
    }

    pub fn play(&self, state: &State, way: usize) -> Reply {
        let (mut state, from) = (state.clone(), state.player);
        if way < 4 && self.at(from, Some(way)) == 'E' {
            state.player = (from.0 + OFFSETS[way].0, from.1 + OFFSETS[way].1);
            return Reply::Won(state);
        }
        let to = if way < 4 {
            self.step(from, way, state.is_switched)
        } else {
            self.wait.then_some(from)
        };
        let is_free = |to: &Cell| state.others.iter().flatten().all(|other| other.0 != *to);
        let Some(to) = to.filter(is_free).filter(|&to| self.at(to, None) != 'X') else {
            return Reply::Illegal;
        };
        state.player = to;
        state.is_switched ^= way < 4 && self.at(to, None) == 'K';
        let is_on_exit = self.at(to, None) == 'E';
        for speed in (1..=9).filter(|_| !(is_on_exit && self.safe_exit)) {
            for _ in 0..speed {
                self.reply(&mut state, speed);
                if state.others.iter().flatten().any(|other| other.0 == to) {
                    return Reply::Caught;
                }
            }
        }
        if is_on_exit { Reply::Won(state) } else { Reply::On(state) }
    }

    /// One step of those with this speed.
    fn reply(&self, state: &mut State, speed: u8) {
        let (before, player) = (state.clone(), state.player);
        for (other, &(_, habit)) in state.others.iter_mut().zip(&self.others) {
            let Some((cell, facing)) = other else { continue };
            let step = |way| self.step(*cell, way, before.is_switched);
            let distance = |(row, column): Cell| (row - player.0).abs() + (column - player.1).abs();
            match habit {
                Habit::Patrol(turn) if speed == 1 => match step(*facing) {
                    Some(next) => *cell = next,
                    None => *facing = (*facing + turn) % 4,
                },
                Habit::Hunter(steps, is_vertical) if steps == speed => {
                    let ways = if is_vertical { [0, 2, 1, 3] } else { [1, 3, 0, 2] };
                    let mut steps = ways.into_iter().filter_map(step);
                    *cell = steps.find(|&next| distance(next) < distance(*cell)).unwrap_or(*cell);
                }
                _ => {}
            }
        }
        let mut held = HashSet::new();
        for steps in (1..=9).rev() {
            for (other, (_, habit)) in state.others.iter_mut().zip(&self.others) {
                if matches!(habit, Habit::Hunter(own, _) if *own == steps) {
                    *other = other.filter(|other| held.insert(other.0));
                }
            }
        }
        for pair in state.others.iter().zip(&before.others) {
            if let (Some((now, _)), Some((then, _))) = pair {
                state.is_switched ^= now != then && self.at(*now, None) == 'K';
            }
        }
    }

    pub fn starts_on_exit(&self) -> bool {
        self.at(self.start.player, None) == 'E'
    }

    /// The first of the best escapes, how many there are, and how many states there are.
    pub fn solve(&self) -> (Option<Vec<usize>>, u128, usize) {
        if self.starts_on_exit() {
            return (Some(Vec::new()), 1, 0);
        }
        // Each state with the first way to it, in the order of those ways.
        let mut queue = vec![(self.start.clone(), Vec::new())];
        let mut ways = HashMap::from([(self.start.clone(), (0, 1))]);
        let (mut best, mut solutions, mut done) = (None::<Vec<usize>>, 0, 0);
        while let Some((state, moves)) = queue.get(done).cloned() {
            let count = ways[&state].1;
            for way in 0..5 {
                let moves = [&moves[..], &[way]].concat();
                match self.play(&state, way) {
                    Reply::Won(_) if best.get_or_insert(moves.clone()).len() == moves.len() => {
                        solutions += count;
                    }
                    Reply::On(next) => {
                        let known = ways.entry(next.clone()).or_insert_with(|| {
                            queue.push((next, moves.clone()));
                            (moves.len(), 0)
                        });
                        if known.0 == moves.len() && best.is_none() {
                            known.1 += count;
                        }
                    }
                    _ => {}
                }
            }
            done += 1;
        }
        (best, solutions, queue.len())
    }

    /// Its file, with the map in one of the ways in which people draw them.
    pub fn toml(&self, rng: &mut Rng) -> String {
        let (mut grid, mut tables) = (self.grid.clone(), String::new());
        let mut place = |letter: char, (row, column): Cell, keys: String| {
            let spot = &mut grid[2 * row as usize - 1][2 * column as usize - 1];
            tables += &format!("[walkers.{letter}]\n{keys}\n");
            match *spot == '.' && rng.u8(..8) > 0 {
                true => *spot = letter,
                false => tables += &format!("start = [{row}, {column}]\n"),
            }
        };
        place(self.player, self.start.player, "role = 'player'".into());
        for (&(letter, habit), &(cell, facing)) in
            self.others.iter().zip(self.start.others.iter().flatten())
        {
            let keys = match habit {
                Habit::Hunter(steps, is_vertical) => {
                    let prefer = if is_vertical { "vertical" } else { "horizontal" };
                    format!("role = 'hunter'\nsteps = {steps}\nprefer = '{prefer}'")
                }
                Habit::Patrol(turn) => {
                    format!(
                        "facing = '{}'\nturn = '{}'",
                        MOVES[facing],
                        ["right", "back", "left"][turn - 1]
                    )
                }
            };
            place(letter, cell, keys);
        }
        let map = if self.is_thin { restyled(&grid, rng) } else { only_cells(&grid) };
        let map = if rng.bool() { map.to_lowercase() } else { map };
        let rules = format!("[rules]\nwait = {}\nsafe_exit = {}", self.wait, self.safe_exit);
        format!("kind = 'chase'\nmap = '''\n{map}'''\n{tables}{rules}")
    }
}

fn random_grid(rng: &mut Rng, rows: usize, columns: usize, is_thin: bool) -> Vec<Vec<char>> {
    let has_gates = rng.bool();
    let mut character = |row: usize, column: usize| {
        let wall = if row.is_multiple_of(2) { '-' } else { '|' };
        let is_border = row.is_multiple_of(2 * rows) || column.is_multiple_of(2 * columns);
        match (row % 2 + column % 2, rng.u8(..20)) {
            (0, _) => '+',
            (2, _) => '.',
            (_, 0) if is_border && is_thin => 'E',
            _ if is_border => wall,
            (_, 0..6) if is_thin => wall,
            (_, 6..8) if is_thin && has_gates => pick(rng, &['=', ':']),
            _ => ' ',
        }
    };
    (0..=2 * rows).map(|row| (0..=2 * columns).map(|at| character(row, at)).collect()).collect()
}

fn only_cells(grid: &[Vec<char>]) -> String {
    let cells = |row: &Vec<char>| row.iter().skip(1).step_by(2).chain(&['\n']).collect::<String>();
    grid.iter().skip(1).step_by(2).map(cells).collect()
}

/// With columns of any width, blank or dotted cells, other corners, and white space around rows.
fn restyled(grid: &[Vec<char>], rng: &mut Rng) -> String {
    let widest = pick(rng, &[1, 1, 3, 4]);
    let widths = Vec::from_iter(grid[0].iter().map(|_| rng.usize(1..=widest)));
    let (floor, corner) = (pick(rng, &['.', ' ']), pick(rng, &['+', '+', ' ', '·', 'o']));
    let (indent, end) = (pick(rng, &["", "    ", "\t"]), pick(rng, &["\n", "\r\n", "  \n\n"]));
    let mut map = String::new();
    for (number, row) in grid.iter().enumerate() {
        map += indent;
        for (at, &c) in row.iter().enumerate() {
            let is_inner = number % (grid.len() - 1) != 0 && at % (row.len() - 1) != 0;
            let width = if at % 2 == 1 { widths[at] } else { 1 };
            map += &match c {
                '+' if is_inner => corner.into(),
                '-' | '=' | '#' => c.to_string().repeat(width),
                'E' | ':' if number % 2 == 0 && rng.bool() => format!("{c:-^width$}"),
                '.' => format!("{floor:^width$}"),
                _ => format!("{c:^width$}"),
            };
        }
        map += end;
    }
    map
}
