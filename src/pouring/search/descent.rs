//! The tie-break: of all the routes that a search leaves open, the first in canonical order.

use crate::pouring::{Levels, Move, Rules};

/// What a search says about a state that the descent could move to.
pub(super) enum Next<C> {
    /// It is on no best route.
    Skip,
    /// It may be on one. The search gets `C` back with each move from there.
    Enter(C),
    /// It ends a best route.
    Arrive,
    /// Give up the descent.
    Quit,
}

/// The memory that a descent of so many moves takes.
pub(super) fn descent_bytes<C>(moves: usize) -> usize {
    moves * (size_of::<(C, usize, u64)>() + size_of::<Move>())
}

/// Walks depth first from `from`, trying moves in canonical order, and returns the first route
/// that arrives. Where `judge` knows exact distances, it never has to back up.
pub(super) fn descend<C>(
    rules: &Rules,
    from: &[u64],
    root: C,
    mut judge: impl FnMut(&C, Move, &[u64]) -> Next<C>,
) -> Option<Vec<Move>> {
    let moves = rules.moves();
    let mut levels: Levels = from.iter().copied().collect();
    // Each state on the way: what the search knows of it, the move being tried, and its amount.
    let mut trail: Vec<(C, usize, u64)> = Vec::new();
    let (mut context, mut index) = (root, 0);
    loop {
        let Some(&action) = moves.get(index) else {
            let (earlier, tried, amount) = trail.pop()?;
            moves[tried].undo(&mut levels, amount);
            (context, index) = (earlier, tried + 1);
            continue;
        };
        if let Ok(amount) = rules.apply(&mut levels, action) {
            match judge(&context, action, &levels) {
                Next::Skip => action.undo(&mut levels, amount),
                Next::Enter(next) => {
                    trail.push((std::mem::replace(&mut context, next), index, amount));
                    index = 0;
                    continue;
                }
                Next::Arrive => {
                    return Some(
                        trail.iter().map(|&(_, index, _)| moves[index]).chain([action]).collect(),
                    );
                }
                Next::Quit => return None,
            }
        }
        index += 1;
    }
}

/// The canonical route to a wanted state, if one is at most two moves from the start.
pub(in crate::pouring) fn nearby(
    rules: &Rules,
    is_wanted: impl Fn(&[u64]) -> bool,
) -> Option<Vec<Move>> {
    let start = rules.start();
    if is_wanted(&start) {
        return Some(Vec::new());
    }
    (1..=2).find_map(|moves| {
        descend(rules, &start, moves, |&left, _, levels| match left {
            1 if is_wanted(levels) => Next::Arrive,
            1 => Next::Skip,
            _ => Next::Enter(left - 1),
        })
    })
}
