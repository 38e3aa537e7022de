//! The paths through the solver give the same answers, so only its report tells them apart.

use std::collections::BTreeSet;
use std::sync::Mutex;

use itertools::Itertools;

use super::plain::{Goal, Plain};
use super::{LEAPING, cases, load, searching};
use crate::budget::{Budget, Meter};
use crate::kind::Verdict;
use crate::pouring::engine::{Engine, Path, Store, Strategy};

fn open(capacities: &[u64], goal: Goal) -> Plain {
    Plain::new(capacities.into(), vec![0; capacities.len()], true, goal)
}

fn levels(levels: &[u64]) -> Goal {
    Goal::Levels(levels.iter().copied().enumerate().collect())
}

fn report(plain: &Plain, engine: Engine) -> Vec<Path> {
    let paths = Mutex::new(BTreeSet::new());
    let listener = |path| _ = paths.lock().unwrap().insert(path);
    let (puzzle, engine) = (load(plain), Engine { listener: Some(&listener), ..engine });
    assert!(puzzle.verdict(&Meter::new(&Budget::default()), engine).solution().is_some());
    paths.into_inner().unwrap().into_iter().collect()
}

#[test]
fn each_store_can_be_forced() {
    let plain = open(&[5, 5, 7], Goal::Measure(1));
    for (store, paths) in [
        (Store::Ranked, &[Path::Keys(8), Path::Ranked][..]),
        (Store::Switching, &[Path::Keys(8), Path::Ranked]),
        (Store::Hashed(1), &[Path::Keys(8)]),
        (Store::Hashed(2), &[Path::Keys(16)]),
        (Store::Hashed(3), &[Path::Keys(64)]),
        (Store::Orbits, &[Path::Keys(8), Path::Orbits]),
    ] {
        let report = report(&plain, searching(Some(store), Some(Strategy::Forward)));
        assert_eq!(report, [paths, &[Path::Forward]].concat());
    }
}

#[test]
fn each_strategy_can_be_forced() {
    let (exact, one) = (open(&[5, 7, 9], levels(&[5, 2, 4])), open(&[5, 7, 9], Goal::Measure(1)));
    let by_volume = Plain { by_volume: true, ..exact.clone() };
    for (plain, strategy, paths) in [
        (&exact, Strategy::Forward, &[Path::Forward][..]),
        (&exact, Strategy::Backward, &[Path::Bidirectional]),
        (&exact, Strategy::Parallel, &[Path::Parallel, Path::Bidirectional]),
        (&exact, Strategy::Counting, &[Path::Counting]),
        (&one, Strategy::Facts, &[Path::Facts]),
        (&by_volume, Strategy::Forward, &[Path::AStar]),
    ] {
        let report = report(plain, searching(Some(Store::Hashed(1)), Some(strategy)));
        assert_eq!(report, [&[Path::Keys(8)], paths].concat());
    }
    let leaps = report(&open(&[11, 13], Goal::Measure(6)), LEAPING);
    assert!(leaps.iter().any(|path| matches!(path, Path::Leap(5..))), "{leaps:?}");
}

#[test]
fn the_solver_takes_the_path_that_suits() {
    let primes = [7, 11, 13, 17, 19, 23, 29, 31, 37];
    let by_volume = |plain| Plain { by_volume: true, ..plain };
    for (plain, path) in [
        (open(&[3, 5], Goal::Measure(4)), Path::Euclid),
        (open(&[3, 5], Goal::Total(4)), Path::Billiard),
        (open(&[601, 603, 605], Goal::Measure(300)), Path::Facts),
        (open(&[43, 47, 53, 59], levels(&[21, 0, 26, 29])), Path::Ranked),
        (open(&[43, 47, 53, 59], levels(&[21, 0, 26, 29])), Path::Parallel),
        (open(&[43, 47, 53, 59], Goal::Amounts(vec![21, 0, 26, 29])), Path::Bidirectional),
        (open(&[9, 9, 9, 9, 9, 4], Goal::Amounts(vec![1, 2, 3])), Path::Orbits),
        (open(&[5, 5, 5, 5, 5, 3], levels(&[1, 2, 3, 4, 0, 1])), Path::Quotient),
        (open(&primes, levels(&[7, 11, 0, 17, 6, 23, 29, 31, 37])), Path::Counting),
        (by_volume(open(&[7, 11, 13], Goal::Measure(1))), Path::Dijkstra),
        (by_volume(open(&primes, Goal::Measure(36))), Path::AStar),
    ] {
        let report = report(&plain, Engine::BEST);
        assert!(report.contains(&path), "{report:?} lacks {path:?}");
    }
}

/// Too large for brute force, so the search from the start stands in for it. Here lines outgrow a
/// batch, and forbidden levels mislead IDA* into long descents.
#[test]
fn large_puzzles_agree_with_the_search_from_the_start() {
    for mut rng in cases(60) {
        let (jugs, largest) = if rng.bool() { (3, 120) } else { (4, 20) };
        let capacities = (0..jugs).map(|_| rng.u64(largest / 2..largest)).collect_vec();
        let level = |rng: &mut fastrand::Rng, jug: usize| (jug, rng.u64(1..capacities[jug]));
        let goal = match rng.u8(..3) {
            0 => Goal::Measure(level(&mut rng, 0).1),
            1 => Goal::Total(level(&mut rng, 0).1 + level(&mut rng, 1).1),
            _ => Goal::Levels((1..jugs).map(|jug| level(&mut rng, jug)).chain([(0, 0)]).collect()),
        };
        let mut plain = open(&capacities, goal);
        let forbidden = (0..rng.u64(..largest / 2)).map(|index| index as usize % jugs);
        plain.forbid = forbidden.map(|jug| vec![level(&mut rng, jug)]).collect();
        let puzzle = load(&plain);
        let routes =
            [None, Some(Strategy::Forward), Some(Strategy::Backward), Some(Strategy::Facts)].map(
                |strategy| {
                    let verdict =
                        puzzle.verdict(&Meter::new(&Budget::default()), searching(None, strategy));
                    assert!(!matches!(verdict, Verdict::Limit(_)));
                    verdict.solution().map(|solution| solution.steps().collect_vec())
                },
            );
        assert!(routes.iter().all_equal(), "{}", plain.toml());
    }
}
