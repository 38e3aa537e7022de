//! The positions of a maze, numbered in the order found, and the moves between them.

use super::hunt::{Hunt, Next};
use super::ways::Ways;
use crate::budget::{Claim, Limit, Meter, Resource};
use crate::chase::maze::{Move, Position, Puzzle};
use crate::game::{Playable, Positions};

/// It holds only positions in which the player is to move and has not won.
pub(super) struct Graph<'a> {
    puzzle: &'a Puzzle,
    ways: &'a Ways<'a>,
    /// The fast turn, where there is one. Otherwise [`Puzzle::turn`] makes the moves.
    hunt: Option<&'a Hunt<'a>>,
    positions: Positions,
    /// Room for a position as the game has it.
    numbers: Vec<u64>,
    /// What the search needs for each position.
    bytes_each: usize,
    meter: &'a Meter<'a>,
    claim: Claim<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        ways: &'a Ways,
        hunt: Option<&'a Hunt>,
        bytes_each: usize,
        meter: &'a Meter,
    ) -> Graph<'a> {
        let numbers = if hunt.is_some() { vec![u64::MAX] } else { puzzle.tops() };
        let positions = Positions::new(&numbers);
        Graph { puzzle, ways, hunt, positions, numbers, bytes_each, meter, claim: meter.claim() }
    }

    pub fn len(&self) -> usize {
        self.positions.len()
    }

    pub fn number(&mut self, position: &Position) -> Result<usize, Limit> {
        self.make_room()?;
        Ok(self.insert(position))
    }

    /// Where each move leads from a position, in canonical order.
    #[inline]
    pub fn turns(&mut self, from: usize) -> Result<[Next<usize>; 5], Limit> {
        self.make_room()?;
        self.positions.get(from, &mut self.numbers);
        let Some(hunt) = self.hunt else { return Ok(self.plain_turns()) };
        Ok(hunt.turns(self.numbers[0]).map(|next| match next {
            Next::Lost => Next::Lost,
            Next::Won => Next::Won,
            Next::On(word, place) => Next::On(self.positions.insert(&[word]), place),
        }))
    }

    fn plain_turns(&mut self) -> [Next<usize>; 5] {
        let (puzzle, from) = (self.puzzle, self.puzzle.unpacked(&self.numbers));
        Move::ALL.map(|choice| {
            let mut position = from;
            match puzzle.turn(&mut position, choice).ok().and(position.cell(puzzle.player)) {
                None => Next::Lost,
                Some(cell) if puzzle.is_goal(cell) => Next::Won,
                Some(cell) => Next::On(self.insert(&position), self.ways.place(cell)),
            }
        })
    }

    fn insert(&mut self, position: &Position) -> usize {
        match self.hunt {
            Some(hunt) => self.numbers[0] = hunt.word(position),
            None => self.puzzle.pack(position, &mut self.numbers),
        }
        self.positions.insert(&self.numbers)
    }

    #[inline]
    fn make_room(&mut self) -> Result<(), Limit> {
        let (more, most) = (Move::ALL.len(), self.len() + Move::ALL.len());
        self.meter.spend(16 * self.puzzle.walkers.len())?;
        u32::try_from(most).map_err(|_| self.meter.out_of(Resource::Range))?;
        self.claim.set(self.positions.bytes_for(more) + most * self.bytes_each)
    }
}
