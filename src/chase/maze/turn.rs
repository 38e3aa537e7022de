//! A turn: the player's move, and the reply of all the others.
//!
//! What one walker does in one step is in `rules`. This puts the steps in order, and says what
//! comes of each: a catch, a collision, or a switch of the gates.

use std::cmp::Reverse;
use std::fmt;

use super::{MAX_WALKERS, Puzzle};
use crate::grid::{Cell, Facing, Mark, Pose, Side};
use crate::read::field::Words;

/// What the player does in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// It steps to the next cell, or out through a door.
    Step(Facing),
    /// It stays put.
    Wait,
}

impl Move {
    /// Every move, in canonical order.
    pub const ALL: [Move; 5] = [
        Move::Step(Facing::North),
        Move::Step(Facing::East),
        Move::Step(Facing::South),
        Move::Step(Facing::West),
        Move::Wait,
    ];

    /// Its name in plans and in JSON.
    pub fn word(self) -> &'static str {
        self.facing().map_or("wait", Facing::word)
    }

    pub(super) fn facing(self) -> Option<Facing> {
        if let Move::Step(facing) = self { Some(facing) } else { None }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.word())
    }
}

/// Where everyone is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// By the walkers' places; `None` for a hunter that is gone. All but patrols face north.
    pub(super) poses: [Option<Pose>; MAX_WALKERS],
    pub(super) is_switched: bool,
}

impl Position {
    /// Where the walker with this place in [`Puzzle::walkers`] is, unless it is gone. Past a door
    /// the player is outside the board.
    #[inline(always)]
    pub fn cell(&self, walker: usize) -> Option<Cell> {
        self.pose(walker).map(|pose| pose.cell)
    }

    /// The same with its facing, which only a patrol has any use for.
    #[inline(always)]
    pub fn pose(&self, walker: usize) -> Option<Pose> {
        *self.poses.get(walker)?
    }

    /// Whether every gate is the other way than the map has it.
    pub fn is_switched(&self) -> bool {
        self.is_switched
    }
}

/// Why a move cannot be made, or loses. Walkers go by their places in [`Puzzle::walkers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mishap {
    /// The player has escaped already.
    Over,
    /// The rules allow no waiting.
    NoWaiting,
    /// A wall, a block or a closed gate is in the way.
    Blocked,
    /// The cell has a trap.
    Trap,
    /// This walker is in the cell.
    Occupied(usize),
    /// The move is made, and this walker catches the player.
    Caught(usize),
}

impl Puzzle {
    /// The position before the first move.
    pub fn opening(&self) -> Position {
        let mut poses = [None; MAX_WALKERS];
        for (pose, walker) in poses.iter_mut().zip(&self.walkers) {
            *pose = Some(Pose { cell: walker.start, facing: walker.facing().unwrap_or_default() });
        }
        Position { poses, is_switched: false }
    }

    /// Whether the player has escaped, in a position that a whole turn has led to.
    #[inline(always)]
    pub fn is_won(&self, position: &Position) -> bool {
        position.cell(self.player).is_some_and(|cell| self.is_goal(cell))
    }

    /// Plays one turn.
    ///
    /// # Errors
    /// If the move breaks a rule, which changes nothing, or if the player is caught, which
    /// leaves the position at that moment.
    #[inline]
    pub fn turn(&self, position: &mut Position, choice: Move) -> Result<(), Mishap> {
        self.watched_turn(position, choice, |_| {})
    }

    /// A [`turn`](Self::turn) that shows `watch` the position after the player's move, and
    /// after each step of each group.
    #[inline(always)]
    pub(super) fn watched_turn(
        &self,
        position: &mut Position,
        choice: Move,
        mut watch: impl FnMut(&Position),
    ) -> Result<(), Mishap> {
        let from = position.cell(self.player).filter(|&cell| !self.is_goal(cell));
        let from = from.ok_or(Mishap::Over)?;
        let to = self.destination(from, choice, position.is_switched)?;
        if let Some(other) = self.first_on(to, &self.others, position) {
            return Err(Mishap::Occupied(other));
        }
        position.poses[self.player] = Some(Pose { cell: to, facing: Facing::North });
        position.is_switched ^= self.switches(from, to);
        watch(position);
        if self.wins_at_once(to) {
            return Ok(());
        }
        for group in self.groups() {
            for _ in 0..self.walkers[group[0]].role.steps() {
                let step = self.group_step(group, position, to);
                watch(position);
                step?;
            }
        }
        Ok(())
    }

