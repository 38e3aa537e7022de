//! Judging a plan: its moves are replayed as they are read, and then held against the best.

use std::fmt;

use super::{Action, Best, Cost, Playable, Sought, prose, try_move};
use crate::read::{Failure, Invalid, with_lf};
use crate::render::Advice;
use crate::text::{Clean, Decimal, count, sentence};

/// The most steps of one plan whose readings are kept.
const MOST_READINGS: usize = 200;

/// What a plan comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruling {
    /// It works and nothing is better, or it rightly says "impossible".
    Optimal,
    /// It works, and something is better.
    Longer,
    /// It works, and the best is not known within the budget.
    Works,
    /// A step breaks a rule, or states a level or an amount that is not so.
    Illegal,
    /// The goal is not reached, or it wrongly says "impossible".
    Incomplete,
    /// A step has no meaning, or more than one.
    Unreadable,
    /// It says "impossible" or settles for less than the goal, and the budget ran out before
    /// it was known whether that is right.
    Undecided,
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A ruling, with its grounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    /// The ruling.
    pub ruling: Ruling,
    /// How many moves were made before the end or the fault; `None` for no readable moves.
    pub moves: Option<u64>,
    /// How many moves the best solution takes, if that is known.
    pub best: Option<u64>,
    /// The line at fault, from 1.
    pub line: Option<usize>,
    /// The ruling in a sentence or two.
    pub reason: String,
    /// For each step whose meaning is not plain: its line, and the move that it was read as.
    pub readings: Vec<(usize, String)>,
}

impl Judgement {
    /// For a plan that could not be read, or not within the budget.
    pub(crate) fn unread(failure: &Failure, best: &Sought, advice: &Advice) -> Judgement {
        let (ruling, line, reason) = match failure {
            Failure::Limit(limit) => (Ruling::Undecided, None, advice.on(*limit)),
            Failure::Invalid(Invalid { diagnostics, .. }) => {
                let first = diagnostics.first();
                let reason = first.map(|first| Clean(&first.message).to_string());
                (Ruling::Unreadable, first.map(|first| first.line), reason.unwrap_or_default())
            }
        };
        let best = best.ok().flatten().map(|best| best.cost.moves);
        Judgement {
            ruling,
            moves: None,
            best,
            line,
            reason: sentence(&reason),
            readings: Vec::new(),
        }
    }
}

/// A plan being replayed. After its first fault, further steps change nothing.
pub(crate) struct Trial<'a> {
    game: &'a dyn Playable,
    position: Vec<u64>,
    spare: Vec<u64>,
    cost: Cost,
    fault: Option<(usize, String)>,
    /// The line that says "impossible".
    denial: Option<usize>,
    readings: Vec<(usize, String)>,
}

