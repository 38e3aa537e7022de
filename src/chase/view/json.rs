//! The JSON fields of a chase.

use serde::Serialize;
use serde::ser::{SerializeSeq, Serializer};

use crate::chase::{Outcome, Pose, Rules};
use crate::read::field::Words;
use crate::render::json::Pairs;

#[derive(Serialize)]
struct Fields<'a, W> {
    met: Vec<char>,
    r#final: W,
    trace: Trace<'a>,
}

#[derive(Serialize)]
struct JsonPose {
    cell: [u32; 2],
    facing: &'static str,
}

#[derive(Serialize)]
struct Tick<W> {
    tick: u64,
    walkers: W,
}

fn by_letter(rules: &Rules, poses: &[Pose]) -> impl Serialize {
    let present = rules.walkers.iter().zip(poses).filter(|&(_, &pose)| !rules.is_gone(pose));
    Pairs(present.map(|(walker, Pose { cell, facing })| {
        (walker.letter, JsonPose { cell: cell.numbers(), facing: facing.word() })
    }))
}

/// So many ticks of an outcome.
struct Trace<'a>(&'a Outcome<'a>, u64);

impl Serialize for Trace<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Trace(outcome, ticks), mut list) = (self, serializer.serialize_seq(None)?);
        outcome.trace(*ticks, |tick, poses| match tick {
            0 => Ok(()),
            _ => list.serialize_element(&Tick {
                tick,
                walkers: by_letter(outcome.puzzle.rules(), poses),
            }),
        })?;
        list.end()
    }
}

pub(super) fn fields<'a>(outcome: &'a Outcome, steps: u64) -> Option<impl Serialize + 'a> {
    let (solution, rules) = (outcome.verdict.solution()?, outcome.puzzle.rules());
    let met = solution.group.iter().map(|&walker| rules.walkers[walker].letter).collect();
    Some(Fields { met, r#final: by_letter(rules, &solution.end), trace: Trace(outcome, steps) })
}
