//! A pouring puzzle as text: its rules, the answer, and a line for each move.
//!
//! Moves are not numbered, so that a solution that gains a move gains one line in a diff.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::first_steps;
use super::words::{name, pattern_label, verb};
use crate::kind::Fact;
use crate::pouring::{Rules, Solution, Step};
use crate::render::Style;
use crate::render::text::{Line, digits, left_out};
use crate::text::{Clean, Tone, count};

/// The most forbidden states that are spelt out.
const MOST_FORBIDDEN: usize = 10;
/// Jugs share a line up to this many columns.
const LONGEST_FACT: usize = 72;

pub(super) fn facts(rules: &Rules) -> Vec<Fact> {
    let jugs = rules.jugs.iter().map(|jug| {
        let role = if jug.receive_only { " (receive-only)" } else { "" };
        format!("{} holds {}{role}", Clean(&jug.name), jug.capacity)
    });
    let mut jugs = jugs.collect_vec();
    if jugs.iter().map(|jug| jug.width() + 2).sum::<usize>() <= LONGEST_FACT {
        jugs = vec![jugs.join(", ")];
    }
    let moves = match (rules.tap, rules.drain) {
        (true, true) => "fill, empty, pour",
        (true, false) => "fill, pour (no drain)",
        (false, true) => "empty, pour (no tap)",
        (false, false) => "pour (no tap, no drain)",
    };
    let most = rules.max_moves.map(|most| format!("; at most {}", count(most, "move")));
    let mut facts = vec![
        Fact { label: "Jugs", lines: jugs },
        Fact::new("Moves", moves.to_owned() + &most.unwrap_or_default()),
    ];
    let forbidden = rules.forbidden().iter().take(MOST_FORBIDDEN);
    facts.extend(forbidden.map(|pattern| Fact::new("Never", pattern_label(rules, pattern))));
    if let more @ 1.. = rules.forbidden().len().saturating_sub(MOST_FORBIDDEN) {
        facts.push(Fact::new("", format!("… and {}", count(more as u64, "more pattern"))));
    }
    facts
}

pub(super) fn write_trace(
    out: &mut dyn Write,
    rules: &Rules,
    solution: &Solution,
    style: &Style,
) -> io::Result<()> {
    let names = (0..rules.jugs.len()).map(|jug| name(rules, jug).to_string()).collect_vec();
    let name_widths = names.iter().map(|name| name.width()).collect_vec();
    let capacities = rules.jugs.iter().map(|jug| digits(jug.capacity));
    let widths = capacities
        .clone()
        .zip(&name_widths)
        .map(|(digits, &name)| digits.max(name) + 2)
        .collect_vec();
    let amount_width = capacities.max().unwrap_or(0).max("amount".len()) + 2;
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
        .fold(&mut line, |line, (&level, &width)| line.number(level, width))
        .end(out)?;
    for Step { action, amount, levels } in first_steps(solution, style.steps) {
        let mut room = move_width - "empty ".len();
        line.spaces(2).push(verb(action)).spaces("empty ".len() - verb(action).len());
        for (index, jug) in action.from().into_iter().chain(action.to()).enumerate() {
            line.push(if index == 0 { "" } else { " → " }).push(&names[jug]);
            room -= 3 * index + name_widths[jug];
        }
        line.spaces(room).number(amount, amount_width).spaces(1);
        for (jug, (&level, &width)) in levels.iter().zip(&widths).enumerate() {
            let has_changed = [action.from(), action.to()].contains(&Some(jug));
            line.toned(has_changed.then_some(Tone::Strong), |line| line.number(level, width));
        }
        line.end(out)?;
    }
    left_out(out, solution.moves().into(), "move", style)
}
