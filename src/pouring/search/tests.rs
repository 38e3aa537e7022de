//! The places that restate the pouring rule and are easy to get nearly right, against that rule.

use std::collections::HashMap;

use super::backward::Backward;
use super::space::{Space, padded};
use super::water::WaterBound;
use crate::budget::{Budget, Meter};
use crate::pouring::MAX_JUGS;
use crate::pouring::engine::Engine;
use crate::pouring::obstacle::Bounds;
use crate::pouring::tests::plain::Plain;
use crate::pouring::tests::{cases, load};

#[test]
fn each_backward_layer_has_the_states_at_its_distance() {
    let mut deepest = 0;
    for mut rng in cases(400) {
        let plain = Plain { max_moves: None, ..Plain::random(&mut rng) };
        let (puzzle, meter) = (load(&plain), Meter::new(&Budget::default()));
        let (rules, target) = (puzzle.rules(), &puzzle.goal().target);
        let space = Space::<MAX_JUGS>::new(rules, None, Engine::BEST);
        let is_small =
            plain.capacity.iter().sum::<u64>() < 60 && Bounds::of(rules).allow(target).is_ok();
        let Some(mut backward) =
            Backward::<_, [u64; MAX_JUGS]>::new(&space, target).filter(|_| is_small)
        else {
            continue;
        };
        let states = plain.reachable().into_iter().skip(1).map(|reached| reached.state);
        let mut is_near: HashMap<_, _> =
            states.map(|state| (state.clone(), target.holds(&state))).collect();
        // The start comes only where it has a jug at its rim, and then as any other state.
        is_near.insert(plain.start.clone(), target.holds(&plain.start));
        while !backward.is_spent() {
            backward.advance(&meter).unwrap();
            for (state, &is_near) in is_near.iter().filter(|(state, _)| **state != plain.start) {
                assert_eq!(
                    backward.visited.contains(padded(state)),
                    is_near,
                    "{state:?}\n{}",
                    plain.toml()
                );
            }
            let leads_near =
                |state| plain.successors(state).iter().any(|(_, next, _)| is_near[next]);
            is_near = is_near
                .iter()
                .map(|(state, &was)| (state.clone(), was || leads_near(state)))
                .collect();
        }
        deepest = deepest.max(backward.depth().unwrap());
    }
    assert!(deepest > 8, "no search was deeper than {deepest}");
}

#[test]
fn no_move_lowers_the_bound_on_the_water_by_more_than_it_carries() {
    for mut rng in cases(600) {
        let plain = Plain::random(&mut rng);
        let puzzle = load(&plain);
        let (rules, target) = (puzzle.rules(), &puzzle.goal().target);
        let bound = WaterBound::new(rules, target);
        for reached in plain.reachable().iter().filter(|_| Bounds::of(rules).allow(target).is_ok())
        {
            let before = bound.of(&reached.state);
            assert!(before == 0 || !target.holds(&reached.state), "{}", plain.toml());
            for (action, next, amount) in plain.successors(&reached.state) {
                assert!(
                    before <= amount + bound.of(&next),
                    "{action:?} to {next:?}\n{}",
                    plain.toml()
                );
            }
        }
    }
}
