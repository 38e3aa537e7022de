//! The maze work: every position, a long escape, and a folder of small mazes.

use std::fs;

use fastrand::Rng;
use pourchase::chase::maze::Depth;
use pourchase::{Budget, Figure, Game};

use crate::measure::report;
use crate::{FOLDER_SIZE, against_parsing, maze_peer, ours, race};

/// How likely each side between two cells is a wall.
const WALLS: f64 = 0.3;
/// Sides and hunters for which a maze has some millions of positions.
const CROWDED: [(usize, usize); 3] = [(70, 1), (30, 2), (19, 3)];

/// A square maze with walls at random. `cells` are those of the exit, the player and the hunters.
fn file(side: usize, cells: &[(usize, usize)], rng: &mut Rng) -> String {
    let mut character = |row: usize, column: usize| {
        let is_wall = row.is_multiple_of(2 * side) || column.is_multiple_of(2 * side);
        match (row % 2, column % 2) {
            (0, 0) => b'+',
            (1, 1) => b'.',
            (across, _) if is_wall || rng.f64() < WALLS => b"-|"[across],
            _ => b' ',
        }
    };
    let mut map: Vec<Vec<u8>> =
        (0..=2 * side).map(|row| (0..=2 * side).map(|at| character(row, at)).collect()).collect();
    let mut cast = String::from("T = { role = \"player\" }\n");
    for (&(row, column), &letter) in cells.iter().zip(b"ETMNO") {
        map[2 * row + 1][2 * column + 1] = letter;
        if !b"ET".contains(&letter) {
            cast += &format!("{} = {{ role = \"hunter\", steps = 2 }}\n", letter as char);
        }
    }
    let map = String::from_utf8_lossy(&map.join(&b'\n')).into_owned();
    format!("kind = \"chase\"\nmap = \"\"\"\n{map}\n\"\"\"\n\n[walkers]\n{cast}")
}

/// The player starts in the middle with the hunters some cells away, and the exit is near a
/// corner. Mazes are drawn until the player has an escape.
fn large(side: usize, hunters: usize, rng: &mut Rng) -> String {
    let middle = side / 2;
    let around = [(middle + 6, middle + 6), (middle - 5, middle + 8), (middle + 5, middle - 8)];
    let cells = [&[(1, 1), (middle, middle)], &around[..hunters]].concat();
    let mut mazes = std::iter::repeat_with(|| file(side, &cells, rng));
    mazes.find(|text| ours(text, Figure::Moves).is_some()).expect("they never end")
}

/// With everyone anywhere, so that many have no escape.
fn small(rng: &mut Rng) -> String {
    let side = rng.usize(6..=10);
    let mut cells: Vec<_> = (0..side * side).map(|at| (at / side, at % side)).collect();
    rng.shuffle(&mut cells);
    file(side, &cells[..2 + rng.usize(1..=3)], rng)
}

/// One side of one comparison, in a child process.
pub fn work(side: &str, task: &str, text: &str) {
    report(|| match (side, task) {
        ("peer", _) => maze_peer::answer(text, task == "escape"),
        (_, "escape") => ours(text, Figure::Moves),
        _ => {
            let Game::Maze(maze) = pourchase::load(text).ok()?.game else { return None };
            Some(maze.explore(Depth::Quick, &Budget::default()).ok()?.states.into())
        }
    });
}

pub fn compare(seed: u64) {
    let (folder, mut rng) = (tempfile::tempdir().expect("there is room"), Rng::with_seed(seed));
    let path = &folder.path().join("0.toml").display().to_string();
    let tasks = CROWDED.map(|maze| (maze, "explore"));
    for ((side, hunters), task) in
        tasks.into_iter().chain([1, 2, 3].map(|it| ((1000, it), "escape")))
    {
        fs::write(path, large(side, hunters, &mut rng)).expect("there is room");
        race(&format!("{task}: a maze of side {side}, hunters: {hunters}"), &[task, path]);
    }
    for index in 0..FOLDER_SIZE {
        let path = folder.path().join(format!("{index}.toml"));
        fs::write(path, small(&mut rng)).expect("there is room");
    }
    against_parsing(&folder.path().display().to_string(), "mazes");
    println!();
}
