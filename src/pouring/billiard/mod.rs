//! Two jugs, or three closed ones, at a cost that does not depend on their size.
//!
//! Their states are the rim of a [`polygon`], and between two corners a route can only go on,
//! like a billiard ball. So Dijkstra's algorithm needs just the few states in which a best
//! [`route`] has a choice, whatever the rules and the objective. The runs between those are made
//! move by move where they are short, and in one [`rauzy`] leap where they are long.

pub(super) mod euclid;
mod polygon;
mod rauzy;
mod route;
mod run;

use arrayvec::ArrayVec;

pub(super) use route::Choices;

use super::engine::{Engine, Path};
use super::goal::{Aim, Miss};
use super::solution::{Route, Solution};
use super::{Levels, Minimize, Rules};
use crate::budget::{Limit, Meter};
use polygon::{ALL_EDGES, Ball, Polygon, is_corner};

/// A route from the start.
#[derive(Clone, Copy)]
struct Label {
    ball: Ball,
    choices: Choices,
}

/// What a solver found.
pub(super) enum Answer<'a> {
    Solved(Solution<'a>),
    /// There is no solution. The reachable states are counted where that took no more work.
    Exhausted(Option<u64>),
}

struct Billiard<'a> {
    rules: &'a Rules,
    aim: Aim<'a>,
    meter: &'a Meter<'a>,
    engine: Engine<'a>,
    polygon: Polygon,
    /// How many moves a run makes one by one before it leaps.
    patience: u64,
    is_free: bool,
    /// Six corners, a ball from each, and six from the start.
    queue: ArrayVec<Label, 18>,
    /// A bit for the edges of each corner that has left the queue.
    settled: u64,
    best: Option<(Miss, Label)>,
    /// No route with more moves is of use.
    horizon: u64,
    /// How many moves have ended on an edge.
    landings: u64,
}

/// `None` for a puzzle with other jugs.
#[inline]
pub(super) fn solve<'a>(
    rules: &'a Rules,
    aim: Aim,
    meter: &Meter,
    engine: Engine,
) -> Option<Result<Answer<'a>, Limit>> {
    let (polygon, patience) = (Polygon::of(rules)?, engine.patience?);
    engine.report(Path::Billiard);
    let mut billiard = Billiard {
        rules,
        aim,
        meter,
        polygon,
        engine,
        patience,
        is_free: is_free(rules),
        queue: ArrayVec::new(),
        settled: 0,
        best: None,
        horizon: rules.max_moves.unwrap_or(u64::MAX),
        landings: 0,
    };
    Some(billiard.search().map(|()| match billiard.best {
        Some((_, Label { ball, choices })) => {
            let end = Levels::from(&ball.at[..polygon.jugs]);
            let (route, Ball { moves, volume, .. }) = (Route::Billiard(choices), ball);
            Answer::Solved(Solution { rules, route, moves, volume, end })
        }
        None => Answer::Exhausted(billiard.states()),
    }))
}

/// Whether all six moves are allowed wherever they carry water.
#[inline(always)]
fn is_free(rules: &Rules) -> bool {
    (rules.jugs.len() == 3 || rules.tap && rules.drain)
        && rules.forbidden().is_empty()
        && rules.jugs.iter().all(|jug| !jug.receive_only)
}

