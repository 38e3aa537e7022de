//! Puzzle files that pourchase writes: the starter, and those made from contest input.

use itertools::Itertools;

use super::{MAX_CAPACITY, Rules};
use crate::read::report::Report;
use crate::read::{Invalid, with_lf};
use crate::text::{Quote, count, quoted};

/// A commented puzzle file to start from.
pub const STARTER: &str = include_str!("starter.toml");

/// Turns the contest input `n x y` into a puzzle file: three cups, the first one full, and the
/// water to be split in two. A closing `0 0 0` may follow.
///
/// # Errors
/// If the input is anything but one such case.
pub fn import(text: &str) -> Result<String, Invalid> {
    const FORM: &str = "give the three capacities as `n x y`, such as `8 5 3`";
    let text = with_lf(text);
    let mut report = Report::new(&text);
    let mut words = report.text().split_whitespace();
    let case = words.by_ref().take(3).collect_vec();
    let mut capacities = Vec::new();
    for (cup, &word) in case.iter().enumerate() {
        let span = report.span_of(word);
        match word.parse() {
            Ok(0) if cup == 0 => report.error(span, "the first cup holds no water to split", FORM),
            Ok(capacity @ ..=MAX_CAPACITY) => capacities.push(capacity),
            _ => report.error(
                span,
                format!("expected a whole number from 0 to 10^18, not {}", Quote(word)),
                FORM,
            ),
        }
    }
    let rest = words.take(4).collect_vec();
    if report.is_clean() && case.len() < 3 {
        let span = case.last().map_or(0..0, |word| report.span_of(word));
        report.error(
            span,
            format!("expected 3 numbers, but found {}", count(case.len() as u64, "number")),
            FORM,
        );
    } else if report.is_clean() && !rest.is_empty() && rest != ["0"; 3] {
        let hint = "import one case at a time, with no count before it";
        report.error(report.span_of(rest[0]), "the input goes on after its three numbers", hint);
    }
    report.finish(())?;
    Ok(classic_file(&Rules::classic(&capacities, false), "split = 2"))
}

/// A file for [`Rules::classic`], up to the line `goal` under `[goal]`.
pub(super) fn classic_file(rules: &Rules, goal: &str) -> String {
    let jugs = rules.jugs.iter().map(|jug| match jug.start {
        0 => jug.capacity.to_string(),
        start => format!("{{ capacity = {}, start = {start} }}", jug.capacity),
    });
    let tap = if rules.tap { "\n[rules]\ntap = true\n" } else { "" };
    format!("kind = \"pouring\"\njugs = [{}]\n{tap}\n[goal]\n{goal}\n", jugs.format(", "))
}

/// The line of `[goal]` that asks for exactly these levels.
pub(super) fn levels_line(rules: &Rules, levels: &[u64]) -> String {
    let entries = levels.iter().enumerate().map(|(jug, level)| {
        let name = &rules.jugs[jug].name;
        let is_bare =
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
        format!("{} = {level}", if is_bare { name.clone() } else { quoted(name) })
    });
    format!("levels = {{ {} }}", entries.format(", "))
}
