//! A chase as text: its rules, the answer, the board, and a line for each tick.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::chase::{Edge, Obstacle, Orbit, Outcome, Pose, Puzzle, Rules, Solution, Turn, Walker};
use crate::game::label;
use crate::grid::Sketch;
use crate::kind::{Fact, Verdict};
use crate::read::field::Words;
use crate::render::Style;
use crate::render::text::{Line, digits, left_out};
use crate::text::{Paint, Tone, count, list, sentence};

/// How many groups the reason of an unsolvable puzzle goes through.
const MOST_GROUPS_TOLD: usize = 10;

fn walker_label(walker: &Walker) -> String {
    label(walker.letter, walker.name.as_deref())
}

pub(super) fn group_label(rules: &Rules, group: &[usize]) -> String {
    list(group.iter().map(|&walker| walker_label(&rules.walkers[walker])), "and")
}

/// Why no group ever meets.
pub(super) fn obstacles(puzzle: &Puzzle, obstacles: &[Obstacle]) -> String {
    let told =
        puzzle.groups().iter().zip(obstacles).take(MOST_GROUPS_TOLD).map(|(group, obstacle)| {
            let letters =
                list(group.iter().map(|&walker| puzzle.rules().walkers[walker].letter), "and");
            format!("{letters} never meet: {obstacle}")
        });
    let more = obstacles.len().checked_sub(MOST_GROUPS_TOLD).filter(|&more| more > 0);
    told.chain(more.map(|more| format!("and so on for {}", count(more as u64, "more group"))))
        .join("; ")
}

pub(super) fn answer(outcome: &Outcome) -> Option<String> {
    Some(match &outcome.verdict {
        Verdict::Solved(solution @ Solution { ticks, group, end }) => {
            let (who, cell) = (group_label(outcome.puzzle.rules(), group), end[group[0]].cell);
            match solution.is_swap() {
                true => format!(
                    "At tick {ticks}, {who} meet by swapping {} and {cell}.",
                    end[group[1]].cell
                ),
                false => format!("At tick {ticks}, {who} meet in {cell}."),
            }
        }
        Verdict::Unsolvable(all) => sentence(&obstacles(outcome.puzzle, all)),
        Verdict::Limit(_) => return None,
    })
}

pub(super) fn write(out: &mut dyn Write, outcome: &Outcome, style: &Style) -> io::Result<()> {
    let (rules, paint) = (outcome.puzzle.rules(), style.paint);
    match &outcome.verdict {
        Verdict::Solved(solution) => {
            write_board(out, rules, Some(solution), paint)?;
            write_trace(out, outcome, style.steps, paint)?;
            left_out(out, solution.ticks, "tick", style)
        }
        Verdict::Unsolvable(_) => {
            write_board(out, rules, None, paint)?;
            write_orbits(out, rules, &outcome.orbits, paint)
        }
        Verdict::Limit(_) => Ok(()),
    }
}

pub(super) fn facts(rules: &Rules) -> Vec<Fact> {
    let edge = match rules.edge {
        Edge::Wall => "walled in",
        Edge::Wrap => "opposite edges joined",
        Edge::Open => "open at the edge, where a walker steps off for good",
    };
    let size =
        format!("{} by {}", count(rules.board.rows, "row"), count(rules.board.columns, "column"));
    let habits = rules.walkers.iter().map(|walker| {
        let (Pose { cell, facing }, turn) = (walker.start, walker.turn.word());
        format!(
            "{} starts in {cell} facing {}, and turns {turn}",
            walker_label(walker),
            facing.word()
        )
    });
    let swaps = if rules.swap_meets { "; two that swap cells meet" } else { "" };
    vec![
        Fact::new("Board", format!("{size}, {edge}")),
        Fact { label: "Walkers", lines: habits.collect() },
        Fact::new("Moves", format!("each tick, step ahead or turn if blocked{swaps}")),
    ]
}

/// The map with the meeting marked, if it is small enough to read.
fn write_board(
    out: &mut dyn Write,
    rules: &Rules,
    solution: Option<&Solution>,
    paint: Paint,
) -> io::Result<()> {
    let marked = solution
        .iter()
        .flat_map(|solution| solution.group.iter().map(|&walker| solution.end[walker].cell))
        .collect_vec();
    let legend = if solution.is_some() {
        "letters mark the starts, and ( ) the meeting"
    } else {
        "letters mark the starts"
    };
    let letters = rules.walkers.iter().map(|walker| (walker.letter, walker.start.cell));
    Sketch { board: &rules.board, letters: &letters.collect_vec(), marked: &marked, legend }
        .write(out, paint)
}

