use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use num_integer::Integer;
use pourchase::pouring::{Engine, Obstacle, Partner, Puzzle, Store};
use pourchase::{Budget, Game, Known, Verdict};

use crate::plain_pouring::{Goal, Plain};
use crate::{cases, pick};

pub fn load(plain: &Plain) -> Puzzle {
    match pourchase::load(&plain.toml())
        .unwrap_or_else(|error| panic!("{error}\n{}", plain.toml()))
        .game
    {
        Game::Pouring(puzzle) => puzzle,
        _ => unreachable!(),
    }
}

const STORES: [Option<Store>; 6] = [
    None,
    Some(Store::Ranked),
    Some(Store::Switching),
    Some(Store::Hashed),
    Some(Store::Double),
    Some(Store::Wide),
];

fn every_engine() -> impl Iterator<Item = Engine> {
    let partners = [Partner::Idle, Partner::Balanced, Partner::Abreast, Partner::Eager];
    iproduct!(STORES, partners)
        .map(|(store, partner)| Engine { billiard: false, store, partner })
        .chain([Engine::default()])
}

/// Returns whether the puzzle has a solution.
fn agrees(plain: &Plain, engines: impl Iterator<Item = Engine>) -> bool {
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
        let outcome = puzzle.solve_with(&Budget::default(), engine);
        let context = || format!("{engine:?}\n{}", plain.toml());
        match (&outcome.verdict, expected) {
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
                    outcome.reached(),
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
        cases(2500).map(|mut rng| agrees(&Plain::random(&mut rng), every_engine())).collect();
    let share = solvable.iter().filter(|&&solvable| solvable).count() * 100 / solvable.len();
    assert!((40..90).contains(&share), "{share}% solvable is no mix");
}

/// Deep enough for the guide to back up and for the two ends to meet in the middle.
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
        let engines = [Partner::Idle, Partner::Balanced]
            .map(|partner| Engine { partner, ..Engine::default() });
        assert!(agrees(&plain, engines.into_iter()));
    }
}

#[test]
fn arithmetic_gives_the_canonical_solution() {
    for mut rng in cases(6000) {
        let (a, b) = (rng.u64(1..14), rng.u64(1..14));
        let (any_a, any_b) = (rng.u64(0..=a), rng.u64(0..=b));
        let (x, y) = (pick(&mut rng, &[0, 0, a, any_a]), pick(&mut rng, &[0, 0, b, any_b]));
        let (tap, mut jugs) = (rng.bool(), vec![(a, x), (b, y)]);
        jugs.extend((!tap).then_some((a + b, a + b - x - y)));
        rng.shuffle(&mut jugs);
        let (capacity, start): (Vec<_>, Vec<_>) = jugs.into_iter().unzip();
        let level = |rng: &mut fastrand::Rng, jug: usize| (jug, rng.u64(0..=capacity[jug]));
        let goal = match rng.u8(..6) {
            0 if x + y > 0 || !tap => Goal::Split(2),
            1 => Goal::Total(rng.u64(0..=a + b)),
            2 => Goal::Levels(vec![level(&mut rng, capacity.len() - 1)]),
            3 => Goal::Levels(vec![level(&mut rng, 0), (1, pick(&mut rng, &[0, capacity[1]]))]),
            _ => Goal::Measure(rng.u64(0..=a + b)),
        };
        let mut plain = Plain::new(capacity, start, tap, goal);
        // With its tap or its drain the other way, it only looks like a path.
        let is_lookalike = rng.u8(..8) == 0;
        *(if rng.bool() && !tap { &mut plain.tap } else { &mut plain.drain }) ^= is_lookalike;
        plain.max_moves = (rng.u8(..6) == 0).then(|| rng.usize(..12));
        plain.closest =
            Some("nearest").filter(|_| matches!(plain.goal, Goal::Measure(_)) && rng.bool());
        let is_solvable = agrees(&plain, [Engine::default()].into_iter());

        // A search would need memory.
        let unit = a.gcd(&b);
        let is_path = (x % a == 0 || y % b == 0) && x % unit == 0 && y % unit == 0;
        if is_path
            && !is_lookalike
            && is_solvable
            && (plain.closest.is_none() || plain.max_moves.is_none())
        {
            let budget = Budget { memory: 0, ..Budget::default() };
            let is_solved = matches!(load(&plain).solve(&budget).verdict, Verdict::Solved(_));
            assert!(is_solved, "{}", plain.toml());
        }
    }
}

#[test]
fn a_survey_sums_up_the_reachable_states() {
    for mut rng in cases(700) {
        let plain = Plain { by_volume: false, ..Plain::random(&mut rng) };
        let (puzzle, mut all) = (load(&plain), plain.reachable());
        let (jug, from) = (rng.usize(..plain.start.len()), rng.usize(..all.len()));
        let filter = rng.bool().then(|| (jug, all[from].state[jug] + u64::from(rng.u8(..8) == 0)));
        all.retain(|reached| filter.is_none_or(|(jug, level)| reached.state[jug] == level));
        let mut amounts = BTreeMap::new();
        for reached in all.iter().rev() {
            amounts
                .extend(reached.state.iter().map(|&amount| (amount, reached.route.len() as u64)));
        }
        let levels = |jug: usize| {
            all.iter().map(|reached| reached.state[jug]).sorted().dedup().collect_vec()
        };
        let farthest = all.iter().rev().max_by_key(|reached| reached.route.len());
        for store in STORES {
            let context = format!("{store:?} {filter:?}\n{}", plain.toml());
            let survey = puzzle
                .rules()
                .explore_with(filter.into_iter().collect(), &Budget::default(), store)
                .expect(&context);
            assert_eq!(survey.states as usize, all.len(), "{context}");
            assert_eq!(
                survey.depth as usize,
                farthest.map_or(0, |reached| reached.route.len()),
                "{context}"
            );
            assert_eq!(
                survey.farthest.as_deref(),
                farthest.map(|reached| &reached.state[..]),
                "{context}"
            );
            assert!(
                survey.amounts.iter().map(|found| (found.amount, found.moves)).eq(amounts.clone()),
                "{context}"
            );
            assert_eq!(
                survey.levels,
                (0..plain.start.len()).map(levels).collect_vec(),
                "{context}"
            );
        }
    }
}

/// The levels of large jugs are kept in one way at first and in another later.
#[test]
fn a_survey_of_large_jugs_has_each_level_once() {
    let puzzle = load(&Plain::new(vec![1009, 1500], vec![0, 0], true, Goal::Measure(1)));
    let survey = puzzle.rules().explore([].into_iter().collect(), &Budget::default()).unwrap();
    assert_eq!(survey.levels, [(0..=1009).collect_vec(), (0..=1500).collect_vec()]);
}

/// What a limit says is known must be true, wherever the search was stopped.
#[test]
fn running_out_of_memory_gives_a_true_bound_and_never_a_wrong_answer() {
    let mut bounds = 0;
    for mut rng in cases(1500) {
        let plain = Plain { closest: None, ..Plain::random(&mut rng) };
        let (puzzle, all) = (load(&plain), plain.reachable());
        let best = plain.solve(&all).map(|(best, _)| best);
        for (engine, memory) in every_engine().zip(std::iter::repeat_with(|| rng.u64(..3000))) {
            let holds =
                match puzzle.solve_with(&Budget { memory, ..Budget::default() }, engine).verdict {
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
            assert!(holds, "{engine:?} {memory}\n{}", plain.toml());
        }
    }
    assert!(bounds > 500, "only {bounds} searches were stopped");
}
