//! A picture of a chase: the board, each walker's path, and the meeting.

use std::ops::Range;

use itertools::Itertools;

use crate::chase::{Board, Cell, Orbit, Outcome, Pose, Rules};
use crate::render::svg::{
    Canvas, FAINT, Font, INK, PALETTE, Pen, Point, RULE, Shape, WIDTH, fit, round_step,
};
use crate::text::count;

const LARGEST_CELL: f64 = 46.0;
const MOST_HEIGHT: f64 = 660.0;
const LEAST_SIDE: f64 = 46.0;
/// The room for row numbers.
const GUTTER: f64 = 44.0;
/// A board with more rows or columns has its walls drawn in blocks of several cells.
const MOST_BLOCKS: u32 = 220;
/// Straight stretches drawn for all walkers together.
const MOST_LEGS: usize = 8000;
/// For a block with few, some, many and only walls.
const SHADES: [&str; 4] = ["#d9dee3", "#b4bcc5", "#848e99", "#4b545e"];

/// Where the cells of a board are in the picture.
struct Frame<'a> {
    board: &'a Board,
    corner: Point,
    /// The width and the height of a cell.
    cell: (f64, f64),
}

impl<'a> Frame<'a> {
    fn new(board: &'a Board, y: f64) -> Self {
        let (columns, rows) = (f64::from(board.columns), f64::from(board.rows));
        let size = LARGEST_CELL.min((WIDTH - 2.0 * GUTTER) / columns).min(MOST_HEIGHT / rows);
        // A board that would be a sliver is stretched.
        let side = |cells: f64| if size < 4.0 { size.max(LEAST_SIDE / cells) } else { size };
        let cell = (side(columns), side(rows));
        Frame { board, corner: Point((WIDTH - cell.0 * columns) / 2.0, y), cell }
    }

    fn at(&self, column: f64, row: f64) -> Point {
        self.corner.plus(column * self.cell.0, row * self.cell.1)
    }

    fn centre(&self, cell: Cell) -> Point {
        self.at(f64::from(cell.column) + 0.5, f64::from(cell.row) + 0.5)
    }

    /// `cells` ahead of the middle of a pose's cell.
    fn ahead(&self, pose: Pose, cells: f64) -> Point {
        let (down, across) = pose.facing.offset();
        self.centre(pose.cell)
            .plus(f64::from(across) * cells * self.cell.0, f64::from(down) * cells * self.cell.1)
    }

    /// The nearest point on the board.
    fn within(&self, Point(x, y): Point) -> Point {
        let far = self.at(self.board.columns.into(), self.board.rows.into());
        Point(x.clamp(self.corner.0, far.0), y.clamp(self.corner.1, far.1))
    }

    fn size(&self) -> f64 {
        self.cell.0.min(self.cell.1)
    }
}

pub(super) fn draw(canvas: &mut Canvas, outcome: &Outcome) {
    let rules = outcome.puzzle.rules();
    let frame = Frame::new(&rules.board, canvas.y + 20.0);
    let mut caption = vec![
        "A letter marks a start. A dashed line is a lead-in, and a solid one a loop.".to_owned(),
    ];
    let blocks = walls(canvas, &frame);
    grid(canvas, &frame);

    let mut left_out = 0;
    for (walker, orbit) in outcome.orbits.iter().enumerate() {
        left_out += path(canvas, &frame, rules, walker, orbit, 0..orbit.lead_in);
        if orbit.leaves().is_none() {
            left_out += path(canvas, &frame, rules, walker, orbit, orbit.round());
        }
    }
    let radius = (0.28 * frame.size()).max(8.0);
    for (walker, colour) in rules.walkers.iter().zip(PALETTE.into_iter().cycle()) {
        let (centre, ahead) = (frame.centre(walker.start.cell), frame.ahead(walker.start, 1.0));
        let tip = centre.toward(ahead, 1.65 * radius / centre.distance(ahead));
        canvas.fill(Shape::default().arrowhead(centre, tip, 1.1 * radius), colour);
        badge(canvas, centre, radius, walker.letter, colour);
    }
    if let Some(solution) = outcome.verdict.solution() {
        for cell in solution.group.iter().map(|&walker| solution.end[walker].cell).dedup() {
            let mut ring = Shape::default();
            ring.circle(frame.centre(cell), 1.6 * radius);
            canvas.stroke(&ring, Pen::Solid("#fff", 6.0));
            canvas.stroke(&ring, Pen::Solid(INK, 3.0));
        }
        caption.push("A black ring marks the meeting.".into());
    }
    canvas.y = frame.at(0.0, rules.board.rows.into()).1 + 18.0;
    legend(canvas, rules, &outcome.orbits);
    caption.extend(blocks.map(|(rows, columns)| {
        format!("Single walls are left out: each block of {rows} by {columns} cells is shaded by how many it has.")
    }));
    caption.extend(
        (left_out > 0).then(|| format!("The paths leave out {} in all.", count(left_out, "tick"))),
    );
    canvas.caption(caption);
}

