//! The plain search: all the best routes of any game, from its move function alone.
//!
//! Breadth-first search, or Dijkstra's algorithm where moves are weighed, gives each position
//! its least cost. A move is *tight* if it arrives at that cost. Going through the positions
//! backward then counts the tight routes from each to a best end. That is the number of best
//! solutions, and it lets them be listed in canonical order without ever backing out of a dead
//! end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::positions::Positions;
use super::{Action, Best, Cost, Miss, Playable};
use crate::budget::{Claim, Known, Limit, Meter, Resource};

/// The number of a position that was expanded, and a bit for each move from it that may be tight,
/// by the move's place modulo 32. Few are, so going backward costs far less than the search.
type Expanded = (u32, u32);

/// The most solutions that are counted.
const MAX_SOLUTIONS: u128 = 10u128.pow(36);

pub(crate) struct Routes<'a, G: ?Sized = dyn Playable + 'a> {
    game: &'a G,
    actions: Vec<Action>,
    positions: Positions,
    /// By the number of a position: its least cost, with no volumes unless moves are weighed.
    moves: Vec<u32>,
    volumes: Vec<u128>,
    /// By the same: how many best routes lead on from it.
    ways: Vec<u128>,
    /// How the best routes end.
    end: Option<(Miss, Cost)>,
    /// Room for a position, and for one that a move leads to.
    here: Vec<u64>,
    there: Vec<u64>,
}

impl<'a, G: Playable + ?Sized> Routes<'a, G> {
    /// Searches from a position that `made` moves have led to. `least_miss` is the least that
    /// is known to be possible: the search stops there, and otherwise sees every position.
    pub fn search(
        game: &'a G,
        from: &[u64],
        made: u64,
        least_miss: Miss,
        meter: &Meter,
    ) -> Result<Self, Limit> {
        let mut routes = Routes {
            game,
            actions: game.actions(),
            positions: Positions::new(&game.tops()),
            moves: Vec::new(),
            volumes: Vec::new(),
            ways: Vec::new(),
            end: None,
            here: from.into(),
            there: from.into(),
        };
        let most_moves = game.max_moves().map_or(u64::MAX, |most| most.saturating_sub(made));
        let mut claim = meter.claim();
        let expanded = routes.settle(most_moves, least_miss, meter, &mut claim)?;
        routes.count_back(&expanded, meter)?;
        Ok(routes)
    }

    #[inline]
    fn cost(&self, number: usize) -> Cost {
        let volume = self.volumes.get(number).copied().unwrap_or(0);
        Cost { volume, moves: self.moves[number].into() }
    }

    /// Makes a move from `here` to `there`.
    #[inline]
    fn try_move(&mut self, action: Action) -> Option<u64> {
        self.there.copy_from_slice(&self.here);
        self.game.play(&mut self.there, action)
    }

    /// Takes note that `there` can be reached at a cost, and gives its number and whether that is news.
    #[inline]
    fn reach(&mut self, cost: Cost, is_weighed: bool) -> (usize, bool) {
        let number = self.positions.insert(&self.there);
        if number == self.moves.len() {
            self.moves.push(cost.moves as u32);
            self.volumes.extend(is_weighed.then_some(cost.volume));
        } else if is_weighed && cost < self.cost(number) {
            (self.moves[number], self.volumes[number]) = (cost.moves as u32, cost.volume);
        } else {
            return (number, false);
        }
        let end = self.game.miss(&self.there).map(|miss| (miss, cost));
        self.end = self.end.into_iter().chain(end).min();
        (number, true)
    }

