//! pourchase beside its peers, in one run.
//!
//! `cargo bench` runs everything. `cargo bench -- WORD…` runs the parts named: `fixed`, `chase`,
//! `maze`, `folder`, `contest`, `publish`, `random` or one random family. A number among the words
//! seeds the random puzzles.

mod chases;
mod contests;
mod jugs;
mod maze_peer;
mod mazes;
mod measure;
mod pouring;
mod pouring_peer;
mod publishing;

use std::fs;
use std::hint::black_box;
use std::process::Command;

use jugs::{Goal, Jugs};
use measure::{GAVE_UP, child, inside, outside, report, row, side_by_side};
use pourchase::{Budget, Figure};

const LONG_CHASE: u128 = 1_000_000_000;
const FOLDER_SIZE: usize = 10_000;

fn main() {
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    if let ["child", job @ ..] = &words[..] {
        return work(job);
    }
    let seed = words.iter().find_map(|word| word.parse().ok()).unwrap_or(1);
    let wants =
        |part: &str| words.iter().all(|word| word.parse::<u64>().is_ok()) || words.contains(&part);
    println!(
        "{:<56} {:>14} {:>10} {:>10} {:>8} {:>8} {:>8}",
        "work", "answer", "peer ms", "ours ms", "ratio", "peer MB", "ours MB"
    );
    pouring::compare(&wants, seed);
    if wants("chase") {
        chase();
    }
    if wants("maze") {
        mazes::compare(seed);
    }
    if wants("folder") {
        folder();
    }
    if wants("contest") {
        contests::compare();
    }
    if wants("publish") {
        publishing::measure();
    }
}

/// From text to answer, through the library.
fn ours(text: &str, figure: Figure) -> Option<u128> {
    let puzzle = pourchase::load(text).expect("it is valid");
    let outcome = puzzle.solve(&Budget::default());
    assert_eq!(outcome.limit(), None);
    outcome.figure(figure)
}

/// One side of one comparison, in a child process.
fn work(job: &[&str]) {
    let read = |path| fs::read_to_string(path).expect("it was written");
    let parse = |text: &str| {
        toml::de::DeTable::parse(text).map(|table| black_box(table).get_ref().len() as u128).ok()
    };
    match *job {
        ["pouring", ref job @ ..] => pouring::work(job),
        ["contestant", problem, path] => contests::contestant(problem, path),
        [side @ ("peer" | "ours"), task, path] => mazes::work(side, task, &read(path)),
        ["peer", path] => report(|| chases::peer(&read(path))),
        ["ours", path] => report(|| ours(&read(path), Figure::Ticks)),
        ["parse", path] => report(|| parse(&read(path))),
        ["parse-all", folder] => {
            let paths = fs::read_dir(folder)
                .expect("it was made")
                .map(|entry| entry.expect("it is there").path());
            report(|| paths.map(|path| parse(&fs::read_to_string(path).ok()?)).sum());
        }
        _ => panic!("no such job: {job:?}"),
    }
}

fn race(name: &str, job: &[&str]) -> f64 {
    let side = |side| inside(child(&[&[side], job].concat()));
    let runs = side_by_side([&|| side("peer"), &|| side("ours")]);
    if runs[0].answer == GAVE_UP {
        return row(&format!("{name} (peer stopped)"), &runs);
    }
    assert_eq!(runs[0].answer, runs[1].answer, "the answers differ on {name}");
    row(name, &runs)
}

fn chase() {
    let folder = tempfile::tempdir().expect("there is room");
    let path = &folder.path().join("chase.toml").display().to_string();
    let is_long = |text: &String| {
        ours(text, Figure::Ticks).is_some_and(|ticks| (LONG_CHASE..3 * LONG_CHASE).contains(&ticks))
    };
    let long =
        (0..).map(|seed| chases::woven(700, seed)).find(is_long).expect("some seed gives one");
    fs::write(path, long).expect("there is room");
    race("700 x 700 woven chase", &[path]);

    let beside_parsing = |text: String| {
        fs::write(path, text).expect("there is room");
        side_by_side([&|| inside(child(&["parse", path])), &|| inside(child(&["ours", path]))])
    };
    for (groups, members) in [("pairs", 2), ("triples", 3)] {
        let name = format!("3000 x 3000, all {groups} of 26 walkers, against only parsing");
        row(&name, &beside_parsing(chases::crowded(3000, members)));
    }
    let runs = beside_parsing(chases::woven(3000, 0));
    let ratio = row("3000 x 3000 woven chase, against only parsing it", &runs);
    println!(
        "it takes {:.1} times as long as parsing, and {:.1} bytes a cell\n",
        1.0 / ratio,
        runs[1].megabytes / 9.0
    );
}

/// A folder of contest-sized puzzles of both kinds.
fn small_puzzles(count: usize) -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("there is room");
    let mut rng = fastrand::Rng::with_seed(0);
    for index in 0..count {
        let (x, y) = (rng.u32(1..=50), rng.u32(1..=50));
        let text = match index % 4 {
            0 => Jugs::new("", false, &[x + y, x, y], Goal::Split(2)).toml(),
            1 => Jugs::new("", true, &[x, y], Goal::Measure(rng.u32(1..=50))).toml(),
            2 => Jugs::new("", false, &[rng.u32(50..=100), x, y], Goal::Measure(rng.u32(1..=50)))
                .toml(),
            _ => chases::scattered(&mut rng),
        };
        fs::write(folder.path().join(format!("{index}.toml")), text).expect("there is room");
    }
    folder
}

/// Many small puzzles through the command line.
fn folder() {
    let folder = small_puzzles(FOLDER_SIZE);
    against_parsing(&folder.path().display().to_string(), "files");
}

/// Solves a folder of [`FOLDER_SIZE`] small files.
fn against_parsing(path: &str, what: &str) {
    for format in ["answer", "json", "text"] {
        let solve = || {
            let mut command = Command::new(env!("CARGO_BIN_EXE_pourchase"));
            command.args(["solve", path, "--format", format]);
            outside(command)
        };
        let runs = side_by_side([&|| outside(child(&["parse-all", path])), &solve]);
        let ratio =
            row(&format!("{FOLDER_SIZE} small {what} as {format}, against only parsing"), &runs);
        println!("it takes {:.1} times as long", 1.0 / ratio);
    }
}
