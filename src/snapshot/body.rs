//! What a snapshot holds: the opening lines, and then the default text output.

use itertools::Itertools;

use super::opening::{LAYOUT, Opening};
use crate::kind::{Terms, terms};
use crate::puzzle::{Outcome, Puzzle};
use crate::view::{self, Style};

/// How many steps of a trace its digest covers.
pub const DIGEST_STEPS: u64 = 1_000_000;

/// The body of an outcome's snapshot. It opens with `status:`, `answer:`, `trace:` and `puzzle:`
/// lines that no wording affects, and with the [`LAYOUT`] of the text below them.
pub fn body(outcome: &Outcome) -> String {
    let (answer, trace) = match answer(outcome) {
        Some(answer) => (answer, shown(trace_digest(outcome))),
        None => ("none".into(), "none".into()),
    };
    let opening = Opening {
        status: outcome.status().word(),
        answer: &answer,
        trace: &trace,
        puzzle: Some(&shown(puzzle_digest(outcome.puzzle))),
        layout: LAYOUT,
    };
    let mut body = format!("{opening}\n").into_bytes();
    view::text(&mut body, outcome, &Style::default()).expect("memory takes it");
    String::from_utf8(body).expect("the text output is UTF-8")
}

fn answer(outcome: &Outcome) -> Option<String> {
    let figures = outcome.figures().map(|(figure, value)| match figure.key() {
        key if figure.is_amount() || value != 1.into() => format!("{value} {key}"),
        key => format!("1 {}", key.trim_end_matches('s')),
    });
    Some(figures.chain(outcome.findings().remark()).join(", ")).filter(|answer| !answer.is_empty())
}

fn shown(digest: u64) -> String {
    format!("xxh64 {digest:016x}")
}

fn trace_digest(outcome: &Outcome) -> u64 {
    terms::digest(&[], |hasher| {
        let mut feed = |numbers: &[u64]| hasher.extend(numbers.iter().copied());
        outcome.findings().numbers(DIGEST_STEPS, &mut feed);
    })
}

fn puzzle_digest(puzzle: &Puzzle) -> u64 {
    let (mut terms, places) = (Terms::default(), puzzle.abilities().places());
    terms.flag(puzzle.kind().name(), true);
    terms.add("places", (places > 0).then_some(places.into()));
    puzzle.abilities().terms(&mut terms);
    terms.digest()
}
