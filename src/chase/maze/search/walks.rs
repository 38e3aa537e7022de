//! How far the player would have to walk if nobody else were about. No escape is shorter.
//!
//! This is a breadth-first search from the exits, which goes only as far as it is asked to.

use std::collections::VecDeque;

use super::ways::{Place, Ways};
use crate::budget::{Claim, Limit, Meter};

pub(super) struct Walks<'a> {
    ways: &'a Ways<'a>,
    /// By place: one more than the moves, or 0 if that is not known yet.
    moves: Vec<u32>,
    open: VecDeque<u32>,
    meter: &'a Meter<'a>,
    claim: Claim<'a>,
}

impl<'a> Walks<'a> {
    pub fn new(ways: &'a Ways, meter: &'a Meter) -> Result<Walks<'a>, Limit> {
        let mut claim = meter.claim();
        claim.set(ways.entries.len() * size_of::<u32>())?;
        let moves = vec![0; ways.entries.len()];
        let mut walks = Walks { ways, moves, open: VecDeque::new(), meter, claim };
        for (place, entry) in ways.entries.iter().enumerate() {
            if entry.is_goal() {
                walks.make_room()?;
                walks.moves[place] = 1;
                walks.open.push_front(place as u32);
            } else if entry.doors() != 0 {
                walks.make_room()?;
                walks.moves[place] = 2;
                walks.open.push_back(place as u32);
            }
        }
        Ok(walks)
    }

    /// The fewest moves from a place, unless it is walled in.
    #[inline]
    pub fn from(&mut self, place: Place) -> Result<Option<u32>, Limit> {
        if self.moves[place] == 0 {
            self.spread_to(place)?;
        }
        Ok(self.moves[place].checked_sub(1))
    }

    /// The player can take back any step but its last, so the ways out of a cell also lead in.
    fn spread_to(&mut self, wanted: Place) -> Result<(), Limit> {
        while self.moves[wanted] == 0
            && let Some(place) = self.open.pop_front()
        {
            self.meter.spend(4)?;
            self.make_room()?;
            let place = place as Place;
            let mut ways = self.ways.entries[place].for_player();
            for (facing, offset) in self.ways.offsets.into_iter().enumerate() {
                let known = self.moves.get(place.wrapping_add_signed(offset));
                ways &= !(usize::from(known != Some(&0)) << facing);
            }
            while ways != 0 {
                let offset = self.ways.offsets[ways.trailing_zeros() as usize];
                let next = place.wrapping_add_signed(offset);
                self.moves[next] = self.moves[place] + 1;
                self.open.push_back(next as u32);
                ways &= ways - 1;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self) -> Result<(), Limit> {
        if self.open.len() + 4 > self.open.capacity() {
            let room = 2 * self.open.len() + 32;
            self.claim.set((self.moves.len() + room) * size_of::<u32>())?;
            self.open.reserve_exact(room - self.open.len());
        }
        Ok(())
    }
}
