//! Moves, goals and answers in words. Names in them are safe to print.

use itertools::Itertools;

use super::obstacle;
use crate::kind::Verdict;
use crate::pouring::{Closest, Goal, Illegal, Minimize, Move, Outcome, Pattern, Rules, Target};
use crate::text::{Clean, Decimal, count, list};

pub(in crate::pouring) fn verb(action: Move) -> &'static str {
    match action {
        Move::Fill(_) => "fill",
        Move::Empty(_) => "empty",
        Move::Pour(..) => "pour",
    }
}

pub(super) fn name(rules: &Rules, jug: impl Into<usize>) -> Clean<'_> {
    Clean(&rules.jugs[jug.into()].name)
}

/// "fill A", "empty A" or "pour A → B".
pub(in crate::pouring) fn move_label(rules: &Rules, action: Move) -> String {
    let jugs = action.jugs().map(|jug| name(rules, jug));
    format!("{} {}", verb(action), jugs.format(" → "))
}

/// A jug's name in a sentence, where a bare number would be taken for an amount.
pub(in crate::pouring) fn jug_name(name: &str) -> String {
    format!("{}{}", if name.starts_with(char::is_numeric) { "jug " } else { "" }, Clean(name))
}

/// An amount with the puzzle's unit, if it has one.
pub(super) fn quantity(rules: &Rules, amount: impl Into<u128>) -> String {
    let amount = rules.decimal(amount);
    match rules.unit_name.as_deref() {
        None => amount.to_string(),
        Some(unit) if amount == 1.into() => format!("1 {}", Clean(singular(unit))),
        Some(unit) => format!("{amount} {}", Clean(unit)),
    }
}

/// "litre" for "litres", "glass" for "glasses", and "ml" for "ml".
pub(in crate::pouring) fn singular(unit: &str) -> &str {
    match unit.strip_suffix("es") {
        Some(stem) if ["ss", "sh", "ch", "x"].iter().any(|end| stem.ends_with(end)) => stem,
        _ => unit
            .strip_suffix('s')
            .filter(|stem| stem.len() > 1 && !stem.ends_with('s'))
            .unwrap_or(unit),
    }
}

/// "A = 4 and B = 4".
fn levels_label(rules: &Rules, levels: impl Iterator<Item = (usize, Decimal)>) -> String {
    list(levels.map(|(jug, level)| format!("{} = {level}", jug_name(&rules.jugs[jug].name))), "and")
}

pub(super) fn pattern_label(rules: &Rules, pattern: &Pattern) -> String {
    levels_label(rules, pattern.entries().iter().map(|&(jug, level)| (jug, rules.decimal(level))))
}

pub(in crate::pouring) fn state_label(
    rules: &Rules,
    levels: impl IntoIterator<Item = Decimal>,
) -> String {
    levels_label(rules, levels.into_iter().enumerate())
}

/// A goal as a clause, such as "some jug holds 4".
pub(super) fn goal_label(rules: &Rules, goal: &Goal) -> String {
    let target = match goal.target {
        Target::Split { jugs, water } if water % jugs as u64 == 0 => {
            format!("{jugs} jugs hold {} each", quantity(rules, water / jugs as u64))
        }
        Target::Split { jugs, water } => {
            format!("{jugs} jugs hold equal shares of {}", quantity(rules, water))
        }
        Target::Measure(amount) => format!("some jug holds {}", quantity(rules, amount)),
        Target::Total(amount) => format!("the jugs together hold {}", quantity(rules, amount)),
        Target::Levels(ref pattern) => pattern_label(rules, pattern),
        Target::Amounts(ref amounts) => {
            let holders = if amounts.len() == 1 {
                "some jug holds".into()
            } else {
                format!("any {} jugs hold", amounts.len())
            };
            format!(
                "{holders} {}",
                list(amounts.iter().map(|&amount| quantity(rules, amount)), "and")
            )
        }
    };
    let fallback = match goal.closest {
        None => "",
        Some(Closest::Below) => ", or else the closest amount below",
        Some(Closest::Nearest) => ", or else the nearest amount",
    };
    let cost = if goal.minimize == Minimize::Volume { ", moving the least water" } else { "" };
    format!("{target}{fallback}{cost}")
}

/// The rule that a move breaks, as a clause.
pub(super) fn broken_rule(rules: &Rules, illegal: Illegal) -> String {
    let name = |jug: u8| jug_name(&rules.jugs[usize::from(jug)].name);
    match illegal {
        Illegal::NoTap => "there is no tap to fill from".into(),
        Illegal::NoDrain => "there is no drain to empty into".into(),
        Illegal::SameJug => "a jug cannot be poured into itself".into(),
        Illegal::Empty(jug) => format!("{} is already empty", name(jug)),
        Illegal::Full(jug) => format!("{} is already full", name(jug)),
        Illegal::Keeps(jug) => {
            format!("{} is receive-only, so nothing leaves it", name(jug))
        }
        Illegal::NoBrim(jug) => {
            format!("{} is receive-only, so it takes only a whole jug that fits", name(jug))
        }
        Illegal::Foreign => "there is no such jug".into(),
        Illegal::Forbidden => "this state is forbidden".into(),
    }
}

/// The answer in a sentence.
pub(super) fn answer(outcome: &Outcome) -> Option<String> {
    let (rules, goal) = (outcome.puzzle.rules(), outcome.puzzle.goal());
    let solution = match &outcome.verdict {
        Verdict::Solved(solution) => solution,
        Verdict::Unsolvable(obstacle) => {
            return Some(format!("Unsolvable: {}.", obstacle::tell(rules, obstacle)));
        }
        Verdict::Limit(_) => return None,
    };
    let mut cost = count(solution.moves(), "move");
    if goal.minimize == Minimize::Volume {
        cost += &format!(" with a volume of {}", quantity(rules, solution.volume()));
    }
    Some(match (goal.target.amount(), outcome.reached()) {
        (Some(wanted), Some(reached)) if wanted != reached => {
            let [wanted, reached] = [wanted, reached].map(|amount| quantity(rules, amount));
            format!("{wanted} cannot be reached. The closest is {reached}, in {cost}.")
        }
        _ => format!("Solved in {cost}."),
    })
}
