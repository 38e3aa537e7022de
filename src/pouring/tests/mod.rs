//! Every path through the solver against plain brute force, on seeded random puzzles.

mod billiard;
mod paths;
#[path = "../../../tests/properties/plain_pouring.rs"]
pub(super) mod plain;
#[path = "../../../tests/properties/random.rs"]
mod random;
mod survey;

use pourchase::Game;

use super::engine::{Engine, Store, Strategy};
use super::{Obstacle, Puzzle};
use crate::budget::{Budget, Known, Meter};
use crate::kind::Verdict;
use plain::{Goal, Plain};
pub(super) use random::{cases, pick};

pub fn load(plain: &Plain) -> Puzzle {
    match pourchase::load(&plain.toml())
        .unwrap_or_else(|error| panic!("{error}\n{}", plain.toml()))
        .game
    {
        Game::Pouring(puzzle) => puzzle,
        _ => unreachable!(),
    }
}

const STORES: [Option<Store>; 7] = [
    None,
    Some(Store::Ranked),
    Some(Store::Switching),
    Some(Store::Hashed(1)),
    Some(Store::Hashed(2)),
    Some(Store::Hashed(3)),
    Some(Store::Orbits),
];

const STRATEGIES: [Option<Strategy>; 7] = [
    None,
    Some(Strategy::Forward),
    Some(Strategy::Backward),
    Some(Strategy::Parallel),
    Some(Strategy::Facts),
    Some(Strategy::Counting),
    Some(Strategy::Quotient),
];

/// An engine that leaves no puzzle to the billiard.
fn searching(store: Option<Store>, strategy: Option<Strategy>) -> Engine<'static> {
    Engine { patience: None, store, strategy, listener: None }
}

/// Leaps wherever it can.
const LEAPING: Engine = Engine { patience: Some(0), ..Engine::BEST };

fn every_engine() -> impl Iterator<Item = Engine<'static>> {
    // These have stores of their own, and only mind whether there are orbits.
    let differs = |engine: &Engine| {
        !matches!(engine.strategy, Some(Strategy::Facts | Strategy::Counting | Strategy::Quotient))
            || matches!(engine.store, None | Some(Store::Orbits))
    };
    let engines = itertools::iproduct!(STORES, STRATEGIES)
        .map(|(store, strategy)| searching(store, strategy));
    engines.filter(differs).chain([Engine::BEST, LEAPING])
}

/// Returns whether the puzzle has a solution.
fn agrees(plain: &Plain, engines: impl Iterator<Item = Engine<'static>>) -> bool {
    let (puzzle, all) = (load(plain), plain.reachable());
    let (rules, most) = (puzzle.rules(), plain.max_moves.map(|most| most as u64));
    assert_eq!(
        (rules.has_tap(), rules.has_drain(), rules.max_moves()),
        (plain.tap, plain.drain, most)
    );
    assert!(rules.jugs().iter().map(|jug| jug.capacity).eq(plain.capacity.iter().copied()));
    let expected = plain.solve(&all);
    let mut obstacles = Vec::new();
    for engine in engines {
        let verdict = puzzle.verdict(&Meter::new(&Budget::default()), engine);
        let context =
            || format!("{:?}\n{}", (engine.patience, engine.store, engine.strategy), plain.toml());
        match (&verdict, expected) {
            (Verdict::Solved(solution), Some((best, settled_for))) => {
                let route: Vec<_> = solution.steps().map(|step| step.action).collect();
                assert_eq!(route, best.route, "{}", context());
                assert_eq!(
                    (&solution.end()[..], solution.volume()),
                    (&best.state[..], best.volume),
                    "{}",
                    context()
                );
                assert_eq!(
                    puzzle.goal().reached(&solution.end()),
                    settled_for.or(puzzle.goal().target.amount()),
                    "{}",
                    context()
                );
                assert!(
                    solution
                        .steps_from(solution.moves() / 2)
                        .eq(solution.steps().skip(route.len() / 2))
                );
            }
            (Verdict::Unsolvable(obstacle), None) => obstacles.push(obstacle.clone()),
            (verdict, _) => panic!("expected {expected:?}, got {verdict:?}\n{}", context()),
        }
    }
    assert!(obstacles.windows(2).all(|pair| pair[0] == pair[1]), "{obstacles:?}\n{}", plain.toml());
    if let Some(Obstacle::Exhausted { states }) = obstacles.first() {
        assert_eq!(
            *states,
            Some(all.len() as u64).filter(|&states| states <= 10_000),
            "{}",
            plain.toml()
        );
    }
    expected.is_some()
}

#[test]
fn every_path_gives_the_canonical_solution() {
    let solvable: Vec<_> =
        cases(1500).map(|mut rng| agrees(&Plain::random(&mut rng), every_engine())).collect();
    let share = solvable.iter().filter(|&&solvable| solvable).count() * 100 / solvable.len();
    assert!((40..90).contains(&share), "{share}% solvable is no mix");
}

/// Deep enough for IDA* to back up and for the two ends to meet in the middle.
#[test]
fn deep_puzzles_agree_too() {
    for mut rng in cases(60) {
        let tap = rng.bool();
        let mut capacity: Vec<u64> = (0..3).map(|_| rng.u64(9..24)).collect();
        let mut start = vec![0; 3];
        if !tap {
            let water = rng.u64(25..60);
            capacity.insert(0, water);
            start.insert(0, water);
        }
        let mut plain = Plain::new(capacity, start, tap, Goal::Total(0));
        plain.forbid = (0..rng.u8(..3)).map(|_| vec![(rng.usize(..3), rng.u64(1..9))]).collect();
        let all = plain.reachable();
        let far = &all[all.len() - 1 - rng.usize(..all.len().min(9))].state;
        let levels = far.iter().copied().enumerate();
        for goal in [
            Goal::Levels(levels.clone().collect()),
            Goal::Levels(levels.skip(2).take(1).collect()),
            Goal::Measure(far[1]),
        ] {
            assert!(agrees(&Plain { goal, ..plain.clone() }, every_engine()));
        }
    }
}

