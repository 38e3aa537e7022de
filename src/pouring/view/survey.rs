//! What a pouring puzzle can reach, as text and as JSON.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::text::columns;
use super::words::{name, pattern_label, quantity};
use crate::kind::text::write_facts;
use crate::kind::{Fact, Head, Shown};
use crate::pouring::write::levels_line;
use crate::pouring::{Amount, Reached, Rules, Survey};
use crate::render::json::{Lazy, Pairs};
use crate::render::text::Line;
use crate::render::{Style, aside};
use crate::text::{Decimal, Tone, count};

/// The most rows of the table of amounts; its middle is left out beyond that.
const MOST_ROWS: usize = 30;
/// The most ranges on one line.
const MOST_RANGES: usize = 16;
const MOST_GOALS: usize = 3;

#[derive(serde::Serialize)]
struct Fields<A, L, S> {
    states: u64,
    depth: u64,
    amounts: A,
    totals: A,
    levels: L,
    #[serde(skip_serializing_if = "Option::is_none")]
    reachable: Option<S>,
}

#[derive(serde::Serialize)]
struct JsonState {
    levels: Vec<Decimal>,
    moves: u64,
}

#[derive(serde::Serialize)]
struct JsonAmount {
    amount: Decimal,
    moves: u64,
}

/// A survey, with its states if they were asked for.
pub(super) struct Explored<'a> {
    pub survey: Survey<'a>,
    pub listed: Option<Vec<Reached>>,
}

fn json_amounts<'a>(rules: &'a Rules, found: &'a [Amount]) -> impl serde::Serialize + 'a {
    Lazy(|| {
        found
            .iter()
            .map(|found| JsonAmount { amount: rules.decimal(found.amount), moves: found.moves })
    })
}

impl Shown for Explored<'_> {
    fn text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        write_text(out, &self.survey, style)?;
        self.listed
            .as_ref()
            .map_or(Ok(()), |listed| write_states(out, self.survey.rules, listed, style))
    }

    fn json(&self, out: &mut dyn Write, head: &Head, _: &Style) -> io::Result<()> {
        let Survey { rules, states, depth, ref amounts, ref totals, ref levels, .. } = self.survey;
        let levels =
            levels.iter().map(|levels| Lazy(|| levels.iter().map(|&level| rules.decimal(level))));
        let state = |Reached { levels, moves }: &Reached| JsonState {
            levels: levels.iter().map(|&level| rules.decimal(level)).collect(),
            moves: *moves,
        };
        let fields = Fields {
            states,
            depth,
            amounts: json_amounts(rules, amounts),
            totals: json_amounts(rules, totals),
            levels: Pairs(rules.jugs.iter().map(|jug| &jug.name).zip(levels)),
            reachable: self.listed.as_ref().map(|listed| Lazy(|| listed.iter().map(state))),
        };
        head.write(out, fields)
    }
}

/// For people, with long lists folded into ranges.
fn write_text(out: &mut dyn Write, survey: &Survey, style: &Style) -> io::Result<()> {
    let (rules, paint) = (survey.rules, style.paint);
    let is_narrowed = !survey.filter.entries().is_empty();
    if is_narrowed {
        write_facts(out, &[Fact::new("Where", pattern_label(rules, &survey.filter))], paint)?;
    }
    let Some(farthest) = survey.farthest else {
        return writeln!(out, "\nNo such state can be reached.");
    };
    let states = count(survey.states, if is_narrowed { "such state" } else { "state" });
    let summary = format!("{states} can be reached, within {}.", count(survey.depth, "move"));
    writeln!(out, "\n{}\n", paint.with(Tone::Good, summary))?;
    write_amounts(out, survey, style)?;
    writeln!(out, "\n{}", missing(survey))?;
    // With no tap and no drain, the total is the water at the start.
    if !rules.is_closed() {
        let totals = survey.totals.iter().map(|found| found.amount).collect_vec();
        writeln!(out, "The jugs together can hold {}.", ranges(rules, runs(&totals)))?;
    }
    writeln!(out)?;

    let names = (0..rules.jugs.len()).map(|jug| name(rules, jug).to_string()).collect_vec();
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0).max("jug".len()) + 2;
    let mut line = Line::new(paint);
    line.toned(Some(Tone::Faint), |line| line.spaces(2).left("jug", width).push("levels"))
        .end(out)?;
    for (name, levels) in names.iter().zip(&survey.levels) {
        line.spaces(2).left(name, width).push(&ranges(rules, runs(levels))).end(out)?;
    }

    writeln!(out, "\nThe hardest goals, to paste under [goal]:")?;
    // A `measure` goal cannot keep to the filter, so its moves would differ.
    let hardest =
        survey.amounts.iter().filter(|_| !is_narrowed).max_set_by_key(|found| found.moves);
    let measures = hardest
        .iter()
        .take(MOST_GOALS)
        .map(|found| (format!("measure = {}", rules.decimal(found.amount)), found.moves));
    for (goal, moves) in measures.chain([(levels_line(rules, &farthest), survey.depth)]) {
        writeln!(
            out,
            "  {goal}  {}",
            paint.with(Tone::Faint, format!("# {}", count(moves, "move")))
        )?;
    }
    Ok(())
}

