//! A picture of a maze: the puzzle as a book would set it, and the escape in panels under it.

use itertools::Itertools;

use super::panels::{Part, parts};
use super::symbols::{self, MOST_SYMBOLS};
use super::text::habit;
use crate::chase::maze::{Move, Puzzle};
use crate::grid::{Facing, Feature, Frame};
use crate::read::field::Words;
use crate::render::svg::{Canvas, FAINT, Font, INK, Point, WIDTH, fit, text_width};

/// The smallest cell of a panel that is still comfortable, and that is still readable.
const COMFORTABLE: f64 = 27.0;
const READABLE: f64 = 14.0;
const LARGEST_CELL: f64 = 34.0;
/// The room around a panel, which has its doors in it.
const GAP: f64 = 30.0;
/// What the panels of one picture may hold together, in cells; a symbol or a walker counts as several.
const MOST_CELLS: usize = 15_000;
const MOST_PANELS: usize = 60;

/// With no moves, it is the bare puzzle.
pub(super) fn draw(canvas: &mut Canvas, puzzle: &Puzzle, moves: &[Move]) {
    let board = &puzzle.board;
    let has_door = |facing| board.doors().any(|door| door.facing == facing);
    let gap = if has_door(Facing::North) || has_door(Facing::West) { 22.0 } else { 8.0 };
    let frame = Frame::new(board, canvas.y + 12.0 + gap);
    let mut caption = stage(canvas, &frame, false);
    frame.number(canvas, gap);
    let layout = Layout::of(puzzle).filter(|_| !moves.is_empty());
    let parts = layout.as_ref().map(|layout| parts(puzzle, moves, layout.longest));
    let panels = layout.zip(parts).filter(|(_, parts)| parts.len() > 1);
    if panels.is_some() || moves.is_empty() {
        symbols::walkers(canvas, &frame, puzzle, &puzzle.opening());
    } else if !(Part { skipped: 0, moves, start: puzzle.opening() }).draw(canvas, &frame, puzzle) {
        caption.push("The end of the way is left out.".into());
    }
    canvas.y = frame.bottom() + if has_door(Facing::South) { 30.0 } else { 18.0 };
    legend(canvas, puzzle);
    if let Some((layout, parts)) = panels {
        caption.extend(layout.draw(canvas, puzzle, &parts));
    }
    if !moves.is_empty() {
        let notes = [
            (true, "The solid line is the player's way."),
            (moves.contains(&Move::Wait), "A circled number counts its waits in that cell."),
            (!puzzle.others.is_empty(), "The others follow the dashed lines to the hollow marks."),
        ];
        caption.splice(..0, notes.into_iter().filter(|note| note.0).map(|note| note.1.into()));
    }
    canvas.caption(caption);
}

/// Draws the board with nobody on it, and says in sentences what it left out.
fn stage(canvas: &mut Canvas, frame: &Frame, is_switched: bool) -> Vec<String> {
    let mut omissions = frame.draw(canvas);
    if !symbols::features(canvas, frame, is_switched) {
        omissions.push(format!("Of doors, gates and marks it shows {MOST_SYMBOLS} of each sort."));
    }
    omissions
}

fn legend(canvas: &mut Canvas, puzzle: &Puzzle) {
    let font = Font::new(13.0, INK);
    for walker in puzzle.cast().map(|walker| &puzzle.walkers[walker]) {
        let left = Point(0.0, canvas.y + 10.0);
        symbols::token(canvas, walker.role, walker.letter, left.plus(9.0, 0.0), 9.0);
        let name = walker.name.as_ref().map_or(walker.letter.into(), |name| fit(name, 240.0, 13.0));
        canvas.text(left.plus(26.0, 0.0), &format!("{name} {}", habit(walker.role)), font);
        canvas.y += 24.0;
    }
    let mut left = Point(0.0, canvas.y + 10.0);
    for feature in Feature::all(&puzzle.board) {
        let ends = match feature {
            Feature::Door => [4.0, 18.0],
            Feature::Mark(_) => [9.0, 9.0],
            Feature::Gate { .. } => [-2.0, 20.0],
        };
        symbols::symbol(canvas, feature, ends.map(|x| left.plus(x, 0.0)), 26.0);
        canvas.text(left.plus(26.0, 0.0), feature.word(), font);
        left = left.plus(50.0 + text_width(feature.word(), 13.0), 0.0);
    }
    canvas.y += 32.0;
}

