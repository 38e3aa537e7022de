//! What solving found, as data.

use std::fmt;

use crate::{Invalid, Limit, Puzzle, chase, pouring};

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

    pub(crate) fn reason(&self, tell: impl FnOnce(&R) -> String) -> Option<String> {
        match self {
            Verdict::Solved(_) => None,
            Verdict::Unsolvable(reason) => Some(tell(reason)),
            Verdict::Limit(limit) => Some(limit.to_string()),
        }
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
}

impl Figure {
    /// Its key in `[expect]` and in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Figure::Moves => "moves",
            Figure::Volume => "volume",
            Figure::Reached => "reached",
            Figure::Ticks => "ticks",
        }
    }
}

/// The part of an outcome that is particular to its kind.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is one outcome a puzzle")]
pub enum Detail<'a> {
    /// Jugs of water.
    Pouring(pouring::Outcome<'a>),
    /// Walkers on a grid.
    Chase(chase::Outcome<'a>),
}

/// A puzzle with its answer.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    /// The puzzle that was solved.
    pub puzzle: &'a Puzzle,
    /// The solution, or why there is none.
    pub detail: Detail<'a>,
}

/// What an outcome of any kind can be asked.
pub(crate) trait Findings {
    fn status(&self) -> Status;
    fn limit(&self) -> Option<Limit>;
    fn reason(&self) -> Option<String>;
    fn figure(&self, figure: Figure) -> Option<u128>;
}

impl Outcome<'_> {
    fn findings(&self) -> &dyn Findings {
        match &self.detail {
            Detail::Pouring(outcome) => outcome,
            Detail::Chase(outcome) => outcome,
        }
    }

    /// How the puzzle came out.
    pub fn status(&self) -> Status {
        self.findings().status()
    }

    /// What ran out, with [`Status::Limit`].
    pub fn limit(&self) -> Option<Limit> {
        self.findings().limit()
    }

    /// Why there is no solution, or no answer.
    pub fn reason(&self) -> Option<String> {
        self.findings().reason()
    }

    /// A number of the solution, if there is a solution and it has that number.
    pub fn figure(&self, figure: Figure) -> Option<u128> {
        self.findings().figure(figure)
    }

    /// The `[expect]` claims that the answer contradicts. Without an answer none is judged.
    pub fn wrong_claims(&self) -> Vec<WrongClaim> {
        let (expect, status) = (&self.puzzle.expect, self.status());
        if status == Status::Limit {
            return Vec::new();
        }
        let solvable = status == Status::Solved;
        let about_solvable = expect.solvable.filter(|&claim| claim != solvable).map(|claim| {
            let truth = Some(solvable.to_string());
            WrongClaim { key: "solvable", claim: claim.to_string(), truth }
        });
        let about_figures = expect.figures.iter().filter_map(|&(figure, claim)| {
            let truth = self.figure(figure);
            (truth != Some(claim)).then(|| WrongClaim {
                key: figure.key(),
                claim: claim.to_string(),
                truth: truth.map(|truth| truth.to_string()),
            })
        });
        about_solvable.into_iter().chain(about_figures).collect()
    }
}

/// An `[expect]` claim beside the true value.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct WrongClaim {
    /// The key in `[expect]`.
    pub key: &'static str,
    /// The value that the file gives.
    pub claim: String,
    /// The true value, or `None` where there is no solution to have one.
    pub truth: Option<String>,
}

impl fmt::Display for WrongClaim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let WrongClaim { key, claim, truth } = self;
        write!(f, "[expect] claims {key} = {claim}, but ")?;
        match truth {
            Some(truth) => write!(f, "the true value is {truth}"),
            None => f.write_str("the puzzle is unsolvable"),
        }
    }
}

/// Why an input has no outcome.
#[derive(Clone, Debug)]
pub enum Failure {
    /// It is unreadable or has mistakes.
    Invalid(Invalid),
    /// The budget ran out.
    Limit(Limit),
}

impl From<Invalid> for Failure {
    fn from(invalid: Invalid) -> Failure {
        Failure::Invalid(invalid)
    }
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Failure {
        Failure::Limit(limit)
    }
}
