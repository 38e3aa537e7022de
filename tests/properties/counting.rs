//! Counting and listing, against trying every sequence of moves.

use pourchase::pouring::{Closest, Goal, Jug, Minimize, Move, Rules, Setup, Target};
use pourchase::{Budget, Figure, Game, Puzzle};

use crate::{cases, pick};

/// Calls `each` with every legal sequence of `moves` moves, in canonical order.
fn sequences(
    rules: &Rules,
    levels: &[u64],
    so_far: (String, u128),
    moves: u128,
    each: &mut dyn FnMut(&[u64], String, u128),
) {
    if moves == 0 {
        return each(levels, so_far.0, so_far.1);
    }
    let name = |jug: u8| char::from(b'A' + jug);
    for action in rules.moves() {
        let mut next = levels.to_vec();
        let Ok(amount) = rules.apply(&mut next, action) else { continue };
        let line = match action {
            Move::Fill(jug) => format!("fill {}", name(jug)),
            Move::Empty(jug) => format!("empty {}", name(jug)),
            Move::Pour(from, to) => format!("pour {} {}", name(from), name(to)),
        };
        sequences(
            rules,
            &next,
            (format!("{}{line}\n", so_far.0), so_far.1 + u128::from(amount)),
            moves - 1,
            each,
        );
    }
}

#[test]
fn the_best_solutions_are_all_listed_once_and_in_order() {
    let (mut several, mut none) = (0, 0);
    for mut rng in cases(1200) {
        let jugs = (0..rng.usize(2..=4)).map(|_| {
            let capacity = rng.u64(1..9);
            Jug { start: pick(&mut rng, &[0, 0, capacity / 2, capacity]), ..Jug::new(capacity) }
        });
        let setup =
            Setup { jugs: jugs.collect(), tap: rng.bool(), drain: rng.bool(), ..Setup::default() };
        let [first, second] = [rng.u64(1..9), rng.u64(1..5)];
        let targets = [
            Target::Measure(first),
            Target::Total(first + second),
            Target::Amounts(vec![first, second]),
        ];
        let goal = Goal {
            target: targets[rng.usize(..3)].clone(),
            minimize: pick(&mut rng, &[Minimize::Moves, Minimize::Volume]),
            closest: pick(
                &mut rng,
                &[None, None, None, Some(Closest::Below), Some(Closest::Nearest)],
            ),
        };
        let Ok(pouring) = setup.puzzle(goal.clone()) else { continue };
        let (rules, puzzle) = (pouring.rules().clone(), Puzzle::from(Game::Pouring(pouring)));
        let outcome = puzzle.solve_and_count(&Budget::default());
        let figure = |figure| outcome.figure(figure);
        let mut best = Vec::new();
        match figure(Figure::Moves) {
            Some(6..) => continue,
            Some(moves) => sequences(
                &rules,
                &rules.start(),
                Default::default(),
                moves,
                &mut |end, plan, volume| {
                    let arrives = match goal.closest {
                        Some(_) => goal.reached(end).map(u128::from) == figure(Figure::Reached),
                        None => goal.target.holds(end),
                    };
                    if arrives
                        && (goal.minimize == Minimize::Moves
                            || Some(volume) == figure(Figure::Volume))
                    {
                        best.push(plan);
                    }
                },
            ),
            None => none += 1,
        }
        let listed: Vec<_> = outcome.plans(&Budget::default()).unwrap().collect();
        assert_eq!(
            (&listed, figure(Figure::Solutions)),
            (&best, Some(best.len() as u128)),
            "{}",
            puzzle.to_toml()
        );
        several += usize::from(best.len() > 1);
    }
    assert!(several > 100 && none > 100, "{several} with several, {none} with none");
}
