//! A pouring puzzle as text: its rules, the answer, and a line for each move.
//!
//! Moves are not numbered, so that a solution that gains a move gains one line in a diff.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::first_steps;
use super::words::{jug_name, pattern_label, quantity, verb};
use crate::kind::Fact;
use crate::pouring::{Jug, Rules, Solution, Step};
use crate::render::Style;
use crate::render::text::{Line, digits, left_out};
use crate::text::{Clean, Tone, count};

/// The most forbidden states that are spelt out.
const MOST_FORBIDDEN: usize = 10;
/// In columns.
const LONGEST_FACT: usize = 72;

pub(super) fn primer(rules: &Rules) -> String {
    let keeps = " A receive-only jug takes only a whole jug that fits, and gives nothing back.";
    let keeps = if rules.jugs.iter().any(|jug| jug.receive_only) { keeps } else { "" };
    format!("A pour goes on until one jug is empty or the other is full.{keeps}")
}

pub(super) fn facts(rules: &Rules) -> Vec<Fact> {
    let jugs = rules.jugs.iter().map(|jug| {
        let role = if jug.receive_only { ", receive-only" } else { "" };
        format!("{} (capacity {}{role})", Clean(&jug.name), quantity(rules, jug.capacity))
    });
    let wet = rules.jugs.iter().filter(|jug| jug.start > 0);
    let mut start = wet
        .map(|jug| format!("{} holds {}", jug_name(&jug.name), quantity(rules, jug.start)))
        .collect_vec();
    match (start.len(), rules.jugs.len() - start.len()) {
        (_, 0) => {}
        (0, 1) => start.push("the jug is empty".into()),
        (0, _) => start.push("all jugs are empty".into()),
        (_, 1) => start.push("the other is empty".into()),
        _ => start.push("the others are empty".into()),
    }
    let moves = match (rules.tap, rules.drain) {
        (true, true) => "fill, empty, pour",
        (true, false) => "fill, pour (no drain)",
        (false, true) => "empty, pour (no tap)",
        (false, false) => "pour (no tap, no drain)",
    };
    let most = rules.max_moves.map(|most| format!("; at most {}", count(most, "move")));
    let mut facts = vec![
        Fact { label: "Jugs", lines: lines(jugs.collect()) },
        Fact { label: "Start", lines: lines(start) },
        Fact::new("Moves", moves.to_owned() + &most.unwrap_or_default()),
    ];
    let forbidden = rules.forbidden().iter().take(MOST_FORBIDDEN);
    facts.extend(forbidden.map(|pattern| Fact::new("Never", pattern_label(rules, pattern))));
    if let more @ 1.. = rules.forbidden().len().saturating_sub(MOST_FORBIDDEN) {
        facts.push(Fact::new("", format!("… and {}", count(more as u64, "more pattern"))));
    }
    facts
}

/// Parts share a line if they all fit on it, and otherwise have one each.
fn lines(parts: Vec<String>) -> Vec<String> {
    let width: usize = parts.iter().map(|part| part.width() + 2).sum();
    if width <= LONGEST_FACT { vec![parts.join(", ")] } else { parts }
}

/// The most characters that a level of a jug takes.
fn widest(rules: &Rules, jug: &Jug) -> usize {
    match usize::from(rules.places) {
        0 => digits(jug.capacity),
        places => digits(jug.capacity).max(places + 1) + 1,
    }
}

/// The heading and the width of each jug's column in a table of levels.
pub(super) fn columns(rules: &Rules) -> Vec<(String, usize)> {
    let column = |jug: &Jug| {
        let name = Clean(&jug.name).to_string();
        let width = widest(rules, jug).max(name.width()) + 2;
        (name, width)
    };
    rules.jugs.iter().map(column).collect()
}

pub(super) fn write_trace(
    out: &mut dyn Write,
    rules: &Rules,
    solution: &Solution,
    style: &Style,
) -> io::Result<()> {
    let (names, widths): (Vec<_>, Vec<_>) = columns(rules).into_iter().unzip();
    let name_widths = names.iter().map(|name| name.width()).collect_vec();
    let amount_width =
        rules.jugs.iter().map(|jug| widest(rules, jug)).fold("amount".len(), usize::max) + 2;
    let move_width = "empty  → ".width() + name_widths.iter().k_largest(2).sum::<usize>();

    let mut line = Line::new(style.paint);
    line.end(out)?;
    line.toned(Some(Tone::Faint), |line| {
        let line = line.spaces(2).left("move", move_width).right("amount", amount_width).spaces(1);
        names.iter().zip(&widths).fold(line, |line, (name, &width)| line.right(name, width))
    });
    line.end(out)?;
    line.spaces(2).left("start", move_width + amount_width + 1);
    rules
        .start()
        .iter()
        .zip(&widths)
        .fold(&mut line, |line, (&level, &width)| line.decimal(rules.decimal(level), width))
        .end(out)?;
    for Step { action, amount, levels } in first_steps(solution, style.steps) {
        let mut room = move_width - "empty ".len();
        line.spaces(2).push(verb(action)).spaces("empty ".len() - verb(action).len());
        for (index, jug) in action.jugs().enumerate() {
            line.push(if index == 0 { "" } else { " → " }).push(&names[jug]);
            room -= 3 * index + name_widths[jug];
        }
        line.spaces(room).decimal(rules.decimal(amount), amount_width).spaces(1);
        for (jug, (&level, &width)) in levels.iter().zip(&widths).enumerate() {
            let has_changed = [action.from(), action.to()].contains(&Some(jug));
            line.toned(has_changed.then_some(Tone::Strong), |line| {
                line.decimal(rules.decimal(level), width)
            });
        }
        line.end(out)?;
    }
    left_out(out, solution.moves().into(), "move", style)
}
