//! Makes the moves that the lines of a plan give, and checks what they state.

use itertools::Itertools;

use super::levels::{Columns, Run};
use super::line::Item;
use super::moves::Written;
use crate::game::Trial;
use crate::game::prose::{Likeness, Reading};
use crate::pouring::view::{jug_name, move_label, state_label};
use crate::pouring::{Levels, Move, Rules};
use crate::read::Flaw;
use crate::text::{Decimal, count};

pub(super) struct Replay<'a> {
    rules: &'a Rules,
    pub columns: Columns,
    /// Whether there has been a move or a row.
    pub has_begun: bool,
    moves: u64,
    /// The last move, and the levels before it.
    last: Option<(Move, Levels)>,
    /// Whether that move was written out, and no row has given its result yet.
    awaits_row: bool,
}

impl<'a> Replay<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let columns = Columns { jugs: (0..rules.jugs.len() as u8).collect(), amount: 0 };
        Replay { rules, columns, has_begun: false, moves: 0, last: None, awaits_row: false }
    }

    /// `it` is the jug that the word stands for, which a row may end.
    pub fn line<'t>(
        &mut self,
        line: usize,
        items: Vec<Item<'t>>,
        it: &mut Option<u8>,
        trial: &mut Trial,
    ) -> Reading<'t> {
        let before = (self.has_begun, self.moves);
        // The last move of this line, and whether a row stood for it.
        let mut own: Option<(Move, bool)> = None;
        for item in items {
            match item {
                // A table may give the levels first, and then the move that led to them.
                Item::Move(written) if own == Some((written.action, true)) => {
                    own = Some((written.action, false))
                }
                Item::Move(Written { action, amount, is_plain }) => {
                    self.make(line, action, is_plain, trial);
                    (own, self.awaits_row) = (Some((action, false)), true);
                    amount
                        .into_iter()
                        .for_each(|amount| self.check_amount(line, amount, false, trial));
                }
                Item::Level(jug, Some(level), is_after) if self.has_begun => {
                    self.check_level(line, jug, level, is_after, trial)
                }
                Item::Level(..) => {}
                Item::Run(run, spot) => {
                    match self.run(line, run, own.is_some_and(|own| !own.1), trial) {
                        Ok(Some(action)) => (own, *it) = (Some((action, true)), None),
                        Ok(None) => {}
                        Err((flaw, likeness)) => {
                            return Reading::Unread(
                                spot,
                                flaw,
                                if own.is_some() { Likeness::Strong } else { likeness },
                            );
                        }
                    }
                }
            }
        }
        if before == (self.has_begun, self.moves) { Reading::Nothing } else { Reading::Steps }
    }

    fn make(&mut self, line: usize, action: Move, is_plain: bool, trial: &mut Trial) {
        self.last = trial.position().map(|levels| (action, levels.into()));
        (self.has_begun, self.moves) = (true, self.moves + 1);
        trial.make(line, action.into(), is_plain);
    }

    /// Takes numbers for a row, an amount or both. Returns the move that they stand for, if any.
    fn run(
        &mut self,
        line: usize,
        run: Run,
        follows_move: bool,
        trial: &mut Trial,
    ) -> Result<Option<Move>, (Flaw, Likeness)> {
        let (Run { mut numbers, jugs, is_bracketed }, all) = (run, self.rules.jugs.len());
        if jugs.len() == numbers.len() {
            if jugs.len() == all && jugs.iter().all_unique() {
                return Ok(self.row(line, jugs, &numbers, trial));
            }
            for (jug, level) in jugs.into_iter().zip(numbers).filter(|_| self.has_begun) {
                self.check_level(line, jug, level, true, trial);
            }
            return Ok(None);
        }
        let is_step_number =
            |number: Decimal| (self.moves..self.moves + 3).any(|step| number == step.into());
        match numbers.len() {
            _ if !jugs.is_empty() => {}
            1 if follows_move && all > 1 => {
                self.check_amount(line, numbers[0], is_bracketed, trial);
                return Ok(None);
            }
            length if length == all + 1 && follows_move && !is_bracketed => {
                self.check_amount(line, numbers.remove(self.columns.amount), false, trial);
            }
            length if length == all + 1 && !is_bracketed && is_step_number(numbers[0]) => {
                numbers.remove(0);
            }
            _ => {}
        }
        if numbers.len() != all || !jugs.is_empty() {
            let message = format!(
                "this row has {}, but there are {all} jugs",
                count(numbers.len() as u64, "number")
            );
            let likeness = if numbers.len() > 1 { Likeness::Some } else { Likeness::None };
            return Err((
                Flaw::new(message, "give the level of every jug, in their order"),
                likeness,
            ));
        }
        Ok(self.row(line, self.columns.jugs.clone(), &numbers, trial))
    }

    fn row(
        &mut self,
        line: usize,
        jugs: Vec<u8>,
        numbers: &[Decimal],
        trial: &mut Trial,
    ) -> Option<Move> {
        let (rules, awaits_row) = (self.rules, std::mem::take(&mut self.awaits_row));
        let stated = jugs
            .iter()
            .zip(numbers)
            .sorted_by_key(|(jug, _)| **jug)
            .map(|(_, &level)| level)
            .collect_vec();
        let is_stated = |levels: &[u64]| {
            levels.iter().map(|&level| rules.decimal(level)).eq(stated.iter().copied())
        };
        let Some(now) = trial.position().map(Levels::from) else {
            self.moves += u64::from(!awaits_row);
            return None;
        };
        let action = leading_move(rules, &now, &stated).filter(|&action| {
            // A move that the rules refuse is better explained by them.
            let mut after = now;
            rules.make(&mut after, action).is_err() || is_stated(&after)
        });
        if !self.has_begun
            && action.is_none()
            && !is_stated(&now)
            && let Some(jugs) = self.by_capacities(numbers)
        {
            self.columns.jugs = jugs;
            return None;
        }
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        if is_stated(&now) {
            return None;
        } else if let Some(action) = action.filter(|_| !awaits_row) {
            self.make(line, action, false, trial);
            return Some(action);
        }
        let (stated, now) = (
            state_label(rules, stated),
            state_label(rules, now.iter().map(|&level| rules.decimal(level))),
        );
        let why = match self.last {
            Some((action, _)) if awaits_row => format!(
                "Line {line} says {stated}, but after {}, {now}.",
                move_label(rules, action)
            ),
            _ if is_first => format!(
                "Line {line} says {stated}, but the start is {now}, and no move leads there."
            ),
            _ => format!("No move leads from {now} to what line {line} says, {stated}."),
        };
        self.moves += u64::from(!awaits_row);
        trial.object(line, why);
        None
    }

    /// The jugs in the order of a header that gives only their capacities.
    fn by_capacities(&self, numbers: &[Decimal]) -> Option<Vec<u8>> {
        let mut left = (0..).zip(&self.rules.jugs).collect_vec();
        let take = |&number: &Decimal| {
            let at = left.iter().position(|(_, jug)| self.rules.decimal(jug.capacity) == number)?;
            Some(left.remove(at).0)
        };
        numbers.iter().map(take).collect()
    }

    /// A number in brackets after a move `may_be_level` too, as in "fill B (7 litres)".
    fn check_amount(&self, line: usize, stated: Decimal, may_be_level: bool, trial: &mut Trial) {
        let Some(((action, before), now)) = self.last.zip(trial.position()) else { return };
        let carried = self
            .rules
            .decimal(action.jugs().map(|jug| now[jug].abs_diff(before[jug])).max().unwrap_or(0));
        let mut levels = action.jugs().flat_map(|jug| [now[jug], self.rules.jugs[jug].capacity]);
        let is_level = (may_be_level || action.from().is_none())
            && levels.any(|level| self.rules.decimal(level) == stated);
        if carried != stated && !is_level {
            let label = move_label(self.rules, action);
            trial.object(
                line,
                format!(
                    "Line {line} says that {label} carries {stated}, but it carries {carried}."
                ),
            );
        }
    }

    /// Unless it `is_after` the step for sure, "B holds 7" may tell why the step was made, or how
    /// large B is.
    fn check_level(
        &self,
        line: usize,
        jug: u8,
        stated: Decimal,
        is_after: bool,
        trial: &mut Trial,
    ) {
        let (Some(now), jug) = (trial.position(), usize::from(jug)) else { return };
        let others = self
            .last
            .map(|(_, before)| before[jug])
            .into_iter()
            .chain([self.rules.jugs[jug].capacity]);
        let mut levels = others.filter(|_| !is_after).chain([now[jug]]);
        if !levels.any(|level| self.rules.decimal(level) == stated) {
            let (name, level) =
                (jug_name(&self.rules.jugs[jug].name), self.rules.decimal(now[jug]));
            trial.object(
                line,
                format!("Line {line} says that {name} holds {stated}, but it holds {level}."),
            );
        }
    }
}

/// The one move that changes just those jugs in which two states differ, and in that direction.
fn leading_move(rules: &Rules, now: &[u64], stated: &[Decimal]) -> Option<Move> {
    let stated: Vec<u64> =
        stated.iter().map(|level| level.units(rules.places)).collect::<Option<_>>()?;
    let changed = |order| {
        (0..)
            .zip(stated.iter().zip(now))
            .filter(move |(_, (stated, now))| stated.cmp(now) == order)
            .map(|(jug, _)| jug)
    };
    match (
        changed(std::cmp::Ordering::Less).at_most_one().ok()?,
        changed(std::cmp::Ordering::Greater).at_most_one().ok()?,
    ) {
        (Some(from), Some(to)) => Some(Move::Pour(from, to)),
        (Some(from), None) => Some(Move::Empty(from)),
        (None, to) => to.map(Move::Fill),
    }
}
