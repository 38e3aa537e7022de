use std::collections::BTreeMap;

use itertools::Itertools;

use super::plain::{Goal, Plain};
use super::{STORES, cases, load, searching};
use crate::budget::{Budget, Meter};
use crate::pouring::Pattern;

#[test]
fn a_survey_sums_up_the_reachable_states() {
    for mut rng in cases(700) {
        let plain = Plain { by_volume: false, ..Plain::random(&mut rng) };
        let (puzzle, mut all) = (load(&plain), plain.reachable());
        let (jug, from) = (rng.usize(..plain.start.len()), rng.usize(..all.len()));
        let filter = rng.bool().then(|| (jug, all[from].state[jug] + u64::from(rng.u8(..8) == 0)));
        all.retain(|reached| filter.is_none_or(|(jug, level)| reached.state[jug] == level));
        let (mut amounts, mut totals) = (BTreeMap::new(), BTreeMap::new());
        for reached in all.iter().rev() {
            totals.insert(reached.state.iter().sum(), reached.route.len() as u64);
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
                .survey(
                    filter.into_iter().collect(),
                    u64::MAX,
                    &Meter::new(&Budget::default()),
                    searching(store, None),
                )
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
            assert!(
                survey.totals.iter().map(|found| (found.amount, found.moves)).eq(totals.clone()),
                "{context}"
            );
            let listed = survey.list(&Budget::default()).unwrap().expect(&context);
            let listed = listed.iter().map(|state| (&state.levels[..], state.moves as usize));
            assert!(
                listed.eq(all.iter().map(|reached| (&reached.state[..], reached.route.len()))),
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
    let survey = puzzle.rules().explore(Pattern::default(), &Budget::default()).unwrap();
    assert_eq!(survey.levels, [(0..=1009).collect_vec(), (0..=1500).collect_vec()]);
}

#[test]
fn orbits_are_counted_whole_and_too_many_states_are_not_listed() {
    // Every choice of levels with a jug that is empty or full can be reached.
    let capacities = [vec![3; 12], vec![1]].concat();
    let puzzle = load(&Plain::new(capacities, vec![0; 13], true, Goal::Measure(1)));
    let survey = puzzle.rules().explore(Pattern::default(), &Budget::default()).unwrap();
    assert_eq!(survey.states, 2 * 4u64.pow(12));
    assert_eq!(survey.list(&Budget::default()), Ok(None));
}
