//! What solving found, as data.

use std::fmt;

use super::Puzzle;
use crate::budget::Limit;
use crate::kind::{Figure, Findings, Status};
use crate::{chase, pouring};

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
