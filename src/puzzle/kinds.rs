//! The one place that lists the kinds of puzzle.

use std::fmt;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use crate::budget::Budget;
use crate::chase::{Chase, maze};
use crate::contest::{self, Sample};
use crate::kind::{Abilities, Findings, Need, Validated};
use crate::read::Invalid;
use crate::read::field::Words;
use crate::read::report::Report;
use crate::read::table::Table;
use crate::{chase, pouring};

/// The kinds of puzzle file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Kind {
    /// Jugs of water
    Pouring,
    /// Walkers on a grid
    Chase,
}

impl Words for Kind {
    const ALL: &[(&str, Self)] = &[("pouring", Kind::Pouring), ("chase", Kind::Chase)];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Kind {
    /// The value of `kind` in its files.
    pub fn name(self) -> &'static str {
        self.word()
    }

    /// A key that only its files have at their top.
    pub(super) fn telltale(self) -> &'static str {
        match self {
            Kind::Pouring => "jugs",
            Kind::Chase => "map",
        }
    }

    /// A commented puzzle file to start from.
    pub fn starter(self) -> &'static str {
        match self {
            Kind::Pouring => pouring::STARTER,
            Kind::Chase => chase::STARTER,
        }
    }

    /// The puzzle that one case of this kind's classic contest problem stands for. It is a
    /// sample for [more cases](super::Puzzle::for_each_case).
    ///
    /// # Errors
    /// If the input is anything but one such case.
    pub fn import(self, text: &str) -> Result<super::Puzzle, Invalid> {
        self.import_with(text, None).map(|(puzzle, _)| puzzle)
    }

    /// The same with `advice` on several cases, and with how the input was read where it could
    /// have meant something else.
    pub(crate) fn import_with(
        self,
        text: &str,
        advice: Option<&str>,
    ) -> Result<(super::Puzzle, Option<String>), Invalid> {
        let text = &contest::plain(text);
        Ok(match self {
            Kind::Pouring => {
                let (puzzle, reading) = pouring::import(text, advice)?;
                (Game::Pouring(puzzle).into(), Some(reading))
            }
            Kind::Chase => (Game::Chase(chase::import(text, advice)?).into(), None),
        })
    }

    #[cfg(feature = "schema")]
    pub(super) fn schema(self, generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        match self {
            Kind::Pouring => generator.subschema_for::<pouring::File>(),
            Kind::Chase => generator.subschema_for::<chase::File>(),
        }
    }

    pub(super) fn validate(
        self,
        root: Spanned<DeTable>,
        need: Need,
        report: &mut Report,
    ) -> Option<Validated<Game>> {
        // Every field takes any value and keeps its mistakes for the report, so this succeeds.
        let root = Deserializer::from(root);
        Some(match self {
            Kind::Pouring => {
                pouring::validate(&Table::deserialize(root).ok()?, need, report)?.map(Game::Pouring)
            }
            Kind::Chase => {
                chase::validate(&Table::deserialize(root).ok()?, need, report)?.map(|chase| {
                    match chase {
                        Chase::Watched(puzzle) => Game::Chase(puzzle),
                        Chase::Played(puzzle) => Game::Maze(puzzle),
                    }
                })
            }
        })
    }
}

/// The files that a new puzzle can start from.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Starter {
    /// Jugs of water
    Pouring,
    /// Walkers on a grid
    Chase,
    /// A chase with a player and a hunter
    Maze,
}

impl Starter {
    pub fn text(self) -> &'static str {
        match self {
            Starter::Pouring => Kind::Pouring.starter(),
            Starter::Chase => Kind::Chase.starter(),
            Starter::Maze => maze::STARTER,
        }
    }
}

/// The rules and goal of a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Game {
    /// Jugs of water.
    Pouring(pouring::Puzzle),
    /// Walkers on a grid.
    Chase(chase::Puzzle),
    /// A chase with a player.
    Maze(maze::Puzzle),
}

impl Game {
    pub(super) fn parts(&self) -> (Kind, &dyn Abilities) {
        match self {
            Game::Pouring(puzzle) => (Kind::Pouring, puzzle),
            Game::Chase(puzzle) => (Kind::Chase, puzzle),
            Game::Maze(puzzle) => (Kind::Chase, puzzle),
        }
    }

    pub(super) fn as_sample(&mut self) -> &mut dyn Sample {
        match self {
            Game::Pouring(puzzle) => puzzle,
            Game::Chase(puzzle) => puzzle,
            Game::Maze(puzzle) => puzzle,
        }
    }

    pub(super) fn solve(&self, budget: &Budget) -> Detail<'_> {
        match self {
            Game::Pouring(puzzle) => Detail::Pouring(puzzle.solve(budget)),
            Game::Chase(puzzle) => Detail::Chase(puzzle.solve(budget)),
            Game::Maze(puzzle) => Detail::Maze(puzzle.solve(budget)),
        }
    }
}

/// The part of an outcome that is particular to its kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one outcome a puzzle")]
pub enum Detail<'a> {
    /// Jugs of water.
    Pouring(pouring::Outcome<'a>),
    /// Walkers on a grid.
    Chase(chase::Outcome<'a>),
    /// A chase with a player.
    Maze(maze::Outcome<'a>),
}

impl Detail<'_> {
    pub(super) fn findings(&self) -> &dyn Findings {
        match self {
            Detail::Pouring(outcome) => outcome,
            Detail::Chase(outcome) => outcome,
            Detail::Maze(outcome) => outcome,
        }
    }

    pub(super) fn findings_mut(&mut self) -> &mut dyn Findings {
        match self {
            Detail::Pouring(outcome) => outcome,
            Detail::Chase(outcome) => outcome,
            Detail::Maze(outcome) => outcome,
        }
    }
}
