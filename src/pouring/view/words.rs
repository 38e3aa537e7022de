//! Moves, goals and answers in words. Names in them are safe to print.

use itertools::Itertools;

use crate::kind::Verdict;
use crate::pouring::{Closest, Goal, Illegal, Minimize, Move, Outcome, Pattern, Rules, Target};
use crate::text::{Clean, count, list};

pub(super) fn verb(action: Move) -> &'static str {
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
pub(super) fn move_label(rules: &Rules, action: Move) -> String {
    let jugs = action.from().into_iter().chain(action.to()).map(|jug| name(rules, jug));
    format!("{} {}", verb(action), jugs.format(" → "))
}

/// "A = 4 and B = 4".
pub(super) fn pattern_label(rules: &Rules, pattern: &Pattern) -> String {
    list(
        pattern.entries().iter().map(|&(jug, level)| format!("{} = {level}", name(rules, jug))),
        "and",
    )
}

/// A goal as a clause, such as "some jug holds 4".
pub(super) fn goal_label(rules: &Rules, goal: &Goal) -> String {
    let target = match goal.target {
        Target::Split { jugs, water } if water % jugs as u64 == 0 => {
            format!("{jugs} jugs hold {} each", water / jugs as u64)
        }
        Target::Split { jugs, water } => format!("{jugs} jugs hold equal shares of {water}"),
        Target::Measure(amount) => format!("some jug holds {amount}"),
        Target::Total(amount) => format!("the jugs together hold {amount}"),
        Target::Levels(ref pattern) => pattern_label(rules, pattern),
        Target::Amounts(ref amounts) => format!("different jugs hold {}", list(amounts, "and")),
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
    match illegal {
        Illegal::NoTap => "there is no tap to fill from".into(),
        Illegal::NoDrain => "there is no drain to empty into".into(),
        Illegal::SameJug => "a jug cannot be poured into itself".into(),
        Illegal::Empty(jug) => format!("{} is already empty", name(rules, jug)),
        Illegal::Full(jug) => format!("{} is already full", name(rules, jug)),
        Illegal::Keeps(jug) => {
            format!("{} is receive-only, so nothing leaves it", name(rules, jug))
        }
        Illegal::NoBrim(jug) => {
            format!("{} is receive-only, so it takes only a whole jug that fits", name(rules, jug))
        }
        Illegal::Forbidden => "this state is forbidden".into(),
    }
}

/// The answer in a sentence.
pub(super) fn answer(outcome: &Outcome) -> Option<String> {
    let goal = outcome.puzzle.goal();
    let solution = match &outcome.verdict {
        Verdict::Solved(solution) => solution,
        Verdict::Unsolvable(obstacle) => return Some(format!("Unsolvable: {obstacle}.")),
        Verdict::Limit(_) => return None,
    };
    let mut cost = count(solution.moves(), "move");
    if goal.minimize == Minimize::Volume {
        cost += &format!(" with a volume of {}", solution.volume());
    }
    Some(match (goal.target.amount(), outcome.reached()) {
        (Some(wanted), Some(reached)) if wanted != reached => {
            format!("{wanted} cannot be reached. The closest is {reached}, in {cost}.")
        }
        _ => format!("Solved in {cost}."),
    })
}
