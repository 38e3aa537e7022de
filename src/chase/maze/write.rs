//! Maze files that pourchase writes: the starter, and any maze as keys and tables.

use itertools::Itertools;

use super::{Puzzle, Role};
use crate::chase::write::{choice, map_and_starts};
use crate::kind::table;
use crate::text::quoted;

/// A commented puzzle file to start from.
pub(crate) const STARTER: &str = include_str!("starter.toml");

/// With the defaults left out.
pub(super) fn toml(puzzle: &Puzzle) -> String {
    let Puzzle { board, walkers, rules, .. } = puzzle;
    let (map, starts) = map_and_starts(board, walkers.iter().map(|each| (each.letter, each.start)));
    let line = |index: usize| {
        let walker = &walkers[index];
        let habits = match walker.role {
            Role::Player => [Some("role = \"player\"".into()), None, None],
            Role::Hunter { steps, prefer } => {
                let steps = (steps > 1).then(|| format!("steps = {steps}"));
                [Some("role = \"hunter\"".into()), steps, choice("prefer", prefer)]
            }
            Role::Patrol { facing, turn } => {
                [Some("role = \"patrol\"".into()), choice("facing", facing), choice("turn", turn)]
            }
        };
        let name = walker.name.as_ref().map(|name| format!("name = {}", quoted(name)));
        let keys = habits.into_iter().chain([starts[index].clone(), name]).flatten();
        Some(format!("{} = {{ {} }}", walker.letter, keys.format(", ")))
    };
    let rules = [
        (!rules.wait).then(|| "wait = false".into()),
        rules.safe_exit.then(|| "safe_exit = true".into()),
    ];
    map + &table("walkers", puzzle.cast().map(line)) + &table("rules", rules)
}
