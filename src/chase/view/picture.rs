//! A picture of a chase: the board, each walker's path, and the meeting.

use std::ops::Range;

use itertools::Itertools;

use crate::chase::{Cell, Orbit, Outcome, Rules};
use crate::grid::Frame;
use crate::render::svg::{Canvas, Font, INK, PALETTE, Pen, Point, Shape, fit};
use crate::text::count;

/// Straight stretches drawn for all walkers together.
const MOST_LEGS: usize = 8000;

pub(super) fn draw(canvas: &mut Canvas, outcome: &Outcome) {
    let meeting = outcome.verdict.solution().into_iter().flat_map(|solution| {
        solution.group.iter().map(|&walker| solution.end[walker].cell).dedup()
    });
    draw_with(canvas, outcome.puzzle.rules(), &outcome.orbits, &meeting.collect_vec());
}

/// With no orbits and no meeting, it is the bare puzzle.
pub(super) fn draw_with(canvas: &mut Canvas, rules: &Rules, orbits: &[Orbit], meeting: &[Cell]) {
    let frame = Frame::new(&rules.board, canvas.y + 20.0);
    let mut caption = vec!["A letter marks a start.".to_owned()];
    if !orbits.is_empty() {
        caption.push("A dashed line is a lead-in, and a solid one a loop.".into());
    }
    let omissions = frame.draw(canvas);
    frame.number(canvas, 8.0);

    let mut left_out = 0;
    for (walker, orbit) in orbits.iter().enumerate() {
        left_out += path(canvas, &frame, rules, walker, orbit, 0..orbit.lead_in);
        if orbit.leaves().is_none() {
            left_out += path(canvas, &frame, rules, walker, orbit, orbit.round());
        }
    }
    let radius = (0.28 * frame.size()).max(8.0);
    for (walker, colour) in rules.walkers.iter().zip(PALETTE.into_iter().cycle()) {
        let centre = frame.centre(walker.start.cell);
        canvas.pointer(centre, frame.ahead(walker.start, 1.0), radius, colour);
        canvas.badge(centre, radius, walker.letter, colour);
    }
    for &cell in meeting {
        let mut ring = Shape::default();
        ring.circle(frame.centre(cell), 1.6 * radius);
        canvas.stroke(&ring, Pen::Solid("#fff", 6.0));
        canvas.stroke(&ring, Pen::Solid(INK, 3.0));
    }
    caption.extend(meeting.first().map(|_| "A black ring marks the meeting.".into()));
    canvas.y = frame.bottom() + 18.0;
    legend(canvas, rules, orbits);
    caption.extend(omissions);
    caption.extend(
        (left_out > 0).then(|| format!("The paths leave out {} in all.", count(left_out, "tick"))),
    );
    canvas.caption(caption);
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
        canvas.badge(left.plus(9.0, 0.0), 9.0, walker.letter, colour);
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
