//! A pouring file becomes a puzzle, or a report of its mistakes.
//!
//! A check that needs a value which is itself wrong is left out, so one mistake gives one error.

use std::ops::Range;

use super::file::{self, File, JugEntry};
use super::rules::position_of;
use super::{Goal, Jug, MAX_CAPACITY, MAX_JUGS, Pattern, Puzzle, Setup, Target, check};
use crate::kind::{Expect, Figure, Need, Validated};
use crate::read::field::{Either, Field, Named};
use crate::read::number::Number;
use crate::read::report::{Report, nearest};
use crate::read::table::Table;
use crate::read::{Flaw, check_name};
use crate::text::{Quote, list};

const TARGETS: [&str; 5] = ["split", "measure", "total", "levels", "amounts"];
const GOAL_HINT: &str =
    "under `[goal]`, give one of `split`, `measure`, `total`, `levels` and `amounts`";

pub(crate) fn validate(
    file: &Table<File>,
    need: Need,
    report: &mut Report,
) -> Option<Validated<Puzzle>> {
    report.places = file::PLACES;
    let file = report.known(file);
    let about = report.about([&file.title, &file.description, &file.source]);
    let no_rules = file::Rules::default();
    let rules = report.table("rules", &file.rules).unwrap_or(&no_rules);
    let goal = report.table("goal", &file.goal);
    let claims = report.table("expect", &file.expect);
    let expect = claims.map_or_else(Expect::default, |claims| {
        let figures = [
            (Figure::Moves, &claims.moves),
            (Figure::Volume, &claims.volume),
            (Figure::Reached, &claims.reached),
            (Figure::Solutions, &claims.solutions),
        ];
        report.expect(&claims.solvable, &figures)
    });

    let unit = report.get("unit", &file.unit);
    let unit = unit.and_then(|unit| report.check(file.unit.at(), check_name("unit", unit)));
    let jugs = Jugs::read(file, places(file, rules, goal, report), report);
    let tap = report.flag("tap", &rules.tap);
    let drain = report.get("drain", &rules.drain).map_or(tap, |&drain| drain);
    let max_moves = report.get("max_moves", &rules.max_moves).copied();
    let forbid = jugs.forbidden(&rules.forbid, report);
    let may_have_tap = tap
        || rules.tap.is_mistyped()
        || file.rules.is_mistyped()
        || report.was_meant(&["tap", "rules"]);
    if let Some(water) = jugs.water {
        report.check(file.jugs.at(), check::water(water, may_have_tap));
    }

    let goal_was_meant = report.was_meant(&TARGETS) || report.was_meant(&["goal"]);
    if need.is_for_goal(!expect.is_empty()) && !file.goal.is_given() && !goal_was_meant {
        report.error(file.kind.at(), "the puzzle has no goal", GOAL_HINT);
    }
    if goal.is_some_and(|goal| given_targets(goal).is_empty()) && !goal_was_meant {
        report.error(file.goal.at(), "the goal does not say what to reach", GOAL_HINT);
    }
    let goal = goal.and_then(|goal| read_goal(goal, &rules.max_moves, &jugs, may_have_tap, report));
    if let Some(span) = claims.and_then(|claims| claims.reached.span.clone())
        && goal.as_ref().is_some_and(|goal| goal.target.amount().is_none())
    {
        report.error(span, "`reached` is a claim about a `measure` or `total` goal", "remove it");
    }
    let setup = Setup { jugs: jugs.list, tap, drain, forbid, max_moves, places: jugs.places, unit };
    let goal = goal.unwrap_or_else(|| Target::Levels(Pattern::from_iter([])).into());
    let mut game = Puzzle::new(setup.unchecked(), goal);
    let input = game.read_input(&file.input, report);
    Some(Validated { about, expect, input, game })
}

/// The most decimal places of any amount in the file.
fn places(file: &File, rules: &file::Rules, goal: Option<&file::Goal>, report: &Report) -> u8 {
    let of = |field: &Field<Number>| report.peek(field).map_or(0, |amount| amount.places());
    let of_pattern = |field: &Field<Named<Number>>| {
        field.value.iter().flat_map(Named::entries).map(|(_, level)| of(level)).max()
    };
    let jugs = file.jugs.value.iter().flatten().filter_map(|entry| match entry.value.as_ref()? {
        Either::Short(number) => {
            Some(of(&Field { span: entry.span.clone(), value: Some(*number) }))
        }
        Either::Long(jug) => Some(of(&jug.known.capacity).max(of(&jug.known.start))),
    });
    let forbidden = rules.forbid.value.iter().flatten().filter_map(of_pattern);
    let goal = goal.into_iter().flat_map(|goal| {
        let amounts = goal.amounts.value.iter().flatten().chain([&goal.measure, &goal.total]);
        amounts.map(of).chain(of_pattern(&goal.levels))
    });
    jugs.chain(forbidden).chain(goal).max().unwrap_or(0)
}

