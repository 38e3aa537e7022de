//! The ways to name a jug: "A", "pail", "the 7-litre bucket", "jug 2", "the big one", "it".

use itertools::Itertools;

use super::cursor::{Complaint, Cursor};
use super::vocabulary::Part;
use crate::read::Flaw;
use crate::text::{Decimal, Quote, list};

/// What a bare number stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Numbering {
    Size,
    /// A position, counted from this.
    Position(u64),
}

const NUMBERINGS: [Numbering; 3] =
    [Numbering::Size, Numbering::Position(1), Numbering::Position(0)];

/// What is known of a plan's bare numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numberings {
    /// For each of [`NUMBERINGS`]: whether some number fits no jug by it.
    are_ruled_out: [bool; 3],
    counts_from_zero: bool,
    /// Whether there has been any such number.
    pub is_needed: bool,
    /// Whether the whole plan has been seen.
    pub is_settled: bool,
}

impl<'t> Cursor<'_, 't> {
    /// Reads a phrase that names a jug, if one comes next. `other` is the step's other jug.
    pub fn jug(&mut self, other: Option<u8>) -> Result<Option<u8>, Complaint<'t>> {
        let start = self.at;
        let jug = self.jug_phrase(other);
        if matches!(jug, Ok(None)) {
            self.at = start;
        }
        jug
    }

    fn jug_phrase(&mut self, other: Option<u8>) -> Result<Option<u8>, Complaint<'t>> {
        let opening = self.at;
        let describes = |part| matches!(part, Part::Number(_) | Part::Biggest | Part::Smallest);
        let is_article =
            self.source(0) == "a" && describes(self.part(1)) && self.ahead(Part::Noun, 2..4);
        let mut has_article = is_article;
        self.at += usize::from(is_article);
        while self.name(0).is_none() && (self.part(0) == Part::The || self.is_state(0)) {
            (has_article, self.at) = (true, self.at + 1);
        }
        let has_noun = self.part(0) == Part::Noun && self.name(0).is_none();
        self.at += usize::from(has_noun);

        let (name, part, jugs) =
            (self.name(0).or(self.letter()), self.part(0), self.rules.jugs.len());
        self.at += 1;
        let has_unit = matches!(part, Part::Number(_)) && self.take(Part::Unit);
        let found: Vec<usize> = match (name, part) {
            (Some(jug), _) if !has_unit => vec![jug.into()],
            (_, Part::Number(size)) if has_unit || (has_article && !has_noun) => self.sized(size),
            (_, Part::Number(number)) => self.numbered(number),
            (_, Part::Ordinal(position)) if has_article || self.part(0) == Part::Noun => {
                (0..jugs).filter(|&jug| jug == usize::from(position)).collect()
            }
            (_, Part::Bigger | Part::Smaller) if jugs > 2 => (0..jugs).collect(),
            (_, Part::Biggest | Part::Bigger) => self.ranked(jugs - 1),
            (_, Part::Smallest | Part::Smaller) => self.ranked(0),
            (_, Part::Middle) if jugs == 3 => self.ranked(1),
            (_, Part::Other) => {
                (0..jugs).filter(|&jug| Some(jug as u8) != other.or(self.it)).collect()
            }
            (_, Part::It) => self.it.map_or_else(|| (0..jugs).collect(), |jug| vec![jug.into()]),
            _ => return Ok(None),
        };
        let phrase = self.since(opening);
        let jug = match found[..] {
            [jug] => jug as u8,
            _ => return Err((phrase, self.unclear(phrase, &found))),
        };
        // "The big 7-litre jug B" says one thing three times.
        let mut is_described = name.is_none();
        loop {
            let is_noun =
                self.part(0) == Part::Noun && self.name(0).is_none_or(|named| named == jug);
            let capacity =
                Part::Number(self.rules.decimal(self.rules.jugs[usize::from(jug)].capacity));
            if self.part(0) == capacity && self.part(1) == Part::Unit && self.part(2) == Part::Noun
            {
                self.at += 2;
            } else if is_noun
                || (is_described && self.name(0) == Some(jug) && self.part(0) == Part::Unknown)
            {
                (is_described, self.at) = (is_described && is_noun, self.at + 1);
            } else {
                return Ok(Some(jug));
            }
        }
    }

    /// A jug with a name of its own still has its letter here, unless another is called that.
    fn letter(&self) -> Option<u8> {
        let position = match self.source(0).as_bytes() {
            [letter @ b'A'..=b'P'] => letter - b'A',
            _ => return None,
        };
        (usize::from(position) < self.rules.jugs.len()).then_some(position)
    }

    pub fn sized(&self, size: Decimal) -> Vec<usize> {
        self.rules.jugs.iter().positions(|jug| self.rules.decimal(jug.capacity) == size).collect()
    }

    /// The jugs whose capacity has this place in ascending order.
    fn ranked(&self, rank: usize) -> Vec<usize> {
        let capacity = self.rules.jugs.iter().map(|jug| jug.capacity).sorted().nth(rank);
        self.rules.jugs.iter().positions(|jug| Some(jug.capacity) == capacity).collect()
    }

    /// A bare number is a size or a position. A plan keeps to one of them, so its other numbers
    /// often tell which. Where they do not, a call such as `FILL(2)` means the position.
    fn numbered(&mut self, number: Decimal) -> Vec<usize> {
        let jugs = self.rules.jugs.len() as u64;
        let read = |numbering: &Numbering| match *numbering {
            Numbering::Size => self.sized(number),
            Numbering::Position(first) => {
                let position = number.units::<u64>(0).and_then(|number| number.checked_sub(first));
                Vec::from_iter(position.filter(|&position| position < jugs).map(|at| at as usize))
            }
        };
        let readings = NUMBERINGS.each_ref().map(read);
        let fits =
            [0, 1, 2].map(|at| !self.numberings.are_ruled_out[at] && !readings[at].is_empty());
        let chosen = match fits {
            [_, true, _] if self.is_call => 1..2,
            [true, false, _] => 0..1,
            [false, true, _] => 1..2,
            // People count from 0 only if they show it.
            [false, false, true]
                if self.numberings.is_settled && self.numberings.counts_from_zero =>
            {
                2..3
            }
            _ => 0..2,
        };
        self.numberings.is_needed = true;
        self.numberings.counts_from_zero |= number == 0.into();
        if !self.numberings.is_settled && readings.iter().any(|jugs| !jugs.is_empty()) {
            self.numberings.are_ruled_out = fits.map(|fits| !fits);
        }
        let found = readings[chosen].iter().flatten().copied().unique().collect_vec();
        // Until the whole plan has been seen, any reading lets the rest of the line be read.
        let any = readings.iter().flatten().copied().take(1);
        if self.numberings.is_settled { found } else { any.collect() }
    }

    fn unclear(&self, phrase: &str, found: &[usize]) -> Flaw {
        let names = |jugs: &[usize], joint| {
            list(jugs.iter().map(|&jug| Quote(&self.rules.jugs[jug].name)), joint)
        };
        match found {
            [] => {
                let jugs =
                    self.rules.jugs.iter().map(|jug| {
                        format!("`{}` ({})", jug.name, self.rules.decimal(jug.capacity))
                    });
                Flaw::new(
                    format!("no jug fits {}", Quote(phrase)),
                    format!("the jugs are {}", list(jugs, "and")),
                )
            }
            _ => Flaw::new(
                format!("{} could be jug {}", Quote(phrase), names(found, "or")),
                "call the jug by its name",
            ),
        }
    }
}
