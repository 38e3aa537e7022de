//! A pouring file becomes rules and a goal, or a report of its mistakes.
//!
//! A check that needs a value which is itself wrong is left out, so one mistake gives one error.

use super::file::{self, File, JugEntry};
use super::rules::position_of;
use super::{Goal, Jug, MAX_CAPACITY, MAX_JUGS, Minimize, Pattern, Puzzle, Rules, Target};
use crate::kind::{Figure, Need, Validated};
use crate::read::field::{Either, Field, Named};
use crate::read::report::{Report, nearest};
use crate::read::table::Table;
use crate::text::{Quote, count, list};

const TARGETS: [&str; 4] = ["split", "measure", "total", "levels"];
const GOAL_HINT: &str = "under `[goal]`, give one of `split`, `measure`, `total` and `levels`";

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

    let jugs = Jugs::read(file, report);
    let tap = report.flag("tap", &rules.tap);
    let drain = report.get("drain", &rules.drain).map_or(tap, |&drain| drain);
    let max_moves = report.get("max_moves", &rules.max_moves).copied();
    let forbid = jugs.forbidden(&rules.forbid, report).into_iter().collect();
    let may_have_tap = tap
        || rules.tap.is_mistyped()
        || file.rules.is_mistyped()
        || report.was_meant(&["tap", "rules"]);
    if jugs.water == Some(0) && !may_have_tap {
        let hint = "set `start` on a jug, or `tap = true` under `[rules]`";
        report.error(file.jugs.at(), "no jug starts with water, and there is no tap", hint);
    }

    let has_claims = claims.is_some_and(|claims| {
        claims.solvable.is_given()
            || [&claims.moves, &claims.volume, &claims.reached].iter().any(|claim| claim.is_given())
    });
    let goal_was_meant = report.was_meant(&TARGETS) || report.was_meant(&["goal"]);
    if need.is_for_goal(has_claims) && !file.goal.is_given() && !goal_was_meant {
        report.error(file.kind.at(), "the puzzle has no goal", GOAL_HINT);
    }
    let goal = goal.and_then(|goal| {
        let is_empty = !(goal.split.is_given()
            || goal.measure.is_given()
            || goal.total.is_given()
            || goal.levels.is_given());
        if is_empty && !goal_was_meant {
            report.error(file.goal.at(), "the goal does not say what to reach", GOAL_HINT);
        }
        read_goal(goal, &rules.max_moves, &jugs, may_have_tap, report)
    });

    let expect = claims.map_or_else(Default::default, |claims| {
        if claims.reached.is_given()
            && goal.as_ref().is_some_and(|goal| goal.target.amount().is_none())
        {
            let message = "`reached` is a claim about a `measure` or `total` goal";
            report.error(claims.reached.at(), message, "remove it");
        }
        let figures = [
            (Figure::Moves, &claims.moves),
            (Figure::Volume, &claims.volume),
            (Figure::Reached, &claims.reached),
        ];
        report.expect(&claims.solvable, &figures)
    });
    let rules = Rules { jugs: jugs.list, tap, drain, forbid, max_moves };
    let goal = goal.unwrap_or_else(|| Target::Levels(Pattern::from_iter([])).into());
    Some(Validated { about, expect, game: Puzzle::new(rules, goal) })
}

