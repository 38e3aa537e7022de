//! The state diagram of a puzzle whose states fit a plane.
//!
//! Two levels are the coordinates, on axes at 60 degrees. The three kinds of move then run along
//! the three directions of a triangular grid, and a solution bounces like a billiard ball.

use itertools::{Itertools, iproduct};

use super::storyboard::number;
use super::words::name;
use crate::kind::Verdict;
use crate::pouring::{Levels, Outcome, Rules};
use crate::render::svg::{
    BLUE, Canvas, FAINT, Font, GREEN, INK, Pen, Point, RULE, Shape, VERMILION, WIDTH, fit,
    round_step,
};

const SINE: f64 = 0.866_025_403_784_438_6;
const MOST_HEIGHT: f64 = 320.0;
const LEAST_SIDE: f64 = 90.0;
/// The room to the left and right of the diagram.
const SIDE: f64 = 90.0;
/// Up to this many units along an axis, every state has its grid point.
const MOST_GRID: u64 = 48;
const MOST_MOVES: u64 = 150;
const STRETCHES: u64 = 16;
const STRETCH: u64 = 4;
const MOST_NUMBERED: u64 = 40;

struct Plane<'a> {
    rules: &'a Rules,
    /// The jugs along the bottom and up the side, and their highest levels.
    axes: [usize; 2],
    tops: [u64; 2],
    /// The third jug, which has the rest of the water.
    rest: Option<usize>,
    origin: Point,
    /// Pixels for one unit of water along each axis.
    scale: [f64; 2],
}

impl<'a> Plane<'a> {
    fn of(rules: &'a Rules, y: f64) -> Option<Self> {
        let all = rules.tops();
        let by_size =
            (0..all.len()).sorted_by_key(|&jug| std::cmp::Reverse(all[jug])).collect_vec();
        let (rest, axes) = match by_size[..] {
            [across, up] => (None, [across, up]),
            [rest, across, up] if rules.is_closed() => (Some(rest), [across, up]),
            _ => return None,
        };
        let tops = axes.map(|jug| all[jug]);
        let [a, b] = Some(tops).filter(|tops| tops[1] > 0)?.map(|top| top as f64);
        let up = ((WIDTH - 2.0 * SIDE) / (a + b / 2.0) * b).clamp(LEAST_SIDE, MOST_HEIGHT / SINE);
        let across = (up / b * a).min(WIDTH - 2.0 * SIDE - up / 2.0);
        let origin = Point((WIDTH - across - up / 2.0) / 2.0, y + up * SINE);
        Some(Plane { rules, axes, tops, rest, origin, scale: [across / a, up / b] })
    }

    fn at(&self, x: u64, y: u64) -> Point {
        let (x, y) = (x as f64 * self.scale[0], y as f64 * self.scale[1]);
        self.origin.plus(x + y / 2.0, -y * SINE)
    }

    fn point(&self, levels: &[u64]) -> Point {
        self.at(levels[self.axes[0]], levels[self.axes[1]])
    }

    /// The least and the most that the two jugs can hold together.
    fn sums(&self) -> (u64, u64) {
        let (water, both) = (self.rules.water(), self.tops[0] + self.tops[1]);
        self.rest.map_or((0, both), |jug| {
            (water.saturating_sub(self.rules.jugs[jug].capacity), water.min(both))
        })
    }

    /// The two ends of the states in which the two jugs hold `sum` together.
    fn diagonal(&self, sum: u64) -> [Point; 2] {
        [sum.min(self.tops[0]), sum.saturating_sub(self.tops[1])].map(|x| self.at(x, sum - x))
    }

    /// The state at a point, if there is one.
    fn state(&self, x: u64, y: u64) -> Option<Levels> {
        let (mut levels, (least, most)) = (self.rules.start(), self.sums());
        (least..=most).contains(&(x + y)).then(|| {
            (levels[self.axes[0]], levels[self.axes[1]]) = (x, y);
            self.rest.inspect(|&jug| levels[jug] = self.rules.water() - x - y);
            levels
        })
    }

    /// The distance between grid lines, if the grid is coarse enough to draw.
    fn grid(&self) -> Option<u64> {
        [1, self.rules.unit()].into_iter().find(|unit| self.tops[0] / unit <= MOST_GRID)
    }
}

