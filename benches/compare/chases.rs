//! The chase work, and the program that a careful user would write for it.

use fastrand::Rng;
use itertools::Itertools;

/// A square chase in which C and M each wind through nested laps in their own half of the
/// board, and one of C's laps reaches across into M's half. The periods grow as the square of
/// `size`, and the meeting tick as its fourth power.
pub fn woven(size: usize, seed: u64) -> String {
    let mut grid = vec![vec![b'.'; size]; size];
    // Every leg has an even row or column to itself, and a wall on the odd one just past its end.
    let lanes: Vec<usize> = (2..size - 2).step_by(2).collect();
    let (near, far) = lanes.split_at(lanes.len() / 2);
    let laps = near.len() / 2 - 1;
    let mut rng = Rng::with_seed(seed);
    let mut shuffled = |lanes: &[usize]| {
        let mut lanes = lanes.to_vec();
        rng.shuffle(&mut lanes);
        lanes
    };
    let mut rows = shuffled(near).into_iter().zip(shuffled(far));
    for (letter, half) in [(b'C', near), (b'M', far)] {
        let (mut ups, mut downs) = (half[..laps].to_vec(), half[half.len() - laps..].to_vec());
        match letter {
            b'C' => downs[0] = far[1],
            _ => ups[1..].iter_mut().for_each(|lane| *lane += 2),
        }
        for (lap, (top, bottom)) in rows.by_ref().take(laps).enumerate() {
            let (up, down, next) = (ups[lap], downs[lap], ups[(lap + 1) % laps]);
            for (row, column) in
                [(top - 1, up), (top, down + 1), (bottom + 1, down), (bottom, next - 1)]
            {
                grid[row][column] = b'*';
            }
        }
        grid[near[near.len() - 1] + usize::from(letter == b'M') * (seed % 2) as usize][ups[0]] =
            letter;
    }
    file(&grid.join(&b'\n'))
}

/// A woven chase with all 26 letters in its lanes, of which any `members` are to meet.
pub fn crowded(size: usize, members: usize) -> String {
    let (mut file, mut rng) = (woven(size, 0).into_bytes(), Rng::with_seed(0));
    let corner = file.iter().position(|&byte| byte == b'.').expect("it has a map");
    for letter in (b'A'..=b'Z').filter(|letter| !b"CM".contains(letter)) {
        let mut cell = || corner + rng.usize(..size) * (size + 1) + 2 * rng.usize(..size / 2);
        let free = std::iter::repeat_with(&mut cell).find(|&at| file[at] == b'.');
        file[free.expect("it goes on until it finds one")] = letter;
    }
    let groups = ('A'..='Z').combinations(members).collect_vec();
    format!("{}goal.meet = {groups:?}\n", String::from_utf8_lossy(&file))
}

pub fn peer(text: &str) -> Option<u128> {
    let file: toml::Table = text.parse().expect("it is TOML");
    let map = file["map"].as_str().expect("it has a map");
    let width = map.find('\n').expect("it has rows") + 1;
    let border = "*".repeat(width);
    first_meeting([&border, map, &border].concat().as_bytes(), width)
}

/// Steps both walkers on a flat grid with a border, until they meet or Brent's test finds that
/// their poses together repeat.
#[inline]
pub fn first_meeting(grid: &[u8], width: usize) -> Option<u128> {
    // A wall and a line end are the only bytes below a free cell.
    let offsets = [width.wrapping_neg(), 1, width, usize::MAX];
    let step = |(cell, facing): (usize, usize)| match cell.wrapping_add(offsets[facing % 4]) {
        ahead if grid[ahead] < b'.' => (cell, (facing + 1) % 4),
        ahead => (ahead, facing),
    };
    let mut poses = [b'C', b'M']
        .map(|letter| (grid.iter().position(|&byte| byte == letter).expect("it is there"), 0));
    let mut ticks = 0u64;
    for power in 0.. {
        let saved = poses;
        for _ in 0..1u64 << power {
            (poses, ticks) = (poses.map(step), ticks + 1);
            if poses[0].0 == poses[1].0 {
                return Some(ticks.into());
            } else if poses == saved {
                return None;
            }
        }
    }
    unreachable!("poses repeat")
}

/// A 10 x 10 chase with walls at random, as contests have them.
pub fn scattered(rng: &mut Rng) -> String {
    file(&scattered_map(rng))
}

pub fn scattered_map(rng: &mut Rng) -> Vec<u8> {
    let mut cells: Vec<u8> = [b'C', b'M'].into_iter().chain([b'*'; 15]).chain([b'.'; 83]).collect();
    rng.shuffle(&mut cells);
    cells.chunks(10).collect::<Vec<_>>().join(&b'\n')
}

fn file(map: &[u8]) -> String {
    format!("kind = \"chase\"\nmap = \"\"\"\n{}\n\"\"\"\n", String::from_utf8_lossy(map))
}