/// The keys of [`TARGETS`] that a goal has, in the order of the file.
fn given_targets(goal: &file::Goal) -> Vec<(Range<usize>, &'static str)> {
    let file::Goal { split, measure, total, levels, amounts, .. } = goal;
    let spans = [&split.span, &measure.span, &total.span, &levels.span, &amounts.span];
    let given = spans.into_iter().zip(TARGETS).filter_map(|(span, key)| Some((span.clone()?, key)));
    let mut given: Vec<_> = given.collect();
    given.sort_by_key(|(span, _)| span.start);
    given
}

fn read_goal(
    goal: &file::Goal,
    max_moves: &Field<u64>,
    jugs: &Jugs,
    has_tap: bool,
    report: &mut Report,
) -> Option<Goal> {
    let targets = [
        jugs.split(&goal.split, has_tap, report),
        jugs.amount("measure", &goal.measure, report).map(Target::Measure),
        jugs.amount("total", &goal.total, report).map(Target::Total),
        jugs.pattern("levels", &goal.levels, report).map(Target::Levels),
        jugs.amounts(&goal.amounts, report).map(Target::Amounts),
    ];
    let given = given_targets(goal);
    for (span, key) in given.iter().skip(1) {
        let message = format!("the goal has both `{}` and `{key}`", given[0].1);
        report.error(span.clone(), message, "keep one of them");
    }

    let minimize = report.word("minimize", &goal.minimize).unwrap_or_default();
    if max_moves.is_given() {
        report.check(max_moves.at(), check::max_moves(minimize));
    }
    let closest = report.word("closest", &goal.closest);
    if let [(_, key)] = given[..]
        && goal.closest.is_given()
    {
        report.check(goal.closest.at(), check::closest(key));
    }
    Some(Goal { target: targets.into_iter().flatten().next()?, minimize, closest })
}

/// The jugs, as far as the file makes them clear.
#[derive(Default)]
struct Jugs {
    list: Vec<Jug>,
    /// Whether `list` has every jug under the name that the author meant.
    are_named: bool,
    /// The starting water, if every `start` is as the author meant.
    water: Option<u64>,
    places: u8,
}

impl Jugs {
    fn read(File { kind, jugs: field, .. }: &File, places: u8, report: &mut Report) -> Jugs {
        let unclear = Jugs { places, ..Jugs::default() };
        let Some(entries) = report.get("jugs", field) else {
            if !field.is_given() && !report.was_meant(&["jugs"]) {
                report.error(kind.at(), "the puzzle has no `jugs`", check::JUGS_HINT);
            }
            return unclear;
        };
        let mut jugs = Jugs { list: Vec::new(), are_named: true, water: Some(0), places };
        entries.iter().take(MAX_JUGS).for_each(|entry| jugs.add(entry, report));
        let extra = entries.get(MAX_JUGS).map_or(field.at(), Field::at);
        jugs.are_named &= !report.was_meant(&["name"]);
        jugs.water = jugs.water.filter(|_| !report.was_meant(&["start"]));
        report.check(extra, check::jug_count(entries.len())).map_or(unclear, |()| jugs)
    }

