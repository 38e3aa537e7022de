//! A maze as text: its rules, the answer, the board, and a line for each move.
//!
//! Moves are not numbered, so that an escape that gains a move gains one line in a diff.

use std::io::{self, Write};

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::chase::maze::{Axis, Obstacle, Outcome, Position, Puzzle, Role, Walker};
use crate::grid::{Feature, Mark, Sketch};
use crate::kind::{Fact, Verdict};
use crate::read::field::Words;
use crate::render::Style;
use crate::render::text::{Line, digits, left_out};
use crate::text::{Tone, count, list};

pub(super) fn facts(puzzle: &Puzzle) -> Vec<Fact> {
    let board = &puzzle.board;
    let size = format!("{} by {}", count(board.rows, "row"), count(board.columns, "column"));
    let habits = puzzle.cast().map(|walker| {
        let Walker { start, role, .. } = puzzle.walkers[walker];
        format!("{} starts in {start} and {}", puzzle.call(walker), habit(role))
    });
    let moves = if puzzle.rules.wait {
        "north, east, south, west or wait"
    } else {
        "north, east, south or west; no waiting"
    };
    let mut facts = vec![
        Fact::new("Board", size),
        Fact { label: "Walkers", lines: habits.collect() },
        Fact::new("Moves", moves),
    ];
    facts.push(Fact { label: "Rules", lines: notes(puzzle) });
    facts
}

/// What a walker does, to follow its name.
pub(super) fn habit(role: Role) -> String {
    match role {
        Role::Player => "is the player".into(),
        Role::Patrol { facing, turn } => {
            format!("patrols: {} at first, turning {} when blocked", facing.word(), turn.word())
        }
        Role::Hunter { steps, prefer } => {
            let first = if prefer == Axis::Horizontal { "east or west" } else { "north or south" };
            format!("hunts: {} a turn, {first} first", count(steps, "step"))
        }
    }
}

/// The rules that this maze has a use for.
fn notes(puzzle: &Puzzle) -> Vec<String> {
    let has = |mark| puzzle.board.has(mark);
    let hunters = puzzle.walkers.iter().filter(|walker| walker.role.is_hunter()).count();
    let is_contested = has(Mark::Exit) && !puzzle.others.is_empty();
    let notes = [
        (hunters > 0, "a hunter only ever steps closer to the player, and else stays"),
        (hunters > 1, "of hunters that share a cell, only the fastest is left"),
        (has(Mark::Trap), "the player may not enter a trap"),
        (has(Mark::Key), "whoever steps onto a key switches every gate"),
        (is_contested && puzzle.rules.safe_exit, "on an exit the player is safe at once"),
        (is_contested && !puzzle.rules.safe_exit, "on an exit the player can still be caught"),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1.into()).collect()
}

/// Why there is no escape, as a clause.
pub(super) fn obstacle(puzzle: &Puzzle, obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::WalledIn => {
            let has_traps = puzzle.board.has(Mark::Trap);
            let barriers = ["walls"].into_iter().chain(has_traps.then_some("traps"));
            format!("no way leads through the {} to an exit", list(barriers, "and"))
        }
        Obstacle::Exhausted(1) => "no move leads on from the start".into(),
        Obstacle::Exhausted(positions) => {
            format!("all {positions} positions that the player can reach were tried")
        }
    }
}

pub(super) fn answer(outcome: &Outcome) -> Option<String> {
    Some(match &outcome.verdict {
        Verdict::Solved(solution) => {
            format!("Escaped in {}.", count(solution.moves.len() as u64, "move"))
        }
        Verdict::Unsolvable(why) => format!("No escape: {}.", obstacle(outcome.puzzle, *why)),
        Verdict::Limit(_) => return None,
    })
}

pub(super) fn write(out: &mut dyn Write, outcome: &Outcome, style: &Style) -> io::Result<()> {
    if outcome.verdict.limit().is_none() {
        write_board(out, outcome.puzzle, style)?;
    }
    if outcome.verdict.solution().is_some() {
        write_trace(out, outcome, style)?;
        left_out(out, outcome.moves().len() as u128, "move", style)?;
    }
    Ok(())
}

fn write_board(out: &mut dyn Write, puzzle: &Puzzle, style: &Style) -> io::Result<()> {
    let board = &puzzle.board;
    let features = Feature::all(board).into_iter();
    let legend = features.map(|feature| format!("{} {}", feature.symbol(), feature.word()));
    let letters = puzzle.walkers.iter().map(|walker| (walker.letter, walker.start)).collect_vec();
    let legend = &legend.collect_vec().join("   ");
    Sketch { board, letters: &letters, marked: &[], legend }.write(out, style.paint)
}

/// The columns of a trace. Their widths follow from the puzzle, so that diffs stay small.
struct Columns {
    /// Each walker with its heading, and the width of that.
    walkers: Vec<(usize, String, usize)>,
    digits: [usize; 2],
    has_keys: bool,
}

impl Columns {
    fn of(puzzle: &Puzzle) -> Columns {
        let digits = [digits(puzzle.board.rows), digits(puzzle.board.columns)];
        let column = |walker: usize| {
            let facing = puzzle.walkers[walker].facing().map_or(0, |_| " north".len());
            let label = puzzle.call(walker);
            let width = label.width().max("[, ]".len() + digits[0] + digits[1] + facing);
            (walker, label, width)
        };
        let has_keys = puzzle.board.has(Mark::Key);
        Columns { walkers: puzzle.cast().map(column).collect_vec(), digits, has_keys }
    }

    fn fill(&self, line: &mut Line, puzzle: &Puzzle, position: &Position) {
        for &(walker, _, width) in &self.walkers {
            line.spaces(3);
            let Some(pose) = position.pose(walker).filter(|pose| puzzle.board.contains(pose.cell))
            else {
                let word = if walker == puzzle.player { "out" } else { "gone" };
                line.toned(Some(Tone::Notable), |line| line.left(word, width));
                continue;
            };
            let ([row, column], [down, across]) = (pose.cell.numbers(), self.digits);
            line.push("[").number(row, down).push(", ").number(column, across).push("]");
            let rest = width - "[, ]".len() - down - across;
            match puzzle.walkers[walker].facing() {
                Some(_) => line.push(" ").left(pose.facing.word(), rest - 1),
                None => line.spaces(rest),
            };
        }
        if position.is_switched {
            line.spaces(3).toned(Some(Tone::Notable), |line| line.push("switched"));
        }
    }
}

fn write_trace(out: &mut dyn Write, outcome: &Outcome, style: &Style) -> io::Result<()> {
    let (puzzle, mut line) = (outcome.puzzle, Line::new(style.paint));
    let columns = Columns::of(puzzle);
    line.end(out)?;
    line.toned(Some(Tone::Faint), |line| {
        line.push("  move ");
        for (_, label, width) in &columns.walkers {
            line.spaces(3).left(label, *width);
        }
        line.push(if columns.has_keys { "   gates" } else { "" })
    });
    line.end(out)?;
    line.push("  start");
    columns.fill(&mut line, puzzle, &puzzle.opening());
    line.end(out)?;
    for (_, (choice, position)) in (0..style.steps).zip(outcome.trace()) {
        line.spaces(2).left(choice.word(), 5);
        columns.fill(&mut line, puzzle, &position);
        line.end(out)?;
    }
    Ok(())
}
