//! What a snapshot holds: three stable lines, and then the default text output.

use itertools::Itertools;
use xxhash_rust::xxh64::Xxh64;

use crate::puzzle::Outcome;
use crate::view::{self, Advice, Style};

/// How many steps of a trace its digest covers.
pub const DIGEST_STEPS: u64 = 1_000_000;

/// The body of an outcome's snapshot. It opens with `status:`, `answer:` and `trace:` lines
/// that change only when the answer or the trace does, whatever the wording below them.
pub fn body(outcome: &Outcome) -> String {
    let (answer, trace) = match answer(outcome) {
        Some(answer) => (answer, digest(outcome)),
        None => ("none".into(), "none".into()),
    };
    let mut body =
        format!("status: {}\nanswer: {answer}\ntrace: {trace}\n\n", outcome.status().word())
            .into_bytes();
    let advice = Advice { steps: Some("--steps all shows them"), ..Advice::default() };
    view::text(&mut body, outcome, &Style { advice, ..Style::default() }).expect("memory takes it");
    String::from_utf8(body).expect("the text output is UTF-8")
}

fn answer(outcome: &Outcome) -> Option<String> {
    let figures = outcome.figures().map(|(figure, value)| match figure.key() {
        key if figure.is_amount() || value != 1.into() => format!("{value} {key}"),
        key => format!("1 {}", key.trim_end_matches('s')),
    });
    Some(figures.chain(outcome.findings().remark()).join(", ")).filter(|answer| !answer.is_empty())
}

/// XXH64 with seed 0 over the trace's numbers, each as eight bytes with the lowest first.
/// Names play no part.
fn digest(outcome: &Outcome) -> String {
    let (mut hasher, mut bytes) = (Xxh64::new(0), Vec::new());
    outcome.findings().numbers(DIGEST_STEPS, &mut |numbers| {
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        if bytes.len() > 4096 {
            hasher.update(&bytes);
            bytes.clear();
        }
    });
    hasher.update(&bytes);
    format!("xxh64 {:016x}", hasher.digest())
}