fn read_goal(
    goal: &file::Goal,
    max_moves: &Field<u64>,
    jugs: &Jugs,
    has_tap: bool,
    report: &mut Report,
) -> Option<Goal> {
    let split = jugs.split(&goal.split, has_tap, report);
    let measure = report.get("measure", &goal.measure).map(|&amount| Target::Measure(amount));
    let total = report.get("total", &goal.total).map(|&amount| Target::Total(amount));
    let levels = jugs.pattern("levels", &goal.levels, report).map(Target::Levels);
    let spans = [&goal.split.span, &goal.measure.span, &goal.total.span, &goal.levels.span];
    let mut given: Vec<_> = spans
        .into_iter()
        .zip(TARGETS)
        .filter_map(|(span, key)| Some((span.clone()?, key)))
        .collect();
    given.sort_by_key(|(span, _)| span.start);
    for (span, key) in given.iter().skip(1) {
        let message = format!("the goal has both `{}` and `{key}`", given[0].1);
        report.error(span.clone(), message, "keep one of them");
    }

    let minimize = report.word("minimize", &goal.minimize).unwrap_or_default();
    if minimize == Minimize::Volume && max_moves.is_given() {
        let message = "`max_moves` does not go with `minimize = \"volume\"`";
        report.error(max_moves.at(), message, "remove one of the two");
    }
    let closest = report.word("closest", &goal.closest);
    if let [(_, key @ ("split" | "levels"))] = given[..]
        && goal.closest.is_given()
    {
        let message = format!("`closest` does not go with `{key}`");
        report.error(goal.closest.at(), message, "use it with `measure` or `total`, or remove it");
    }
    Some(Goal { target: split.or(measure).or(total).or(levels)?, minimize, closest })
}

/// The jugs, as far as the file makes them clear.
#[derive(Default)]
struct Jugs {
    list: Vec<Jug>,
    /// Whether `list` has every jug under the name that the author meant.
    are_named: bool,
    /// The starting water, if every `start` is as the author meant.
    water: Option<u64>,
}

impl Jugs {
    fn read(File { kind, jugs: field, .. }: &File, report: &mut Report) -> Jugs {
        const EXAMPLE: &str = "list their capacities, as in `jugs = [3, 5]`";
        let Some(entries) = report.get("jugs", field) else {
            if !field.is_given() && !report.was_meant(&["jugs"]) {
                report.error(kind.at(), "the puzzle has no `jugs`", EXAMPLE);
            }
            return Jugs::default();
        };
        if entries.is_empty() {
            report.error(field.at(), "the puzzle has no jugs", EXAMPLE);
            return Jugs::default();
        }
        let mut jugs = Jugs {
            list: Vec::with_capacity(entries.len().min(MAX_JUGS)),
            are_named: true,
            water: Some(0),
        };
        entries.iter().take(MAX_JUGS).for_each(|entry| jugs.add(entry, report));
        if let Some(extra) = entries.get(MAX_JUGS) {
            let message = format!("there are {} jugs, and the limit is {MAX_JUGS}", entries.len());
            report.error(extra.at(), message, "remove the jugs from this one on");
            return Jugs::default();
        }
        jugs.are_named &= !report.was_meant(&["name"]);
        jugs.water = jugs.water.filter(|_| !report.was_meant(&["start"]));
        jugs
    }

    fn add(&mut self, entry: &Field<JugEntry>, report: &mut Report) {
        let bare;
        let table = match report.get("a jug", entry) {
            Some(Either::Long(table)) => report.known(table),
            short => {
                let value =
                    if let Some(&Either::Short(capacity)) = short { Some(capacity) } else { None };
                self.water = self.water.filter(|_| value.is_some());
                let capacity = Field { span: entry.span.clone(), value: value.or(Some(0)) };
                bare = file::Jug { capacity, ..Default::default() };
                &bare
            }
        };
        let mut capacity = report.get("capacity", &table.capacity).copied();
        if !table.capacity.is_given() && !report.was_meant(&["capacity"]) {
            report.error(entry.at(), "this jug has no `capacity`", "add one, as in `capacity = 5`");
        }
        if capacity.take_if(|capacity| *capacity > MAX_CAPACITY).is_some() {
            report.error(
                table.capacity.at(),
                "a capacity is at most 10^18",
                "count in a larger unit",
            );
        }
        let start = report.get("start", &table.start).copied().unwrap_or(0);
        if let Some(capacity) = capacity.filter(|&capacity| start > capacity) {
            let message = format!("this jug starts with {start}, but holds only {capacity}");
            report.error(table.start.at(), message, "lower `start` or raise `capacity`");
        }
        let is_clear = !table.start.is_mistyped() && start <= capacity.unwrap_or(MAX_CAPACITY);
        self.water = self.water.filter(|_| is_clear).map(|water| water + start);

        let mut jug = Jug::at(self.list.len(), capacity.unwrap_or(0), start);
        jug.receive_only = report.flag("receive_only", &table.receive_only);
        match report.name(&table.name) {
            Some(name) => jug.name = name,
            None => self.are_named &= !table.name.is_given(),
        }
        if let Some(twin) = position_of(&self.list, &jug.name) {
            let (first, second) = (twin + 1, self.list.len() + 1);
            let message = format!("jugs {first} and {second} are both called {}", Quote(&jug.name));
            let hint = "give each its own `name`; letter case does not count, and a jug with no name goes by its letter";
            report.error(table.name.span.clone().unwrap_or(entry.at()), message, hint);
            self.are_named = false;
        }
        self.list.push(jug);
    }

