//! A turn on one word, for mazes with no key and no patrol whose places fit into one.
//!
//! The hunters' places lie side by side in the order of their reply, with the player's above
//! them. Every decision is tabulated from the rules. Only their order is stated again, because
//! [`Puzzle::turn`] on a whole [`Position`] takes many times as long.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::iproduct;

use super::ways::{Place, Ways};
use crate::chase::maze::{Axis, Position, Puzzle, Role};
use crate::grid::Facing;

/// Where a move leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next<T> {
    /// The move is illegal, or the player is caught.
    Lost,
    Won,
    /// To a position with the player in this place.
    On(T, Place),
}

pub(super) struct Hunter {
    /// Where its place lies in the word.
    pub shift: u32,
    pub prefer: Axis,
    /// What a step adds to its place, by the set of ways that are open and lead closer.
    offsets: [i32; 16],
}

impl Hunter {
    fn new(shift: u32, prefer: Axis, ways: &Ways) -> Hunter {
        let offsets = std::array::from_fn(|set| {
            let has = |facing| set >> facing as u8 & 1;
            let order = |less, more| -> Ordering { has(more).cmp(&has(less)) };
            let (row, column) =
                (order(Facing::North, Facing::South), order(Facing::West, Facing::East));
            let [first, second] = prefer.pursuit(row, column);
            first.or(second).map_or(0, |facing| ways.offsets[facing as usize] as i32)
        });
        Hunter { shift, prefer, offsets }
    }
}

pub(super) struct Hunt<'a> {
    puzzle: &'a Puzzle,
    pub ways: &'a Ways<'a>,
    pub hunters: Vec<Hunter>,
    /// For each step of the reply, the hunters that take it.
    pub steps: Vec<Range<usize>>,
    /// The shifts of each two hunters: of the one that is left if they meet, and of the other.
    rivals: Vec<(u32, u32)>,
    /// All bits of a place.
    mask: u64,
    player_shift: u32,
}

impl<'a> Hunt<'a> {
    pub fn of(puzzle: &'a Puzzle, ways: &'a Ways) -> Option<Hunt<'a>> {
        let (bits, others) = (ways.nowhere().ilog2() + 1, &puzzle.others);
        let player_shift = bits * others.len() as u32;
        if ways.has_keys || player_shift + bits > u64::BITS {
            return None;
        }
        let placed = || (0..).step_by(bits as usize).zip(others.iter().copied());
        let hunter = |(shift, walker): (u32, usize)| match puzzle.walkers[walker].role {
            Role::Hunter { prefer, .. } => Some(Hunter::new(shift, prefer, ways)),
            _ => None,
        };
        let hunters = placed().map(hunter).collect::<Option<_>>()?;
        let (mut steps, mut group_range) = (Vec::new(), 0..0);
        for group in puzzle.groups() {
            group_range = group_range.end..group_range.end + group.len();
            let times = puzzle.walkers[group[0]].role.steps();
            steps.extend(std::iter::repeat_n(group_range.clone(), times.into()));
        }
        let rivals = iproduct!(placed(), placed())
            .filter(|(winner, loser)| puzzle.ousts(winner.1, loser.1))
            .map(|(winner, loser)| (winner.0, loser.0))
            .collect();
        Some(Hunt { puzzle, ways, hunters, steps, rivals, mask: (1 << bits) - 1, player_shift })
    }

    pub fn may_wait(&self) -> bool {
        self.puzzle.rules.wait
    }

    pub fn word(&self, position: &Position) -> u64 {
        let walkers = [&self.puzzle.player].into_iter().chain(self.puzzle.others.iter().rev());
        walkers.fold(0, |word, &walker| {
            let place = position.cell(walker).map(|cell| self.ways.place(cell));
            word << self.mask.count_ones() | place.unwrap_or(self.ways.nowhere()) as u64
        })
    }

    /// The hunters' part of a word, and the player's place.
    #[inline(always)]
    pub fn parts(&self, word: u64) -> (u64, Place) {
        (word & !(u64::MAX << self.player_shift), (word >> self.player_shift) as Place)
    }

    #[inline(always)]
    pub fn place(&self, word: u64, hunter: &Hunter) -> Place {
        (word >> hunter.shift & self.mask) as Place
    }

    /// Takes away the hunters that lose a collision.
    #[inline(always)]
    pub fn after_collisions(&self, word: u64) -> u64 {
        self.rivals.iter().fold(word, |word, &(winner, loser)| {
            let place = word >> loser & self.mask;
            let is_ousted = word >> winner & self.mask == place;
            word ^ if is_ousted { (place ^ self.ways.nowhere() as u64) << loser } else { 0 }
        })
    }

    /// Where each move leads, in canonical order.
    #[inline]
    pub fn turns(&self, word: u64) -> [Next<u64>; 5] {
        let (hunters, from) = self.parts(word);
        let entry = self.ways.entries[from];
        let mut turns = [Next::Lost; 5];
        let mut moves = entry.for_player() | entry.doors() | usize::from(self.may_wait()) << 4;
        while moves != 0 {
            let choice = moves.trailing_zeros() as usize;
            let to = from.wrapping_add_signed(*self.ways.offsets.get(choice).unwrap_or(&0));
            let is_door = entry.doors() >> choice & 1 != 0;
            turns[choice] = if is_door { Next::Won } else { self.reply(hunters, to) };
            moves &= moves - 1;
        }
        turns
    }

    #[inline(always)]
    fn reply(&self, mut word: u64, player: Place) -> Next<u64> {
        let (entry, (row, column)) = (self.ways.entries[player], self.ways.row_and_column(player));
        let mut is_lost = self.hunters.iter().any(|hunter| self.place(word, hunter) == player);
        if entry.wins_at_once() && !is_lost {
            return Next::Won;
        }
        for group in &self.steps {
            for hunter in &self.hunters[group.clone()] {
                let place = self.place(word, hunter);
                let (its_row, its_column) = self.ways.row_and_column(place);
                let closer = usize::from(row < its_row)
                    | usize::from(column > its_column) << 1
                    | usize::from(row > its_row) << 2
                    | usize::from(column < its_column) << 3;
                let offset = hunter.offsets[closer & self.ways.entries[place].for_others()];
                word = word.wrapping_add_signed(i64::from(offset) << hunter.shift);
                is_lost |= place.wrapping_add_signed(offset as isize) == player;
            }
            word = self.after_collisions(word);
        }
        match (is_lost, entry.is_goal()) {
            (true, _) => Next::Lost,
            (false, true) => Next::Won,
            (false, false) => Next::On(word | (player as u64) << self.player_shift, player),
        }
    }
}
