//! All the positions of a small game and where each move leads, for a front end that has no
//! rules of its own.
//!
//! Its shape tells nothing of a solution. It goes on past the goal, and the positions are in the
//! order of their numbers, since that of a search would say how far each is from the start.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::positions::Positions;
use super::{Action, Best, Cost, Miss, Playable};
use crate::budget::{Limit, Meter};

/// The most positions in a table, and the most positions times moves.
pub(crate) const MOST_POSITIONS: usize = 20_000;
const MOST_LINKS: usize = 1_000_000;

/// A move that is legal and does not lose.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub to: usize,
    pub volume: u64,
}

pub(crate) struct Entry {
    pub position: Vec<u64>,
    pub miss: Option<Miss>,
    /// One for each action, or none where the last move that is allowed has been made.
    pub links: Vec<Option<Link>>,
}

pub(crate) struct MoveTable {
    pub actions: Vec<Action>,
    pub entries: Vec<Entry>,
    pub start: usize,
}

impl MoveTable {
    /// `None` if the game is too large.
    pub fn of(game: &dyn Playable, meter: &Meter) -> Result<Option<MoveTable>, Limit> {
        let (actions, start) = (game.actions(), game.start());
        let most = MOST_POSITIONS.min(MOST_LINKS / actions.len().max(1));
        let each = size_of::<Entry>() + size_of_val(&start[..]);
        let each = each + actions.len() * size_of::<Option<Link>>();
        let (mut positions, mut claim) = (Positions::new(&game.tops()), meter.claim());
        positions.insert(&start);
        // By the number of a position: the fewest moves that lead to it.
        let mut depths = vec![0];
        let (mut entries, mut there) = (Vec::new(), start.clone());
        while let Some(&depth) = depths.get(entries.len()) {
            if depths.len() > most {
                return Ok(None);
            }
            meter.spend(4 * actions.len())?;
            // What is made of the table takes about as much again.
            claim.set(positions.bytes_for(actions.len()) + 2 * each * entries.len())?;
            let mut position = start.clone();
            positions.get(entries.len(), &mut position);
            let miss = game.miss(&position);
            let is_end = game.max_moves() == Some(depth);
            let link = |&action: &Action| {
                there.copy_from_slice(&position);
                let volume = game.play(&mut there, action)?;
                Some(Link { to: positions.insert(&there), volume })
            };
            let links = if is_end { Vec::new() } else { actions.iter().map(link).collect() };
            depths.resize(positions.len(), depth + 1);
            entries.push(Entry { position, miss, links });
        }
        Ok(Some(MoveTable::sorted(actions, entries)))
    }

    /// From entries in the order found, the start first.
    fn sorted(actions: Vec<Action>, found: Vec<Entry>) -> MoveTable {
        let mut places = vec![0; found.len()];
        let sorted = found.into_iter().enumerate();
        let sorted = sorted.sorted_unstable_by(|(_, a), (_, b)| a.position.cmp(&b.position));
        let placed = sorted.enumerate().map(|(place, (found, entry))| {
            places[found] = place;
            entry
        });
        let mut entries = placed.collect_vec();
        for link in entries.iter_mut().flat_map(|entry| entry.links.iter_mut().flatten()) {
            link.to = places[link.to];
        }
        MoveTable { actions, entries, start: places[0] }
    }

    /// Whether there is a position that a solution may settle for, short of the goal.
    pub fn may_settle(&self) -> bool {
        self.entries.iter().any(|entry| entry.miss > Some(0))
    }

    /// For each position, the canonical way on to one that misses the goal by `miss`: Dijkstra's
    /// algorithm, backward from all of those. A way may have more moves than are still allowed,
    /// and then so has every other.
    pub fn ways_on(&self, miss: Miss) -> Vec<Option<Best>> {
        let mut arrivals = vec![Vec::new(); self.entries.len()];
        let mut heap = BinaryHeap::new();
        for (from, entry) in self.entries.iter().enumerate() {
            for (action, link) in entry.links.iter().enumerate() {
                let Some(Link { to, volume }) = *link else { continue };
                arrivals[to].push((from as u32, action as u32, volume));
            }
            if entry.miss == Some(miss) {
                heap.push(Reverse((Cost::default(), None, from)));
            }
        }
        let mut ways = vec![None; self.entries.len()];
        // Of equal costs, the earliest action comes out first.
        while let Some(Reverse((cost, first, at))) = heap.pop() {
            if ways[at].is_some() {
                continue;
            }
            let first = first.map(|action: u32| self.actions[action as usize]);
            ways[at] = Some(Best { miss, cost, first });
            for &(from, action, volume) in &arrivals[at] {
                if ways[from as usize].is_none() {
                    heap.push(Reverse((cost.plus(volume), Some(action), from as usize)));
                }
            }
        }
        ways
    }
}
