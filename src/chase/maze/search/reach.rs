//! Every position that can be reached, in no order but up to 64 at a time.
//!
//! The board is cut into squares. For each way in which the hunters stand, a square keeps the set
//! of its cells where the player has been. Most of the time walls hold the hunters up, and the
//! player roams a whole square in one go.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::ground::{Cells, Ground, SIDE};
use super::hunt::Hunt;
use crate::budget::{Claim, Growing, Limit, Meter};
use crate::chase::maze::Position;

/// The hunters' places, and the cells in which the player may be with them.
type Batch = (u64, Cells);

#[derive(Default)]
struct Square {
    /// By the hunters' places: where the player has been to move.
    seen: HashMap<u64, Cells>,
    /// Moves into the square that await their reply.
    arrivals: VecDeque<Batch>,
}

pub(super) struct Reach<'a> {
    hunt: &'a Hunt<'a>,
    /// Row by row, so many to a row.
    squares: Vec<Square>,
    across: usize,
    /// The squares that have arrivals. The first is worked on until it has none, which keeps
    /// its table in the cache.
    busy: VecDeque<usize>,
    pub positions: u64,
    pub has_escape: bool,
    bytes: usize,
    meter: &'a Meter<'a>,
    claim: Claim<'a>,
}

impl<'a> Reach<'a> {
    pub fn new(hunt: &'a Hunt, from: &Position, meter: &'a Meter) -> Result<Reach<'a>, Limit> {
        let (across, down) = (hunt.ways.columns.div_ceil(SIDE), hunt.ways.rows.div_ceil(SIDE));
        let (bytes, mut claim) = (across * down * size_of::<(Square, usize)>(), meter.claim());
        claim.set(bytes)?;
        let squares = std::iter::repeat_with(Square::default).take(across * down).collect();
        let (busy, positions, has_escape) = Default::default();
        let mut reach =
            Reach { hunt, squares, across, busy, positions, has_escape, bytes, meter, claim };
        let (hunters, player) = hunt.parts(hunt.word(from));
        let (row, column) = hunt.ways.row_and_column(player);
        let square = row / SIDE * across + column / SIDE;
        reach.visit(
            square,
            &reach.ground(square),
            (hunters, 1 << (row % SIDE * SIDE + column % SIDE)),
        )?;
        Ok(reach)
    }

    /// Replies to so many arrivals, and says whether every position has been seen.
    pub fn advance(&mut self, mut work: usize) -> Result<bool, Limit> {
        // A set falls into 64 parts at most, and an empty one may be written after them.
        let mut room = [[(0, 0); 65]; 2];
        while let Some(&square) = self.busy.front() {
            let ground = self.ground(square);
            // An arrival stays first in line meanwhile, so that the square counts as busy.
            while let Some(&arrival) = self.squares[square].arrivals.front() {
                let Some(left) = work.checked_sub(1) else { return Ok(false) };
                work = left;
                self.meter.spend(32)?;
                for &batch in self.reply(&ground, arrival, &mut room) {
                    self.visit(square, &ground, batch)?;
                }
                self.squares[square].arrivals.pop_front();
            }
            let arrivals = std::mem::take(&mut self.squares[square].arrivals);
            self.bytes -= arrivals.capacity() * size_of::<Batch>();
            self.busy.pop_front();
        }
        Ok(true)
    }

    fn ground(&self, square: usize) -> Ground {
        Ground::of(self.hunt.ways, square / self.across * SIDE, square % self.across * SIDE)
    }

    /// Cuts a set by the hunters' reply. A player that is caught is still in it, under a hunter.
    #[inline(always)]
    fn reply<'r>(
        &mut self,
        ground: &Ground,
        (hunters, mut cells): Batch,
        [before, after]: &'r mut [[Batch; 65]; 2],
    ) -> &'r [Batch] {
        let (hunt, mut before, mut after) = (self.hunt, before, after);
        // A bit at the shift of each hunter that steps for any of the cells.
        let mut stirring = 0u64;
        for hunter in &hunt.hunters {
            let pursuit = ground.pursuit(hunt.ways, hunter, hunt.place(hunters, hunter));
            cells &= pursuit.elsewhere;
            stirring |= u64::from(cells & pursuit.stirs != 0) << hunter.shift;
        }
        self.has_escape |= cells & ground.wins_at_once != 0;
        before[0] = (hunters, cells);
        let mut parts = usize::from(cells != 0);
        for group in &hunt.steps {
            for hunter in &hunt.hunters[group.clone()] {
                if stirring >> hunter.shift & 1 == 0 {
                    continue;
                }
                let offsets = hunt.ways.offsets.map(|offset| (offset as i64) << hunter.shift);
                for &(hunters, cells) in &before[..std::mem::take(&mut parts)] {
                    let pursuit = ground.pursuit(hunt.ways, hunter, hunt.place(hunters, hunter));
                    let mut keep = |offset: i64, part: Cells| {
                        after[parts] = (hunters.wrapping_add_signed(offset), cells & part);
                        parts += usize::from(cells & part != 0);
                    };
                    (0..4).for_each(|facing| keep(offsets[facing], pursuit.steps[facing]));
                    keep(0, !pursuit.stirs);
                }
                (before, after) = (after, before);
            }
            before[..parts].iter_mut().for_each(|part| part.0 = hunt.after_collisions(part.0));
        }
        &before[..parts]
    }

    /// Takes note of positions after a reply, and makes every move from those that are new.
    #[inline(always)]
    fn visit(&mut self, square: usize, ground: &Ground, batch: Batch) -> Result<(), Limit> {
        let (hunt, (hunters, mut cells)) = (self.hunt, batch);
        // Where a move gets a reply that changes nothing.
        let mut quiet = !ground.goals;
        for hunter in &hunt.hunters {
            let pursuit = ground.pursuit(hunt.ways, hunter, hunt.place(hunters, hunter));
            cells &= pursuit.elsewhere;
            quiet &= pursuit.elsewhere & !pursuit.stirs;
        }
        self.has_escape |= cells & ground.goals != 0;
        cells &= !ground.goals;
        if cells == 0 {
            return Ok(());
        } else if self.squares[square].seen.len() == self.squares[square].seen.capacity() {
            self.grow_table(square)?;
        }
        let seen = self.squares[square].seen.entry(hunters).or_insert(0);
        let mut new = cells & !*seen;
        if new == 0 {
            return Ok(());
        }
        let mut ends = ground.within(new);
        while ends & quiet & !(*seen | new) != 0 {
            new |= ends & quiet & !*seen;
            ends = ground.within(new);
        }
        *seen |= new;
        self.positions += u64::from(new.count_ones());
        self.has_escape |= new & ground.doors != 0;
        self.send(square, (hunters, (ends | if hunt.may_wait() { new } else { 0 }) & !quiet))?;
        let around = [
            square.wrapping_sub(self.across),
            square + 1,
            square + self.across,
            square.wrapping_sub(1),
        ];
        for (square, cells) in around.into_iter().zip(ground.beyond(new)) {
            self.send(square, (hunters, cells))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn send(&mut self, square: usize, arrival: Batch) -> Result<(), Limit> {
        if arrival.1 != 0 {
            let arrivals = &self.squares[square].arrivals;
            if arrivals.len() == arrivals.capacity() {
                self.grow_line(square)?;
            }
            self.squares[square].arrivals.push_back(arrival);
        }
        Ok(())
    }

    #[cold]
    fn grow_line(&mut self, square: usize) -> Result<(), Limit> {
        let arrivals = &mut self.squares[square].arrivals;
        self.busy.extend(arrivals.is_empty().then_some(square));
        let more = arrivals.len() / 2 + 32;
        self.bytes += more * size_of::<Batch>();
        self.claim.set(self.bytes)?;
        arrivals.reserve_exact(more);
        Ok(())
    }

    #[cold]
    fn grow_table(&mut self, square: usize) -> Result<(), Limit> {
        let seen = &mut self.squares[square].seen;
        self.bytes -= seen.allocation_size();
        self.claim.set(self.bytes + seen.bytes_for(1))?;
        seen.reserve(48);
        self.bytes += seen.allocation_size();
        self.claim.set(self.bytes)
    }
}
