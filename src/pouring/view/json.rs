//! The JSON fields of a pouring puzzle's solution.

use serde::Serialize;

use super::first_steps;
use super::words::verb;
use crate::pouring::{Levels, Rules, Solution, Step};
use crate::render::json::Lazy;
use crate::text::Decimal;

#[derive(Serialize)]
struct Fields<L, T> {
    r#final: L,
    trace: T,
}

#[derive(Serialize)]
struct JsonStep<'a, L> {
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'a str>,
    amount: Decimal,
    levels: L,
}

pub(super) fn fields(rules: &Rules, solution: &Solution, steps: u64) -> impl Serialize {
    let name = |jug: usize| rules.jugs[jug].name.as_str();
    let list = move |levels: Levels| {
        Lazy(move || (0..levels.len()).map(move |jug| rules.decimal(levels[jug])))
    };
    let step = move |Step { action, amount, levels }| {
        let (from, to) = (action.from().map(name), action.to().map(name));
        JsonStep {
            action: verb(action),
            from,
            to,
            amount: rules.decimal(amount),
            levels: list(levels),
        }
    };
    Fields {
        r#final: list(solution.end()),
        trace: Lazy(move || first_steps(solution, steps).map(step)),
    }
}
