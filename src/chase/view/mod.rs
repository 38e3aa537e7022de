//! Chases as people and programs read them.

mod json;
mod picture;
mod survey;
mod text;

use std::convert::Infallible;
use std::io::{self, Write};

use itertools::Itertools;

use super::{MAX_TICKS, Outcome, Puzzle, terms, write};
use crate::budget::{Budget, Limit};
use crate::game::{Piece, Role, Scene, Tableau};
use crate::kind::{
    Abilities, Fact, Figure, Findings, Head, Query, Shown, Status, Terms, Unexplored,
};
use crate::render::Style;
use crate::render::svg::Canvas;

impl Abilities for Puzzle {
    fn facts(&self) -> Vec<Fact> {
        text::facts(self.rules())
    }

    fn primer(&self) -> String {
        "All move at once, from tick 0. A turn takes a whole tick. North is up.".into()
    }

    fn goals(&self) -> Vec<String> {
        let goal = |group: &Vec<usize>| format!("{} meet", text::group_label(self.rules(), group));
        self.groups().iter().map(goal).collect()
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw_with(canvas, self.rules(), &[], &[]);
    }

    fn toml(&self) -> String {
        write::toml(self)
    }

    fn terms(&self, terms: &mut Terms) {
        terms::state(self, terms);
    }

    fn explore(&self, query: &Query, budget: &Budget) -> Result<Box<dyn Shown + '_>, Unexplored> {
        query.refuse_levels()?;
        Ok(Box::new(self.rules().explore(budget)?))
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
        self.verdict.obstacle().map(|obstacles| text::obstacles(self.puzzle, obstacles))
    }

    fn answer(&self) -> Option<String> {
        text::answer(self)
    }

    fn figure(&self, figure: Figure) -> Option<u128> {
        self.verdict.solution().filter(|_| figure == Figure::Ticks).map(|solution| solution.ticks)
    }

    fn asked(&self) -> &'static [Figure] {
        &[Figure::Ticks]
    }

    fn remark(&self) -> Option<String> {
        let group = self.verdict.solution()?.group.iter();
        let letters = group.map(|&walker| self.puzzle.rules().walkers[walker].letter);
        Some(format!("{} meet", letters.sorted().format(" ")))
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(canvas, self);
    }

    fn numbers(&self, steps: u64, sink: &mut dyn FnMut(&[u64])) {
        let Ok(()) = self.trace::<Infallible>(steps, |_, poses| {
            for pose in poses {
                let [row, column] = pose.cell.numbers();
                sink(&[row.into(), column.into(), pose.facing as u64]);
            }
            Ok(())
        });
    }

    /// Without a meeting: the tick by which every walker has gone round its loop, or left.
    fn end(&self) -> u128 {
        let rounds =
            self.orbits.iter().map(|orbit| orbit.leaves().unwrap_or(orbit.round().end).into());
        self.figure(Figure::Ticks).or(rounds.max()).unwrap_or(0)
    }

    fn last(&self) -> u128 {
        if self.orbits.is_empty() { 0 } else { MAX_TICKS }
    }

    fn scenes(&self, tick: u128) -> Vec<Scene<'_>> {
        let rules = self.puzzle.rules();
        let pieces = rules.walkers.iter().enumerate().map(|(index, walker)| {
            let pose = self.orbits.get(index).map_or(walker.start, |orbit| orbit.pose_at(tick));
            let (letter, name) = (walker.letter, walker.name.as_deref());
            Piece {
                letter,
                name,
                role: Role::Patrol,
                cell: (!rules.is_gone(pose)).then_some(pose.cell),
                facing: Some(pose.facing),
            }
        });
        vec![Scene::Board(Tableau {
            board: &rules.board,
            pieces: pieces.collect(),
            is_switched: false,
        })]
    }

    fn caption(&self, tick: u128) -> String {
        match self.figure(Figure::Ticks) {
            Some(meeting) if tick < meeting => format!("Tick {tick} of {meeting}."),
            Some(meeting) if tick == meeting => format!("Tick {tick}: they meet."),
            Some(_) => format!("Tick {tick}, after the meeting."),
            None => format!("Tick {tick}."),
        }
    }
}