pub(super) fn draw(canvas: &mut Canvas, outcome: &Outcome) {
    let Some(plane) = Plane::of(outcome.puzzle.rules(), canvas.y + 36.0) else { return };
    table(canvas, &plane);
    axes(canvas, &plane);
    let mut caption = vec!["Each point is a state.".to_owned()];
    caption.extend(plane.rest.map(|jug| {
        format!(
            "The rest of the water is in {}.",
            fit(&name(plane.rules, jug).to_string(), 30.0, 1.0)
        )
    }));
    caption.extend(
        (plane.scale[1] > 1.01 * plane.scale[0])
            .then(|| "The two axes are not to one scale.".into()),
    );
    caption.extend(marks(canvas, &plane, outcome));
    caption.extend(route(canvas, &plane, outcome));
    canvas.y = plane.origin.1 + 54.0;
    canvas.caption(caption);
}

/// The region of all states, and its grid.
fn table(canvas: &mut Canvas, plane: &Plane) {
    let ([a, b], (least, most)) = (plane.tops, plane.sums());
    let ([low_right, low_left], [high_right, high_left]) =
        (plane.diagonal(least), plane.diagonal(most));
    let corner = |x: u64, y: u64| (least..=most).contains(&(x + y)).then(|| plane.at(x, y));
    let corners = [
        Some(low_right),
        corner(a, 0),
        Some(high_right),
        Some(high_left),
        corner(0, b),
        Some(low_left),
    ];
    let mut outline = Shape::default();
    outline.polygon(&corners.into_iter().flatten().collect_vec());
    canvas.fill(&outline, "#f6f8fa");
    let mut grid = Shape::default();
    if let Some(unit) = plane.grid() {
        let multiples = |most: u64| (0..=most / unit).map(move |index| index * unit);
        for x in multiples(a) {
            grid.line(&[plane.at(x, 0), plane.at(x, b)]);
        }
        for y in multiples(b) {
            grid.line(&[plane.at(0, y), plane.at(a, y)]);
        }
        for sum in multiples(a + b) {
            grid.line(&plane.diagonal(sum));
        }
    }
    canvas.stroke(
        grid.polygon(&[plane.at(0, 0), plane.at(a, 0), plane.at(a, b), plane.at(0, b)]),
        Pen::Solid(RULE, 0.8),
    );
    canvas.stroke(&outline, Pen::Solid(FAINT, 1.5));
}

fn axes(canvas: &mut Canvas, plane: &Plane) {
    let (font, [a, b]) = (Font::centred(11.0, FAINT), plane.tops);
    let ticks = |axis: usize, pixels: f64| {
        let (top, scale) = (plane.tops[axis], plane.scale[axis]);
        let step = round_step(top, top as f64 * scale / pixels);
        let inner = (0..top.div_ceil(step)).map(move |index| index * step);
        inner.filter(move |level| (top - level) as f64 * scale >= 0.8 * pixels).chain([top])
    };
    for x in ticks(0, if a < 100 && plane.rules.places == 0 { 18.0 } else { 64.0 }) {
        canvas.text(plane.at(x, 0).plus(0.0, 21.0), &number(plane.rules, x, 60.0, 11.0), font);
    }
    for y in ticks(1, if b < 100 && plane.rules.places == 0 { 18.0 } else { 48.0 }).skip(1) {
        canvas.text(
            plane.at(0, y).plus(-17.0, 0.0),
            &number(plane.rules, y, 60.0, 11.0),
            Font { anchor: "end", ..font },
        );
    }
    let label = |axis: usize| {
        format!("level of {}", fit(&name(plane.rules, plane.axes[axis]).to_string(), 110.0, 12.0))
    };
    canvas.text(
        plane.origin.toward(plane.at(a, 0), 0.5).plus(0.0, 38.0),
        &label(0),
        Font::centred(12.0, INK),
    );
    canvas.text(plane.at(0, b).plus(-17.0, -22.0), &label(1), Font::centred(12.0, INK));
}

