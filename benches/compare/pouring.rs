//! Each pouring puzzle against the quickest of the peer's routines.

use pourchase::{Budget, Figure};

use crate::jugs::{self, FAMILIES, Jugs};
use crate::measure::{GAVE_UP, Run, hurried_child, inside, report, row};
use crate::pouring_peer;

/// The ratio that every puzzle is to reach, if the peer needs so many seconds for it.
const TARGET: (f64, f64) = (10.0, 0.01);
/// The peer gets this many seconds, or longer where it takes that to show twice the target.
const PATIENCE: f64 = 2.0;
/// A side is run up to three times while it has taken fewer seconds than these.
const ENOUGH: f64 = 0.5;

/// The name of a puzzle, and the runs of the peer and of pourchase.
type Race = (String, [Run; 2]);

pub fn compare(wants: &dyn Fn(&str) -> bool, seed: u64) {
    if wants("fixed") {
        summary("the fixed puzzles", &races("fixed", seed));
    }
    let mut all = Vec::new();
    for family in FAMILIES.into_iter().filter(|family| wants("random") || wants(family)) {
        let races = races(family, seed);
        summary(family, &races);
        all.extend(races);
    }
    if wants("random") {
        summary("all random puzzles", &all);
    }
}

/// One side of one comparison, in a child process.
pub fn work(job: &[&str]) {
    let [side, family, seed, index] = *job else { panic!("no such job: {job:?}") };
    let puzzle = &jugs::family(family, seed.parse().expect("a seed"))
        [index.parse::<usize>().expect("an index")];
    let (text, figure) =
        (puzzle.toml(), if puzzle.by_volume { Figure::Volume } else { Figure::Moves });
    report(|| if side == "ours" { ours(&text, figure) } else { pouring_peer::solve(puzzle, side) });
}

/// From text to answer. Out of memory, it waits to be stopped.
fn ours(text: &str, figure: Figure) -> Option<u128> {
    let puzzle = pourchase::load(text).expect("it is valid");
    let outcome = puzzle.solve(&Budget::default());
    while outcome.limit().is_some() {
        std::thread::park();
    }
    outcome.figure(figure)
}

fn races(family: &str, seed: u64) -> Vec<Race> {
    let race = |(index, puzzle): (usize, Jugs)| {
        let (seed, index) = (seed.to_string(), index.to_string());
        race(&puzzle, &|side, seconds| {
            inside(hurried_child(&["pouring", side, family, &seed, &index], seconds))
        })
    };
    jugs::family(family, seed).into_iter().enumerate().map(race).collect()
}

fn race(puzzle: &Jugs, run: &dyn Fn(&str, f64) -> Run) -> Race {
    let best_of_three = |side, first: Run| {
        let again = (1..3).take_while(|&runs| f64::from(runs) * first.seconds < ENOUGH);
        let runs = again.map(|_| run(side, f64::INFINITY));
        runs.fold(first.clone(), |best, run| if run.seconds < best.seconds { run } else { best })
    };
    let ours = best_of_three("ours", run("ours", f64::INFINITY));
    let (mut patience, mut quickest) = (PATIENCE.max(2.0 * TARGET.0 * ours.seconds), None);
    for routine in pouring_peer::routines(puzzle) {
        let peer = run(routine, patience);
        if peer.answer != GAVE_UP && ours.answer != GAVE_UP {
            assert_eq!(peer.answer, ours.answer, "{routine} differs on\n{}", puzzle.toml());
        }
        if quickest.is_none() || peer.answer != GAVE_UP && peer.seconds < patience {
            (patience, quickest) = (peer.seconds, Some((routine, peer)));
        }
    }
    let (routine, peer) = quickest.expect("some routine applies");
    let name =
        format!("{} ({})", puzzle.name, if peer.answer == GAVE_UP { GAVE_UP } else { routine });
    let runs = [best_of_three(routine, peer), ours];
    row(&name, &runs);
    (name, runs)
}

fn summary(title: &str, races: &[Race]) {
    let speed = |(_, [peer, ours]): &Race| peer.seconds / ours.seconds;
    let memory = |(_, [peer, ours]): &Race| ours.megabytes / peer.megabytes;
    let mean = |ratios: Vec<f64>| {
        (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
    };
    let long: Vec<_> = races.iter().filter(|(_, [peer, _])| peer.seconds >= TARGET.1).collect();
    let stopped = races.iter().filter(|(_, [peer, _])| peer.answer == GAVE_UP).count();
    let all = mean(races.iter().map(speed).collect());
    println!(
        "{title}: geometric mean {all:.1}x over {}, with the peer stopped on {stopped}",
        races.len()
    );
    if let Some(worst) = long.iter().min_by(|a, b| speed(a).total_cmp(&speed(b))) {
        let misses = long.iter().filter(|race| speed(race) < TARGET.0).count();
        let (share, most) = (
            mean(long.iter().map(|race| memory(race)).collect()),
            long.iter().map(|race| race.1[1].megabytes).fold(0.0, f64::max),
        );
        println!(
            "  of the {} that take the peer {} ms or more, {misses} miss {}x",
            long.len(),
            TARGET.1 * 1e3,
            TARGET.0
        );
        println!("  the worst of those: {:.1}x on {}", speed(worst), worst.0);
        println!(
            "  their memory: {share:.2} of the peer's on the geometric mean, and {most:.0} MB at most"
        );
    }
    println!();
}
