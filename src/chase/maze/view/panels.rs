//! An escape in parts that can each be read at a glance, and the drawing of one part.
//!
//! An escape from a hunter goes up and down the same corridors many times. Its line keeps to the
//! right of the way it goes, so there and back are two lanes, and a part ends before it would use
//! a lane again.

use std::ops::Range;

use hashbrown::HashSet;
use itertools::Itertools;

use super::symbols::{self, colour, outline};
use crate::chase::maze::{Move, Position, Puzzle};
use crate::grid::{Cell, Facing, Frame};
use crate::render::svg::{BLUE, Canvas, Font, Pen, Point, Shape};

/// Straight stretches drawn in one part for the player, and for all the others together.
const MOST_LEGS: usize = 2000;
/// How far a lane is from the middle of a cell, in cells.
const LANE: f64 = 0.15;

/// Some moves of an escape.
pub(super) struct Part<'a> {
    /// How many moves come before it.
    pub skipped: usize,
    pub moves: &'a [Move],
    pub start: Position,
}

/// Cuts an escape into parts of about `longest` moves at most.
pub(super) fn parts<'a>(puzzle: &Puzzle, moves: &'a [Move], longest: usize) -> Vec<Part<'a>> {
    let (mut parts, mut lanes) = (Vec::new(), HashSet::new());
    let (mut position, mut start, mut skipped) = (puzzle.opening(), puzzle.opening(), 0);
    for (made, &choice) in moves.iter().enumerate() {
        let lane = (position.cell(puzzle.player), choice);
        let is_still_waiting = choice == Move::Wait && moves[..made].last() == Some(&choice);
        let is_long = made - skipped >= longest && moves.len() - made > longest / 4;
        if !is_still_waiting && (is_long || lanes.contains(&lane)) {
            parts.push(Part { skipped, moves: &moves[skipped..made], start });
            (start, skipped) = (position, made);
            lanes.clear();
        }
        lanes.insert(lane);
        let _ = puzzle.turn(&mut position, choice);
    }
    parts.push(Part { skipped, moves: &moves[skipped..], start });
    parts
}

impl Part<'_> {
    /// Its moves' numbers, from 1.
    pub fn numbers(&self) -> Range<usize> {
        self.skipped + 1..self.skipped + self.moves.len() + 1
    }

    /// Draws where everyone goes, and says whether the player's whole way is shown.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame, puzzle: &Puzzle) -> bool {
        let (mut ways, mut end) = (vec![Vec::new(); puzzle.walkers.len()], self.start);
        let mut note = |moment: &Position| {
            for (walker, way) in ways.iter_mut().enumerate() {
                extend(way, moment.cell(walker));
            }
        };
        note(&self.start);
        let mut waits = Vec::new();
        for &choice in self.moves {
            let _ = puzzle.watched_turn(&mut end, choice, &mut note);
            waits.extend(end.cell(puzzle.player).filter(|_| choice == Move::Wait));
        }
        let size = frame.size();
        for &walker in &puzzle.others {
            let (role, way) = (puzzle.walkers[walker].role, &ways[walker]);
            // Dashes that are drawn there and back would fill each other's gaps.
            let legs = way.iter().tuple_windows().map(|(a, b)| [*a.min(b), *a.max(b)]).unique();
            let (mut trail, width) = (Shape::default(), (0.045 * size).max(0.8));
            for ends in legs.take(MOST_LEGS / puzzle.others.len()) {
                trail.line(&ends.map(|cell| frame.centre(cell)));
            }
            canvas.stroke(&trail, Pen::Dashed(colour(role), width));
            if let Some(cell) = end.cell(walker) {
                let ghost = outline(role, frame.centre(cell), (0.17 * size).max(3.0));
                canvas.fill(&ghost, "#fff");
                canvas.stroke(&ghost, Pen::Solid(colour(role), 1.3 * width));
            }
        }
        let way = &ways[puzzle.player];
        route(canvas, frame, &way[..way.len().min(MOST_LEGS)]);
        symbols::walkers(canvas, frame, puzzle, &self.start);
        for (times, cell) in waits.into_iter().dedup_with_count().take(MOST_LEGS / 10) {
            let (centre, radius) = (frame.centre(cell).plus(-0.3 * size, -0.3 * size), 0.2 * size);
            canvas.fill(Shape::default().circle(centre, radius), "#fff");
            canvas.stroke(Shape::default().circle(centre, radius), Pen::Solid(BLUE, 1.0));
            let font = Font { is_bold: true, ..Font::centred(1.6 * radius, BLUE) };
            canvas.text(centre, &times.to_string(), font);
        }
        way.len() <= MOST_LEGS
    }
}

/// Adds a cell to a way, which keeps only its ends and its turns.
fn extend(way: &mut Vec<Cell>, cell: Option<Cell>) {
    let Some(cell) = cell.filter(|cell| way.last() != Some(cell)) else { return };
    match way[..] {
        [.., before, last] if heading(before, last) == heading(last, cell) => drop(way.pop()),
        _ if way.len() > MOST_LEGS => return,
        _ => {}
    }
    way.push(cell);
}

/// Which way one cell lies from another in the same row or column.
fn heading(from: Cell, to: Cell) -> Facing {
    let ([row, column], [to_row, to_column]) = (from.numbers(), to.numbers());
    let is_so = [to_row < row, to_column > column, to_row > row, to_column < column];
    Facing::CLOCKWISE[is_so.iter().position(|&is_so| is_so).unwrap_or(0)]
}

/// The player's way, with an arrow on each stretch and a larger one at its end.
fn route(canvas: &mut Canvas, frame: &Frame, way: &[Cell]) {
    let size = frame.size();
    let shift = |point: Point, facing: Facing, cells: f64| {
        let (down, across) = facing.offset();
        point.plus(f64::from(across) * cells * size, f64::from(down) * cells * size)
    };
    let lane = |point, facing: Facing| shift(point, facing.turned(1), LANE);
    let headings = way.iter().tuple_windows().map(|(&from, &to)| heading(from, to)).collect_vec();
    let (Some(&first), Some(&last)) = (headings.first(), way.last()) else { return };
    let (mut points, mut heads) = (vec![lane(frame.centre(way[0]), first)], Shape::default());
    let head = (0.24 * size).max(4.0);
    for (index, &facing) in headings.iter().enumerate() {
        let (from, mut to) = (points[points.len() - 1], lane(frame.centre(way[index + 1]), facing));
        match headings.get(index + 1) {
            Some(&next) if next == facing.turned(2) => {
                to = shift(to, facing, LANE);
                points.extend([to, shift(to, facing.turned(3), 2.0 * LANE)]);
            }
            Some(&next) => {
                to = lane(to, next);
                points.push(to);
            }
            None => {
                // Through a door, it ends where the arrow of the door begins.
                to = shift(to, facing, if frame.board.contains(last) { 0.2 } else { -0.5 });
                points.push(shift(to, facing, -head / size));
                heads.arrowhead(from, to, 1.5 * head);
                break;
            }
        }
        if from.distance(to) > 2.5 * head {
            heads.arrowhead(from, from.toward(to, 0.55 + 0.5 * head / from.distance(to)), head);
        }
    }
    canvas.stroke(Shape::default().line(&points), Pen::Solid(BLUE, (0.065 * size).max(1.2)));
    canvas.fill(&heads, BLUE);
}
