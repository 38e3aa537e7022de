//! What exploring a maze found, as text and as JSON.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::chase::maze::{Puzzle, Solution, Start, Survey};
use crate::kind::{Head, Shown};
use crate::render::json::Pairs;
use crate::render::text::Line;
use crate::render::{Style, aside};
use crate::text::{Tone, count};

#[derive(Serialize)]
struct Fields<S> {
    states: u64,
    dead_ends: Option<u64>,
    moves: Option<usize>,
    waits: Option<usize>,
    hardest: Option<Vec<S>>,
}

#[derive(Serialize)]
struct JsonStart<C> {
    moves: u64,
    moved: Option<char>,
    starts: C,
}

impl Shown for Survey<'_> {
    fn text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        let player = self.puzzle.call(self.puzzle.player);
        let reach = format!("{player} can reach {}.", count(self.states, "position"));
        writeln!(out, "\n{}", style.paint.with(Tone::Good, reach))?;
        match &self.solution {
            None => writeln!(out, "There is no escape, so every position is a dead end.")?,
            Some(solution) => {
                if let Some(dead_ends) = self.dead_ends {
                    writeln!(out, "{}", dead_end_sentence(dead_ends, self.states))?;
                }
                let moves = count(solution.moves.len() as u64, "move");
                writeln!(out, "The best escape takes {moves}, and {}.", waiting(solution))?;
            }
        }
        match self.hardest.as_deref() {
            Some([]) => writeln!(out, "\nNone of the other starts that were tried has an escape."),
            Some(starts) => write_starts(out, self.puzzle, starts, style),
            None => {
                let what = self.dead_ends.map_or("dead ends and the hardest", |_| "hardest");
                let advice = aside(style.advice.figures);
                writeln!(
                    out,
                    "\nWith so many positions to rate, the {what} starts are left out{advice}."
                )
            }
        }
    }

    fn json(&self, out: &mut dyn Write, head: &Head, _: &Style) -> io::Result<()> {
        let letters = || self.puzzle.walkers.iter().map(|walker| walker.letter);
        let start = |start: &Start| JsonStart {
            moves: start.moves,
            moved: start.moved.map(|walker| self.puzzle.walkers[walker].letter),
            starts: Pairs(
                letters().zip(start.cells.clone().into_iter().map(|cell| cell.numbers())),
            ),
        };
        let fields = Fields {
            states: self.states,
            dead_ends: self.dead_ends,
            moves: self.solution.as_ref().map(|solution| solution.moves.len()),
            waits: self.solution.as_ref().map(Solution::waits),
            hardest: self.hardest.as_ref().map(|starts| starts.iter().map(start).collect()),
        };
        head.write(out, fields)
    }
}

fn dead_end_sentence(dead_ends: u64, states: u64) -> String {
    let share = match 100 * dead_ends / states.max(1) {
        0 => "under 1%".into(),
        percent => format!("{percent}%"),
    };
    match dead_ends {
        0 => "None is a dead end.".into(),
        1 => format!("1 of them ({share}) is a dead end, with no escape."),
        _ => format!("{dead_ends} of them ({share}) are dead ends, with no escape."),
    }
}

fn waiting(solution: &Solution) -> String {
    match solution.waits() {
        0 => "never waits".into(),
        1 => "waits once".into(),
        waits => format!("waits {waits} times"),
    }
}

/// A row for each start. A walker that is not free to start elsewhere has a dot.
fn write_starts(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    starts: &[Start],
    style: &Style,
) -> io::Result<()> {
    let cell = |start: &Start, walker: usize| match start.moved {
        Some(moved) if moved != walker => "·".into(),
        _ => start.cells[walker].to_string(),
    };
    let column = |walker: usize| {
        let label = puzzle.call(walker);
        let width = starts.iter().map(|start| cell(start, walker).width()).max().unwrap_or(0);
        (walker, width.max(label.width()), label)
    };
    let (columns, mut line) = (puzzle.cast().map(column).collect_vec(), Line::new(style.paint));
    let key = if columns.len() > 1 { " (· stays where it is)" } else { "" };
    writeln!(out, "\nThe hardest other starts{key}:\n")?;
    line.toned(Some(Tone::Faint), |line| {
        line.right("moves", 7);
        columns.iter().fold(line, |line, (_, width, label)| line.spaces(3).left(label, *width))
    });
    line.end(out)?;
    for start in starts {
        line.number(start.moves, 7);
        for &(walker, width, _) in &columns {
            line.spaces(3).left(&cell(start, walker), width);
        }
        line.end(out)?;
    }
    Ok(())
}
