use pourchase::Budget;
use pourchase::pouring::{Move, Plan, Ruling};

use crate::plain_pouring::{Goal, Plain};
use crate::pouring::load;
use crate::{cases, pick};

/// Plans are the best route, the route to any state, or that with one more move, legal or not.
#[test]
fn a_plan_is_judged_as_brute_force_replays_it() {
    let mut rulings = [0; 3];
    for mut rng in cases(1500) {
        let plain = Plain::random(&mut rng);
        let (puzzle, all) = (load(&plain), plain.reachable());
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
                None => illegal = Some((route.len() as u32, extra)),
            }
        }
        let goal = match (best, &plain.goal) {
            (Some((_, Some(closest))), Goal::Measure(_)) => Goal::Measure(closest),
            (Some((_, Some(closest))), _) => Goal::Total(closest),
            _ => plain.goal.clone(),
        };

        let plan = Plan { moves: (1..).zip(route).collect() };
        let judgement = puzzle.judge(&plan, &Budget::default());
        let context = format!("{plan:?}\n{}", plain.toml());
        assert_eq!(
            (judgement.moves as usize, judgement.volume, &judgement.levels[..]),
            (made, volume, &state[..]),
            "{context}"
        );
        let sort = match (judgement.ruling, illegal, plain.holds(&goal, &state)) {
            (Ruling::Illegal { line, action, .. }, Some(first), _) if (line, action) == first => 0,
            (Ruling::Unfinished, None, false) => 1,
            (Ruling::Works(_), None, true) => 2,
            other => panic!("{other:?}\n{context}"),
        };
        rulings[sort] += 1;
    }
    assert!(rulings.iter().all(|&count| count > 200), "too few of a sort: {rulings:?}");
}
