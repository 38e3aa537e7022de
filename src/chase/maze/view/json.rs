//! The JSON fields of a maze.

use serde::Serialize;

use crate::chase::maze::{Outcome, Position, Puzzle};
use crate::read::field::Words;
use crate::render::json::{Lazy, Pairs};

#[derive(Serialize)]
struct Fields<W, T> {
    r#final: W,
    trace: T,
}

#[derive(Serialize)]
struct Step<W> {
    r#move: &'static str,
    walkers: W,
}

#[derive(Serialize)]
struct Place {
    cell: [u32; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<&'static str>,
}

fn by_letter(puzzle: &Puzzle, position: Position) -> impl Serialize {
    Pairs(puzzle.walkers.iter().enumerate().filter_map(move |(index, walker)| {
        let pose = position.pose(index)?;
        let facing = walker.facing().map(|_| pose.facing.word());
        Some((walker.letter, Place { cell: pose.cell.numbers(), facing }))
    }))
}

pub(super) fn fields<'a>(outcome: &'a Outcome, steps: u64) -> Option<impl Serialize + 'a> {
    let (puzzle, solution) = (outcome.puzzle, outcome.verdict.solution()?);
    let trace = move || {
        (0..steps).zip(outcome.trace()).map(move |(_, (choice, position))| Step {
            r#move: choice.word(),
            walkers: by_letter(puzzle, position),
        })
    };
    let end = outcome.after(solution.moves.len());
    Some(Fields { r#final: by_letter(puzzle, end), trace: Lazy(trace) })
}
