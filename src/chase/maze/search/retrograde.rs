//! Retrograde analysis: the fewest moves out of every position, by going back from the escapes.

use super::Search;
use super::graph::Graph;
use super::hunt::{Hunt, Next};
use crate::budget::{Known, Limit, Meter, Resource};
use crate::chase::maze::{Move, Position};

const NONE: u32 = u32::MAX;

/// All positions that can be reached from some starts, with every move between them.
pub(in crate::chase::maze) struct Retrograde<'a> {
    graph: Graph<'a>,
    meter: &'a Meter<'a>,
    /// By the number of a position: the last move found that leads to it.
    last_in: Vec<u32>,
    /// For each move found: from which position, and the one found before it with the same end.
    moves_in: Vec<(u32, u32)>,
    /// The positions that have a winning move.
    winners: Vec<u32>,
    expanded: usize,
}

impl<'a> Retrograde<'a> {
    pub(super) fn new(search: &'a Search, hunt: Option<&'a Hunt>) -> Retrograde<'a> {
        let bytes_each = size_of::<[u32; 4]>() + Move::ALL.len() * size_of::<(u32, u32)>();
        let graph = Graph::new(search.puzzle, &search.ways, hunt, bytes_each, search.meter);
        let (last_in, moves_in, winners, expanded) = Default::default();
        Retrograde { graph, meter: search.meter, last_in, moves_in, winners, expanded }
    }

    pub fn len(&self) -> usize {
        self.graph.len()
    }

    /// Adds a start and all that it leads to, and gives its number. It gives up for good once
    /// there are more than `most` positions in all.
    pub fn add(&mut self, start: &Position, most: usize) -> Result<Option<usize>, Limit> {
        let number = self.graph.number(start)?;
        while self.expanded < self.len() && self.len() <= most {
            let from = self.expanded as u32;
            if number == 0 {
                self.meter.learn(Known::States(self.len() as u64));
            }
            let turns = self.graph.turns(self.expanded)?;
            self.expanded += 1;
            self.last_in.resize(self.len(), NONE);
            if turns.contains(&Next::Won) {
                // No other move from here can be better.
                self.winners.push(from);
                continue;
            }
            for next in turns {
                let Next::On(to, _) = next else { continue };
                let found = u32::try_from(self.moves_in.len()).ok().filter(|&found| found != NONE);
                let found = found.ok_or_else(|| self.meter.out_of(Resource::Range))?;
                self.moves_in.push((from, std::mem::replace(&mut self.last_in[to], found)));
            }
        }
        Ok((self.len() <= most).then_some(number))
    }

    /// By the number of a position: the moves of its shortest escape, or 0 if it has none.
    pub fn escapes(&self) -> Result<Vec<u32>, Limit> {
        let (mut escapes, mut open) = (vec![0; self.len()], self.winners.clone());
        open.iter().for_each(|&winner| escapes[winner as usize] = 1);
        let mut next = 0;
        while let Some(&to) = open.get(next) {
            self.meter.spend(16)?;
            let mut found = self.last_in[to as usize];
            while let Some(&(from, before)) = self.moves_in.get(found as usize) {
                if escapes[from as usize] == 0 {
                    escapes[from as usize] = escapes[to as usize] + 1;
                    open.push(from);
                }
                found = before;
            }
            next += 1;
        }
        Ok(escapes)
    }
}
