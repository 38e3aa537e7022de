//! A chase by brute force: step everyone until all poses together repeat. It shares no code
//! with the crate.

use std::collections::HashSet;

use fastrand::Rng;

use crate::pick;

/// Row, column and quarter turns from north.
pub type Pose = (i32, i32, usize);

/// The pose of a walker that has left.
pub const GONE: Pose = (-9, -9, 0);

pub struct Plain {
    pub walls: Vec<Vec<bool>>,
    pub starts: Vec<Pose>,
    /// In quarter turns clockwise.
    pub turns: Vec<usize>,
    /// The cells that have a thin wall to their east, and those with one to their south.
    pub thin: Option<[HashSet<(i32, i32)>; 2]>,
    pub edge: &'static str,
    pub swap_meets: bool,
    pub groups: Vec<Vec<usize>>,
}

impl Plain {
    pub fn step(&self, walker: usize, (row, column, facing): Pose) -> Pose {
        let (rows, columns) = (self.walls.len() as i32, self.walls[0].len() as i32);
        let (mut r, mut c) = (row + [-1, 0, 1, 0][facing], column + [0, 1, 0, -1][facing]);
        if self.edge == "wrap" {
            (r, c) = (r.rem_euclid(rows), c.rem_euclid(columns));
        }
        let is_off = r < 0 || c < 0 || r >= rows || c >= columns;
        if is_off && self.edge == "open" {
            return GONE;
        }
        let is_barred =
            |thin: &[HashSet<_>; 2]| thin[1 - facing % 2].contains(&(r.min(row), c.min(column)));
        if is_off || self.walls[r as usize][c as usize] || self.thin.iter().any(is_barred) {
            return (row, column, (facing + self.turns[walker]) % 4);
        }
        (r, c, facing)
    }

    /// All poses from tick 0 to the first meeting, and the group that meets.
    pub fn solve<'a>(&self, groups: &'a [Vec<usize>]) -> Option<(Vec<Vec<Pose>>, &'a Vec<usize>)> {
        let (mut trace, mut seen) = (vec![self.starts.clone()], HashSet::new());
        let cell = |pose: Pose| (pose.0, pose.1);
        while seen.insert(trace[trace.len() - 1].clone()) {
            let before = trace[trace.len() - 1].clone();
            let after: Vec<_> =
                before.iter().enumerate().map(|(walker, &pose)| self.step(walker, pose)).collect();
            trace.push(after.clone());
            let meets = |group: &&Vec<usize>| match group[..] {
                _ if group.iter().any(|&walker| after[walker] == GONE) => false,
                [a, b]
                    if self.swap_meets
                        && cell(after[a]) == cell(before[b])
                        && cell(after[b]) == cell(before[a]) =>
                {
                    true
                }
                _ => group.iter().all(|&walker| cell(after[walker]) == cell(after[group[0]])),
            };
            if let Some(group) = groups.iter().find(meets) {
                return Some((trace, group));
            }
        }
        None
    }

    /// A walker's poses until one repeats, and where its loop begins among them.
    pub fn orbit(&self, walker: usize) -> (Vec<Pose>, usize) {
        let mut poses = vec![self.starts[walker]];
        loop {
            let next = self.step(walker, poses[poses.len() - 1]);
            match poses.iter().position(|&pose| pose == next) {
                Some(lead_in) => return (poses, lead_in),
                None => poses.push(next),
            }
        }
    }

    pub fn random(rng: &mut Rng) -> Plain {
        let (rows, columns) =
            (pick(rng, &[1, 2, 3, 4, 5, 7, 9]), pick(rng, &[2, 2, 3, 4, 6, 8, 19]));
        let density = pick(rng, &[0, 5, 15, 30]);
        let mut walls: Vec<Vec<bool>> =
            (0..rows).map(|_| (0..columns).map(|_| rng.u8(..100) < density).collect()).collect();
        let walkers = pick(rng, &[2, 2, 2, 3, 3, 4, 6]);
        let cells = rng.choose_multiple(0..rows * columns, walkers);
        cells.iter().for_each(|cell| walls[cell / columns][cell % columns] = false);
        let starts: Vec<_> = cells
            .iter()
            .map(|cell| ((cell / columns) as i32, (cell % columns) as i32, rng.usize(..4)))
            .collect();
        let groups = (0..pick(rng, &[1, 1, 2, 3, 9])).map(|_| {
            let mut group: Vec<_> = (0..starts.len()).collect();
            rng.shuffle(&mut group);
            group.truncate(rng.usize(2..=starts.len()));
            group
        });
        let groups = groups.collect();
        let turns = starts.iter().map(|_| rng.usize(1..4)).collect();
        let edge = pick(rng, &["wall", "wall", "wall", "wrap", "wrap", "open"]);
        let thin = (edge == "wall" && rng.u8(..3) == 0).then(|| {
            let cells =
                (0..rows * columns).map(|at| ((at / columns) as i32, (at % columns) as i32));
            [(); 2].map(|()| cells.clone().filter(|_| rng.u8(..5) == 0).collect())
        });
        Plain { walls, starts, turns, thin, edge, swap_meets: rng.bool(), groups }
    }

    fn drawn(&self, cells: &[Vec<char>]) -> String {
        let Some([east, south]) = &self.thin else {
            return cells.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        };
        let mut map = "+-".repeat(cells[0].len()) + "+\n";
        for (r, row) in (0..).zip(cells) {
            let (mut across, mut below) = (String::from("|"), String::from("+"));
            for (c, &cell) in (0..).zip(row) {
                let (is_right, is_low) =
                    (c as usize + 1 == row.len(), r as usize + 1 == cells.len());
                across.extend([cell, if is_right || east.contains(&(r, c)) { '|' } else { ' ' }]);
                below += if is_low || south.contains(&(r, c)) { "-+" } else { " +" };
            }
            map += &format!("{across}\n{below}\n");
        }
        map
    }

    pub fn toml(&self) -> String {
        let letter = |walker: usize| (b'A' + walker as u8) as char;
        let mut map: Vec<Vec<char>> = self
            .walls
            .iter()
            .map(|row| row.iter().map(|&wall| if wall { '#' } else { '.' }).collect())
            .collect();
        let mut tables = String::new();
        for (walker, &(row, column, facing)) in self.starts.iter().enumerate() {
            map[row as usize][column as usize] = letter(walker);
            let (facing, turn) = (
                ["north", "east", "south", "west"][facing],
                ["", "right", "back", "left"][self.turns[walker]],
            );
            tables +=
                &format!("[walkers.{}]\nfacing = '{facing}'\nturn = '{turn}'\n", letter(walker));
        }
        let (map, edge) = (self.drawn(&map), self.edge);
        let groups: Vec<Vec<char>> = self
            .groups
            .iter()
            .map(|group| group.iter().map(|&walker| letter(walker)).collect())
            .collect();
        format!(
            "kind = 'chase'\nmap = '''\n{map}'''\n{tables}[rules]\nedge = '{edge}'\nswap_meets = {}\n[goal]\nmeet = {groups:?}\n",
            self.swap_meets
        )
    }
}
