//! What makes a maze the puzzle that it is. [`Terms`] says how to add to it.

use super::{Puzzle, Role, Rules};
use crate::chase::terms::state_board;
use crate::kind::Terms;

pub(super) fn state(puzzle: &Puzzle, terms: &mut Terms) {
    // Every field is named, so that a new one cannot be forgotten here.
    let Puzzle { board, walkers, rules: Rules { wait, safe_exit }, player: _, others: _ } = puzzle;
    state_board(board, terms);
    terms.add("cells", walkers.iter().map(|walker| board.index(walker.start) as u64));
    for (index, walker) in (0..).zip(walkers) {
        match walker.role {
            Role::Player => terms.add("player", [index]),
            Role::Hunter { steps, prefer } => {
                terms.add("hunter", [index, steps.into(), prefer as u64])
            }
            Role::Patrol { facing, turn } => {
                terms.add("patrol", [index, facing as u64, turn as u64])
            }
        }
    }
    terms.flag("no_wait", !wait);
    terms.flag("safe_exit", *safe_exit);
}