/// How the panels are set.
struct Layout {
    across: usize,
    /// The size of a cell.
    size: f64,
    /// The most moves in a panel, and the most panels.
    longest: usize,
    most: usize,
}

impl Layout {
    /// `None` for a board that is too large to repeat.
    fn of(Puzzle { board, walkers, .. }: &Puzzle) -> Option<Layout> {
        let size = |across: usize| (WIDTH / across as f64 - GAP) / f64::from(board.columns);
        let across = (1..=4).rfind(|&across| size(across) >= COMFORTABLE).unwrap_or(1);
        let size = size(across).min(LARGEST_CELL).min(WIDTH / f64::from(board.rows));
        let symbols = || board.marks().count() + board.gates().count() + board.doors().count();
        (size >= READABLE).then(|| Layout {
            across,
            size,
            longest: (board.rows + board.columns).max(12) as usize,
            most: (MOST_CELLS / (board.cells() + 5 * symbols() + 30 * walkers.len()))
                .clamp(2, MOST_PANELS),
        })
    }

    /// Of too many parts it shows the first ones and the last, and says so.
    fn draw(&self, canvas: &mut Canvas, puzzle: &Puzzle, parts: &[Part]) -> Option<String> {
        let left_out = parts.get(self.most - 1..parts.len() - 1).unwrap_or_default();
        let first = &parts[..parts.len() - 1 - left_out.len()];
        let shown = first.iter().chain(parts.last()).collect_vec();
        let (slot, top) = (WIDTH / self.across as f64, 26.0 + 0.5 * self.size);
        let width = f64::from(puzzle.board.columns) * self.size;
        for row in shown.chunks(self.across) {
            let (y, mut bottom) = (canvas.y, canvas.y);
            for (part, column) in row.iter().zip(0..) {
                let left = Point(f64::from(column) * slot + (slot - width) / 2.0, y);
                let frame = Frame::panel(&puzzle.board, left.plus(0.0, top), self.size);
                let title = Font { is_bold: true, ..Font::new(12.0, INK) };
                canvas.text(left.plus(0.0, 6.0), &heading(part), title);
                canvas.text(
                    left.plus(0.0, 21.0),
                    &fit(&initials(part), (slot + width) / 2.0, 13.0),
                    Font::new(11.0, FAINT),
                );
                stage(canvas, &frame, part.start.is_switched);
                part.draw(canvas, &frame, puzzle);
                bottom = frame.bottom();
            }
            canvas.y = bottom + 0.5 * self.size + 8.0;
        }
        let (from, to) = (left_out.first()?.numbers().start, left_out.last()?.numbers().end - 1);
        Some(format!("Moves {from} to {to} are left out."))
    }
}

fn heading(part: &Part) -> String {
    match part.numbers() {
        numbers if numbers.len() == 1 => format!("Move {}", numbers.start),
        numbers => format!("Moves {} to {}", numbers.start, numbers.end - 1),
    }
}

/// Its moves in brief, such as "NNE wait S".
fn initials(part: &Part) -> String {
    let runs = part.moves.iter().dedup_with_count().map(|(times, choice)| match choice.facing() {
        Some(facing) => facing.word()[..1].to_uppercase().repeat(times),
        None if times == 1 => " wait ".into(),
        None => format!(" wait×{times} "),
    });
    runs.collect::<String>().trim().into()
}