fn badge(canvas: &mut Canvas, centre: Point, radius: f64, letter: char, colour: &'static str) {
    canvas.fill(Shape::default().circle(centre, radius), colour);
    canvas.text(
        centre,
        &letter.to_string(),
        Font { is_bold: true, ..Font::centred(1.25 * radius, "#fff") },
    );
}

/// Returns the rows and columns of a block, if it is more than one cell.
fn walls(canvas: &mut Canvas, frame: &Frame) -> Option<(u32, u32)> {
    let board = frame.board;
    let (tall, wide) = (board.rows.div_ceil(MOST_BLOCKS), board.columns.div_ceil(MOST_BLOCKS));
    let across = board.columns.div_ceil(wide) as usize;
    let mut counts = vec![0u32; board.rows.div_ceil(tall) as usize * across];
    for Cell { row, column } in board.walls.ones().map(|index| board.cell(index)) {
        counts[(row / tall) as usize * across + (column / wide) as usize] += 1;
    }
    let mut shapes = <[Shape; SHADES.len()]>::default();
    let shade = |walls: u32| (walls * SHADES.len() as u32).div_ceil(tall * wide) as usize;
    for (top, counts) in (0..).step_by(tall as usize).zip(counts.chunks(across)) {
        let mut left = 0;
        for run in counts.chunk_by(|&a, &b| shade(a) == shade(b)) {
            let (right, bottom) =
                (board.columns.min(left + run.len() as u32 * wide), board.rows.min(top + tall));
            if let Some(shade) = shade(run[0]).checked_sub(1) {
                let (width, height) = (
                    f64::from(right - left) * frame.cell.0,
                    f64::from(bottom - top) * frame.cell.1,
                );
                shapes[shade].rectangle(frame.at(left.into(), top.into()), width, height);
            }
            left = right;
        }
    }
    shapes.iter().zip(SHADES).for_each(|(shape, colour)| canvas.fill(shape, colour));
    (tall * wide > 1).then_some((tall, wide))
}

/// The lines between cells, the edge, and the numbers of rows and columns.
fn grid(canvas: &mut Canvas, frame: &Frame) {
    let (rows, columns) = (f64::from(frame.board.rows), f64::from(frame.board.columns));
    if frame.size() >= 8.0 {
        let mut lines = Shape::default();
        for row in (1..frame.board.rows).map(f64::from) {
            lines.line(&[frame.at(0.0, row), frame.at(columns, row)]);
        }
        for column in (1..frame.board.columns).map(f64::from) {
            lines.line(&[frame.at(column, 0.0), frame.at(column, rows)]);
        }
        canvas.stroke(&lines, Pen::Solid(RULE, 0.8));
    }
    canvas.stroke(
        Shape::default().rectangle(frame.corner, columns * frame.cell.0, rows * frame.cell.1),
        Pen::Solid(FAINT, 1.5),
    );
    let numbers = |cells: u32, pixels: f64, each: f64| {
        let step = round_step(cells.into(), f64::from(cells) * pixels / each) as u32;
        (step..=cells)
            .step_by(step as usize)
            .map(|number| (number.to_string(), f64::from(number) - 0.5))
    };
    for (number, row) in
        numbers(frame.board.rows, frame.cell.1, if rows < 100.0 { 16.0 } else { 48.0 })
    {
        canvas.text(
            frame.at(0.0, row).plus(-8.0, 0.0),
            &number,
            Font { anchor: "end", ..Font::new(11.0, FAINT) },
        );
    }
    for (number, column) in
        numbers(frame.board.columns, frame.cell.0, if columns < 100.0 { 20.0 } else { 64.0 })
    {
        canvas.text(frame.at(column, 0.0).plus(0.0, -12.0), &number, Font::centred(11.0, FAINT));
    }
}