    fn add(&mut self, entry: &Field<JugEntry>, report: &mut Report) {
        let bare;
        let table = match report.get("a jug", entry) {
            Some(Either::Long(table)) => report.known(table),
            short => {
                let value = if let Some(&Either::Short(size)) = short { Some(size) } else { None };
                self.water = self.water.filter(|_| value.is_some());
                let value = value.or(Some(Number::Exact(0.into())));
                let capacity = Field { span: entry.span.clone(), value };
                bare = file::Jug { capacity, ..Default::default() };
                &bare
            }
        };
        if !table.capacity.is_given() && !report.was_meant(&["capacity"]) {
            report.error(entry.at(), "this jug has no `capacity`", "add one, as in `capacity = 5`");
        }
        let capacity = report.number("capacity", &table.capacity).and_then(|capacity| {
            let capacity = capacity.units(self.places).unwrap_or(u64::MAX);
            report.check(
                table.capacity.at(),
                check::capacity(capacity, self.places).map(|()| capacity),
            )
        });
        let start = self.amount("start", &table.start, report);
        if let (Some(start), Some(capacity)) = (start, capacity) {
            report.check(table.start.at(), check::start(start, capacity, self.places));
        }
        let is_clear = start
            .map_or(!table.start.is_given(), |start| start <= capacity.unwrap_or(MAX_CAPACITY));
        self.water = self.water.filter(|_| is_clear).map(|water| water + start.unwrap_or(0));

        let mut jug = Jug::at(self.list.len(), capacity.unwrap_or(0), start.unwrap_or(0));
        jug.receive_only = report.flag("receive_only", &table.receive_only);
        match report.name(&table.name) {
            Some(name) => jug.name = name,
            None => self.are_named &= !table.name.is_given(),
        }
        let place = table.name.span.clone().unwrap_or(entry.at());
        self.are_named &= report.check(place, check::unique_name(&jug.name, &self.list)).is_some();
        self.list.push(jug);
    }

    fn amount(&self, key: &str, field: &Field<Number>, report: &mut Report) -> Option<u64> {
        let amount = report.number(key, field)?;
        report.check(field.at(), check::units(amount, self.places))
    }

    fn amounts(&self, field: &Field<Vec<Field<Number>>>, report: &mut Report) -> Option<Vec<u64>> {
        let entries = report.get("amounts", field)?;
        report.check(field.at(), check::amount_count(entries.len(), self.count()))?;
        let amounts: Vec<_> =
            entries.iter().map(|entry| self.amount("an amount", entry, report)).collect();
        amounts.into_iter().collect()
    }

    /// How many there are, or as many as can be if that is unclear.
    fn count(&self) -> usize {
        if self.list.is_empty() { usize::MAX } else { self.list.len() }
    }

    fn pattern(
        &self,
        key: &str,
        field: &Field<Named<Number>>,
        report: &mut Report,
    ) -> Option<Pattern> {
        let entries = report.get(key, field)?.entries();
        report.check(field.at(), check::pattern_size(entries.len()))?;
        let (mut named, mut levels) = (Vec::new(), Vec::new());
        for &(name, level) in &entries {
            let level = self.amount("a level", level, report);
            match position_of(&self.list, name.get_ref()) {
                Some(jug) => {
                    let once = check::named_once(&self.list[jug], named.contains(&jug));
                    levels.extend(
                        report.check(name.span(), once).and(level).map(|level| (jug, level)),
                    );
                    named.push(jug);
                }
                None if self.are_named => {
                    let Flaw { message, hint } = unknown_jug(&self.list, name.get_ref());
                    report.error(name.span(), message, hint);
                }
                None => {}
            }
        }
        (levels.len() == entries.len()).then(|| levels.into_iter().collect())
    }

    fn forbidden(
        &self,
        field: &Field<Vec<Field<Named<Number>>>>,
        report: &mut Report,
    ) -> Vec<Pattern> {
        let entries = report.get("forbid", field).into_iter().flatten();
        let pattern = |entry: &Field<_>| {
            let pattern = self.pattern("a forbidden state", entry, report)?;
            if self.water.is_some() {
                report.check(entry.at(), check::forbidden(&pattern, &self.list));
            }
            Some(pattern)
        };
        entries.filter_map(pattern).collect()
    }

    fn split(&self, field: &Field<u64>, has_tap: bool, report: &mut Report) -> Option<Target> {
        let ways = *report.get("split", field)?;
        report.check(field.at(), check::shares(ways, self.count()));
        // Without a tap, the lack of water is already reported.
        if has_tap {
            report.check(field.at(), check::shared_water(self.water?));
        }
        Some(Target::Split { jugs: ways as usize, water: self.water? })
    }
}

/// What is wrong with a name that no jug has.
pub(super) fn unknown_jug(jugs: &[Jug], name: &str) -> Flaw {
    let names = jugs.iter().map(|jug| jug.name.as_str());
    let hint = match nearest(name, names.clone()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the jugs are {}", list(names.map(|name| format!("`{name}`")), "and")),
    };
    Flaw::new(format!("no jug is called {}", Quote(name)), hint)
}
