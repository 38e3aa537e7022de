//! Mazes as people and programs read them.

mod json;
mod panels;
mod picture;
mod survey;
mod symbols;
mod telling;
mod text;

use std::io::{self, Write};

use super::{Depth, Move, Outcome, Puzzle, terms, write};
use crate::budget::{Budget, Limit};
use crate::game::{Action, Playable, Scene, Sought, Telling};
use crate::kind::{
    Abilities, Fact, Figure, Findings, Head, Query, Shown, Status, Terms, Unexplored,
};
use crate::render::Style;
use crate::render::svg::Canvas;

impl Abilities for Puzzle {
    fn facts(&self) -> Vec<Fact> {
        text::facts(self)
    }

    fn primer(&self) -> String {
        let reply =
            "After each of your moves the others reply. One that steps on you catches you. ";
        format!("{}North is up.", if self.others.is_empty() { "" } else { reply })
    }

    fn goals(&self) -> Vec<String> {
        vec![self.goal()]
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(canvas, self, &[]);
    }

    fn toml(&self) -> String {
        write::toml(self)
    }

    fn terms(&self, terms: &mut Terms) {
        terms::state(self, terms);
    }

    fn explore(&self, query: &Query, budget: &Budget) -> Result<Box<dyn Shown + '_>, Unexplored> {
        query.refuse_levels()?;
        let depth = if query.is_thorough { Depth::Thorough } else { Depth::Quick };
        Ok(Box::new(Puzzle::explore(self, depth, budget)?))
    }

    fn game(&self) -> Option<&dyn Playable> {
        Some(self)
    }
}

impl Shown for Outcome<'_> {
    fn text(&self, out: &mut dyn Write, style: &Style) -> io::Result<()> {
        text::write(out, self, style)
    }

    fn json(&self, out: &mut dyn Write, head: &Head, style: &Style) -> io::Result<()> {
        head.write(out, json::fields(self, style.steps))
    }
}

impl Findings for Outcome<'_> {
    fn status(&self) -> Status {
        self.verdict.status()
    }

    fn limit(&self) -> Option<Limit> {
        self.verdict.limit()
    }

    fn obstacle(&self) -> Option<String> {
        self.verdict.obstacle().map(|&obstacle| text::obstacle(self.puzzle, obstacle))
    }

    fn answer(&self) -> Option<String> {
        text::answer(self)
    }

    fn figure(&self, figure: Figure) -> Option<u128> {
        self.verdict.solution().filter(|_| figure == Figure::Moves).map(|_| self.end())
    }

    fn asked(&self) -> &'static [Figure] {
        &[Figure::Moves]
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(canvas, self.puzzle, self.moves());
    }

    /// The moves alone, which decide the rest. How a position is packed must stay free to change.
    fn numbers(&self, steps: u64, sink: &mut dyn FnMut(&[u64])) {
        for (_, choice) in (0..steps).zip(self.moves()) {
            sink(&[choice.facing().map_or(4, |facing| facing as u64)]);
        }
    }

    fn end(&self) -> u128 {
        self.moves().len() as u128
    }

    fn scenes(&self, step: u128) -> Vec<Scene<'_>> {
        let moments = match self.step(step) {
            Some(choice) => self.puzzle.moments(self.after(step as usize - 1), choice),
            None => vec![self.puzzle.opening()],
        };
        moments.iter().map(|moment| Scene::Board(self.puzzle.tableau(moment))).collect()
    }

    fn caption(&self, step: u128) -> String {
        self.step(step).map_or("The start.".into(), |choice| {
            format!("Move {step} of {}: {}.", self.end(), self.puzzle.label(choice.into()))
        })
    }

    fn best(&self) -> Sought {
        self.verdict.in_brief()
    }

    fn actions(&self, skipped: u64) -> Box<dyn Iterator<Item = Action> + '_> {
        Box::new(self.moves().iter().skip(skipped as usize).map(|&choice| choice.into()))
    }
}

impl Outcome<'_> {
    /// The move of a step of the replay, counted from 1.
    fn step(&self, step: u128) -> Option<Move> {
        self.moves().get(usize::try_from(step.checked_sub(1)?).ok()?).copied()
    }
}
