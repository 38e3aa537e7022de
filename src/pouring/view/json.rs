//! The JSON fields of a pouring puzzle.

use std::io;

use serde::Serialize;

use super::{first_steps, verb};
use crate::pouring::{Outcome, Step};
use crate::render::json::Object;

#[derive(Serialize)]
struct JsonStep<'a> {
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<&'a str>,
    amount: u64,
    levels: &'a [u64],
}

pub(super) fn write(object: &mut Object, outcome: &Outcome, steps: u64) -> io::Result<()> {
    let Some(solution) = outcome.verdict.solution() else { return Ok(()) };
    let name = |jug: usize| outcome.puzzle.rules().jugs[jug].name.as_str();
    object.field("final", &solution.end()[..])?;
    object.list("trace", |list| {
        first_steps(solution, steps).try_for_each(|Step { action, amount, levels }| {
            let (from, to) = (action.from().map(name), action.to().map(name));
            list.item(JsonStep { action: verb(action), from, to, amount, levels: &levels })
        })
    })
}
