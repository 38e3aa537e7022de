//! The paths through the solver give the same answers, so only their memory tells them apart.

use itertools::Itertools;
use pourchase::pouring::{Engine, Partner, Store};
use pourchase::{Budget, Verdict};

use crate::cases;
use crate::plain_pouring::{Goal, Plain};
use crate::pouring::load;

fn open(capacities: &[u64], goal: Goal) -> Plain {
    Plain::new(capacities.into(), vec![0; capacities.len()], true, goal)
}

fn engine(store: Option<Store>, partner: Partner) -> Engine {
    Engine { billiard: false, store, partner }
}

/// To within a quarter.
fn least_memory(plain: &Plain, engine: Engine) -> u64 {
    let puzzle = load(plain);
    let suffices = |&memory: &u64| {
        let verdict = puzzle.solve_with(&Budget { memory, ..Budget::default() }, engine).verdict;
        matches!(verdict, Verdict::Solved(_))
    };
    std::iter::successors(Some(1000), |memory| Some(memory * 5 / 4)).find(suffices).unwrap()
}

#[test]
fn each_store_is_smaller_than_the_next() {
    let plain = open(&[41, 43, 47], Goal::Measure(22));
    let stores = [None, Some(Store::Hashed), Some(Store::Double), Some(Store::Wide)];
    let needs = stores.map(|store| least_memory(&plain, engine(store, Partner::Idle)));
    assert!(needs.is_sorted_by(|a, b| a < b), "{needs:?}");
    assert!(needs[0] * 2 < needs[1], "a bit is far less than a key: {needs:?}");
}

#[test]
fn work_from_the_goal_spares_most_states() {
    let levels = Goal::Levels(vec![(0, 21), (1, 0), (2, 26), (3, 29)]);
    for plain in [open(&[601, 603, 605], Goal::Measure(300)), open(&[43, 47, 53, 59], levels)] {
        let need = |partner| least_memory(&plain, engine(None, partner));
        let alone = need(Partner::Idle);
        for partner in [Partner::Balanced, Partner::Eager] {
            assert!(need(partner) * 2 < alone, "{partner:?}: {} of {alone}", need(partner));
        }
    }
}

/// Too large for brute force, so the search from the start stands in for it. Here lines outgrow a
/// batch, and forbidden levels mislead the guide until it gives up a walk.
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
        let routes = [Partner::Idle, Partner::Balanced, Partner::Eager].map(|partner| {
            let verdict = puzzle.solve_with(&Budget::default(), engine(None, partner)).verdict;
            assert!(!matches!(verdict, Verdict::Limit(_)));
            verdict.solution().map(|solution| solution.steps().collect_vec())
        });
        assert!(routes.iter().all_equal(), "{}", plain.toml());
    }
}
