//! A chase file as serde reads it. The comments on the fields are the schema's descriptions.

use serde::Deserialize;

use super::maze::Axis;
use super::{Edge, Facing, Turn};
use crate::game::Role;
use crate::read::field::{Either, Field, Named, Text, Word, Words};
use crate::read::number::Claimed;
use crate::read::table::{Place, Table, keys};

pub(super) const PLACES: &[Place] = &[
    ("at the top of the file, before the first [table]", || keys::<File>()),
    ("under a walker's own table, such as `[walkers.C]`", keys::<Walker>),
    ("under `[rules]`", keys::<Rules>),
    ("under `[goal]`", keys::<Goal>),
    ("under `[input]`", keys::<Input>),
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
    /// The grid, one row a line: "." is a free cell, "*" or "#" a wall, and a letter a walker. A map that starts with "+" has thin walls between its cells. With a player, "E" is an exit, "X" a trap and "K" a key.
    #[serde(borrow)]
    pub(super) map: Field<Text<'a>>,
    /// A table for each walker that differs from the defaults, under its letter. With a player, every walker has one.
    pub(super) walkers: Field<Named<Table<Walker>>>,
    /// How the edge behaves, what counts as meeting, and what a player may do.
    pub(super) rules: Field<Table<Rules>>,
    /// Who is to meet. It is required with three or more walkers and no player.
    pub(super) goal: Field<Table<Goal>>,
    /// How the cases of a contest are answered. Each case is a map.
    pub(super) input: Field<Table<Input>>,
    /// Claims about the answer, checked whenever the puzzle is solved.
    pub(super) expect: Field<Table<Expect>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Walker {
    /// What to call the walker. The default is its letter.
    pub name: Field<String>,
    /// "patrol" (the default) steps ahead or turns, the one "player" must escape, and a "hunter" pursues the player.
    pub role: Field<Word<Role>>,
    /// [row, column], from [1, 1], for a walker that the map does not show.
    #[cfg_attr(feature = "schema", schemars(length(equal = 2)))]
    pub start: Field<Vec<Field<u64>>>,
    /// Where a patrol looks at the start: "north" (the default, up), "east", "south" or "west".
    pub facing: Field<Word<Facing>>,
    /// Which way a patrol turns when blocked: "right" (the default), "left" or "back".
    pub turn: Field<Word<Turn>>,
    /// A hunter's steps in each turn, 1 (the default) to 9.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 9)))]
    pub steps: Field<u64>,
    /// The axis that a hunter tries first: "horizontal" (the default) or "vertical".
    pub prefer: Field<Word<Axis>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rules {
    /// "wall" (the default) blocks walkers at the edge, "wrap" joins opposite edges, and over an "open" one they leave.
    pub edge: Field<Word<Edge>>,
    /// Whether a group of two also meets when its walkers exchange cells. The default is false.
    pub swap_meets: Field<bool>,
    /// Whether the player may stay put, which counts as a move. The default is true.
    pub wait: Field<bool>,
    /// Whether the player wins on an exit cell before the others reply. The default is false.
    pub safe_exit: Field<bool>,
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

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Expect {
    /// Whether any group ever meets, or the player can escape.
    pub solvable: Field<bool>,
    /// The tick of the first meeting.
    pub ticks: Field<Claimed>,
    /// The player's fewest moves.
    pub moves: Field<Claimed>,
    /// How many different sequences of the player's moves are as short as the best.
    pub solutions: Field<Claimed>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Input {
    /// The answer to a case with no solution. The default is "-1".
    pub unsolvable: Field<String>,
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
    const ALL: &[(&str, Self)] =
        &[("wall", Edge::Wall), ("wrap", Edge::Wrap), ("open", Edge::Open)];
}

impl Words for Role {
    const ALL: &[(&str, Self)] =
        &[("patrol", Role::Patrol), ("player", Role::Player), ("hunter", Role::Hunter)];
}

impl Words for Axis {
    const ALL: &[(&str, Self)] = &[("horizontal", Axis::Horizontal), ("vertical", Axis::Vertical)];
}