    fn pattern(
        &self,
        key: &str,
        field: &Field<Named<u64>>,
        report: &mut Report,
    ) -> Option<Pattern> {
        let entries = report.get(key, field)?.entries();
        if entries.is_empty() {
            report.error(field.at(), "this names no jug", "give levels by name, as in `{ A = 4 }`");
            return None;
        }
        let mut named = Vec::new();
        let mut levels = Vec::new();
        for &(name, level) in &entries {
            let level = report.get("a level", level);
            match position_of(&self.list, name.get_ref()) {
                Some(jug) if named.contains(&jug) => {
                    let message =
                        format!("jug {} is named twice here", Quote(&self.list[jug].name));
                    report.error(name.span(), message, "keep one; letter case does not count");
                }
                Some(jug) => {
                    named.push(jug);
                    levels.extend(level.map(|&level| (jug, level)));
                }
                None if self.are_named => {
                    let (message, hint) = unknown_jug(&self.list, name.get_ref());
                    report.error(name.span(), message, hint);
                }
                None => {}
            }
        }
        (levels.len() == entries.len()).then(|| levels.into_iter().collect())
    }

    fn forbidden(
        &self,
        field: &Field<Vec<Field<Named<u64>>>>,
        report: &mut Report,
    ) -> Vec<Pattern> {
        let start: super::Levels = self.list.iter().map(|jug| jug.start).collect();
        let entries = report.get("forbid", field).into_iter().flatten();
        let pattern = |entry: &Field<_>| {
            let pattern = self.pattern("a forbidden state", entry, report)?;
            if self.water.is_some() && pattern.matches(&start) {
                let hint = "change this pattern, or the jugs' `start`";
                report.error(entry.at(), "this forbids the state that the puzzle starts in", hint);
            }
            Some(pattern)
        };
        entries.filter_map(pattern).collect()
    }

    fn split(&self, field: &Field<u64>, has_tap: bool, report: &mut Report) -> Option<Target> {
        let ways = *report.get("split", field)?;
        let jugs = self.list.len() as u64;
        if ways < 2 {
            report.error(
                field.at(),
                "`split` must be 2 or more",
                "it is the number of equal shares",
            );
        } else if ways > jugs && jugs > 0 {
            let message = format!("cannot split {ways} ways with {}", count(jugs, "jug"));
            report.error(field.at(), message, "add jugs, or ask for fewer shares");
        }
        // Without a tap, the lack of water is already reported.
        if self.water == Some(0) && has_tap {
            let message = "`split` shares the starting water, but no jug starts with any";
            report.error(field.at(), message, "set `start` on a jug");
        }
        Some(Target::Split { jugs: ways as usize, water: self.water? })
    }
}

/// The message and the hint for a name that no jug has.
pub(super) fn unknown_jug(jugs: &[Jug], name: &str) -> (String, String) {
    let names = jugs.iter().map(|jug| jug.name.as_str());
    let hint = match nearest(name, names.clone()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the jugs are {}", list(names.map(|name| format!("`{name}`")), "and")),
    };
    (format!("no jug is called {}", Quote(name)), hint)
}
