//! What a walker does in a tick, and when walkers meet.

use itertools::Itertools;

use crate::grid::{Board, Cell, Facing, Pose};

/// Which way a blocked walker turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turn {
    /// A quarter turn clockwise.
    #[default]
    Right = 1,
    /// A half turn.
    Back = 2,
    /// A quarter turn anticlockwise.
    Left = 3,
}

impl Turn {
    /// What every patrol does: it goes on to the cell `ahead`, or turns if it cannot.
    #[inline(always)]
    pub(super) fn unless(self, ahead: Option<Cell>, pose: Pose) -> Pose {
        match ahead {
            Some(cell) => Pose { cell, ..pose },
            None => Pose { facing: pose.facing.turned(self as usize), ..pose },
        }
    }
}

/// What the edge of the board does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edge {
    /// It blocks like a wall.
    #[default]
    Wall,
    /// It joins the opposite edge.
    Wrap,
    /// A walker that steps over it is gone.
    Open,
}

/// One walker.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walker {
    /// Its letter on the map, in upper case.
    pub letter: char,
    /// What to call it, if not by its letter.
    pub name: Option<String>,
    /// Its pose at tick 0.
    pub start: Pose,
    /// Which way it turns.
    pub turn: Turn,
}

impl Walker {
    /// A walker with every default.
    pub(super) fn at((letter, cell): (char, Cell)) -> Walker {
        Walker {
            letter,
            name: None,
            start: Pose { cell, facing: Facing::North },
            turn: Turn::Right,
        }
    }
}

/// Two or more walkers that are to meet, by their places in [`Rules::walkers`].
pub type Group = Vec<usize>;

/// The board, its walkers and how they behave.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) board: Board,
    pub(super) walkers: Vec<Walker>,
    pub(super) edge: Edge,
    pub(super) swap_meets: bool,
}

impl Rules {
    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The walkers in alphabetical order, up to 26 of them.
    pub fn walkers(&self) -> &[Walker] {
        &self.walkers
    }

    /// What the edge of the board does.
    pub fn edge(&self) -> Edge {
        self.edge
    }

    /// Whether two walkers also meet by exchanging cells.
    pub fn swap_meets(&self) -> bool {
        self.swap_meets
    }

    /// The pose one tick later: a step ahead or, if that is blocked, a turn. A walker that steps
    /// over an open edge stays just outside the board, and [is gone](Self::is_gone).
    #[inline(always)]
    pub fn step(&self, pose: Pose, turn: Turn) -> Pose {
        let (board, next) = (&self.board, pose.cell.beside(pose.facing));
        let wrap = |place: u32, size: u32| place.wrapping_add(size) % size;
        let ahead = match self.edge {
            _ if board.contains(next) => board.step(pose.cell, pose.facing, false),
            Edge::Wall => None,
            Edge::Open => Some(if self.is_gone(pose) { pose.cell } else { next }),
            Edge::Wrap => {
                let (row, column) = (wrap(next.row, board.rows), wrap(next.column, board.columns));
                Some(Cell { row, column }).filter(|&cell| !board.is_wall(cell))
            }
        };
        turn.unless(ahead, pose)
    }

    /// Whether a walker in this pose has stepped off the board.
    #[inline(always)]
    pub fn is_gone(&self, pose: Pose) -> bool {
        !self.board.contains(pose.cell)
    }

    /// Where a walker can be met in a tick that takes it from one cell to another, by their
    /// indices: on the cell, and on its way there. Unless swaps count, those are one place.
    #[inline(always)]
    pub(super) fn cell_and_way(&self, from: usize, to: usize) -> [Place; 2] {
        let (from, to) = (if self.swap_meets { from } else { to } as u32, to as u32);
        [Place(to, to), Place(from.min(to), from.max(to))]
    }

    /// Each of those once.
    #[inline(always)]
    pub(super) fn places_between(&self, from: usize, to: usize) -> impl Iterator<Item = Place> {
        let [cell, way] = self.cell_and_way(from, to);
        std::iter::once(cell).chain((way != cell).then_some(way))
    }

    /// The same from one pose to the next. A walker that is gone is nowhere.
    #[inline(always)]
    pub(super) fn places(&self, before: Pose, after: Pose) -> impl Iterator<Item = Place> {
        let [from, to] = [before, after].map(|pose| self.board.index(pose.cell));
        self.places_between(from, to).take(if self.is_gone(after) { 0 } else { 2 })
    }

    /// Whether a group meets in the tick that takes all walkers from `before` to `after`.
    #[inline]
    pub fn meets(&self, group: &[usize], before: &[Pose], after: &[Pose]) -> bool {
        let places = |&walker: &usize| Some(self.places(*before.get(walker)?, *after.get(walker)?));
        let is_at = |walker, place| places(walker).is_some_and(|mut own| own.contains(&place));
        let Some((first, others)) = group.split_first() else { return false };
        places(first)
            .into_iter()
            .flatten()
            .any(|place| place.is_for(group) && others.iter().all(|other| is_at(other, place)))
    }
}

/// Where walkers can meet: a cell, by its index twice over, or the way between two cells.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place(u32, u32);

impl Place {
    pub fn is_cell(self) -> bool {
        self.0 == self.1
    }

    /// Whether a group meets by being here together. Only two walkers can swap.
    pub fn is_for(self, group: &[usize]) -> bool {
        self.is_cell() || group.len() == 2
    }

    /// A number that no other place has.
    pub fn key(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.1)
    }
}
