use fastrand::Rng;
use itertools::Itertools;

use super::plain::{Goal, Plain};
use super::{LEAPING, agrees, cases, load, pick, searching};
use crate::budget::{Budget, Meter};
use crate::kind::Verdict;
use crate::pouring::engine::Engine;

/// Two jugs or three closed ones, with any start, rule and goal.
fn polygon(rng: &mut Rng, largest: u64) -> Plain {
    let narrower = pick(rng, &[1, 1, 4]);
    let mut capacity = vec![rng.u64(1..=largest), rng.u64(1..=largest / narrower)];
    let (tap, sum, any) = (rng.bool(), capacity[0] + capacity[1], rng.u64(1..=2 * largest));
    capacity.extend((!tap).then(|| pick(rng, &[sum, any, any])));
    let level = |rng: &mut Rng, capacity: u64| {
        let any = rng.u64(0..=capacity);
        pick(rng, &[0, capacity, any, any])
    };
    let mut start = capacity.iter().map(|&capacity| level(rng, capacity)).collect_vec();
    if !tap && (rng.bool() || start == [0; 3]) {
        start = vec![0, 0, capacity[2]];
    }
    let mut jugs = capacity.into_iter().zip(start).collect_vec();
    rng.shuffle(&mut jugs);
    let (capacity, start): (Vec<_>, Vec<_>) = jugs.into_iter().unzip();
    let pattern = |rng: &mut Rng| {
        let size = rng.usize(1..=2);
        let jugs = rng.choose_multiple(0..capacity.len(), size);
        jugs.into_iter().map(|jug| (jug, level(rng, capacity[jug]))).collect_vec()
    };
    let goal = match rng.u8(..8) {
        0 if !tap => Goal::Split(2),
        1 => Goal::Total(rng.u64(0..=sum)),
        2 | 3 => Goal::Levels(pattern(rng)),
        4 => Goal::Amounts(pattern(rng).into_iter().map(|entry| entry.1).collect()),
        _ => Goal::Measure(rng.u64(0..=largest)),
    };
    let mut plain = Plain::new(capacity.clone(), start, tap, goal);
    if rng.bool() {
        plain.forbid = (0..pick(rng, &[1, 1, 2, 7])).map(|_| pattern(rng)).collect();
        plain
            .forbid
            .retain(|pattern| pattern.iter().any(|&(jug, level)| plain.start[jug] != level));
    }
    match rng.u8(..16) {
        0 if tap => plain.drain = false,
        1 if tap && plain.start != [0, 0] => plain.tap = false,
        2 => plain.receive_only[0] = true,
        _ => {}
    }
    plain.by_volume = rng.u8(..3) == 0;
    plain.max_moves = (!plain.by_volume && rng.u8(..3) == 0).then(|| rng.usize(..largest as usize));
    if matches!(plain.goal, Goal::Measure(_) | Goal::Total(_)) {
        plain.closest = pick(rng, &[None, Some("below"), Some("nearest")]);
    }
    plain
}

#[test]
fn every_rule_and_objective_gives_the_canonical_solution() {
    for mut rng in cases(12_000) {
        let largest = pick(&mut rng, &[5, 14, 40]);
        let patient = Engine { patience: Some(rng.u64(1..9)), ..Engine::BEST };
        agrees(&polygon(&mut rng, largest), [Engine::BEST, LEAPING, patient].into_iter());
    }
}

#[test]
fn every_small_textbook_puzzle_gives_the_canonical_solution() {
    for (a, b, amount) in itertools::iproduct!(0..=14, 0..=14, 0..=15) {
        agrees(
            &Plain::new(vec![a, b], vec![0, 0], true, Goal::Measure(amount)),
            [Engine::BEST].into_iter(),
        );
    }
}

#[test]
fn long_runs_agree_with_the_search() {
    for mut rng in cases(300) {
        let plain = polygon(&mut rng, 3000);
        let puzzle = load(&plain);
        let answers = [searching(None, None), Engine::BEST, LEAPING].map(|engine| {
            match puzzle.verdict(&Meter::new(&Budget::default()), engine) {
                Verdict::Solved(found) => {
                    Ok((found.steps().collect_vec(), found.volume(), found.end()))
                }
                other => Err(format!("{other:?}")),
            }
        });
        assert!(answers.iter().all_equal(), "{}", plain.toml());
    }
}

/// Nothing can check these move by move. But they take little work, and wherever a solution is
/// entered it goes on as it does from a little earlier, and ends as it claims.
#[test]
fn huge_jugs_take_little_work_and_their_steps_join_up() {
    let mut long = 0;
    for mut rng in cases(300) {
        let plain = polygon(&mut rng, 10u64.pow(18) / 2);
        let (puzzle, meter) = (load(&plain), Meter::new(&Budget::default()));
        let verdict = puzzle.verdict(&meter, Engine::BEST);
        assert!(meter.spent() < 20_000_000, "{} for\n{}", meter.spent(), plain.toml());
        let Some(solution) = verdict.solution().filter(|found| found.moves() > 20) else {
            continue;
        };
        let (moves, earlier) = (solution.moves(), rng.u64(..solution.moves() - 20));
        let joins = solution
            .steps_from(earlier)
            .skip(10)
            .take(10)
            .eq(solution.steps_from(earlier + 10).take(10));
        assert!(joins, "{}", plain.toml());
        assert_eq!(solution.steps_from(moves - 20).last().unwrap().levels, solution.end());
        long += usize::from(moves > 1 << 50);
    }
    assert!(long > 30, "only {long} solutions are long");
}
