//! Judging a plan: its moves are replayed as they are read, and then held against the best.

use std::fmt;

use super::{Action, Best, Cost, Playable, Sought, try_move};
use crate::read::Invalid;
use crate::render::Advice;
use crate::text::{Clean, Decimal, count};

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
    pub(crate) fn unreadable(invalid: &Invalid) -> Judgement {
        let first = invalid.diagnostics.first();
        Judgement {
            ruling: Ruling::Unreadable,
            moves: None,
            best: None,
            line: first.map(|first| first.line),
            reason: first.map_or_else(String::new, |first| Clean(&first.message).to_string()),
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
        let mut trial = Trial {
            game,
            position: game.start(),
            spare: Vec::new(),
            cost: Cost::default(),
            fault: None,
            denial: None,
            readings: Vec::new(),
        };
        game.read_plan(plan, &mut trial).map(|()| trial)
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

    /// What the plan costs in words, if it is certain to work whatever the best is.
    pub fn success(&self) -> Option<String> {
        let is_at_goal = self.game.miss(self.position()?) == Some(0);
        (is_at_goal && self.denial.is_none()).then(|| tell(self.game, self.cost))
    }

    /// Whether its ruling depends on the best solution.
    pub fn needs_best(&self) -> bool {
        self.position().is_some_and(|end| self.denial.is_some() || self.game.miss(end).is_some())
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
        (ruling, format!("{}{}.", Self::WORKS, comparison(self.game, self.cost, best, advice)))
    }

    /// How the reason of a plan that works opens, before its [`success`](Self::success).
    pub const WORKS: &'static str = "The plan works: ";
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
