//! What a walker does in a tick, and when walkers meet.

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

    /// The walkers in alphabetical order, 2 to 26 of them.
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

    /// The pose one tick later: a step ahead or, if that is blocked, a turn.
    #[inline(always)]
    pub fn step(&self, pose: Pose, turn: Turn) -> Pose {
        match self.ahead(pose) {
            Some(cell) if !self.board.is_wall(cell) => Pose { cell, ..pose },
            _ => Pose {
                facing: Facing::CLOCKWISE[(pose.facing as usize + turn as usize) % 4],
                ..pose
            },
        }
    }

    /// The cell that a pose looks at, unless that is off the board.
    #[inline(always)]
    pub(super) fn ahead(&self, Pose { cell, facing }: Pose) -> Option<Cell> {
        let (Board { rows, columns, .. }, (down, across)) = (&self.board, facing.offset());
        let (row, column) =
            (cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(across));
        if row < *rows && column < *columns {
            return Some(Cell { row, column });
        }
        let wrap = |place: u32, size: u32| place.wrapping_add(size) % size;
        (self.edge == Edge::Wrap)
            .then(|| Cell { row: wrap(row, *rows), column: wrap(column, *columns) })
    }

    /// Whether a group can meet by exchanging cells.
    pub(super) fn counts_swaps(&self, group: &[usize]) -> bool {
        self.swap_meets && group.len() == 2
    }

    /// Whether a group meets in the tick that takes all walkers from `before` to `after`.
    #[inline]
    pub fn meets(&self, group: &[usize], before: &[Pose], after: &[Pose]) -> bool {
        let (first, second) = (group[0], group[1]);
        let swap =
            || after[first].cell == before[second].cell && after[second].cell == before[first].cell;
        group[1..].iter().all(|&other| after[other].cell == after[first].cell)
            || (self.counts_swaps(group) && swap())
    }
}
