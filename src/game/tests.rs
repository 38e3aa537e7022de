//! A game that has nothing but its move function gets the rest from here.

use super::{
    Action, Miss, Playable, Refusal, Routes, Ruling, Scene, Session, Telling, Trial, Vessels,
};
use crate::budget::{Budget, Meter};
use crate::grid::Facing;
use crate::read::Invalid;
use crate::render::Advice;

/// From 1, double the number or add 3, to reach a target and never pass it.
struct Ladder(u64);

const DOUBLE: Action = Action::Step(Some(Facing::North));
const ADD: Action = Action::Step(Some(Facing::East));

impl Playable for Ladder {
    fn start(&self) -> Vec<u64> {
        vec![1]
    }

    fn tops(&self) -> Vec<u64> {
        vec![self.0]
    }

    fn actions(&self) -> Vec<Action> {
        vec![DOUBLE, ADD]
    }

    fn play(&self, position: &mut [u64], action: Action) -> Option<u64> {
        position[0] += if action == DOUBLE { position[0] } else { 3 };
        (position[0] <= self.0).then_some(0)
    }

    fn miss(&self, position: &[u64]) -> Option<Miss> {
        (position[0] == self.0).then_some(0)
    }
}

impl Telling for Ladder {
    fn goal(&self) -> String {
        format!("it is {}", self.0)
    }

    fn label(&self, action: Action) -> String {
        if action == DOUBLE { "double" } else { "add" }.into()
    }

    fn plan_line(&self, action: Action) -> String {
        self.label(action)
    }

    fn read_plan(&self, text: &str, trial: &mut Trial) -> Result<(), Invalid> {
        text.chars().for_each(|c| trial.make(1, if c == 'd' { DOUBLE } else { ADD }, true));
        Ok(())
    }

    fn refusal(&self, _: &[u64], _: Action) -> Refusal {
        Refusal { why: "that is too much".into(), is_loss: false }
    }

    fn describe(&self, position: &[u64]) -> String {
        format!("it is {}", position[0])
    }

    fn scene(&self, _: &[u64]) -> Scene<'_> {
        Scene::Vessels(Vessels { vessels: Vec::new(), has_tap: false, has_drain: false, places: 0 })
    }
}

#[test]
fn it_is_searched_counted_and_judged() {
    let (game, budget) = (Ladder(10), Budget::default());
    let routes = Routes::search(&game, &[1], 0, 0, &Meter::new(&budget)).unwrap();
    assert_eq!(routes.count(), Ok(2));
    assert_eq!(Vec::from_iter(routes.list()), [[DOUBLE, ADD, DOUBLE], [ADD, ADD, ADD]]);
    let best = game.best(&[1], 0, &budget);
    let ruling = |plan| Trial::of(&game, plan).unwrap().rule(&best, &Advice::default()).ruling;
    let rulings = [Ruling::Optimal, Ruling::Longer, Ruling::Incomplete, Ruling::Illegal];
    assert_eq!(["aaa", "ddaa", "dd", "adda"].map(ruling), rulings);
    assert_eq!(Ladder(9).best(&[1], 0, &budget), Ok(None));
}

#[test]
fn it_is_played_with_hints_undo_and_dead_ends() {
    let (game, budget) = (Ladder(10), Budget::default());
    let mut session = Session::new(&game, game.best(&[1], 0, &budget), Advice::default());
    assert_eq!(session.hint(&budget), "Hint: double (3 moves to go).");
    assert_eq!([ADD, DOUBLE].map(|action| session.play(action)), [Ok(()), Ok(())]);
    assert!(session.is_dead_end(&budget));
    assert_eq!(session.play(ADD), Err("Cannot add: that is too much.".into()));
    session.undo();
    assert_eq!([ADD, ADD].map(|action| session.play(action)), [Ok(()), Ok(())]);
    assert_eq!(session.status(), "You reached the goal: 3 moves, which is optimal.");
}