/// Twins, and goals and forbidden states that tell some of them apart or none.
#[test]
fn equal_jugs_agree_too() {
    for mut rng in cases(250) {
        let (jugs, size, other) = (rng.usize(3..=5), rng.u64(2..=5), rng.u64(1..=7));
        let mut capacity = vec![size; jugs];
        capacity[..rng.usize(1..=2)].fill(other);
        rng.shuffle(&mut capacity);
        let start = capacity.iter().map(|&capacity| pick(&mut rng, &[0, 0, 1, capacity])).collect();
        let mut plain = Plain::new(capacity, start, rng.bool(), Goal::Total(0));
        plain.start[0] = plain.start[0].max(1);
        let forbidden = (0..jugs).skip(rng.usize(..=2 * jugs)).map(|jug| vec![(jug, size - 1)]);
        plain.forbid = forbidden.filter(|pattern| plain.start[pattern[0].0] != size - 1).collect();
        plain.by_volume = rng.u8(..3) == 0;
        let all = plain.reachable();
        let far = &all[rng.usize(all.len() / 2..all.len())].state;
        plain.goal = match rng.u8(..5) {
            0 => Goal::Measure(far[0]),
            1 => Goal::Split(rng.u64(2..=3)),
            2 => Goal::Levels(far.iter().copied().enumerate().skip(rng.usize(..jugs)).collect()),
            3 => Goal::Levels(far.iter().copied().enumerate().collect()),
            _ => Goal::Amounts(far[rng.usize(..jugs)..].into()),
        };
        agrees(
            &plain,
            STRATEGIES.into_iter().map(|strategy| searching(Some(Store::Orbits), strategy)),
        );
    }
}

/// Enough of them for a trie, over all sorts of sets of jugs.
#[test]
fn long_lists_of_forbidden_states_agree_too() {
    for mut rng in cases(40) {
        let mut plain = Plain::new(vec![2, 3, 3, 4], vec![0; 4], true, Goal::Total(rng.u64(5..12)));
        for _ in 0..rng.usize(5..60) {
            let size = rng.usize(2..=4);
            let jugs = rng.choose_multiple(0..4, size);
            plain
                .forbid
                .push(jugs.into_iter().map(|jug| (jug, rng.u64(..=plain.capacity[jug]))).collect());
        }
        plain.forbid.retain(|pattern| pattern.iter().any(|entry| entry.1 > 0));
        agrees(&plain, [Engine::BEST].into_iter());
    }
}

/// Levels of every width, so that states just fill, or just outgrow, each size of key.
#[test]
fn shallow_puzzles_with_large_jugs_agree_too() {
    for mut rng in cases(400) {
        let jugs = pick(&mut rng, &[2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 16]);
        let bits = (pick(&mut rng, &[64, 128, 192]) / jugs as u32 + rng.u32(..2)).min(59);
        let capacity: Vec<u64> = (0..jugs).map(|_| rng.u64(1 << (bits - 1)..1 << bits)).collect();
        let start = capacity.iter().map(|&capacity| rng.u64(1..=capacity)).collect();
        let mut plain = Plain::new(capacity, start, rng.bool(), Goal::Total(0));
        plain.max_moves = Some(match jugs {
            ..=3 => 5,
            4..=5 => 3,
            6..=9 => 2,
            _ => 1,
        });
        let all = plain.reachable();
        let far = &all[rng.usize(all.len() / 2..all.len())].state;
        plain.goal = match rng.u8(..4) {
            0 => Goal::Measure(far[rng.usize(..jugs)]),
            1 => Goal::Total(far.iter().sum()),
            _ => Goal::Levels(far.iter().copied().enumerate().collect()),
        };
        let engines =
            [Engine::BEST, searching(None, Some(Strategy::Forward)), searching(None, None)];
        assert!(agrees(&plain, engines.into_iter()));
    }
}

/// What a limit says is known must be true, wherever the search was stopped.
#[test]
fn running_out_of_memory_gives_a_true_bound_and_never_a_wrong_answer() {
    let mut bounds = 0;
    for mut rng in cases(1500) {
        let plain = Plain { closest: None, ..Plain::random(&mut rng) };
        let (puzzle, all) = (load(&plain), plain.reachable());
        let best = plain.solve(&all).map(|(best, _)| best);
        for (engine, memory) in every_engine().zip(std::iter::repeat_with(|| rng.u64(..6000))) {
            let holds = match puzzle
                .verdict(&Meter::new(&Budget { memory, ..Budget::default() }), engine)
            {
                Verdict::Solved(solution) => {
                    best.is_some_and(|best| best.route.len() as u64 == solution.moves())
                }
                Verdict::Unsolvable(_) => best.is_none(),
                Verdict::Limit(limit) => best.is_none_or(|best| {
                    bounds += 1;
                    match limit.known {
                        Known::NoneWithinMoves(moves) => best.route.len() as u64 > moves,
                        Known::NoneBelowVolume(volume) => best.volume >= volume,
                        known => known == Known::Nothing,
                    }
                }),
            };
            assert!(holds, "{:?} {memory}\n{}", (engine.store, engine.strategy), plain.toml());
        }
    }
    assert!(bounds > 500, "only {bounds} searches were stopped");
}
