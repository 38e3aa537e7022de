//! The tie-break: of all the routes that a search leaves open, the first in canonical order.
//!
//! A descent goes depth first and tries moves in that order. Where its judge knows exact
//! distances, it never has to back up.

use crate::pouring::pattern::JugSet;
use crate::pouring::{Levels, Move, Rules};

/// A move that the descent could make.
pub(super) struct Visit<'a> {
    /// How many moves lead to it, itself included.
    pub moves: usize,
    pub action: Move,
    pub amount: u64,
    /// The levels after it.
    pub levels: &'a [u64],
}

/// What a search says about a [`Visit`].
pub(super) enum Next {
    /// It is on no best route.
    Skip,
    /// It may be on one.
    Enter,
    /// It ends a best route.
    Arrive,
}

pub(super) enum Progress {
    Found(Vec<Move>),
    Impossible,
    Unfinished,
}

pub(super) struct Descent<'a> {
    rules: &'a Rules,
    /// Each move with the jugs that it depends on.
    moves: Vec<(Move, JugSet)>,
    levels: Levels,
    /// The moves made, each as its place in that list and its amount.
    trail: Vec<(usize, u64)>,
    /// The place of the move to try next.
    next: usize,
}

impl<'a> Descent<'a> {
    /// The memory that it takes for each move.
    pub const BYTES: usize = size_of::<(usize, u64)>() + size_of::<Move>();

    pub fn new(rules: &'a Rules, from: &[u64]) -> Self {
        let jugs = |action: Move| match rules.forbidden() {
            [] => action.jugs().map(|jug| 1 << jug).sum(),
            _ => JugSet::MAX,
        };
        let moves = rules.moves().into_iter().map(|action| (action, jugs(action))).collect();
        Descent { rules, moves, levels: from.into(), trail: Vec::new(), next: 0 }
    }

    /// Goes on for up to so many states. After [`Progress::Impossible`] it starts afresh.
    pub fn advance(&mut self, states: usize, mut judge: impl FnMut(Visit) -> Next) -> Progress {
        let (rules, levels) = (self.rules, &mut self.levels[..]);
        'states: for _ in 0..states {
            let (last, last_jugs) =
                self.trail.last().map_or((0, 0), |&(last, _)| (last, self.moves[last].1));
            for (index, &(action, jugs)) in self.moves.iter().enumerate().skip(self.next) {
                // Two moves that share no jug can be swapped, so the first route has them in order.
                if index < last && jugs & last_jugs == 0 {
                    continue;
                }
                let Ok(amount) = rules.make(levels, action) else { continue };
                match judge(Visit { moves: self.trail.len() + 1, action, amount, levels }) {
                    Next::Skip => action.undo(levels, amount),
                    Next::Enter => {
                        self.trail.push((index, amount));
                        self.next = 0;
                        continue 'states;
                    }
                    Next::Arrive => {
                        let made = self.trail.iter().map(|&(index, _)| self.moves[index].0);
                        return Progress::Found(made.chain([action]).collect());
                    }
                }
            }
            self.next = 0;
            let Some((index, amount)) = self.trail.pop() else { return Progress::Impossible };
            self.moves[index].0.undo(levels, amount);
            self.next = index + 1;
        }
        Progress::Unfinished
    }

    /// The route of a judge that knows that there is one.
    pub fn finish(mut self, judge: &mut dyn FnMut(Visit) -> Next) -> Vec<Move> {
        let Progress::Found(route) = self.advance(usize::MAX, judge) else {
            unreachable!("every state on a best route has a move that stays on one")
        };
        route
    }
}
