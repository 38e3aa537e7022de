//! The symbols of a maze's picture. They differ in shape, so that they survive a copier.

use crate::chase::maze::{Position, Puzzle, Role};
use crate::grid::{Feature, Frame, Mark, Side};
use crate::render::svg::{BLUE, Canvas, FAINT, GREEN, Pen, Point, Shape, VERMILION};

/// The most doors, gates and marks of each sort on one board.
pub(super) const MOST_SYMBOLS: usize = 300;
const PURPLE: &str = "#a8538a";
const AMBER: &str = "#c98a00";
const PALE_GREEN: &str = "#c9eee2";

pub(super) fn colour(role: Role) -> &'static str {
    match role {
        Role::Player => BLUE,
        Role::Hunter { .. } => VERMILION,
        Role::Patrol { .. } => PURPLE,
    }
}

/// A hunter is a square, and the others are discs.
pub(super) fn outline(role: Role, centre: Point, radius: f64) -> Shape {
    let (mut shape, half) = (Shape::default(), 0.92 * radius);
    match role.is_hunter() {
        true => shape.rectangle(centre.plus(-half, -half), 2.0 * half, 2.0 * half),
        false => shape.circle(centre, radius),
    };
    shape
}

pub(super) fn token(canvas: &mut Canvas, role: Role, letter: char, centre: Point, radius: f64) {
    canvas.fill(&outline(role, centre, radius), colour(role));
    canvas.letter(centre, radius, letter, "#fff");
}

/// Everyone who is on the board.
pub(super) fn walkers(canvas: &mut Canvas, frame: &Frame, puzzle: &Puzzle, position: &Position) {
    for (index, walker) in puzzle.walkers.iter().enumerate() {
        let Some(pose) = position.pose(index) else { continue };
        let (mut centre, mut radius) = (frame.centre(pose.cell), (0.29 * frame.size()).max(6.0));
        // It steps aside, so as not to hide a mark.
        if puzzle.board.mark(pose.cell).is_some() {
            (centre, radius) = (centre.plus(0.7 * radius, -0.7 * radius), 0.78 * radius);
        }
        if walker.facing().is_some() {
            let (down, across) = pose.facing.offset();
            canvas.pointer(centre, centre.plus(across.into(), down.into()), radius, PURPLE);
        }
        token(canvas, walker.role, walker.letter, centre, radius);
    }
}

/// Draws the doors, the gates and the marks, and says whether that is all of them.
pub(super) fn features(canvas: &mut Canvas, frame: &Frame, is_switched: bool) -> bool {
    let (board, size) = (frame.board, frame.size().max(7.0));
    let mut is_all = true;
    let mut draw = |all: &mut dyn Iterator<Item = (Feature, [Point; 2])>| {
        all.take(MOST_SYMBOLS).for_each(|(feature, at)| symbol(canvas, feature, at, size));
        is_all &= all.next().is_none();
    };
    for wanted in Mark::ALL {
        let cells = board.marks().filter(|&(_, mark)| mark == wanted);
        draw(&mut cells.map(|(cell, mark)| (Feature::Mark(mark), [frame.centre(cell); 2])));
    }
    draw(&mut board.gates().map(|gate| {
        let is_open = board.side(gate.cell, gate.facing).switched(is_switched) == Side::OpenGate;
        (Feature::Gate { is_open }, frame.side(gate))
    }));
    draw(
        &mut board.doors().map(|door| (Feature::Door, [0.5, 1.0].map(|by| frame.ahead(door, by)))),
    );
    is_all
}

/// A mark is at the first point. A gate joins the two, and a door points from one to the other.
pub(super) fn symbol(canvas: &mut Canvas, feature: Feature, [at, to]: [Point; 2], size: f64) {
    let (mut shape, near) = (Shape::default(), |x: f64, y: f64| at.plus(x * size, y * size));
    match feature {
        Feature::Door => {
            let tip = at.toward(to, 0.4 * size / at.distance(to));
            canvas.fill(shape.arrowhead(at, tip, 0.38 * size), GREEN);
        }
        Feature::Mark(Mark::Exit) => {
            canvas.fill(shape.rectangle(near(-0.4, -0.4), 0.8 * size, 0.8 * size), PALE_GREEN);
            canvas.letter(at, 0.42 * size, 'E', GREEN);
        }
        Feature::Mark(Mark::Trap) => {
            shape.line(&[near(-0.2, -0.2), near(0.2, 0.2)]);
            shape.line(&[near(-0.2, 0.2), near(0.2, -0.2)]);
            canvas.stroke(&shape, Pen::Solid(FAINT, 0.1 * size));
        }
        Feature::Mark(Mark::Key) => {
            shape.circle(near(-0.18, 0.0), 0.12 * size);
            shape.line(&[near(-0.06, 0.0), near(0.3, 0.0), near(0.3, 0.14)]);
            shape.line(&[near(0.17, 0.0), near(0.17, 0.12)]);
            canvas.stroke(&shape, Pen::Solid(AMBER, 0.07 * size));
        }
        Feature::Gate { is_open } => {
            // An open gate is its two posts.
            let reach = if is_open { 0.1 } else { 0.5 };
            shape.line(&[at.toward(to, 0.08), at.toward(to, 0.04 + reach)]);
            shape.line(&[to.toward(at, 0.08), to.toward(at, 0.04 + reach)]);
            canvas.stroke(&shape, Pen::Solid(AMBER, 0.15 * size));
        }
    }
}
