//! How far the player would have to walk if nobody else were about. No escape is shorter.
//!
//! This is a breadth-first search from the exits, which goes only as far as it is asked to.

use super::ways::{Place, Ways};
use crate::budget::{Claim, Limit, Meter};

pub(super) struct Walks<'a> {
    ways: &'a Ways<'a>,
    /// By place: one more than the moves, or 0 if that is not known yet.
    moves: Vec<u32>,
    /// The places to go on from, and those known so far that are one move farther.
    front: Vec<u32>,
    next: Vec<u32>,
    meter: &'a Meter<'a>,
    claim: Claim<'a>,
}

impl<'a> Walks<'a> {
    pub fn new(ways: &'a Ways, meter: &'a Meter) -> Result<Walks<'a>, Limit> {
        let mut claim = meter.claim();
        claim.set(ways.entries.len() * size_of::<u32>())?;
        let (mut moves, mut front, mut next) = (vec![0; ways.entries.len()], vec![], vec![]);
        for (place, entry) in ways.entries.iter().enumerate() {
            if entry.is_goal() || entry.doors() != 0 {
                claim.set((moves.len() + 2 * (front.len() + next.len())) * size_of::<u32>())?;
                moves[place] = if entry.is_goal() { 1 } else { 2 };
                if entry.is_goal() { &mut front } else { &mut next }.push(place as u32);
            }
        }
        Ok(Walks { ways, moves, front, next, meter, claim })
    }

    /// The fewest moves from a place, unless it is walled in.
    #[inline]
    pub fn from(&mut self, place: Place) -> Result<Option<u32>, Limit> {
        while self.moves[place] == 0 && self.front.len() + self.next.len() > 0 {
            self.spread()?;
        }
        Ok(self.moves[place].checked_sub(1))
    }

    /// Goes one move farther. The player can take back any step but its last, so the ways out of
    /// a cell also lead in. Walls are random, so nothing here branches on them.
    fn spread(&mut self) -> Result<(), Limit> {
        let Walks { ways, moves, front, next, meter, claim } = self;
        let (mut found, room) = (next.len(), next.len() + 4 * front.len());
        meter.spend(room)?;
        claim
            .set((moves.len() + front.capacity() + next.capacity().max(room)) * size_of::<u32>())?;
        next.resize(room, 0);
        for place in front.drain(..).map(|place| place as Place) {
            let (open, farther) = (ways.entries[place].for_player(), moves[place] + 1);
            for (facing, offset) in ways.offsets.into_iter().enumerate() {
                let to = place.wrapping_add_signed(offset * (open >> facing & 1) as isize);
                let is_new = moves[to] == 0;
                moves[to] |= farther * u32::from(is_new);
                next[found] = to as u32;
                found += usize::from(is_new);
            }
        }
        next.truncate(found);
        std::mem::swap(front, next);
        Ok(())
    }
}
