//! The searches through a maze.
//!
//! `astar` finds the canonical escape, and `retrograde` rates every position. Both work on any
//! maze, and faster on one that `hunt` covers. There `reach` also counts positions by the dozen,
//! which is the quickest proof that there is no escape.

mod astar;
mod graph;
mod ground;
mod hunt;
mod reach;
mod retrograde;
mod walks;
mod ways;

use astar::AStar;
use hunt::Hunt;
use reach::Reach;
pub(super) use retrograde::Retrograde;
use ways::{Place, Ways};

use super::{Move, Obstacle, Position, Puzzle};
use crate::budget::{Known, Limit, Meter};

/// How many positions A* expands before [`Reach`] has its first turn, and in its own longest.
const FIRST_SHARE: usize = 64;
const LARGEST_SHARE: usize = 1 << 12;
/// How many arrivals that answers for each of them.
const ARRIVALS_EACH: usize = 8;

/// The canonical escape, or why there is none.
pub(super) type Escape = Result<Vec<Move>, Obstacle>;

/// A maze that is made ready for searches from positions in which the player has not won.
pub(super) struct Search<'a> {
    puzzle: &'a Puzzle,
    ways: Ways<'a>,
    meter: &'a Meter<'a>,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, meter: &'a Meter) -> Result<Search<'a>, Limit> {
        Ok(Search { puzzle, ways: Ways::of(puzzle, meter)?, meter })
    }

    fn player(&self, position: &Position) -> Place {
        position.cell(self.puzzle.player).map_or(self.ways.nowhere(), |cell| self.ways.place(cell))
    }

    /// The two searches take turns by count, until one of them has the answer or it is clear
    /// that A* will find one.
    pub fn escape(&self, from: &Position) -> Result<Escape, Limit> {
        let hunt = Hunt::of(self.puzzle, &self.ways);
        let Some(mut astar) = AStar::new(self, hunt.as_ref(), from)? else {
            return Ok(Err(Obstacle::WalledIn));
        };
        // A long walk takes many positions even if all goes well.
        let mut share = FIRST_SHARE.max(8 * astar.bound as usize);
        let (mut for_reach, mut reach) = (hunt.as_ref(), None);
        loop {
            if let Some(escape) = astar.advance(share)? {
                return Ok(escape);
            } else if let Some(hunt) = for_reach.take() {
                reach = Some(Reach::new(hunt, from, self.meter)?);
            }
            share = LARGEST_SHARE.min(2 * share);
            let Some(count) = &mut reach else { continue };
            let is_complete = count.advance(share * ARRIVALS_EACH)?;
            if count.has_escape {
                reach = None;
            } else if is_complete {
                return Ok(Err(Obstacle::Exhausted(count.positions)));
            }
        }
    }

    /// The moves of the walk to an exit and the canonical escape, if A* finds that within so
    /// much work.
    pub fn attempt(&self, from: &Position, work: usize) -> Result<Option<(u64, Vec<Move>)>, Limit> {
        let hunt = Hunt::of(self.puzzle, &self.ways);
        let Some(mut astar) = AStar::new(self, hunt.as_ref(), from)? else { return Ok(None) };
        let walk = astar.bound.into();
        Ok(astar.advance(work)?.and_then(Result::ok).map(|moves| (walk, moves)))
    }

    /// How many positions can be reached and whether one has an escape, if there is a quick way
    /// to tell.
    pub fn count(&self, from: &Position) -> Result<Option<(u64, bool)>, Limit> {
        let Some(hunt) = Hunt::of(self.puzzle, &self.ways) else { return Ok(None) };
        let mut reach = Reach::new(&hunt, from, self.meter)?;
        while !reach.advance(LARGEST_SHARE)? {
            self.meter.learn(Known::States(reach.positions));
        }
        Ok(Some((reach.positions, reach.has_escape)))
    }

    /// Lends out an analysis that has no positions yet.
    pub fn with_retrograde<T>(&self, work: impl FnOnce(Retrograde) -> T) -> T {
        work(Retrograde::new(self, Hunt::of(self.puzzle, &self.ways).as_ref()))
    }
}