    /// Expands positions in order of cost, and returns them in that order.
    fn settle(
        &mut self,
        most_moves: u64,
        least_miss: Miss,
        meter: &Meter,
        claim: &mut Claim,
    ) -> Result<Vec<Expanded>, Limit> {
        let is_weighed = self.game.weighs().is_some();
        let (mut heap, mut expanded) = (BinaryHeap::new(), Vec::new());
        heap.push(Reverse((Cost::default(), self.reach(Cost::default(), is_weighed).0)));
        // Unweighed, a move is tight if it ends on a position from this number on.
        let (mut depth, mut next_layer) = (0, 1);
        loop {
            // Unweighed, positions are found in order of cost, so their numbers are the queue.
            let (cost, number) = match (is_weighed, expanded.len()) {
                (false, next) if next < self.moves.len() => (self.cost(next), next),
                (true, _) if !heap.is_empty() => heap.pop().expect("it is not empty").0,
                _ => return Ok(expanded),
            };
            if cost.moves >= most_moves || self.end.is_some_and(|end| end <= (least_miss, cost)) {
                return Ok(expanded);
            } else if cost > self.cost(number) {
                continue;
            }
            let (found, more) = (self.positions.len(), self.actions.len());
            meter.learn(Known::States(found as u64));
            meter.spend(4 * more)?;
            u32::try_from(found + more).map_err(|_| meter.out_of(Resource::Range))?;
            // The count comes later, but it is of no use to search without room for it.
            let each =
                size_of::<(u32, Expanded)>() + size_of::<u128>() * (1 + usize::from(is_weighed));
            let waiting = heap.capacity() * size_of::<(Cost, usize)>();
            claim.set(self.positions.bytes_for(more) + found * each + waiting)?;

            if cost.moves > depth {
                (depth, next_layer) = (cost.moves, found);
            }
            let mut may_be_tight = 0;
            self.positions.get(number, &mut self.here);
            for index in 0..more {
                let Some(volume) = self.try_move(self.actions[index]) else { continue };
                let (next, is_news) = self.reach(cost.plus(volume), is_weighed);
                heap.extend((is_news && is_weighed).then(|| Reverse((cost.plus(volume), next))));
                let is_best = if is_weighed {
                    self.cost(next) == cost.plus(volume)
                } else {
                    next >= next_layer
                };
                may_be_tight |= u32::from(is_best) << (index % 32);
            }
            expanded.push((number as u32, may_be_tight));
        }
    }

    /// Where a move leads from `here`, which is the position `from`, if it is tight.
    #[inline]
    fn tight(&mut self, from: usize, action: Action) -> Option<usize> {
        let cost = self.cost(from).plus(self.try_move(action)?);
        self.positions.find(&self.there).filter(|&next| self.cost(next) == cost)
    }

    fn count_back(&mut self, expanded: &[Expanded], meter: &Meter) -> Result<(), Limit> {
        let Some((miss, cost)) = self.end else { return Ok(()) };
        self.ways = vec![0; self.positions.len()];
        for number in 0..self.ways.len() {
            if self.cost(number) == cost {
                self.positions.get(number, &mut self.here);
                self.ways[number] = (self.game.miss(&self.here) == Some(miss)).into();
            }
        }
        for &(number, may_be_tight) in expanded.iter().rev() {
            let number = number as usize;
            if self.cost(number) >= cost {
                continue;
            }
            meter.spend(self.actions.len())?;
            self.positions.get(number, &mut self.here);
            for index in
                (0..self.actions.len()).filter(|index| may_be_tight >> (index % 32) & 1 != 0)
            {
                if let Some(next) = self.tight(number, self.actions[index]) {
                    self.ways[number] = self.ways[number].saturating_add(self.ways[next]);
                }
            }
        }
        Ok(())
    }

    /// How many different sequences of moves are as good as the best.
    pub fn count(&self) -> Result<u128, Limit> {
        let count = self.ways.first().copied().unwrap_or(0);
        let limit = Limit { resource: Resource::Range, known: Known::Nothing };
        if count <= MAX_SOLUTIONS { Ok(count) } else { Err(limit) }
    }

    pub fn best(self) -> Option<Best> {
        let (miss, cost) = self.end?;
        Some(Best { miss, cost, first: self.list().next()?.first().copied() })
    }

    /// The best routes in canonical order, each worked out when it is asked for.
    pub fn list(mut self) -> impl Iterator<Item = Vec<Action>> + use<'a, G> {
        // Each position on the way, with how many of its moves have been tried.
        let mut trail = Vec::from_iter(self.end.map(|_| (0, 0)));
        std::iter::from_fn(move || {
            loop {
                let (number, tried) = *trail.last()?;
                if self.end.is_some_and(|(_, cost)| cost == self.cost(number)) {
                    trail.pop();
                    return Some(trail.iter().map(|&(_, tried)| self.actions[tried - 1]).collect());
                }
                self.positions.get(number, &mut self.here);
                let onward = (tried..self.actions.len()).find_map(|index| {
                    let next = self.tight(number, self.actions[index])?;
                    (self.ways[next] > 0).then_some([(number, index + 1), (next, 0)])
                });
                trail.pop();
                trail.extend(onward.into_iter().flatten());
            }
        })
    }
}
