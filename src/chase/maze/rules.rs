//! A maze, and what each sort of walker does in one step.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::chase::{self, Turn};
use crate::grid::{Board, Cell, Facing, Pose};

/// Every letter but the three of the marks.
pub const MAX_WALKERS: usize = 23;
/// The most steps that a hunter takes in a turn.
pub const MAX_STEPS: u8 = 9;

/// The axis that a hunter tries first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Axis {
    /// East or west.
    #[default]
    Horizontal,
    /// North or south.
    Vertical,
}

impl Axis {
    /// The ways that a hunter tries, in order, given how the player's row and column compare
    /// with its own. It takes the first that is not blocked.
    #[inline(always)]
    pub(super) fn pursuit(self, row: Ordering, column: Ordering) -> [Option<Facing>; 2] {
        let along = |order: Ordering, less, more| {
            [Some(less), None, Some(more)][(order as isize + 1) as usize]
        };
        let across = along(column, Facing::West, Facing::East);
        let down = along(row, Facing::North, Facing::South);
        if self == Axis::Horizontal { [across, down] } else { [down, across] }
    }
}

/// What a walker does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It must escape.
    Player,
    /// It steps closer to the player.
    Hunter {
        /// How often in each turn, 1 to [`MAX_STEPS`].
        steps: u8,
        /// The axis that it tries first.
        prefer: Axis,
    },
    /// It steps ahead, or turns if blocked.
    Patrol {
        /// Where it looks at the start.
        facing: Facing,
        /// Which way it turns.
        turn: Turn,
    },
}

impl Role {
    /// How many steps it takes in reply to a move.
    #[inline(always)]
    pub(super) fn steps(self) -> u8 {
        match self {
            Role::Player => 0,
            Role::Hunter { steps, .. } => steps,
            Role::Patrol { .. } => 1,
        }
    }

    #[inline(always)]
    pub(super) fn is_hunter(self) -> bool {
        matches!(self, Role::Hunter { .. })
    }

    /// Its pose after one of those steps. Only a patrol's facing ever changes.
    #[inline(always)]
    pub(super) fn step(self, board: &Board, pose: Pose, player: Cell, is_switched: bool) -> Pose {
        let ahead = |facing| board.step(pose.cell, facing, is_switched);
        match self {
            Role::Player => pose,
            Role::Hunter { prefer, .. } => {
                let Cell { row, column } = pose.cell;
                let ways = prefer.pursuit(player.row.cmp(&row), player.column.cmp(&column));
                let cell = ways[0].and_then(ahead).or_else(|| ways[1].and_then(ahead));
                Pose { cell: cell.unwrap_or(pose.cell), ..pose }
            }
            Role::Patrol { turn, .. } => turn.unless(ahead(pose.facing), pose),
        }
    }
}

/// One walker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walker {
    /// Its letter on the map, in upper case.
    pub letter: char,
    /// What to call it, if not by its letter.
    pub name: Option<String>,
    /// Where it starts.
    pub start: Cell,
    /// What it does.
    pub role: Role,
}

impl From<chase::Walker> for Walker {
    /// The walker of a chase without a player is a patrol.
    fn from(chase::Walker { letter, name, start, turn }: chase::Walker) -> Walker {
        Walker {
            letter,
            name,
            start: start.cell,
            role: Role::Patrol { facing: start.facing, turn },
        }
    }
}

impl Walker {
    /// A walker with no name.
    pub fn new(letter: char, start: Cell, role: Role) -> Walker {
        Walker { letter, name: None, start, role }
    }

    /// The walker of a chase without a player, if it is a patrol.
    pub(in crate::chase) fn into_patrol(self) -> Option<chase::Walker> {
        let Walker { letter, name, start: cell, role } = self;
        let Role::Patrol { facing, turn } = role else { return None };
        Some(chase::Walker { letter, name, start: Pose { cell, facing }, turn })
    }

    /// Where a patrol looks at the start.
    pub(super) fn facing(&self) -> Option<Facing> {
        if let Role::Patrol { facing, .. } = self.role { Some(facing) } else { None }
    }
}

/// What the player may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Whether it may stay put.
    pub wait: bool,
    /// Whether reaching an exit cell wins before the others reply.
    pub safe_exit: bool,
}

impl Default for Rules {
    /// It may wait, and can be caught on an exit.
    fn default() -> Rules {
        Rules { wait: true, safe_exit: false }
    }
}

/// A board, a player, and those who are in its way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) board: Board,
    pub(super) walkers: Vec<Walker>,
    pub(super) rules: Rules,
    pub(super) player: usize,
    /// The other walkers in the order of their reply: slowest first, and then by letter.
    pub(super) others: Vec<usize>,
}

impl Puzzle {
    /// From parts that are known to be sound, with the walkers in alphabetical order.
    pub(in crate::chase) fn assemble(board: Board, walkers: Vec<Walker>, rules: Rules) -> Puzzle {
        let mut others = (0..walkers.len()).collect_vec();
        others.sort_by_key(|&walker| walkers[walker].role.steps());
        Puzzle { board, walkers, rules, player: others.remove(0), others }
    }

    /// The walkers in the order in which they move.
    pub(super) fn cast(&self) -> impl Iterator<Item = usize> {
        [self.player].into_iter().chain(self.others.iter().copied())
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The walkers in alphabetical order.
    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// The player's place among the [walkers](Self::walkers).
    pub fn player(&self) -> usize {
        self.player
    }

    /// What the player may do.
    pub fn rules(&self) -> Rules {
        self.rules
    }
}