/// Draws a walker's lead-in or its loop, and returns how many of those ticks it left out.
fn path(
    canvas: &mut Canvas,
    frame: &Frame,
    rules: &Rules,
    walker: usize,
    orbit: &Orbit,
    ticks: Range<u32>,
) -> u64 {
    // Each walker has a lane of its own through the cells, so that shared paths both show.
    let walkers = rules.walkers.len() as f64;
    let lane = (walker as f64 + 0.5 - walkers / 2.0) / walkers * 0.55 * frame.size();
    let width = (frame.size() * 0.12 / walkers.sqrt()).clamp(0.5, 2.6);
    let (mut line, mut heads, mut drawn) = (Shape::default(), Shape::default(), 0);
    let spacing = if frame.size() < 4.0 { 40 } else { 1 };
    for (index, leg) in
        orbit.legs(ticks.clone()).take(MOST_LEGS / 2 / rules.walkers.len()).enumerate()
    {
        let (last, point) =
            (leg.last(), |pose, cells| frame.within(frame.ahead(pose, cells).plus(lane, lane)));
        let next = rules.step(last, rules.walkers[walker].turn);
        let beyond = match next.facing == last.facing {
            false => 0.0,
            true if next == leg.after(leg.length) => 1.0,
            true => {
                // It leaves by one edge, and comes in by the other.
                line.line(&[point(next, -0.5), point(next, 0.0)]);
                0.5
            }
        };
        let (from, to) = (point(leg.pose, 0.0), point(last, beyond));
        let size = 3.5 * width + 3.0;
        if from != to {
            line.line(&[from, to]);
        }
        if from.distance(to) > 1.5 * size && index % spacing == 0 {
            // Past the middle, so that the arrows of a way there and back do not collide.
            heads.arrowhead(from, from.toward(to, 0.58 + 0.5 * size / from.distance(to)), size);
        }
        drawn += leg.length;
    }
    let colour = PALETTE[walker % PALETTE.len()];
    canvas.stroke(
        &line,
        if ticks == orbit.round() {
            Pen::Solid(colour, width)
        } else {
            Pen::Dashed(colour, 0.8 * width)
        },
    );
    canvas.fill(&heads, colour);
    ticks.len() as u64 - u64::from(drawn)
}

fn legend(canvas: &mut Canvas, rules: &Rules, orbits: &[Orbit]) {
    for (index, walker) in rules.walkers.iter().enumerate() {
        let (left, colour, font) =
            (Point(0.0, canvas.y + 10.0), PALETTE[index % PALETTE.len()], Font::new(13.0, INK));
        badge(canvas, left.plus(9.0, 0.0), 9.0, walker.letter, colour);
        let name = walker.name.clone().unwrap_or(format!("walker {}", walker.letter));
        canvas.text(left.plus(26.0, 0.0), &fit(&name, 190.0, 13.0), font);
        let parts = orbits.get(index).map(|orbit| {
            let (period, before) =
                if orbit.leaves().is_some() { (0, "way out") } else { (orbit.period, "lead-in") };
            [
                (230.0, Pen::Solid(colour, 2.6), "loop", period),
                (480.0, Pen::Dashed(colour, 2.0), before, orbit.lead_in),
            ]
        });
        for (x, pen, part, ticks) in parts.into_iter().flatten().filter(|part| part.3 > 0) {
            canvas
                .stroke(Shape::default().line(&[left.plus(x, 0.0), left.plus(x + 32.0, 0.0)]), pen);
            canvas.text(
                left.plus(x + 42.0, 0.0),
                &format!("{part} of {}", count(ticks, "tick")),
                font,
            );
        }
        canvas.y += 24.0;
    }
    canvas.y += 6.0;
}
