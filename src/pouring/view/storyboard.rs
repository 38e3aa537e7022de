//! A picture of a solution: the jugs to scale, once for each move.

use super::words::move_label;
use crate::pouring::{Levels, Move, Outcome, Puzzle, Rules, Step, Target};
use crate::render::svg::{
    BLUE, Canvas, FAINT, Font, GREEN, INK, Pen, Point, RULE, SKY, Shape, VERMILION, WIDTH, fit,
    text_width,
};
use crate::text::count;

/// A longer solution shows its first and last moves.
const MOST_PANELS: u64 = 24;
const LAST_PANELS: u64 = 5;
const PANEL_HEIGHT: f64 = 176.0;
/// The height of the largest jug, and how far down in a panel the jugs stand.
const TALLEST: f64 = 76.0;
const FLOOR: f64 = 138.0;
const GAP: f64 = 8.0;
const LABEL: f64 = 11.0;
const MOST_ZOOM: f64 = 2.4;

enum Panel {
    State { number: u64, step: Option<(Move, u64)>, levels: Box<Levels> },
    LeftOut(u64),
}

struct Board<'a> {
    rules: &'a Rules,
    target: &'a Target,
    /// The width of a panel, and of each jug's place in it.
    width: f64,
    slot: f64,
}

pub(super) fn draw(canvas: &mut Canvas, outcome: &Outcome) {
    let (rules, target) = (outcome.puzzle.rules(), &outcome.puzzle.goal().target);
    let (slot, width) = measure(rules);
    let columns = ((WIDTH + GAP) / (width.max(160.0) + GAP)).floor().max(1.0);
    let board = Board { rules, target, width: (WIDTH + GAP) / columns - GAP, slot };

    let (panels, columns) = (panels(outcome), columns as usize);
    let is_solved = outcome.verdict.solution().is_some();
    for (index, panel) in panels.iter().enumerate() {
        let corner = Point(
            (index % columns) as f64 * (board.width + GAP),
            canvas.y + (index / columns) as f64 * (PANEL_HEIGHT + GAP),
        );
        board.panel(canvas, corner, panel, is_solved && index + 1 == panels.len());
    }
    canvas.y += panels.len().div_ceil(columns) as f64 * (PANEL_HEIGHT + GAP);
    board.caption(canvas);
}

/// The start alone, as large as fits.
pub(super) fn draw_start(canvas: &mut Canvas, puzzle: &Puzzle) {
    let (rules, target) = (puzzle.rules(), &puzzle.goal().target);
    let (slot, width) = measure(rules);
    let zoom = (WIDTH / width).min(MOST_ZOOM);
    let board = Board { rules, target, width: WIDTH / zoom, slot };
    // There is no heading and no arrow to leave room for.
    let corner = Point(0.0, TALLEST + 2.0 * LABEL - FLOOR);
    canvas
        .zoomed(zoom, PANEL_HEIGHT + corner.1, |canvas| board.jugs(canvas, corner, &rules.start()));
    board.caption(canvas);
}

/// The width of each jug's place, and the least width of a panel.
fn measure(rules: &Rules) -> (f64, f64) {
    let point = if rules.places > 0 { "." } else { "" };
    let labels = rules.jugs.iter().flat_map(|jug| {
        let capacity = text_width(&format!("{}{point}", jug.capacity), LABEL);
        [capacity, text_width(&jug.name, LABEL).min(70.0)]
    });
    let jugs = rules.jugs.len() as f64;
    let slot = (labels.fold(30.0, f64::max) + 8.0).min((WIDTH - 2.0 * GAP) / jugs);
    (slot, jugs * slot + 2.0 * GAP)
}

fn panels(outcome: &Outcome) -> Vec<Panel> {
    let mut panels =
        vec![Panel::State { number: 0, step: None, levels: outcome.puzzle.rules().start().into() }];
    let Some(solution) = outcome.verdict.solution() else { return panels };
    let stretch = |moves: std::ops::Range<u64>| {
        let panel = |(index, Step { action, amount, levels }): (u64, _)| Panel::State {
            number: index + 1,
            step: Some((action, amount)),
            levels: levels.into(),
        };
        moves.clone().zip(solution.steps_from(moves.start)).map(panel)
    };
    let (all, first) = (solution.moves(), MOST_PANELS - LAST_PANELS - 2);
    if all < MOST_PANELS {
        panels.extend(stretch(0..all));
    } else {
        panels.extend(
            stretch(0..first)
                .chain([Panel::LeftOut(all - first - LAST_PANELS)])
                .chain(stretch(all - LAST_PANELS..all)),
        );
    }
    panels
}

/// A number in full if it fits, and otherwise rounded.
pub(super) fn number(rules: &Rules, units: u64, width: f64, size: f64) -> String {
    let rough = units as f64 / 10f64.powi(rules.places.into());
    let forms = [rules.decimal(units).to_string(), format!("{rough:.1e}")];
    let fitting = forms.into_iter().find(|form| text_width(form, size) <= width);
    fitting.unwrap_or_else(|| format!("{rough:.0e}"))
}

