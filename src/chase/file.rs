//! A chase file as serde reads it. The comments on the fields are the schema's descriptions.

use serde::Deserialize;

use super::{Edge, Facing, Turn};
use crate::read::field::{Either, Expected, Field, Named, Text, Word, Words};
use crate::read::table::{Place, Table, keys};

pub(super) const PLACES: &[Place] = &[
    ("at the top of the file, before the first [table]", || keys::<File>()),
    ("under a walker's own table, such as `[walkers.C]`", keys::<Walker>),
    ("under `[rules]`", keys::<Rules>),
    ("under `[goal]`", keys::<Goal>),
    ("under `[expect]`", keys::<Expect>),
];

/// A chase on a grid.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["kind", "map"])))]
pub(crate) struct File<'a> {
    /// The kind of puzzle: "chase".
    pub(super) kind: Field<String>,
    /// A name for the puzzle.
    pub(super) title: Field<String>,
    /// The puzzle in words.
    pub(super) description: Field<String>,
    /// Where the puzzle comes from.
    pub(super) source: Field<String>,
    /// The grid, one row a line: "." is a free cell, "*" or "#" a wall, and a letter a walker.
    #[serde(borrow)]
    pub(super) map: Field<Text<'a>>,
    /// A table for each walker that differs from the defaults, under its letter.
    pub(super) walkers: Field<Named<Table<Walker>>>,
    /// How the edge behaves, and what counts as meeting.
    pub(super) rules: Field<Table<Rules>>,
    /// Who is to meet. It is required with three or more walkers.
    pub(super) goal: Field<Table<Goal>>,
    /// Claims about the answer, checked whenever the puzzle is solved.
    pub(super) expect: Field<Table<Expect>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Walker {
    /// What to call the walker. The default is its letter.
    pub name: Field<String>,
    /// Where it looks at the start: "north" (the default, up), "east", "south" or "west".
    pub facing: Field<Word<Facing>>,
    /// Which way it turns when blocked: "right" (the default), "left" or "back".
    pub turn: Field<Word<Turn>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rules {
    /// "wall" (the default) blocks walkers at the edge, and "wrap" joins opposite edges.
    pub edge: Field<Word<Edge>>,
    /// Whether a group of two also meets when its walkers exchange cells. The default is false.
    pub swap_meets: Field<bool>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Goal {
    /// One group of walkers, such as ["C", "M"], or several, such as [["C", "M"], ["D", "M"]].
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub meet: Field<Vec<Field<MeetEntry>>>,
}

pub(super) type MeetEntry = Either<String, Vec<Field<String>>>;

impl Expected for MeetEntry {
    const WHAT: &'static str = "a letter in quotes, or a list of them";
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Expect {
    /// Whether any group ever meets.
    pub solvable: Field<bool>,
    /// The tick of the first meeting.
    pub ticks: Field<u128>,
}

impl Words for Facing {
    const ALL: &[(&str, Self)] = &[
        ("north", Facing::North),
        ("east", Facing::East),
        ("south", Facing::South),
        ("west", Facing::West),
    ];
}

impl Words for Turn {
    const ALL: &[(&str, Self)] =
        &[("right", Turn::Right), ("left", Turn::Left), ("back", Turn::Back)];
}

impl Words for Edge {
    const ALL: &[(&str, Self)] = &[("wall", Edge::Wall), ("wrap", Edge::Wrap)];
}
