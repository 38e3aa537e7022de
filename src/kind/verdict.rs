//! How solving can end, and the numbers that describe a solution.

use crate::budget::Limit;

/// The three ways in which solving can end.
#[derive(Clone, Debug)]
pub enum Verdict<S, R> {
    /// With a solution.
    Solved(S),
    /// With the proved reason that there is none.
    Unsolvable(R),
    /// Before either was known.
    Limit(Limit),
}

impl<S, R> Verdict<S, R> {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&S> {
        match self {
            Verdict::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    pub(crate) fn limit(&self) -> Option<Limit> {
        if let Verdict::Limit(limit) = self { Some(*limit) } else { None }
    }

    pub(crate) fn obstacle(&self) -> Option<&R> {
        if let Verdict::Unsolvable(obstacle) = self { Some(obstacle) } else { None }
    }

    pub(crate) fn status(&self) -> Status {
        match self {
            Verdict::Solved(_) => Status::Solved,
            Verdict::Unsolvable(_) => Status::Unsolvable,
            Verdict::Limit(_) => Status::Limit,
        }
    }
}

/// How a puzzle came out, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The goal is reached.
    Solved,
    /// The goal cannot be reached, and the solution comes as close as any can.
    Closest,
    /// The goal cannot be reached.
    Unsolvable,
    /// The budget ran out.
    Limit,
}

impl Status {
    /// The word that JSON and snapshots use.
    pub fn word(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Closest => "closest",
            Status::Unsolvable => "unsolvable",
            Status::Limit => "limit",
        }
    }
}

/// A number that describes a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// How many moves it takes.
    Moves,
    /// How much water those moves carry.
    Volume,
    /// The amount that it measures or totals.
    Reached,
    /// The tick of the first meeting.
    Ticks,
    /// How many different sequences of moves are as good as the best, once they are
    /// [counted](crate::Puzzle::solve_and_count).
    Solutions,
}

impl Figure {
    /// Whether it is an amount, which may have decimal places, and not a count.
    pub(crate) fn is_amount(self) -> bool {
        matches!(self, Figure::Volume | Figure::Reached)
    }

    /// Its key in `[expect]` and in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Figure::Moves => "moves",
            Figure::Volume => "volume",
            Figure::Reached => "reached",
            Figure::Ticks => "ticks",
            Figure::Solutions => "solutions",
        }
    }
}