impl Board<'_> {
    fn caption(&self, canvas: &mut Canvas) {
        let has_marks = (0..self.rules.jugs.len()).any(|jug| self.mark(jug).is_some());
        let unit = self.rules.unit_name.as_ref().map(|unit| format!(", in {unit}"));
        let scale = "The jugs are to scale, with the level above each and the capacity below";
        let scale = format!("{scale}{}.", unit.unwrap_or_default());
        let marks = has_marks.then(|| "A dashed line marks the goal.".into());
        canvas.caption([scale].into_iter().chain(marks));
    }

    /// The level that the goal asks of a jug, or would be content with.
    fn mark(&self, jug: usize) -> Option<u64> {
        let level = match *self.target {
            Target::Split { jugs, water } => {
                Some(water / jugs as u64).filter(|share| share * jugs as u64 == water)
            }
            Target::Measure(amount) => Some(amount),
            Target::Total(_) | Target::Amounts(_) => None,
            Target::Levels(ref pattern) => pattern.level_of(jug),
        };
        level.filter(|&level| level <= self.rules.jugs[jug].capacity)
    }

    fn height(&self, level: u64) -> f64 {
        let largest = self.rules.jugs.iter().map(|jug| jug.capacity).max().unwrap_or(0);
        TALLEST * level as f64 / largest.max(1) as f64
    }

    /// The middle of a jug's bottom.
    fn foot(&self, corner: Point, jug: usize) -> Point {
        corner.plus(
            self.width / 2.0 + (jug as f64 + 0.5 - self.rules.jugs.len() as f64 / 2.0) * self.slot,
            FLOOR,
        )
    }

    fn panel(&self, canvas: &mut Canvas, corner: Point, panel: &Panel, is_last: bool) {
        let (index, step, levels) = match *panel {
            Panel::State { number, step, ref levels } => (number, step, levels),
            Panel::LeftOut(moves) => {
                let middle = corner.plus(self.width / 2.0, PANEL_HEIGHT / 2.0);
                canvas.text(
                    middle.plus(0.0, -9.0),
                    &count(moves, "move"),
                    Font::centred(12.0, FAINT),
                );
                return canvas.text(middle.plus(0.0, 9.0), "left out", Font::centred(12.0, FAINT));
            }
        };
        let frame = if is_last { Pen::Solid(GREEN, 2.5) } else { Pen::Solid(RULE, 1.0) };
        canvas.stroke(Shape::default().rectangle(corner, self.width, PANEL_HEIGHT), frame);
        let mut room = self.width - 2.0 * GAP;
        if is_last {
            let word = if self.target.holds(levels) { "goal" } else { "closest" };
            canvas.text(
                corner.plus(self.width - GAP, 15.0),
                word,
                Font { is_bold: true, anchor: "end", ..Font::new(12.0, GREEN) },
            );
            room -= text_width(word, 13.0);
        }
        let caption = step.map_or("Start".into(), |(action, _)| {
            format!("{index}. {}", move_label(self.rules, action))
        });
        let size = (12.0 * room / text_width(&caption, 12.0)).clamp(9.0, 12.0);
        canvas.text(corner.plus(GAP, 15.0), &fit(&caption, room, size), Font::new(size, INK));
        self.jugs(canvas, corner, levels);
        if let Some((action, _)) = step {
            self.arrow(canvas, corner, action);
        }
    }

    fn jugs(&self, canvas: &mut Canvas, corner: Point, levels: &[u64]) {
        let [mut water, mut glass, mut marks] = <[Shape; 3]>::default();
        let half = (self.slot - 10.0).min(40.0) / 2.0;
        for (position, (jug, &level)) in self.rules.jugs.iter().zip(levels).enumerate() {
            let (foot, height) = (self.foot(corner, position), self.height(jug.capacity));
            if level > 0 {
                water.rectangle(
                    foot.plus(-half, -self.height(level)),
                    2.0 * half,
                    self.height(level),
                );
            }
            glass.line(&[
                foot.plus(-half, -height),
                foot.plus(-half, 0.0),
                foot.plus(half, 0.0),
                foot.plus(half, -height),
            ]);
            if let Some(mark) = self.mark(position) {
                marks.line(&[-half - 3.0, half + 3.0].map(|x| foot.plus(x, -self.height(mark))));
            }
            let room = self.slot - 2.0;
            canvas.text(
                foot.plus(0.0, -height - 9.0),
                &number(self.rules, level, room, LABEL),
                Font { is_bold: true, ..Font::centred(LABEL, BLUE) },
            );
            canvas.text(
                foot.plus(0.0, 12.0),
                &fit(&jug.name, room, LABEL),
                Font::centred(LABEL, INK),
            );
            canvas.text(
                foot.plus(0.0, 26.0),
                &number(self.rules, jug.capacity, room, LABEL),
                Font::centred(LABEL, FAINT),
            );
        }
        canvas.fill(&water, SKY);
        canvas.stroke(&glass, Pen::Solid(INK, 1.5));
        canvas.stroke(&marks, Pen::Dashed(INK, 1.0));
    }

    /// Over the jugs: in from the tap, out to the drain, or from one to another.
    fn arrow(&self, canvas: &mut Canvas, corner: Point, action: Move) {
        let above = |jug: u8| self.foot(corner, jug.into()).plus(0.0, -TALLEST - 18.0);
        let (from, control, to) = match action {
            Move::Fill(jug) => {
                (above(jug).plus(0.0, -17.0), above(jug).plus(0.0, -9.0), above(jug))
            }
            Move::Empty(jug) => {
                (above(jug), above(jug).plus(0.0, -14.0), above(jug).plus(17.0, -12.0))
            }
            Move::Pour(from, to) => {
                (above(from), above(from).toward(above(to), 0.5).plus(0.0, -28.0), above(to))
            }
        };
        canvas.stroke(
            Shape::default().curve(from, control, to.toward(control, 4.0 / to.distance(control))),
            Pen::Solid(VERMILION, 1.6),
        );
        canvas.fill(Shape::default().arrowhead(control, to, 7.0), VERMILION);
    }
}