/// Rings the goal, crosses out what is forbidden, and says so.
fn marks(canvas: &mut Canvas, plane: &Plane, outcome: &Outcome) -> Vec<String> {
    let along = |axis: usize| {
        plane
            .grid()
            .into_iter()
            .flat_map(move |unit| (0..=plane.tops[axis] / unit).map(move |index| index * unit))
    };
    let states = iproduct!(along(0), along(1)).filter_map(|(x, y)| plane.state(x, y)).collect_vec();
    let is_at_rim = |levels: &Levels| {
        plane
            .rules
            .jugs
            .iter()
            .zip(&**levels)
            .any(|(jug, &level)| level == 0 || level == jug.capacity)
    };
    let (forbidden, allowed): (Vec<_>, Vec<_>) =
        states.into_iter().partition(|levels| plane.rules.forbid.matches(levels));
    let mut goals = allowed
        .into_iter()
        .filter(|levels| outcome.puzzle.goal().target.holds(levels))
        .collect_vec();
    // No move ends inside the region, so goals there matter only if there are no others.
    if goals.iter().any(is_at_rim) {
        goals.retain(is_at_rim);
    }
    goals.extend(
        outcome
            .verdict
            .solution()
            .map(|solution| solution.end())
            .filter(|end| !goals.contains(end)),
    );

    let (mut rings, mut crosses) = (Shape::default(), Shape::default());
    for levels in &goals {
        rings.circle(plane.point(levels), 11.5);
    }
    for point in
        forbidden.iter().filter(|levels| is_at_rim(levels)).map(|levels| plane.point(levels))
    {
        crosses
            .line(&[point.plus(-5.0, -5.0), point.plus(5.0, 5.0)])
            .line(&[point.plus(-5.0, 5.0), point.plus(5.0, -5.0)]);
    }
    canvas.stroke(&rings, Pen::Solid(GREEN, 2.5));
    canvas.stroke(&crosses, Pen::Solid(VERMILION, 2.5));
    let notes = [
        (!goals.is_empty(), "A ring marks the goal."),
        (forbidden.iter().any(is_at_rim), "A cross is a forbidden state."),
    ];
    notes.into_iter().filter(|note| note.0).map(|note| note.1.into()).collect()
}

/// Draws the solution or, if there is none, all the states that can be reached, and says which.
fn route(canvas: &mut Canvas, plane: &Plane, outcome: &Outcome) -> Option<String> {
    let start = plane.point(&plane.rules.start());
    let [mut path, mut heads, mut dots] = <[Shape; 3]>::default();
    let solution = match &outcome.verdict {
        Verdict::Solved(solution) => solution,
        Verdict::Limit(_) => return None,
        Verdict::Unsolvable(_) => {
            let Some(states) = &outcome.reachable else {
                return Some("The reachable states are left out.".into());
            };
            for levels in states.chunks(plane.rules.jugs.len()) {
                dots.circle(plane.point(levels), if states.len() < 400 { 4.5 } else { 1.5 });
            }
            canvas.fill(&dots, BLUE);
            return Some("The dots are all the states that can be reached.".into());
        }
    };
    let (moves, is_short) = (solution.moves(), solution.moves() <= MOST_NUMBERED);
    // A long solution shows as short stretches, spread evenly from its first move to its last.
    let (stretches, length) = if moves > MOST_MOVES { (STRETCHES, STRETCH) } else { (1, moves) };
    let mut numbered = vec![start];
    for index in 0..stretches {
        let first =
            (u128::from(moves - length) * u128::from(index) / u128::from(STRETCHES - 1)) as u64;
        let from =
            solution.steps_from(first.saturating_sub(1)).map(|step| plane.point(&step.levels));
        let points = (first == 0)
            .then_some(start)
            .into_iter()
            .chain(from)
            .take(length as usize + 1)
            .collect_vec();
        for (&from, &to) in
            points.iter().tuple_windows().filter(|(from, to)| from.distance(**to) > 36.0)
        {
            heads.arrowhead(
                from,
                from.toward(to, 0.5 + 5.0 / from.distance(to)),
                if is_short { 11.0 } else { 6.0 },
            );
        }
        path.line(&points);
        numbered.extend(points.into_iter().skip(1).filter(|_| is_short));
    }
    canvas.stroke(&path, Pen::Solid(BLUE, if is_short { 2.2 } else { 0.9 }));
    canvas.fill(&heads, BLUE);
    for (index, &point) in numbered.iter().enumerate().rev() {
        canvas.fill(Shape::default().circle(point, 8.0), if index == 0 { INK } else { BLUE });
        canvas.text(
            point,
            &index.to_string(),
            Font { is_bold: true, ..Font::centred(10.0, "#fff") },
        );
    }
    Some(match moves - stretches * length {
        0 => "The solution starts at 0.".into(),
        more => format!(
            "The solution starts at 0. Only evenly spaced stretches of it are drawn; {more} moves are left out."
        ),
    })
}
