//! What the files of every kind have in common.

use super::Figure;
use crate::read::field::Field;
use crate::read::report::Report;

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

/// What a file's `[expect]` table claims.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expect {
    /// Whether the goal itself can be reached.
    pub solvable: Option<bool>,
    /// The numbers claimed.
    pub figures: Vec<(Figure, u128)>,
}

/// What a kind makes of a file. It is used only if nothing was reported along the way.
pub(crate) struct Validated<R, G> {
    pub about: About,
    pub expect: Expect,
    pub rules: R,
    pub goal: Option<G>,
}

/// Whether a file has to state a goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Need {
    Goal,
    Rules,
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
        figures: &[(Figure, &Field<u128>)],
    ) -> Expect {
        let solvable = self.get("solvable", solvable).copied();
        let claim =
            |&(figure, field): &(Figure, _)| Some((figure, *self.get(figure.key(), field)?));
        Expect { solvable, figures: figures.iter().filter_map(claim).collect() }
    }
}
