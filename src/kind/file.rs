//! What the files of every kind have in common.

use std::fmt;

use super::Figure;
use crate::contest::Input;
use crate::read::field::Field;
use crate::read::number::Claimed;
use crate::read::report::Report;
use crate::text::{Decimal, quoted};

/// The text that a file gives about its puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    /// A name for the puzzle.
    pub title: Option<String>,
    /// The puzzle in words.
    pub description: Option<String>,
    /// Where it comes from.
    pub source: Option<String>,
}

impl About {
    /// Its keys, a line each.
    pub(crate) fn toml(&self) -> String {
        let keys =
            [("title", &self.title), ("description", &self.description), ("source", &self.source)];
        let line = |(key, text): (_, &Option<String>)| {
            Some(format!("{key} = {}\n", quoted(text.as_ref()?)))
        };
        keys.into_iter().filter_map(line).collect()
    }
}

/// What a file's `[expect]` table claims.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expect {
    /// Whether the goal itself can be reached.
    pub solvable: Option<bool>,
    /// The numbers claimed.
    pub figures: Vec<(Figure, Decimal)>,
}

impl Expect {
    pub(crate) fn is_empty(&self) -> bool {
        self.solvable.is_none() && self.figures.is_empty()
    }

    /// Its table, after a blank line.
    pub(crate) fn toml(&self) -> String {
        let solvable = self.solvable.map(|solvable| format!("solvable = {solvable}"));
        let figures = self.figures.iter().map(|(figure, value)| {
            let is_bare = value.places() > 0 || value.units::<i64>(0).is_some();
            format!(
                "{} = {quote}{value}{quote}",
                figure.key(),
                quote = if is_bare { "" } else { "\"" }
            )
        });
        table("expect", figures.map(Some).chain([solvable]))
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

/// What a kind makes of a file. It is used only if nothing was reported along the way.
pub(crate) struct Validated<G> {
    pub about: About,
    pub expect: Expect,
    pub input: Input,
    pub game: G,
}

impl<G> Validated<G> {
    pub fn map<H>(self, wrap: impl FnOnce(G) -> H) -> Validated<H> {
        Validated {
            about: self.about,
            expect: self.expect,
            input: self.input,
            game: wrap(self.game),
        }
    }
}

/// Whether a file has to state a goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    Goal,
    Rules,
}

impl Need {
    /// Claims are about a goal, so a file that makes any needs one.
    pub fn is_for_goal(self, has_claims: bool) -> bool {
        self == Need::Goal || has_claims
    }
}

impl Report<'_> {
    /// Reads `title`, `description` and `source`, in that order.
    pub(crate) fn about(&mut self, [title, description, source]: [&Field<String>; 3]) -> About {
        let mut text = |key, field| {
            let text: &String = self.get(key, field)?;
            Some(text.trim().replace("\r\n", "\n")).filter(|text| !text.is_empty())
        };
        About {
            title: text("title", title),
            description: text("description", description),
            source: text("source", source),
        }
    }

    pub(crate) fn expect(
        &mut self,
        solvable: &Field<bool>,
        figures: &[(Figure, &Field<Claimed>)],
    ) -> Expect {
        let solvable = self.get("solvable", solvable).copied();
        let claim =
            |&(figure, field): &(Figure, _)| Some((figure, self.claimed(figure.key(), field)?));
        Expect { solvable, figures: figures.iter().filter_map(claim).collect() }
    }
}

/// A table of a file after a blank line, or nothing if it has no lines.
pub(crate) fn table(name: &str, lines: impl IntoIterator<Item = Option<String>>) -> String {
    let lines: String = lines.into_iter().flatten().map(|line| line + "\n").collect();
    if lines.is_empty() { lines } else { format!("\n[{name}]\n{lines}") }
}
