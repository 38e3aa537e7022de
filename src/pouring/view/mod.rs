//! Pouring puzzles as people and programs read them.

mod diagram;
mod json;
mod storyboard;
mod survey;
mod text;
mod words;

use std::io::{self, Write};

pub use survey::{survey_json, survey_text};
pub use words::{answer, broken_rule, comparison, goal_label, move_label, ruling};

use super::{Minimize, Move, Outcome, Rules, Solution, Step};
use crate::kind::Figure;
use crate::kind::Show;
use crate::render::json::Object;
use crate::render::svg::Canvas;
use crate::text::{Paint, quoted};

impl Show for Outcome<'_> {
    fn asked(&self) -> &'static [Figure] {
        let goal = self.puzzle.goal();
        match (goal.minimize, goal.closest) {
            (Minimize::Moves, None) => &[Figure::Moves],
            (Minimize::Moves, Some(_)) => &[Figure::Moves, Figure::Reached],
            (Minimize::Volume, None) => &[Figure::Volume, Figure::Moves],
            (Minimize::Volume, Some(_)) => &[Figure::Volume, Figure::Moves, Figure::Reached],
        }
    }

    fn text(&self, out: &mut dyn Write, steps: u64, paint: Paint) -> io::Result<()> {
        text::write(out, self, steps, paint)
    }

    fn json(&self, object: &mut Object, steps: u64) -> io::Result<()> {
        json::write(object, self, steps)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.summary(&goal_label(self.puzzle.rules(), self.puzzle.goal()), &answer(self));
        storyboard::draw(canvas, self);
        diagram::draw(canvas, self);
    }

    fn numbers(&self, steps: u64, sink: &mut dyn FnMut(&[u64])) {
        if let Some(solution) = self.verdict.solution() {
            sink(&self.puzzle.rules().start());
            first_steps(solution, steps).for_each(|step| sink(&step.levels));
        }
    }
}

fn first_steps(solution: &Solution, steps: u64) -> impl Iterator<Item = Step> {
    (0..steps).zip(solution.steps()).map(|(_, step)| step)
}

/// A jug's name as a plan has it: in quotes, unless it is one plain word.
fn plan_name(name: &str) -> String {
    if name.chars().all(|c| c.is_alphanumeric() || c == '_') { name.into() } else { quoted(name) }
}

/// Writes every move of a solution, one a line, as [`Plan::read`](super::Plan::read) takes them.
pub fn plan(out: &mut dyn Write, rules: &Rules, solution: &Solution) -> io::Result<()> {
    let names: Vec<_> = rules.jugs.iter().map(|jug| format!(" {}", plan_name(&jug.name))).collect();
    let mut line = String::new();
    solution.steps().try_for_each(|Step { action, .. }| {
        line.clear();
        line += verb(action);
        action.from().into_iter().chain(action.to()).for_each(|jug| line += &names[jug]);
        line.push('\n');
        out.write_all(line.as_bytes())
    })
}

fn verb(action: Move) -> &'static str {
    match action {
        Move::Fill(_) => "fill",
        Move::Empty(_) => "empty",
        Move::Pour(..) => "pour",
    }
}
