//! A move: a verb with its jugs, or two jugs with an arrow between them.
//!
//! A verb's first jug is its object, and a word such as "from" or "into" gives a jug its role.
//! The roles then decide the move, so "fill X from Y" and "empty X into Y" are pours.

use super::cursor::{Complaint, Cursor};
use super::vocabulary::{Part, Verb};
use crate::pouring::validate::unknown_jug;
use crate::pouring::{Move, view};
use crate::read::Flaw;
use crate::text::{Decimal, Quote};

pub(super) const FORMS: &str =
    "write a step as `fill A`, `empty A` or `pour A into B`, or as a row of levels such as (3, 0)";

/// A move as it was written.
pub(super) struct Written {
    pub action: Move,
    /// The water that it is said to carry.
    pub amount: Option<Decimal>,
    /// Whether it has one of our own verbs, and calls its jugs by their names.
    pub is_plain: bool,
}

/// Who takes part in a move.
#[derive(Default)]
struct Roles {
    source: Option<u8>,
    target: Option<u8>,
    /// Whether the tap or the drain is named.
    has_outside: bool,
    amount: Option<Decimal>,
}

impl<'t> Cursor<'_, 't> {
    /// The verb that comes next, if it is used as one.
    pub fn verb(&self) -> Option<Verb> {
        let is_after_by = self.at > 0 && self.tokens[self.at - 1].word == "by";
        let is_number = |ahead| matches!(self.part(ahead), Part::Number(_));
        match self.part(0) {
            _ if self.part(1) == Part::Arrow => None,
            Part::Verb(verb) => Some(verb),
            Part::Gerund(verb) if is_after_by => Some(verb),
            Part::Past(verb)
                if matches!(self.behind(), Part::Break | Part::Comma | Part::Filler) =>
            {
                Some(verb)
            }
            // "Use B to fill A"
            _ if self.word(0) == "use" && self.ahead(Part::Verb(Verb::Fill), 2..10) => {
                Some(Verb::Pour)
            }
            // "Move 2 litres from A", but not "Move 2: fill A".
            Part::Label if self.word(0) == "move" => {
                let has_amount = is_number(1) && matches!(self.part(2), Part::Unit | Part::From);
                (has_amount || matches!(self.part(1), Part::The | Part::Padding))
                    .then_some(Verb::Pour)
            }
            _ => None,
        }
    }

    /// Reads "A -> B", if that comes next.
    pub fn arrow_move(&mut self) -> Result<Option<Written>, Complaint<'t>> {
        let (start, numberings) = (self.at, self.numberings);
        let from = self.jug(None).transpose();
        let link = self.part(0);
        if let Some(from) = from.filter(|_| link == Part::Arrow || self.word(0).ends_with("to")) {
            self.at += 1;
            match self.jug(from.as_ref().ok().copied()) {
                Ok(Some(to)) => {
                    self.it = None;
                    let is_plain = self.at == start + 3
                        && [start, start + 2].iter().all(|&at| self.tokens[at].jug.is_some());
                    return Ok(Some(Written {
                        action: Move::Pour(from?, to),
                        amount: None,
                        is_plain,
                    }));
                }
                Ok(None) if link == Part::Arrow && self.part(0) == Part::Unknown => {
                    return Err(self.stranger());
                }
                Err(complaint) if link == Part::Arrow => return Err(complaint),
                _ => {}
            }
        }
        (self.at, self.numberings) = (start, numberings);
        Ok(None)
    }

    /// Reads a verb and all that belongs to it.
    pub fn verb_move(&mut self, verb: Verb) -> Result<Written, Complaint<'t>> {
        let start = self.at;
        self.at += 1;
        self.take(Part::Colon);
        self.is_call = self.take(Part::Open);
        let roles = self.roles(verb);
        let is_call = std::mem::take(&mut self.is_call);
        let Roles { source, target, has_outside, amount } = roles?;
        self.at += usize::from(is_call && self.part(0) == Part::Close);
        // With two jugs, the source of a pour goes without saying.
        let implied = |to: u8| {
            self.it.filter(|&it| it != to).or((self.rules.jugs.len() == 2).then(|| 1 - to))
        };
        let action = match (verb, source, target) {
            (_, Some(from), Some(to)) => Some(Move::Pour(from, to)),
            (Verb::Fill, None, Some(to)) => Some(Move::Fill(to)),
            (Verb::Empty, Some(from), None) => Some(Move::Empty(from)),
            (Verb::Pour, Some(from), None) if has_outside => Some(Move::Empty(from)),
            (Verb::Pour, None, Some(to)) if has_outside => Some(Move::Fill(to)),
            (_, None, Some(to)) => implied(to).map(|from| Move::Pour(from, to)),
            _ => None,
        };
        let Some(action) = action else {
            if self.part(0) == Part::Unknown {
                return Err(self.stranger());
            }
            let needs = if verb == Verb::Pour { "two jugs" } else { "one jug" };
            let verb = self.tokens[start].source;
            return Err((verb, Flaw::new(format!("{} takes {needs}", Quote(verb)), FORMS)));
        };
        // In "pour 5 litres into A", the 5 may be the size of the source.
        let sized =
            amount.filter(|_| source.is_none() && verb == Verb::Pour).map(|size| self.sized(size));
        let amount = match sized.as_deref() {
            Some(&[jug]) if Some(jug) == action.from() => None,
            Some(&[jug, ..]) if Some(jug) != action.to() => {
                let flaw =
                    Flaw::new("this could name an amount or a jug", "say which jug it comes from");
                return Err((self.since(start), flaw));
            }
            _ => amount,
        };
        let words = &self.tokens[start..self.at];
        let jugs = action.jugs().count();
        let is_plain = words[0].word == view::verb(action)
            && words.iter().filter(|token| token.jug.is_some()).count() == jugs;
        // After "pour A into B" it could be either.
        self.it =
            if verb == Verb::Fill { target } else { source.xor(target).filter(|_| jugs == 1) };
        Ok(Written { action, amount, is_plain })
    }

    fn roles(&mut self, verb: Verb) -> Result<Roles, Complaint<'t>> {
        let mut roles = Roles::default();
        // What the last link says of the next jug, and the place after the last thing of use.
        let (mut link, mut end) = (None, self.at);
        loop {
            let (start, part) = (self.at, self.part(0));
            let (known, is_complete) =
                (roles.source.or(roles.target), roles.source.and(roles.target).is_some());
            let is_link =
                matches!(part, Part::To | Part::Arrow | Part::From | Part::With | Part::In);
            // A jug that is called "to" is no link where a jug has to stand.
            let is_name = self.name(0).is_some()
                && (link.is_some() || known.is_none() || self.part(1) == Part::Break);
            if is_complete && !matches!(part, Part::Padding) {
                break;
            } else if is_link && !is_name {
                // "Out of A", and "with the water in A"
                let is_source =
                    self.behind() == Part::Away || matches!(link, Some(Part::With | Part::From));
                link = Some(if part == Part::In && is_source { Part::From } else { part });
                self.at += 1;
            } else if let Some(amount) = self.amount(verb, link, known.is_some()) {
                (roles.amount, link, end) = (Some(amount), None, self.at);
            } else if !is_name && self.aside(link, &mut roles) {
                end = self.at;
            } else if link.is_none() && known.is_some() && (verb != Verb::Pour || roles.has_outside)
            {
                break;
            } else if self.is_call && part == Part::Comma {
                self.at += 1;
            } else if link == Some(Part::Arrow) && self.is_row_next() {
                break;
            } else if let Some(jug) = self.jug(known)? {
                let is_target = match (link.take(), verb) {
                    (Some(Part::To | Part::Arrow), _) | (None | Some(Part::In), Verb::Fill) => true,
                    (None | Some(Part::In), _) => roles.source.is_some(),
                    _ => false,
                };
                if (if is_target { &mut roles.target } else { &mut roles.source })
                    .replace(jug)
                    .is_some()
                {
                    let flaw = Flaw::new("this step has a jug too many", FORMS);
                    return Err((self.since(start), flaw));
                }
                end = self.at;
            } else if link.is_some() && part == Part::Unknown {
                return Err(self.stranger());
            } else {
                break;
            }
        }
        self.at = end;
        Ok(roles)
    }

    /// Passes words among the jugs that name none, such as "all the water" or "down the drain".
    fn aside(&mut self, link: Option<Part>, roles: &mut Roles) -> bool {
        let article = usize::from(self.part(0) == Part::The && self.name(1).is_none());
        let is_place = link.is_some() && ["drain", "top"].contains(&self.word(article));
        match self.part(article) {
            _ if is_place => roles.has_outside = true,
            Part::Outside | Part::Away => roles.has_outside = true,
            Part::Padding => {}
            Part::Verb(Verb::Fill) if link == Some(Part::To) && roles.source.is_some() => {}
            Part::Holds | Part::Left
                if roles.source.is_none()
                    && self.at > 0
                    && matches!(self.behind(), Part::Padding | Part::Holds) => {}
            Part::Left
                if self.word(article).starts_with("remain")
                    || self.part(article + 1) == Part::In => {}
            // "The 2 litres" is read as an amount next, and "pour that into B" has no jug yet.
            _ if article == 1 && (self.part(1) == Part::To || self.is_amount(1)) => self.at -= 1,
            // "Pour A (which has 2) into B"
            Part::Open if roles.source.or(roles.target).is_some() => {
                let close = (1..30).find(|&ahead| self.part(ahead) == Part::Close);
                let goes_on =
                    |&close: &usize| matches!(self.part(close + 1), Part::To | Part::From);
                let Some(close) = close.filter(goes_on) else { return false };
                self.at += close;
            }
            _ => return false,
        }
        self.at += article + 1;
        true
    }

    /// Whether a number with its unit is surely water and no jug, as in "3 litres of water".
    fn is_amount(&self, ahead: usize) -> bool {
        let Part::Number(number) = self.part(ahead) else { return false };
        let is_water = match self.part(ahead + 2) {
            Part::In | Part::From | Part::Left | Part::Away => true,
            Part::To => self.sized(number).is_empty(),
            _ => false,
        };
        self.part(ahead + 1) == Part::Unit && is_water
    }

    /// Reads the amount of a move, if that comes next.
    fn amount(&mut self, verb: Verb, link: Option<Part>, has_jug: bool) -> Option<Decimal> {
        let one = (self.word(0) == "one" && self.part(1) == Part::Unit).then(|| 1.into());
        let number = if let Part::Number(number) = self.part(0) { number } else { one? };
        let has_unit = self.part(1) == Part::Unit;
        let after = self.part(1 + usize::from(has_unit));
        let is_object = link.is_none() && !has_jug;
        let is_amount = match after {
            Part::Noun => false,
            // "Fill 3 from 5" names two jugs, and "pour 3 from 5 into 8" an amount and two jugs.
            Part::From | Part::In | Part::Away | Part::Left if is_object => {
                if verb == Verb::Fill {
                    has_unit && after == Part::In
                } else {
                    has_unit || after == Part::From
                }
            }
            _ if link == Some(Part::With) => {
                has_unit
                    && (after == Part::From
                        || after == Part::In
                        || self.sized(number).is_empty()
                        || self.source(1).len() > 1)
            }
            _ => {
                is_object
                    && has_unit
                    && verb == Verb::Pour
                    && (self.sized(number).is_empty()
                        || self.source(1).len() > 3 && self.behind() != Part::The)
            }
        };
        self.at += usize::from(is_amount) * (1 + usize::from(has_unit));
        is_amount.then_some(number)
    }

    /// For a word that stands where a jug should.
    fn stranger(&self) -> Complaint<'t> {
        (self.source(0), unknown_jug(&self.rules.jugs, self.source(0)))
    }
}
