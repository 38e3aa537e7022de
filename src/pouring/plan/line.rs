//! One line of a plan, clause by clause.

use super::cursor::{Complaint, Cursor};
use super::levels::Run;
use super::moves::{FORMS, Written};
use super::vocabulary::Part;
use crate::game::prose::{self, Likeness};
use crate::pouring::Move;
use crate::read::Flaw;
use crate::read::report::nearest;
use crate::text::{Decimal, Quote};

/// What a clause says.
pub(super) enum Item<'t> {
    Move(Written),
    /// With its text, as only the plan so far tells whether it is a row, an amount, or both.
    Run(Run, &'t str),
    /// A jug's level in prose, and whether that is surely the one after the step.
    Level(u8, Option<Decimal>, bool),
}

const PAUSES: [Part; 6] =
    [Part::Break, Part::Comma, Part::Gap, Part::Colon, Part::Arrow, Part::Close];

impl<'t> Cursor<'_, 't> {
    /// Whether a clause ends here.
    pub fn is_at_pause(&self) -> bool {
        PAUSES.contains(&self.part(0)) || self.part(0) == Part::Open
    }

    /// Reads the whole line.
    pub fn items(&mut self) -> Result<Vec<Item<'t>>, (Complaint<'t>, Likeness)> {
        let mut items = Vec::new();
        let is_numbered = self.lead_in();
        let (first, opens_with_verb) = (self.at, self.verb().is_some());
        let mut read = || {
            while !self.is_done() {
                self.clause(&mut items)?;
            }
            if items.is_empty() && first < self.at {
                self.at = first;
                return Err(self.not_a_step());
            }
            Ok(())
        };
        let Err(complaint) = read() else { return Ok(items) };
        self.at = first;
        let is_closing = self.tokens.iter().any(|token| prose::is_closing(&token.word));
        let is_slip = self.meant_verb().is_some() && self.tokens.len() < first + 5;
        let names_a_jug = (first..self.tokens.len()).any(|at| {
            self.at = at;
            self.part(0) != Part::It && self.mention().is_some() && self.tokens.len() > 1
        });
        let likeness = match () {
            _ if opens_with_verb || items.iter().any(|item| matches!(item, Item::Move(_))) => {
                Likeness::Strong
            }
            _ if names_a_jug && (is_slip || is_numbered && !is_closing) => Likeness::Strong,
            _ if names_a_jug || is_numbered => Likeness::Some,
            _ => Likeness::None,
        };
        Err((complaint, likeness))
    }

    /// Passes what may stand before a step: marks, labels such as "Step 3:", and words such as
    /// "first I". Returns whether there was a number among them.
    fn lead_in(&mut self) -> bool {
        let mut is_numbered = false;
        loop {
            let is_idle = match self.part(0) {
                _ if self.is_done() || self.verb().is_some() => false,
                // A jug may be called "step" or "start".
                _ if self.name(0).is_some()
                    && matches!(self.part(1), Part::Arrow | Part::To | Part::Colon) =>
                {
                    false
                }
                Part::Filler | Part::Start | Part::Label => true,
                // "a)"
                _ if self.at == 0
                    && self.word(0).len() == 1
                    && self.part(0) == Part::Unknown
                    && self.part(1) == Part::Close =>
                {
                    true
                }
                Part::Ordinal(_) => self.part(1) != Part::Noun,
                Part::Open => self.part(1) == Part::Open || self.verb_at(1),
                part => PAUSES.contains(&part),
            };
            let label = if is_idle { 1 } else { self.number_label() };
            if label == 0 {
                return is_numbered;
            }
            (is_numbered, self.at) = (is_numbered || !is_idle, self.at + label);
        }
    }

    fn verb_at(&self, ahead: usize) -> bool {
        matches!(self.part(ahead), Part::Verb(_))
    }

    /// How many tokens a step's number takes here, as in "3.", "(3)" or "3 fill A".
    fn number_label(&self) -> usize {
        let open = usize::from(self.part(0) == Part::Open);
        if !matches!(self.part(open), Part::Number(_))
            || !self.source(open).starts_with(char::is_numeric)
        {
            return 0;
        }
        let (after, opens_line) = (
            open + 1,
            self.tokens[..self.at]
                .iter()
                .all(|token| matches!(token.part, Part::Gap | Part::Label | Part::Filler)),
        );
        let gap = usize::from(self.part(after) == Part::Gap);
        let is_label = match self.part(after) {
            _ if self.behind() == Part::Label => true,
            _ if self.at + after + 1 >= self.tokens.len() => false,
            Part::Break | Part::Close | Part::Colon => {
                (opens_line && self.name(open).is_none()) || self.verb_at(after + 1)
            }
            _ if !opens_line || open == 1 => false,
            _ => match self.part(after + gap) {
                Part::Verb(_) | Part::Start | Part::Open | Part::Filler => true,
                // A cell of a table, or a name, with an arrow after it.
                _ => {
                    let reach =
                        if gap == 1 { 4 } else { 2 * usize::from(self.name(after).is_some()) };
                    let cell = (after + gap..after + gap + reach).map(|ahead| self.part(ahead));
                    cell.take_while(|&part| part != Part::Gap).any(|part| part == Part::Arrow)
                }
            },
        };
        if is_label { after } else { 0 }
    }

    fn clause(&mut self, items: &mut Vec<Item<'t>>) -> Result<(), Complaint<'t>> {
        let pause = self.at;
        // After a dash or within brackets anything may be said, but a new sentence has to show
        // that it is only a remark.
        self.skip(&PAUSES);
        let marks = &self.tokens[pause..self.at];
        let is_attached = !items.is_empty()
            && !marks
                .iter()
                .any(|mark| matches!(mark.part, Part::Break | Part::Comma | Part::Arrow));
        self.lead_in();
        let start = self.at;
        // A lone number is the amount of a move only if it comes right after it.
        let takes_amount =
            items.is_empty() || (is_attached && matches!(items.last(), Some(Item::Move(_))));
        let is_run = |run: &Run| takes_amount || run.numbers.len() + run.jugs.len() > 1;
        let written = match self.verb() {
            Some(verb) => Some(self.verb_move(verb)?),
            None => self.arrow_move()?,
        };
        if let Some(written) = written {
            items.push(Item::Move(written));
        } else if let Some(run) = self.attempt(|cursor| cursor.run().filter(is_run)) {
            items.push(Item::Run(run, self.since(start)));
        } else if is_attached || self.opens_remark() {
            self.remark(items)?;
        } else if !self.is_done() {
            return Err(self.not_a_step());
        }
        Ok(())
    }

    fn opens_remark(&mut self) -> bool {
        let start = self.at;
        let is_level = self.level().is_some();
        self.at = start + usize::from(self.part(0) == Part::Open);
        let opens = match self.part(0) {
            Part::Opener
            | Part::Holds
            | Part::Left
            | Part::Aside
            | Part::The
            | Part::It
            | Part::Open => true,
            Part::Number(_) | Part::Gerund(_) | Part::To => true,
            _ => self.word(0).ends_with("ing") || prose::is_closing(self.word(0)),
        };
        self.at = start;
        opens || is_level
    }

    /// Reads up to the end of a clause, or to the next step. A remark may state levels, but must
    /// not change the step before it.
    fn remark(&mut self, items: &mut Vec<Item<'t>>) -> Result<(), Complaint<'t>> {
        let last = items.iter().rev().find_map(|item| {
            if let Item::Move(written) = item { Some(written.action) } else { None }
        });
        let (start, mut is_aside, mut is_after) = (self.at, false, self.behind() == Part::Filler);
        while !self.is_done()
            && (self.at == start || !matches!(self.part(0), Part::Break | Part::Comma | Part::Gap))
        {
            let (here, part) = (self.at, self.part(0));
            is_aside |= part == Part::Aside;
            is_after |= part == Part::Left;
            // "Until B is empty or A is full" explains a pour, and "twice" would change one.
            let is_hazard =
                part == Part::Hazard && !(is_aside && ["or", "not"].contains(&self.word(0)));
            // With no step to remark on, "B is poured into A" may be one.
            if is_hazard || (last.is_none() && matches!(part, Part::Gerund(_) | Part::Past(_))) {
                let flaw = Flaw::new(
                    format!("{} makes this step unclear", Quote(self.source(0))),
                    "write out each move",
                );
                return Err((self.source(0), flaw));
            } else if let Some(run) = (part == Part::Open && last.is_some() && self.is_row_next())
                .then(|| self.run())
                .flatten()
            {
                items.push(Item::Run(run, self.since(here)));
            } else if let Some((jug, level)) = self.level() {
                items.push(Item::Level(jug, level.filter(|_| !is_aside), is_after));
            } else if self.is_second_step(start, is_aside) {
                break;
            } else if self.is_stray_jug(last) {
                let flaw = Flaw::new("it is unclear what part this jug has in the step", FORMS);
                return Err((self.since(here), flaw));
            } else {
                self.at = here + 1;
            }
        }
        Ok(())
    }

    /// Whether a verb in a remark is an order, unlike those in "to fill it" or "B is empty".
    fn is_second_step(&self, start: usize, is_aside: bool) -> bool {
        let explains = matches!(
            self.behind(),
            Part::To | Part::Holds | Part::The | Part::Filler | Part::Noun | Part::It
        );
        self.at > start
            && self.verb().is_some()
            && !explains
            && !is_aside
            && !PAUSES.contains(&self.part(1))
    }

    /// Whether a link and a jug come next that might turn a fill or an empty into a pour, or
    /// add to a pour.
    fn is_stray_jug(&mut self, last: Option<Move>) -> bool {
        let Some(last) =
            last.filter(|_| matches!(self.part(0), Part::To | Part::From | Part::With))
        else {
            return false;
        };
        self.at += 1;
        let is_amount = matches!(self.part(0), Part::Number(_))
            && self.name(0).is_none()
            && !self.ahead(Part::Noun, 1..3);
        let is_fill = last.from().is_none();
        let jug = self.mention().filter(|_| !is_amount).map(usize::from);
        (is_amount && is_fill && self.tokens[self.at - 1].part != Part::With)
            || jug.is_some_and(|jug| ![last.from(), last.to()].contains(&Some(jug)))
    }

    fn meant_verb(&self) -> Option<&'static str> {
        nearest(self.word(0), ["fill", "empty", "pour"].into_iter())
            .filter(|_| self.part(0) == Part::Unknown)
    }

    fn not_a_step(&self) -> Complaint<'t> {
        let word = Quote(self.source(0));
        let flaw = match self.meant_verb() {
            Some(verb) => {
                Flaw::new(format!("unknown move {word}"), format!("did you mean `{verb}`?"))
            }
            None => Flaw::new(format!("no step starts with {word}"), FORMS),
        };
        (self.source(0), flaw)
    }
}