impl<'a> Trial<'a> {
    /// Reads and replays a plan. That needs no search.
    pub fn of(game: &'a dyn Playable, plan: &str) -> Result<Trial<'a>, Invalid> {
        if let Some(worst) = Self::of_several(game, plan) {
            return Ok(worst);
        }
        let (trial, reading) = Self::replay(game, plan);
        reading.map(|()| trial)
    }

    /// A text may have several whole solutions with blank lines between them, as a list of all
    /// the best has, or an answer that gives its steps and then their table. The worst counts.
    fn of_several(game: &'a dyn Playable, text: &str) -> Option<Trial<'a>> {
        let text = with_lf(text);
        let (mut worst, mut solutions) = (None::<Trial>, 0);
        for part in prose::paragraphs(&text).filter(|part| part.len() < text.len()) {
            let (trial, reading) = Self::replay(game, part);
            // A heading has no steps, and is unreadable by itself.
            if trial.cost.moves == 0 && trial.fault.is_none() {
                continue;
            } else if reading.is_err() || game.miss(trial.position()?) != Some(0) {
                return None;
            }
            worst = worst.filter(|worst| worst.cost >= trial.cost).or(Some(trial));
            solutions += 1;
        }
        worst.filter(|_| solutions > 1).map(|worst| Trial { readings: Vec::new(), ..worst })
    }

    fn replay(game: &'a dyn Playable, plan: &str) -> (Trial<'a>, Result<(), Invalid>) {
        let mut trial = Trial {
            game,
            position: game.start(),
            spare: Vec::new(),
            cost: Cost::default(),
            fault: None,
            denial: None,
            readings: Vec::new(),
        };
        let reading = game.read_plan(plan, &mut trial);
        (trial, reading)
    }

    /// Where the moves have led, unless one was at fault.
    pub fn position(&self) -> Option<&[u64]> {
        self.fault.is_none().then_some(&self.position)
    }

    /// Makes the move of a line. A move that is not `is_plain` there is shown as it was read.
    pub fn make(&mut self, line: usize, action: Action, is_plain: bool) {
        let Trial { game, position, spare, cost, fault: None, .. } = self else { return };
        if !is_plain && self.readings.len() < MOST_READINGS {
            self.readings.push((line, game.label(action)));
        }
        match try_move(*game, position, cost.moves, action, spare) {
            Ok(volume) => {
                std::mem::swap(position, spare);
                *cost = cost.plus(volume);
            }
            Err(refusal) => {
                let (number, label, why) = (cost.moves + 1, game.label(action), refusal.why);
                let fault = if refusal.is_loss { "loses" } else { "is illegal" };
                let before = game.describe(position);
                self.object(
                    line,
                    format!("Move {number} on line {line}, {label}, {fault}: {why}.\nBefore it, {before}."),
                );
            }
        }
    }

    /// Records, in sentences, that a line states something that is not so.
    pub fn object(&mut self, line: usize, why: String) {
        self.fault.get_or_insert((line, why));
    }

    /// Records that a line calls the puzzle impossible.
    pub fn deny(&mut self, line: usize) {
        self.denial.get_or_insert(line);
    }

    /// A sentence that says so, if the plan works whatever the best is.
    pub fn success(&self) -> Option<String> {
        let is_at_goal = self.game.miss(self.position()?) == Some(0);
        (is_at_goal && self.denial.is_none())
            .then(|| format!("The plan reaches the goal with {}.", tell(self.game, self.cost)))
    }

    /// Whether its moves are legal, and lead to where a solution may end.
    pub fn may_end(&self) -> bool {
        self.position().is_some_and(|end| self.game.miss(end).is_some())
    }

    /// Whether its ruling depends on the best solution.
    pub fn needs_best(&self) -> bool {
        self.may_end() || (self.fault.is_none() && self.denial.is_some())
    }

    pub fn rule(self, best: &Sought, advice: &Advice) -> Judgement {
        let (ruling, line, reason) = match (&self.fault, self.denial, best) {
            (Some((line, why)), ..) => (Ruling::Illegal, Some(*line), why.clone()),
            (_, Some(_), Ok(None)) => {
                (Ruling::Optimal, None, "The plan rightly says that there is no solution.".into())
            }
            (_, Some(line), Ok(Some(best))) => {
                let best = tell(self.game, best.cost);
                let reason =
                    format!("The plan says that there is no solution, but one takes {best}.");
                (Ruling::Incomplete, Some(line), reason)
            }
            (_, Some(_), Err(limit)) => {
                let reason =
                    format!("Whether there is a solution is unknown: {}.", advice.on(*limit));
                (Ruling::Undecided, None, reason)
            }
            (None, None, _) => {
                let (ruling, reason) = self.rule_on_end(best, advice);
                (ruling, None, reason)
            }
        };
        let best = best.ok().flatten().map(|best| best.cost.moves);
        Judgement {
            ruling,
            moves: Some(self.cost.moves),
            best,
            line,
            reason,
            readings: self.readings,
        }
    }

    fn rule_on_end(&self, best: &Sought, advice: &Advice) -> (Ruling, String) {
        let ruling = match (self.game.miss(&self.position), best) {
            (Some(miss), Ok(Some(best))) if miss == best.miss && best.cost < self.cost => {
                Ruling::Longer
            }
            (Some(miss), Ok(Some(best))) if miss == best.miss => Ruling::Optimal,
            (Some(0), _) => Ruling::Works,
            (Some(_), Err(limit)) => {
                let unknown = "The moves are legal, but whether they come closest is unknown";
                return (Ruling::Undecided, format!("{unknown}: {}.", advice.on(*limit)));
            }
            _ => {
                let (moves, end) =
                    (count(self.cost.moves, "move"), self.game.describe(&self.position));
                let goal = self.game.goal();
                let reason = format!(
                    "The goal is not reached: after {moves}, {end}.\nThe goal is that {goal}."
                );
                return (Ruling::Incomplete, reason);
            }
        };
        (ruling, format!("The plan works: {}.", comparison(self.game, self.cost, best, advice)))
    }
}

/// "7 moves", or "a volume of 12 in 7 moves".
fn tell(game: &dyn Playable, Cost { volume, moves }: Cost) -> String {
    let moves = count(moves, "move");
    match game.weighs() {
        Some(places) => format!("a volume of {} in {moves}", Decimal::new(volume, places)),
        None => moves,
    }
}

/// How moves that reach the goal compare with the best, as a clause.
pub(crate) fn comparison(game: &dyn Playable, own: Cost, best: &Sought, advice: &Advice) -> String {
    let remark = match *best {
        Ok(Some(Best { cost, .. })) if cost < own => match game.weighs() {
            Some(places) if cost.volume < own.volume => {
                format!("; {} is the best", Decimal::new(cost.volume, places))
            }
            Some(_) => format!("; the best takes only {}", cost.moves),
            None => format!("; {} is the best", cost.moves),
        },
        Err(limit) => format!("; best unknown, because {}", advice.on(limit)),
        Ok(_) => ", which is optimal".into(),
    };
    tell(game, own) + &remark
}
