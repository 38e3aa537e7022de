//! What makes a pouring puzzle valid, whether it comes from a file, a contest case or code.
//!
//! Each check says what is wrong and how to mend it. The caller knows where.

use super::rules::position_of;
use super::{Goal, Jug, MAX_CAPACITY, MAX_JUGS, Minimize, Pattern, Puzzle, Rules, Target};
use crate::read::{Flaw, ensure};
use crate::text::{Decimal, Quote, count};

pub(super) const JUGS_HINT: &str = "list their capacities, as in `jugs = [3, 5]`";

pub(super) fn jug_count(jugs: usize) -> Result<(), Flaw> {
    ensure(jugs > 0, || ("the puzzle has no jugs", JUGS_HINT))?;
    ensure(jugs <= MAX_JUGS, || {
        (
            format!("there are {jugs} jugs, and the limit is {MAX_JUGS}"),
            "remove the jugs from this one on",
        )
    })
}

/// An amount as a whole number of the last of `places` decimal places, which are enough for it.
#[inline]
pub(super) fn units(amount: Decimal, places: u8) -> Result<u64, Flaw> {
    amount.units(places).ok_or_else(|| {
        let most = Decimal::new(u64::MAX, places);
        Flaw::new(format!("this number is too large: the most is {most}"), "count in a larger unit")
    })
}

#[inline]
pub(super) fn capacity(capacity: u64, places: u8) -> Result<(), Flaw> {
    ensure(capacity <= MAX_CAPACITY, || match places {
        0 => ("a capacity is at most 10^18".into(), "count in a larger unit"),
        _ => (
            format!(
                "with amounts of {}, a capacity is at most 10^{}",
                count(places, "decimal place"),
                18 - places
            ),
            "use fewer decimal places",
        ),
    })
}

#[inline]
pub(super) fn start(start: u64, capacity: u64, places: u8) -> Result<(), Flaw> {
    ensure(start <= capacity, || {
        let [start, capacity] = [start, capacity].map(|units| Decimal::new(units, places));
        (
            format!("this jug starts with {start}, but its capacity is {capacity}"),
            "lower `start` or raise `capacity`",
        )
    })
}

/// For the jug that comes after `earlier`.
pub(super) fn unique_name(name: &str, earlier: &[Jug]) -> Result<(), Flaw> {
    let Some(twin) = position_of(earlier, name) else { return Ok(()) };
    Err(Flaw::new(
        format!("jugs {} and {} are both called {}", twin + 1, earlier.len() + 1, Quote(name)),
        "give each its own `name`; letter case does not count, and a jug with no name goes by its letter",
    ))
}

#[inline]
pub(super) fn water(water: u64, has_tap: bool) -> Result<(), Flaw> {
    ensure(water > 0 || has_tap, || {
        (
            "no jug starts with water, and there is no tap",
            "set `start` on a jug, or `tap = true` under `[rules]`",
        )
    })
}

pub(super) fn pattern_size(entries: usize) -> Result<(), Flaw> {
    ensure(entries > 0, || ("this names no jug", "give levels by name, as in `{ A = 4 }`"))
}

pub(super) fn named_once(jug: &Jug, is_again: bool) -> Result<(), Flaw> {
    ensure(!is_again, || {
        (
            format!("jug {} is named twice here", Quote(&jug.name)),
            "keep one; letter case does not count",
        )
    })
}

pub(super) fn forbidden(pattern: &Pattern, jugs: &[Jug]) -> Result<(), Flaw> {
    ensure(pattern.entries().iter().any(|&(jug, level)| jugs[jug].start != level), || {
        (
            "this forbids the state that the puzzle starts in",
            "change this pattern, or the jugs' `start`",
        )
    })
}

#[inline]
pub(super) fn shares(ways: u64, jugs: usize) -> Result<(), Flaw> {
    ensure(ways >= 2, || ("`split` must be 2 or more", "it is the number of equal shares"))?;
    ensure(ways <= jugs as u64, || {
        (
            format!("cannot split {ways} ways with {}", count(jugs as u64, "jug")),
            "add jugs, or ask for fewer shares",
        )
    })
}

#[inline]
pub(super) fn shared_water(water: u64) -> Result<(), Flaw> {
    ensure(water > 0, || {
        ("`split` shares the starting water, but no jug starts with any", "set `start` on a jug")
    })
}

pub(super) fn amount_count(amounts: usize, jugs: usize) -> Result<(), Flaw> {
    ensure(amounts > 0, || ("`amounts` is empty", "list them, as in `amounts = [4, 2]`"))?;
    ensure(amounts <= jugs, || {
        let message = format!("{amounts} amounts need as many jugs, but the puzzle has {jugs}");
        (message, "add jugs, or ask for fewer amounts")
    })
}

pub(super) fn max_moves(minimize: Minimize) -> Result<(), Flaw> {
    ensure(minimize != Minimize::Volume, || {
        ("`max_moves` does not go with `minimize = \"volume\"`", "remove one of the two")
    })
}

/// For a goal with `closest`, whose target has this key.
pub(super) fn closest(key: &str) -> Result<(), Flaw> {
    ensure(["measure", "total"].contains(&key), || {
        (
            format!("`closest` does not go with `{key}`"),
            "use it with `measure` or `total`, or remove it",
        )
    })
}

/// For a pattern from code, where jugs go by their positions.
pub(super) fn pattern(pattern: &Pattern, jugs: &[Jug]) -> Result<(), Flaw> {
    let entries = pattern.entries();
    pattern_size(entries.len())?;
    entries.iter().enumerate().try_for_each(|(index, &(position, _))| {
        let jug = jugs.get(position).ok_or_else(|| {
            Flaw::new(format!("there is no jug at position {position}"), "positions count from 0")
        })?;
        named_once(jug, index > 0 && entries[index - 1].0 == position)
    })
}

impl Rules {
    /// Every check that depends on the amounts. While they pass, it allocates nothing.
    #[inline]
    pub(super) fn check_amounts(&self) -> Result<(), Flaw> {
        for jug in &self.jugs {
            capacity(jug.capacity, self.places)?;
            start(jug.start, jug.capacity, self.places)?;
        }
        water(self.water(), self.tap)?;
        self.forbidden().iter().try_for_each(|pattern| forbidden(pattern, &self.jugs))
    }
}

impl Puzzle {
    /// Whether the goal fits the rules. While it does, this allocates nothing.
    #[inline]
    pub(super) fn check_goal(&self) -> Result<(), Flaw> {
        let (rules, Goal { target, minimize, closest: settles }) = (self.rules(), self.goal());
        match *target {
            Target::Split { jugs, water } => {
                shares(jugs as u64, rules.jugs.len())?;
                shared_water(rules.water())?;
                ensure(water == rules.water(), || {
                    (
                        "`split` shares all of the starting water",
                        "set `water` to the sum of the starts",
                    )
                })?;
            }
            Target::Levels(ref levels) => pattern(levels, &rules.jugs)?,
            Target::Amounts(ref amounts) => amount_count(amounts.len(), rules.jugs.len())?,
            Target::Measure(_) | Target::Total(_) => {}
        }
        rules.max_moves.map_or(Ok(()), |_| max_moves(*minimize))?;
        settles.map_or(Ok(()), |_| closest(target.key()))
    }
}
