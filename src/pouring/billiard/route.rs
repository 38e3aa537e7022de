//! A route through the polygon, kept as the few choices that it makes.

use super::polygon::{ALL_EDGES, Ball, Polygon, is_corner};
use super::rauzy::leap;
use crate::pouring::{Levels, Move, Rules};

/// Fewer moves than these are quicker made one by one than in a leap.
const SHORTEST_LEAP: u64 = if cfg!(test) { 2 } else { 500 };

/// The moves of a route wherever it [has a choice](Ball::has_choice): at the start, on six edges
/// and in six corners at most. After the last, it only goes on. Each move is its rank from 1 in
/// three bits, the first in the highest, so that choices compare as their routes do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::pouring) struct Choices(u64);

impl Choices {
    #[inline(always)]
    pub(super) fn and(self, rank: usize) -> Choices {
        let free = (self.0 | 1 << 63).trailing_zeros() / 3 * 3;
        Choices(self.0 | (rank as u64 + 1) << (free - 3))
    }

    fn pop(&mut self) -> Option<usize> {
        let rank = (self.0 >> 60).checked_sub(1)?;
        self.0 = self.0 << 4 >> 1;
        Some(rank as usize)
    }

    /// The levels after `skipped` moves of the route, and its moves from there on.
    pub fn replay(mut self, rules: &Rules, skipped: u64) -> (Levels, impl Iterator<Item = Move>) {
        let polygon = Polygon::of(rules).expect("the route was found in it");
        let step = move |choices: &mut Choices, ball: &mut Ball| {
            let rank = ball.has_choice().then(|| choices.pop()).flatten();
            let heading = rank.map_or(ball.onward, |rank| polygon.headings()[rank]);
            *ball = ball.moved(rules, &polygon, heading)?;
            Some(polygon.action(heading))
        };
        let mut ball = Ball::new(&polygon);
        while ball.moves < skipped && step(&mut self, &mut ball).is_some() {
            let edges = if self.0 == 0 { ALL_EDGES } else { ball.left };
            let moves = skipped - ball.moves;
            if moves >= SHORTEST_LEAP && !is_corner(ball.edges) && ball.edges & edges != 0 {
                ball = leap(&polygon, &ball, edges, &[], moves);
            }
        }
        let levels = Levels::from(&ball.at[..polygon.jugs]);
        (levels, std::iter::from_fn(move || step(&mut self, &mut ball)))
    }
}