impl Billiard<'_> {
    fn search(&mut self) -> Result<(), Limit> {
        let start = Label { ball: Ball::new(&self.polygon), choices: Choices::default() };
        self.offer(&start);
        self.queue.push(start);
        while let Some(label) = self.pop() {
            let Label { ball, choices } = label;
            if self.is_beaten(&label) {
                break;
            }
            let is_open = ball.moves == 0 || is_corner(ball.edges);
            self.settled |= u64::from(is_corner(ball.edges)) << ball.edges;
            if !is_open && self.has_every_corner() {
                self.run(label, ALL_EDGES)?;
                continue;
            }
            for (rank, heading) in self.polygon.headings().into_iter().enumerate() {
                let is_slide = (ball.edges | ball.edges >> 3) >> heading.idle() & 1 != 0;
                if (is_open || is_slide || heading == ball.onward)
                    && let Some(ball) = self.moved(&ball, heading)
                    && self.land(&Label { ball, choices: choices.and(rank) }, 0)
                {
                    self.run(Label { ball, choices: choices.and(rank) }, 0)?;
                }
            }
        }
        Ok(())
    }

    /// Routes are ordered by this.
    #[inline(always)]
    fn merit(&self, Label { ball, choices }: &Label) -> (u128, u64, Choices) {
        let volume = if self.aim.goal.minimize == Minimize::Volume { ball.volume } else { 0 };
        (volume, ball.moves, *choices)
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Label> {
        let first = (0..self.queue.len()).min_by_key(|&index| self.merit(&self.queue[index]))?;
        Some(self.queue.swap_remove(first))
    }

    #[inline(always)]
    fn is_beaten(&self, label: &Label) -> bool {
        matches!(&self.best, Some((0, best)) if self.merit(best) <= self.merit(label))
    }

    /// Under free rules each corner queues its neighbours, so none is missing once none is queued.
    #[inline(always)]
    fn has_every_corner(&self) -> bool {
        self.is_free
            && self.settled != 0
            && !self.queue.iter().any(|other| is_corner(other.ball.edges))
    }

    #[inline(always)]
    fn moved(&self, ball: &Ball, heading: polygon::Heading) -> Option<Ball> {
        ball.moved(self.rules, &self.polygon, heading).filter(|ball| ball.moves <= self.horizon)
    }

    /// Notes the end of a move, and returns whether its ball just goes on. It has nothing to
    /// choose on the `spent` edges.
    #[inline(always)]
    fn land(&mut self, label: &Label, spent: polygon::Edges) -> bool {
        let edges = label.ball.edges;
        if is_corner(edges) {
            if self.settled >> edges & 1 == 0 {
                self.offer(label);
                match self.queue.iter().position(|other| other.ball.edges == edges) {
                    Some(index) if self.merit(&self.queue[index]) < self.merit(label) => {}
                    Some(index) => self.queue[index] = *label,
                    None => self.queue.push(*label),
                }
            }
            return false;
        }
        self.landings += 1;
        if self.offer(label) {
            return false;
        }
        let has_choice = label.ball.has_choice() && edges & spent == 0;
        if has_choice {
            self.queue.push(*label);
        }
        !has_choice
    }

    /// Keeps a route if it is the best so far, and returns whether it ends at the target.
    #[inline(always)]
    fn offer(&mut self, label: &Label) -> bool {
        let Some(miss) = self.aim.miss(&label.ball.at[..self.polygon.jugs]) else { return false };
        let is_better =
            |(least, best): &(Miss, Label)| (miss, self.merit(label)) < (*least, self.merit(best));
        if self.best.as_ref().is_none_or(is_better) {
            self.best = Some((miss, *label));
            if miss == 0 && self.aim.goal.minimize == Minimize::Moves {
                self.horizon = label.ball.moves;
            }
        }
        miss == 0
    }

    /// After a search in vain. Under free rules every run has been made from both its corners.
    fn states(&self) -> Option<u64> {
        let is_whole = self.is_free && is_corner(self.polygon.edges(&self.polygon.start));
        is_whole.then(|| u64::from(self.settled.count_ones()) + self.landings / 2)
    }
}

/// The state halfway along the longest run from a corner, for jugs with no common divisor.
pub(super) fn middle(rules: &Rules) -> Option<Levels> {
    let polygon = Polygon::of(rules)?;
    let corner = Ball::new(&polygon).moved(rules, &polygon, polygon.headings()[0])?;
    let balls = polygon.headings().map(|heading| corner.moved(rules, &polygon, heading));
    let ball = balls.into_iter().flatten().find(|ball| !is_corner(ball.edges))?;
    let leap = |moves| rauzy::leap(&polygon, &ball, ALL_EDGES, &[], moves);
    Some(Levels::from(&leap(leap(u64::MAX / 2).moves / 2).at[..polygon.jugs]))
}
