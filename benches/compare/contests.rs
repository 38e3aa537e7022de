//! Whole files of contest cases, from the start of a process to its exit, beside the programs
//! that a strong contestant writes. Those read and write in one call each, trust their input,
//! and allocate nothing for a case.

use std::fs;
use std::io::Write;
use std::process::Command;

use itertools::iproduct;

use crate::chases;
use crate::measure::{child, outside, row, side_by_side};

/// The largest number in a case of pouring.
const MOST: usize = 100;
const CHASES: usize = 100_000;

pub fn compare() {
    let folder = tempfile::tempdir().expect("there is room");
    let path = &folder.path().join("cases.txt").display().to_string();
    let triples = iproduct!(1..=MOST, 1..=MOST, 1..=MOST).map(|(a, b, c)| format!("{a} {b} {c}\n"));
    let triples = triples.collect::<String>().into_bytes();
    let mut rng = fastrand::Rng::with_seed(0);
    let maps =
        (0..CHASES).flat_map(|_| chases::scattered_map(&mut rng).into_iter().chain(*b"\n\n"));
    for (problem, puzzle, cases) in [
        ("cups", "pouring/three-cups", &triples),
        ("pots", "contest/spoj-pour1", &triples),
        ("chase", "chase/cat-and-mouse", &maps.collect()),
    ] {
        fs::write(path, cases).expect("there is room");
        let peer = || child(&["contestant", problem, path]);
        let ours = |options: &[&str]| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_pourchase"));
            let puzzle = format!("{}/puzzles/{puzzle}.toml", env!("CARGO_MANIFEST_DIR"));
            command.args(["solve", &puzzle, "--input", path]).args(options);
            command
        };
        let [theirs, own] =
            [peer(), ours(&[])].map(|mut it| it.output().expect("it starts").stdout);
        assert!(theirs == own, "the answers differ on {puzzle}");
        for (threads, options) in [("every core", &[][..]), ("one thread", &["--jobs", "1"])] {
            let runs = side_by_side([&|| outside(peer()), &|| outside(ours(options))]);
            row(&format!("cases of {puzzle}, on {threads}"), &runs);
        }
    }
}

/// In a child process: answers a file.
pub fn contestant(problem: &str, path: &str) {
    let (input, mut out) = (fs::read(path).expect("it was written"), Vec::with_capacity(1 << 22));
    let mut answer = |answer: Option<u32>| {
        out.extend(itoa::Buffer::new().format(answer.map_or(-1, i64::from)).as_bytes());
        out.push(b'\n');
    };
    match problem {
        "cups" => triples(&input, |search, case| answer(cups(search, case))),
        "pots" => triples(&input, |search, case| answer(pots(search, case))),
        _ => input.chunks(111).for_each(|map| answer(chase(map))),
    }
    std::io::stdout().write_all(&out).expect("it is read");
}

fn triples(input: &[u8], mut each: impl FnMut(&mut Search, [usize; 3])) {
    let mut search =
        Search { stamps: vec![0; 1 << 14], stamp: 0, queue: Vec::with_capacity(1 << 14) };
    let (mut case, mut column) = ([0; 3], 0);
    for &byte in input {
        match byte {
            b' ' => column += 1,
            b'\n' => {
                each(&mut search, case);
                (case, column) = ([0; 3], 0);
            }
            digit => case[column] = 10 * case[column] + usize::from(digit - b'0'),
        }
    }
}

/// Breadth-first search over pairs of levels, on one flat array that is stamped and not cleared.
struct Search {
    stamps: Vec<u32>,
    stamp: u32,
    queue: Vec<(u8, u8, u16)>,
}

impl Search {
    #[inline(always)]
    fn distance(
        &mut self,
        successors: impl Fn(usize, usize) -> [(usize, usize); 6],
        is_goal: impl Fn(usize, usize) -> bool,
    ) -> Option<u32> {
        self.stamp += 1;
        self.stamps[0] = self.stamp;
        self.queue.clear();
        self.queue.push((0, 0, 0));
        let mut head = 0;
        while let Some(&(a, b, moves)) = self.queue.get(head) {
            for (a, b) in successors(a.into(), b.into()) {
                if std::mem::replace(&mut self.stamps[a << 7 | b], self.stamp) != self.stamp {
                    if is_goal(a, b) {
                        return Some(u32::from(moves) + 1);
                    }
                    self.queue.push((a as u8, b as u8, moves + 1));
                }
            }
            head += 1;
        }
        None
    }
}

fn cups(search: &mut Search, [n, x, y]: [usize; 3]) -> Option<u32> {
    let half = n.is_multiple_of(2).then_some(n / 2)?;
    let successors = |a: usize, b: usize| {
        let (rest, over, back) = (n - a - b, a.min(y - b), b.min(x - a));
        [
            (x.min(a + rest), b),
            (a, y.min(b + rest)),
            (0, b),
            (a, 0),
            (a - over, b + over),
            (a + back, b - back),
        ]
    };
    search.distance(successors, |a, b| a.max(b) == half && (a == b || a + b == half))
}

fn pots(search: &mut Search, [x, y, target]: [usize; 3]) -> Option<u32> {
    (target <= x.max(y)).then_some(())?;
    let successors = |a: usize, b: usize| {
        let (over, back) = (a.min(y - b), b.min(x - a));
        [(x, b), (a, y), (0, b), (a, 0), (a - over, b + over), (a + back, b - back)]
    };
    search.distance(successors, |a, b| a == target || b == target)
}

fn chase(map: &[u8]) -> Option<u32> {
    let mut grid = [b'*'; 133];
    grid[12..122].copy_from_slice(&map[..110]);
    chases::first_meeting(&grid, 11).map(|ticks| ticks as u32)
}