fn write_states(
    out: &mut dyn Write,
    rules: &Rules,
    listed: &[Reached],
    style: &Style,
) -> io::Result<()> {
    let columns = columns(rules);
    let mut line = Line::new(style.paint);
    line.end(out)?;
    line.toned(Some(Tone::Faint), |line| {
        columns
            .iter()
            .fold(line.right("moves", 7).spaces(1), |line, (name, width)| line.right(name, *width))
    });
    line.end(out)?;
    listed.iter().try_for_each(|Reached { levels, moves }| {
        let cells = levels.iter().zip(&columns);
        cells
            .fold(line.number(*moves, 7).spaces(1), |line, (&level, (_, width))| {
                line.decimal(rules.decimal(level), *width)
            })
            .end(out)
    })
}

fn write_amounts(out: &mut dyn Write, survey: &Survey, style: &Style) -> io::Result<()> {
    let counts = || survey.amounts.iter().map(|found| found.moves);
    let (least, most) = counts().minmax().into_option().unwrap_or_default();
    let half = MOST_ROWS as u64 / 2;
    let middle = least + half..=most.saturating_sub(half);
    let mut rows: BTreeMap<u64, Vec<u64>> = BTreeMap::new();
    for found in survey.amounts.iter().filter(|found| !middle.contains(&found.moves)) {
        rows.entry(found.moves).or_default().push(found.amount);
    }
    let mut left_out = counts().filter(|moves| middle.contains(moves)).count() as u64;
    let mut line = Line::new(style.paint);
    line.toned(Some(Tone::Faint), |line| line.right("moves", 7).push("  amounts")).end(out)?;
    for (moves, amounts) in rows {
        if left_out > 0 && moves > *middle.end() {
            let more = count(std::mem::take(&mut left_out), "more amount");
            line.right("…", 7).push(&format!("  {more}{}", aside(style.advice.rows))).end(out)?;
        }
        line.number(moves, 7).spaces(2).push(&ranges(survey.rules, runs(&amounts))).end(out)?;
    }
    Ok(())
}

/// Tells which amounts up to the largest capacity no jug holds.
fn missing(survey: &Survey) -> String {
    let unit = survey.rules.unit();
    let largest = survey.rules.jugs.iter().map(|jug| jug.capacity).max().unwrap_or(0) / unit;
    let starts = [0].into_iter().chain(survey.amounts.iter().map(|found| found.amount / unit + 1));
    let ends = survey.amounts.iter().map(|found| found.amount / unit).chain([largest + 1]);
    let gaps = starts.zip(ends).filter(|(start, end)| start < end);
    let gaps = ranges(
        survey.rules,
        gaps.map(|(start, end)| Run { first: start * unit, last: (end - 1) * unit, step: unit }),
    );
    let (largest, unit) = (quantity(survey.rules, largest * unit), survey.rules.decimal(unit));
    let missing = match (unit == 1.into(), gaps.is_empty()) {
        (true, true) => return format!("Every amount up to {largest} can be measured."),
        (true, false) => gaps,
        (false, true) => format!("whatever is no multiple of {unit}"),
        (false, false) => format!("{gaps}, and whatever is no multiple of {unit}"),
    };
    format!("Cannot be measured: {missing}")
}

/// Evenly spaced numbers.
struct Run {
    first: u64,
    last: u64,
    step: u64,
}

/// Cuts ascending numbers into runs of one, or of four and more.
fn runs(mut numbers: &[u64]) -> impl Iterator<Item = Run> {
    std::iter::from_fn(move || {
        let first = *numbers.first()?;
        let step = numbers.get(1).map_or(1, |second| second - first);
        let length = 1 + numbers.windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
        let (run, rest) = numbers.split_at(if length < 4 { 1 } else { length });
        numbers = rest;
        Some(Run { first, last: run[run.len() - 1], step })
    })
}

fn ranges(rules: &Rules, mut runs: impl Iterator<Item = Run>) -> String {
    let shown = runs.by_ref().take(MOST_RANGES).map(|Run { first, last, step }| {
        let steps = (last - first) / step;
        let [first, last, step] = [first, last, step].map(|units| rules.decimal(units));
        match steps {
            0 => first.to_string(),
            1 => format!("{first}, {last}"),
            _ if step == 1.into() => format!("{first} to {last}"),
            _ => format!("{first} to {last} in steps of {step}"),
        }
    });
    let shown = shown.collect_vec().join(", ");
    match runs.map(|run| (run.last - run.first) / run.step + 1).sum() {
        0u64 => shown,
        more => format!("{shown}, … and {more} more"),
    }
}
