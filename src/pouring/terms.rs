//! What makes a pouring puzzle the puzzle that it is. [`Terms`] says how to add to it.

use itertools::Itertools;

use super::{Closest, Goal, Minimize, Pattern, Puzzle, Target};
use crate::kind::Terms;

pub(super) fn state(puzzle: &Puzzle, terms: &mut Terms) {
    let (rules, Goal { target, minimize, closest }) = (puzzle.rules(), puzzle.goal());
    let jugs = rules.jugs();
    terms.add("capacities", jugs.iter().map(|jug| jug.capacity));
    terms.add("starts", jugs.iter().map(|jug| jug.start));
    terms.which("receive_only", jugs, |jug| jug.receive_only);
    terms.flag("tap", rules.has_tap());
    terms.flag("drain", rules.has_drain());
    terms.add("max_moves", rules.max_moves());
    rules.forbidden().iter().for_each(|pattern| terms.add("forbid", numbers(pattern)));
    match target {
        Target::Split { jugs, .. } => terms.add("split", [*jugs as u64]),
        Target::Measure(amount) => terms.add("measure", [*amount]),
        Target::Total(amount) => terms.add("total", [*amount]),
        Target::Levels(pattern) => terms.add("levels", numbers(pattern)),
        Target::Amounts(amounts) => terms.add("amounts", amounts.iter().copied().sorted()),
    }
    terms.flag("least_volume", *minimize == Minimize::Volume);
    terms.flag("below", *closest == Some(Closest::Below));
    terms.flag("nearest", *closest == Some(Closest::Nearest));
}

fn numbers(pattern: &Pattern) -> impl Iterator<Item = u64> {
    pattern.entries().iter().flat_map(|&(jug, level)| [jug as u64, level])
}
