//! A*, guided by the walk to an exit, and then a second look for the canonical escape.
//!
//! A move changes that walk by one at most. So it raises the estimate of a whole escape by 0, 1
//! or 2, and three stacks serve as the queue.

use super::graph::Graph;
use super::hunt::{Hunt, Next};
use super::walks::Walks;
use super::ways::Place;
use super::{Escape, Search};
use crate::budget::{Known, Limit};
use crate::chase::maze::{Move, Obstacle, Position};

/// A position's number, and the moves that led to it.
type Visit = (u32, u32);

pub(super) struct AStar<'a> {
    search: &'a Search<'a>,
    graph: Graph<'a>,
    walks: Walks<'a>,
    /// By the number of a position: the fewest moves that are known to lead to it.
    moves: Vec<u32>,
    /// No escape is shorter than this.
    pub bound: u32,
    /// What is yet to be expanded, by how far its estimate lies above the bound.
    open: [Vec<Visit>; 3],
}

impl<'a> AStar<'a> {
    /// `None` if the player is walled in.
    pub fn new(
        search: &'a Search,
        hunt: Option<&'a Hunt>,
        from: &Position,
    ) -> Result<Option<AStar<'a>>, Limit> {
        let mut walks = Walks::new(&search.ways, search.meter)?;
        let Some(bound) = walks.from(search.player(from))? else { return Ok(None) };
        search.meter.learn(Known::NoneWithinMoves((bound - 1).into()));
        let bytes_each = size_of::<u32>() + 2 * size_of::<Visit>();
        let mut graph = Graph::new(search.puzzle, &search.ways, hunt, bytes_each, search.meter);
        graph.number(from)?;
        let open = [vec![(0, 0)], Vec::new(), Vec::new()];
        Ok(Some(AStar { search, graph, walks, moves: vec![0], bound, open }))
    }

    /// Expands so many positions, unless it has the answer before that.
    pub fn advance(&mut self, work: usize) -> Result<Option<Escape>, Limit> {
        for _ in 0..work {
            let Some((number, moves)) = self.next_open() else {
                return Ok(Some(Err(Obstacle::Exhausted(self.graph.len() as u64))));
            };
            for next in self.turns(number)? {
                match next {
                    Next::Won => return Ok(Some(Ok(self.canonical()?))),
                    Next::On(next, place) if moves + 1 < self.moves[next] => {
                        self.moves[next] = moves + 1;
                        let above = moves + 1 + self.walk(place)? - self.bound;
                        self.open[above as usize].push((next as u32, moves + 1));
                    }
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn next_open(&mut self) -> Option<Visit> {
        loop {
            match self.open[0].pop() {
                Some((number, moves)) if moves > self.moves[number as usize] => {}
                None if self.open.iter().any(|open| !open.is_empty()) => {
                    self.search.meter.learn(Known::NoneWithinMoves(self.bound.into()));
                    self.open.rotate_left(1);
                    self.bound += 1;
                }
                visit => return visit,
            }
        }
    }

    #[inline]
    fn turns(&mut self, number: u32) -> Result<[Next<usize>; 5], Limit> {
        let turns = self.graph.turns(number as usize)?;
        self.moves.resize(self.graph.len(), u32::MAX);
        Ok(turns)
    }

    #[inline]
    fn walk(&mut self, place: Place) -> Result<u32, Limit> {
        Ok(self.walks.from(place)?.expect("the player can walk back to where it started"))
    }

    /// The first escape within the bound, depth first. It enters a position once at most, since
    /// the fewest moves are known for all that leave any move to spare.
    fn canonical(&mut self) -> Result<Vec<Move>, Limit> {
        let mut claim = self.search.meter.claim();
        claim.set(self.bound as usize * size_of::<([Next<usize>; 5], usize)>())?;
        // For each position on the way: where its moves lead, and how many have been tried.
        let mut trail = Vec::with_capacity(self.bound as usize);
        trail.push((self.turns(0)?, 0));
        loop {
            let moves = trail.len() as u32;
            let (turns, tried) = trail.last_mut().expect("an escape lies within the bound");
            *tried += 1;
            match turns.get(*tried - 1) {
                None => drop(trail.pop()),
                Some(Next::Won) => {
                    return Ok(trail.iter().map(|&(_, tried)| Move::ALL[tried - 1]).collect());
                }
                Some(&Next::On(next, place))
                    if moves <= self.moves[next] && moves + self.walk(place)? <= self.bound =>
                {
                    self.moves[next] = 0;
                    trail.push((self.turns(next as u32)?, 0));
                }
                Some(_) => {}
            }
        }
    }
}
