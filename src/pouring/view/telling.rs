//! A pouring game in words and scenes.

use itertools::Itertools;

use super::words::{broken_rule, goal_label, move_label, state_label, verb};
use crate::game::{Action, Refusal, Scene, Telling, Trial, Vessel, Vessels};
use crate::pouring::{Jug, Move, Puzzle, plan};
use crate::read::Invalid;
use crate::text::quoted;

impl Telling for Puzzle {
    fn goal(&self) -> String {
        goal_label(self.rules(), self.goal())
    }

    fn label(&self, action: Action) -> String {
        move_label(self.rules(), Move::of(action))
    }

    fn plan_line(&self, action: Action) -> String {
        let action = Move::of(action);
        let names = action.jugs().map(|jug| {
            let name = &self.rules().jugs[jug].name;
            let is_one_word = name.chars().all(|c| c.is_alphanumeric() || c == '_');
            if is_one_word { name.clone() } else { quoted(name) }
        });
        format!("{} {}", verb(action), names.format(" "))
    }

    fn read_plan(&self, text: &str, trial: &mut Trial) -> Result<(), Invalid> {
        plan::read(text, self.rules(), trial)
    }

    fn refusal(&self, levels: &[u64], action: Action) -> Refusal {
        let illegal = self.rules().make(&mut levels.to_vec(), Move::of(action));
        let why = illegal.err().map(|illegal| broken_rule(self.rules(), illegal));
        Refusal { why: why.unwrap_or_default(), is_loss: false }
    }

    fn describe(&self, levels: &[u64]) -> String {
        state_label(self.rules(), levels.iter().map(|&level| self.rules().decimal(level)))
    }

    fn scene(&self, levels: &[u64]) -> Scene<'_> {
        let rules = self.rules();
        let vessels = rules.jugs.iter().zip(levels);
        let vessels = vessels.map(|(Jug { name, capacity, .. }, &level)| Vessel {
            name,
            capacity: *capacity,
            level,
        });
        Scene::Vessels(Vessels {
            vessels: vessels.collect(),
            has_tap: rules.tap,
            has_drain: rules.drain,
            places: rules.places,
        })
    }
}