    /// Where a move takes the player, as far as the board decides that.
    #[inline(always)]
    pub(super) fn destination(
        &self,
        from: Cell,
        choice: Move,
        is_switched: bool,
    ) -> Result<Cell, Mishap> {
        let Move::Step(facing) = choice else {
            return if self.rules.wait { Ok(from) } else { Err(Mishap::NoWaiting) };
        };
        match self.board.step(from, facing, is_switched) {
            Some(to) if self.board.mark(to) == Some(Mark::Trap) => Err(Mishap::Trap),
            Some(to) => Ok(to),
            None if self.board.side(from, facing) == Side::Door => Ok(from.beside(facing)),
            None => Err(Mishap::Blocked),
        }
    }

    /// Whether the player can ever be in a cell of the board.
    pub(super) fn may_stand(&self, cell: Cell) -> bool {
        !self.board.is_wall(cell) && self.board.mark(cell) != Some(Mark::Trap)
    }

    /// Whether a player that ends its turn here has won.
    #[inline(always)]
    pub(super) fn is_goal(&self, cell: Cell) -> bool {
        !self.board.contains(cell) || self.board.mark(cell) == Some(Mark::Exit)
    }

    /// Whether a move to here gets no reply.
    #[inline(always)]
    pub(super) fn wins_at_once(&self, cell: Cell) -> bool {
        if self.rules.safe_exit { self.is_goal(cell) } else { !self.board.contains(cell) }
    }

    /// Whether anyone's step switches the gates.
    #[inline(always)]
    pub(super) fn switches(&self, from: Cell, to: Cell) -> bool {
        from != to && self.board.mark(to) == Some(Mark::Key)
    }

    /// The walkers that step together, slowest first.
    #[inline(always)]
    pub(super) fn groups(&self) -> impl Iterator<Item = &[usize]> {
        self.others.chunk_by(|&a, &b| self.walkers[a].role.steps() == self.walkers[b].role.steps())
    }

    /// Whether both are hunters, and `winner` is the one that is left if they share a cell.
    #[inline(always)]
    pub(super) fn ousts(&self, winner: usize, loser: usize) -> bool {
        let rank = |walker: usize| (self.walkers[walker].role.steps(), Reverse(walker));
        self.walkers[winner].role.is_hunter()
            && self.walkers[loser].role.is_hunter()
            && rank(winner) > rank(loser)
    }

    #[inline(always)]
    fn first_on(&self, cell: Cell, among: &[usize], position: &Position) -> Option<usize> {
        among.iter().copied().find(|&walker| position.cell(walker) == Some(cell))
    }

    /// One step of each walker of a group.
    #[inline(always)]
    fn group_step(
        &self,
        group: &[usize],
        position: &mut Position,
        player: Cell,
    ) -> Result<(), Mishap> {
        // A bit for each walker that has just stepped onto a key.
        let mut on_keys = 0u32;
        for &walker in group {
            let Some(pose) = &mut position.poses[walker] else { continue };
            let (from, role) = (pose.cell, self.walkers[walker].role);
            *pose = role.step(&self.board, *pose, player, position.is_switched);
            on_keys |= u32::from(self.switches(from, pose.cell)) << walker;
        }
        if let Some(catcher) = self.first_on(player, group, position) {
            return Err(Mishap::Caught(catcher));
        }
        for &loser in &self.others {
            let is_ousted_by = |&winner: &usize| {
                position.cell(winner) == position.cell(loser) && self.ousts(winner, loser)
            };
            if self.others.iter().any(is_ousted_by) {
                position.poses[loser] = None;
                on_keys &= !(1 << loser);
            }
        }
        position.is_switched ^= on_keys.count_ones() % 2 == 1;
        Ok(())
    }
}