fn write_trace(out: &mut dyn Write, outcome: &Outcome, steps: u64, paint: Paint) -> io::Result<()> {
    let rules = outcome.puzzle.rules();
    let (row_digits, column_digits) = (digits(rules.board.rows), digits(rules.board.columns));
    let pose_width = "[, ] north ↻".width() + row_digits + column_digits;
    let labels = rules.walkers.iter().map(walker_label).collect_vec();
    let widths = labels.iter().map(|label| label.width().max(pose_width)).collect_vec();
    let ticks = outcome.verdict.solution().map_or(0, |solution| solution.ticks);
    let tick_width = digits(ticks.min(steps.into())).max(4) + 2;

    let mut line = Line::new(paint);
    line.end(out)?;
    line.toned(Some(Tone::Faint), |line| {
        labels.iter().zip(&widths).fold(line.right("tick", tick_width), |line, (label, &width)| {
            line.spaces(3).left(label, width)
        })
    });
    line.end(out)?;
    let mut before = rules.walkers.iter().map(|walker| walker.start).collect_vec();
    outcome.trace(steps, |tick, poses| {
        line.number(tick, tick_width);
        for (index, &pose @ Pose { cell, facing }) in poses.iter().enumerate() {
            let before = std::mem::replace(&mut before[index], pose);
            if rules.is_gone(pose) {
                let news = if rules.is_gone(before) { "" } else { "leaves" };
                line.spaces(3).toned(Some(Tone::Notable), |line| line.left(news, widths[index]));
                continue;
            }
            let has_turned = before.facing != facing;
            let mark = match rules.walkers[index].turn {
                _ if !has_turned => "  ",
                Turn::Right => " ↻",
                Turn::Left => " ↺",
                Turn::Back => " ⇄",
            };
            line.push("   [")
                .number(cell.row + 1, row_digits)
                .push(", ")
                .number(cell.column + 1, column_digits)
                .push("] ");
            let word = facing.word();
            line.toned(has_turned.then_some(Tone::Notable), |line| {
                line.push(word).spaces(5 - word.len()).push(mark)
            });
            line.spaces(widths[index] - pose_width);
        }
        line.end(out)
    })
}

/// What becomes of each walker: its lead-in and loop, or how it leaves.
pub(super) fn write_orbits(
    out: &mut dyn Write,
    rules: &Rules,
    orbits: &[Orbit],
    paint: Paint,
) -> io::Result<()> {
    let labelled = rules.walkers.iter().map(walker_label).zip(orbits);
    let (leaving, looping): (Vec<_>, Vec<_>) =
        labelled.partition(|(_, orbit)| orbit.leaves().is_some());
    if !looping.is_empty() {
        write_loops(out, &looping, paint)?;
    }
    if !leaving.is_empty() {
        writeln!(out)?;
    }
    leaving.iter().try_for_each(|(label, orbit)| {
        let (tick, cells) = (orbit.lead_in, count(orbit.visited() as u64, "cell"));
        let Pose { cell, facing } = orbit.pose_at((tick - 1).into());
        let way = facing.word();
        writeln!(out, "{label} visits {cells} and leaves at tick {tick}, {way} from {cell}.")
    })
}

fn write_loops(out: &mut dyn Write, walkers: &[(String, &Orbit)], paint: Paint) -> io::Result<()> {
    let width =
        walkers.iter().map(|(label, _)| label.width()).max().unwrap_or(0).max("walker".len());
    let mut line = Line::new(paint);
    line.end(out)?;
    let heading = "    lead-in       loop      cells   joins its loop at";
    line.toned(Some(Tone::Faint), |line| line.spaces(2).left("walker", width).push(heading))
        .end(out)?;
    for (label, orbit) in walkers {
        let Pose { cell, facing } = orbit.pose_at(orbit.lead_in.into());
        line.spaces(2)
            .left(label, width)
            .number(orbit.lead_in, 11)
            .number(orbit.period, 11)
            .number(orbit.visited() as u64, 11);
        line.push(&format!("   {cell} {}", facing.word())).end(out)?;
    }
    Ok(())
}
