//! The JSON fields of a chase.

use std::io;

use serde::Serialize;

use crate::chase::{Outcome, Pose, Rules};
use crate::read::field::Words;
use crate::render::json::{Object, Pairs};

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
    let pose = |Pose { cell, facing }: &Pose| JsonPose {
        cell: [cell.row + 1, cell.column + 1],
        facing: facing.word(),
    };
    Pairs(rules.walkers.iter().map(|walker| walker.letter).zip(poses.iter().map(pose)))
}

pub(super) fn write(object: &mut Object, outcome: &Outcome, steps: u64) -> io::Result<()> {
    let Some(solution) = outcome.verdict.solution() else { return Ok(()) };
    let rules = outcome.puzzle.rules();
    let met: Vec<_> = solution.group.iter().map(|&walker| rules.walkers[walker].letter).collect();
    object.field("met", met)?;
    object.field("final", by_letter(rules, &solution.end))?;
    object.list("trace", |list| {
        outcome.trace(steps, |tick, poses| match tick {
            0 => Ok(()),
            _ => list.item(Tick { tick, walkers: by_letter(rules, poses) }),
        })
    })
}
