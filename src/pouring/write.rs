//! Puzzle files that pourchase writes: the starter, and any puzzle as TOML.

use itertools::Itertools;

use super::{Jug, Minimize, Pattern, Puzzle, Rules, Target};
use crate::kind::table;
use crate::read::field::Words;
use crate::text::quoted;

/// A commented puzzle file to start from.
pub const STARTER: &str = include_str!("starter.toml");

/// The keys and tables of a puzzle, with the defaults left out.
pub(super) fn toml(puzzle: &Puzzle) -> String {
    let (rules, goal) = (puzzle.rules(), puzzle.goal());
    let jugs = rules.jugs.iter().enumerate().map(|(position, jug)| {
        let keys = [
            (jug.start > 0).then(|| format!(", start = {}", rules.decimal(jug.start))),
            (jug.name != Jug::at(position, 0, 0).name)
                .then(|| format!(", name = {}", quoted(&jug.name))),
            jug.receive_only.then(|| ", receive_only = true".into()),
        ];
        match keys.into_iter().flatten().join("") {
            keys if keys.is_empty() => rules.decimal(jug.capacity).to_string(),
            keys => format!("{{ capacity = {}{keys} }}", rules.decimal(jug.capacity)),
        }
    });
    let mut forbidden = rules.forbidden().iter().map(|pattern| inline_table(rules, pattern));
    let rule_lines = [
        rules.tap.then(|| "tap = true".into()),
        (rules.drain != rules.tap).then(|| format!("drain = {}", rules.drain)),
        (forbidden.len() > 0).then(|| format!("forbid = [{}]", forbidden.join(", "))),
        rules.max_moves.map(|most| format!("max_moves = {most}")),
    ];
    let goal_lines = [
        Some(target_line(rules, &goal.target)),
        (goal.minimize != Minimize::Moves)
            .then(|| format!("minimize = \"{}\"", goal.minimize.word())),
        goal.closest.map(|closest| format!("closest = \"{}\"", closest.word())),
    ];
    format!(
        "{}jugs = [{}]\n{}{}",
        rules.unit_name.as_ref().map_or(String::new(), |unit| format!("unit = {}\n", quoted(unit))),
        jugs.format(", "),
        table("rules", rule_lines),
        table("goal", goal_lines)
    )
}

/// The line of `[goal]` that asks for a target.
pub(super) fn target_line(rules: &Rules, target: &Target) -> String {
    let value = match target {
        Target::Split { jugs, .. } => jugs.to_string(),
        Target::Measure(amount) | Target::Total(amount) => rules.decimal(*amount).to_string(),
        Target::Levels(pattern) => inline_table(rules, pattern),
        Target::Amounts(amounts) => {
            format!("[{}]", amounts.iter().map(|&amount| rules.decimal(amount)).format(", "))
        }
    };
    format!("{} = {value}", target.key())
}

/// The line of `[goal]` that asks for exactly these levels.
pub(super) fn levels_line(rules: &Rules, levels: &[u64]) -> String {
    target_line(rules, &Target::state(levels))
}

fn inline_table(rules: &Rules, pattern: &Pattern) -> String {
    let entries = pattern.entries().iter().map(|&(jug, level)| {
        let name = &rules.jugs[jug].name;
        let is_bare =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        format!("{} = {}", if is_bare { name.clone() } else { quoted(name) }, rules.decimal(level))
    });
    format!("{{ {} }}", entries.format(", "))
}
