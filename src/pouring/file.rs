//! A pouring file as serde reads it. The comments on the fields are the schema's descriptions.

use serde::Deserialize;

use super::{Closest, Minimize};
use crate::read::field::{Either, Expected, Field, Named, Word, Words};
use crate::read::number::{Claimed, Number};
use crate::read::table::{Place, Table, keys};

pub(super) const PLACES: &[Place] = &[
    ("at the top of the file, before the first [table]", keys::<File>),
    ("in a jug, as in `jugs = [{ capacity = 8, start = 8 }, 5, 3]`", keys::<Jug>),
    ("under `[rules]`", keys::<Rules>),
    ("under `[goal]`", keys::<Goal>),
    ("under `[input]`", keys::<Input>),
    ("under `[expect]`", keys::<Expect>),
];

/// A water-pouring puzzle.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["kind", "jugs"])))]
pub(crate) struct File {
    /// The kind of puzzle: "pouring".
    pub(super) kind: Field<String>,
    /// A name for the puzzle.
    pub(super) title: Field<String>,
    /// The puzzle in words.
    pub(super) description: Field<String>,
    /// Where the puzzle comes from.
    pub(super) source: Field<String>,
    /// What the amounts are measured in, such as "litres". It is only for display.
    pub(super) unit: Field<String>,
    /// 1 to 16 jugs. A bare number is an empty jug of that capacity.
    #[cfg_attr(feature = "schema", schemars(length(min = 1, max = super::MAX_JUGS)))]
    pub(super) jugs: Field<Vec<Field<JugEntry>>>,
    /// What is allowed besides pouring, and what is not.
    pub(super) rules: Field<Table<Rules>>,
    /// What to reach: exactly one of split, measure, total, levels and amounts.
    pub(super) goal: Field<Table<Goal>>,
    /// How the cases of a contest vary this puzzle.
    pub(super) input: Field<Table<Input>>,
    /// Claims about the answer, checked whenever the puzzle is solved.
    pub(super) expect: Field<Table<Expect>>,
}

pub(super) type JugEntry = Either<Number, Table<Jug>>;

impl Expected for JugEntry {
    const WHAT: &'static str = "a number, 0 or more, or a table such as { capacity = 5 }";
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["capacity"])))]
pub(super) struct Jug {
    /// The most that the jug can hold, from 0 to 10^18. Like any amount, it may have up to six decimal places.
    #[cfg_attr(feature = "schema", schemars(range(max = super::MAX_CAPACITY)))]
    pub capacity: Field<Number>,
    /// How much is in it at the start. The default is 0.
    pub start: Field<Number>,
    /// A unique name. The default is A, B, C and so on, by position.
    pub name: Field<String>,
    /// A drinker or a pool: nothing leaves it, the tap never fills it, and a pour into it must fit whole.
    pub receive_only: Field<bool>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Rules {
    /// Allows filling a jug to its brim. The default is false.
    pub tap: Field<bool>,
    /// Allows emptying a jug. The default is the value of tap.
    pub drain: Field<bool>,
    /// States in which no move may end, such as [{ A = 0, B = 5 }].
    pub forbid: Field<Vec<Field<Named<Number>>>>,
    /// The most moves that a solution may have.
    pub max_moves: Field<u64>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Goal {
    /// This many jugs each hold an equal share of the starting water.
    #[cfg_attr(feature = "schema", schemars(range(min = 2, max = super::MAX_JUGS)))]
    pub split: Field<u64>,
    /// Some jug holds this amount.
    pub measure: Field<Number>,
    /// The jugs together hold this amount.
    pub total: Field<Number>,
    /// The named jugs hold these amounts, such as { A = 4, B = 4 }.
    pub levels: Field<Named<Number>>,
    /// Different jugs, whichever they are, hold these amounts, such as [4, 2].
    #[cfg_attr(feature = "schema", schemars(length(min = 1, max = super::MAX_JUGS)))]
    pub amounts: Field<Vec<Field<Number>>>,
    /// What the best solution has least of: "moves" (the default) or "volume".
    pub minimize: Field<Word<Minimize>>,
    /// With measure or total, the amount to settle for if that one cannot be reached: "below" or "nearest".
    pub closest: Field<Word<Closest>>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(super) struct Expect {
    /// Whether the goal itself can be reached.
    pub solvable: Field<bool>,
    /// How many moves the solution takes.
    pub moves: Field<Claimed>,
    /// How much water its moves carry together.
    pub volume: Field<Claimed>,
    /// The amount that it measures or totals.
    pub reached: Field<Claimed>,
    /// How many different solutions are as good as the best: 1 claims that it is unique.
    pub solutions: Field<Claimed>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["columns"])))]
pub(super) struct Input {
    /// What each number of a case sets: "JUG.capacity", "JUG.start", "JUG.goal" (its entry in levels), "measure", "total" or "max_moves". A list sets several.
    #[cfg_attr(feature = "schema", schemars(length(min = 1)))]
    pub columns: Field<Vec<Field<ColumnEntry>>>,
    /// A case that ends the input if it occurs, such as [0, 0, 0].
    pub end: Field<Vec<Field<Number>>>,
    /// The answer to a case with no solution. The default is "-1".
    pub unsolvable: Field<String>,
}

pub(super) type ColumnEntry = Either<String, Vec<Field<String>>>;

impl Words for Minimize {
    const ALL: &[(&str, Self)] = &[("moves", Minimize::Moves), ("volume", Minimize::Volume)];
}

impl Words for Closest {
    const ALL: &[(&str, Self)] = &[("below", Closest::Below), ("nearest", Closest::Nearest)];
}
