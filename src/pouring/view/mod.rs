//! Pouring puzzles as people and programs read them.

mod diagram;
mod json;
mod obstacle;
mod storyboard;
mod survey;
mod telling;
mod text;
mod words;

use std::io::{self, Write};

pub(super) use words::{jug_name, move_label, singular, state_label, verb};

use super::validate::unknown_jug;
use super::{Minimize, Outcome, Pattern, Puzzle, Solution, Step, terms, write};
use crate::budget::{Budget, Limit};
use crate::game::{Action, Playable, Scene, Sought, Telling};
use crate::kind::{
    Abilities, Fact, Figure, Findings, Head, Query, Shown, Status, Terms, Unexplored,
};
use crate::render::Style;
use crate::render::svg::Canvas;
use crate::text::Decimal;

impl Abilities for Puzzle {
    fn facts(&self) -> Vec<Fact> {
        text::facts(self.rules())
    }

    fn primer(&self) -> String {
        text::primer(self.rules())
    }

    fn goals(&self) -> Vec<String> {
        vec![Telling::goal(self)]
    }

    fn places(&self) -> u8 {
        self.rules().places
    }

    fn draw(&self, canvas: &mut Canvas) {
        storyboard::draw_start(canvas, self);
    }

    fn toml(&self) -> String {
        write::toml(self)
    }

    fn terms(&self, terms: &mut Terms) {
        terms::state(self, terms);
    }

    fn explore(&self, query: &Query, budget: &Budget) -> Result<Box<dyn Shown + '_>, Unexplored> {
        let rules = self.rules();
        let entry = |(name, level): &(String, Decimal)| {
            let jug = rules.jug_named(name).ok_or_else(|| {
                let flaw = unknown_jug(rules.jugs(), name);
                format!("{}; {}", flaw.message, flaw.hint)
            })?;
            Ok((
                jug,
                level.units(rules.places).ok_or(format!("no jug can have the level {level}"))?,
            ))
        };
        let filter: Result<Pattern, String> = query.conditions.iter().map(entry).collect();
        let survey = rules.explore(filter.map_err(Unexplored::Misfit)?, budget)?;
        let too_many =
            || Unexplored::Unlisted(format!("{} states are too many to list", survey.states));
        let listed =
            query.lists_states.then(|| survey.list(budget)?.ok_or_else(too_many)).transpose()?;
        Ok(Box::new(survey::Explored { survey, listed }))
    }

    fn game(&self) -> Option<&dyn Playable> {
        Some(self)
    }
}

impl Shown for Outcome<'_> {
    fn text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        let Some(solution) = self.verdict.solution() else { return Ok(()) };
        text::write_trace(out, self.puzzle.rules(), solution, style)
    }

    fn json(&self, out: &mut dyn Write, head: &Head, style: &Style) -> io::Result<()> {
        let fields = |solution| json::fields(self.puzzle.rules(), solution, style.steps);
        head.write(out, self.verdict.solution().map(fields))
    }
}

impl Findings for Outcome<'_> {
    fn status(&self) -> Status {
        match self.verdict.solution() {
            Some(solution) if !self.puzzle.goal().target.holds(&solution.end()) => Status::Closest,
            _ => self.verdict.status(),
        }
    }

    fn limit(&self) -> Option<Limit> {
        self.verdict.limit()
    }

    fn obstacle(&self) -> Option<String> {
        self.verdict.obstacle().map(|found| obstacle::tell(self.puzzle.rules(), found))
    }

    fn answer(&self) -> Option<String> {
        words::answer(self)
    }

    fn figure(&self, figure: Figure) -> Option<u128> {
        let solution = self.verdict.solution()?;
        match figure {
            Figure::Moves => Some(solution.moves().into()),
            Figure::Volume => Some(solution.volume()),
            Figure::Reached => self.reached().map(u128::from),
            _ => None,
        }
    }

    fn asked(&self) -> &'static [Figure] {
        let goal = self.puzzle.goal();
        match (goal.minimize, goal.closest) {
            (Minimize::Moves, None) => &[Figure::Moves],
            (Minimize::Moves, Some(_)) => &[Figure::Moves, Figure::Reached],
            (Minimize::Volume, None) => &[Figure::Volume, Figure::Moves],
            (Minimize::Volume, Some(_)) => &[Figure::Volume, Figure::Moves, Figure::Reached],
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        storyboard::draw(canvas, self);
        diagram::draw(canvas, self);
    }

    fn storyboard(&self, canvas: &mut Canvas) {
        storyboard::draw(canvas, self);
    }

    fn illustrate(&mut self, budget: &Budget) {
        self.gather(budget);
    }

    fn numbers(&self, steps: u64, sink: &mut dyn FnMut(&[u64])) {
        if let Some(solution) = self.verdict.solution() {
            sink(&self.puzzle.rules().start());
            first_steps(solution, steps).for_each(|step| sink(&step.levels));
        }
    }

    fn end(&self) -> u128 {
        self.figure(Figure::Moves).unwrap_or(0)
    }

    fn scenes(&self, step: u128) -> Vec<Scene<'_>> {
        let levels =
            self.step(step).map_or_else(|| self.puzzle.rules().start(), |step| step.levels);
        vec![self.puzzle.scene(&levels)]
    }

    fn caption(&self, step: u128) -> String {
        self.step(step).map_or("The start.".into(), |Step { action, amount, .. }| {
            let (end, label) = (self.end(), words::move_label(self.puzzle.rules(), action));
            let done = if step == end { " Done." } else { "" };
            format!(
                "Move {step} of {end}: {label} ({}).{done}",
                words::quantity(self.puzzle.rules(), amount)
            )
        })
    }

    fn best(&self) -> Sought {
        self.in_brief()
    }

    fn actions(&self, skipped: u64) -> Box<dyn Iterator<Item = Action> + '_> {
        let steps = self
            .verdict
            .solution()
            .into_iter()
            .flat_map(move |solution| solution.steps_from(skipped));
        Box::new(steps.map(|step| step.action.into()))
    }
}

impl Outcome<'_> {
    /// A step of the solution, counted from 1.
    fn step(&self, number: u128) -> Option<Step> {
        self.verdict.solution()?.steps_from(number.checked_sub(1)?.try_into().ok()?).next()
    }
}

fn first_steps(solution: &Solution, steps: u64) -> impl Iterator<Item = Step> {
    (0..steps).zip(solution.steps()).map(|(_, step)| step)
}
