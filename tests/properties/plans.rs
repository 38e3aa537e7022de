use pourchase::pouring::Move;
use pourchase::{Budget, Ruling};

use crate::plain_pouring::{Goal, Plain};
use crate::{cases, pick};

/// Plans are the best route, the route to any state, or that with one more move, legal or not.
#[test]
fn a_plan_is_judged_as_brute_force_replays_it() {
    let mut rulings = [0; 4];
    for mut rng in cases(1500) {
        let plain = Plain::random(&mut rng);
        let (puzzle, all) = (pourchase::load(&plain.toml()).unwrap(), plain.reachable());
        let (best, any) = (plain.solve(&all), &all[rng.usize(..all.len())]);
        let reached = best.filter(|_| rng.u8(..4) == 0).map_or(any, |(best, _)| best);
        let (mut route, mut state, mut volume) =
            (reached.route.clone(), reached.state.clone(), reached.volume);
        let (mut made, mut illegal) = (route.len(), None);
        if rng.bool() {
            let [from, to] = [(); 2].map(|()| rng.u8(..state.len() as u8));
            let extra = pick(&mut rng, &[Move::Fill(to), Move::Empty(from), Move::Pour(from, to)]);
            route.push(extra);
            let next = plain.successors(&state).into_iter().find(|next| next.0 == extra);
            match next.filter(|_| plain.max_moves != Some(made)) {
                Some((_, next, amount)) => {
                    (state, made, volume) = (next, made + 1, volume + u128::from(amount));
                }
                None => illegal = Some(route.len()),
            }
        }
        let goal = match (best, &plain.goal) {
            (Some((_, Some(closest))), Goal::Measure(_)) => Goal::Measure(closest),
            (Some((_, Some(closest))), _) => Goal::Total(closest),
            _ => plain.goal.clone(),
        };

        let name = |jug: u8| char::from(b'A' + jug);
        let lines = route.iter().map(|&action| match action {
            Move::Fill(jug) => format!("fill {}\n", name(jug)),
            Move::Empty(jug) => format!("empty {}\n", name(jug)),
            Move::Pour(from, to) => format!("pour {} {}\n", name(from), name(to)),
        });
        let plan: String = lines.collect();
        let judgement = puzzle.solve(&Budget::default()).judge(&plan).unwrap();
        let context = format!("{plan}\n{}", plain.toml());
        assert_eq!((judgement.moves, judgement.line), (Some(made as u64), illegal), "{context}");
        let cost = |volume: u128, moves| (volume * u128::from(plain.by_volume), moves);
        let is_best =
            best.is_some_and(|(best, _)| cost(best.volume, best.route.len()) == cost(volume, made));
        let sort = match (judgement.ruling, illegal, plain.holds(&goal, &state), is_best) {
            (Ruling::Illegal, Some(_), ..) => 0,
            (Ruling::Incomplete, None, false, _) => 1,
            (Ruling::Longer, None, true, false) => 2,
            (Ruling::Optimal, None, true, true) => 3,
            other => panic!("{other:?}\n{context}"),
        };
        rulings[sort] += 1;
    }
    assert!(rulings.iter().all(|&count| count > 40), "too few of a sort: {rulings:?}");
}
