//! What a move is, and when it is allowed.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use itertools::iproduct;
use num_integer::Integer;

use super::Setup;
use super::pattern::{Pattern, PatternSet};
use crate::text::{Decimal, fold};

/// The most jugs in a puzzle.
pub const MAX_JUGS: usize = 16;
/// The largest capacity. Sixteen such jugs together still fit in 64 bits.
pub const MAX_CAPACITY: u64 = 10u64.pow(18);

/// One jug.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Jug {
    /// Unique in its puzzle, whatever the letter case.
    pub name: String,
    /// How much it holds.
    pub capacity: u64,
    /// How much is in it at the start.
    pub start: u64,
    /// Whether it is a drinker or a pool: nothing leaves it, and it has no brim to measure by.
    pub receive_only: bool,
}

impl Jug {
    /// A plain jug, named by its position.
    pub(super) fn at(position: usize, capacity: u64, start: u64) -> Jug {
        let name = char::from(b'A' + position as u8).into();
        Jug { name, capacity, start, receive_only: false }
    }
}

/// A move, with jugs counted from 0. The order of moves is the canonical one that breaks ties
/// between equally good solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Fill this jug from the tap.
    Fill(u8),
    /// Empty this jug down the drain.
    Empty(u8),
    /// Pour the first jug into the second, until one is empty or the other full.
    Pour(u8, u8),
}

impl Move {
    /// The jug that loses water, if any.
    pub fn from(self) -> Option<usize> {
        match self {
            Move::Fill(_) => None,
            Move::Empty(jug) | Move::Pour(jug, _) => Some(jug.into()),
        }
    }

    /// The jug that gains water, if any.
    pub fn to(self) -> Option<usize> {
        match self {
            Move::Empty(_) => None,
            Move::Fill(jug) | Move::Pour(_, jug) => Some(jug.into()),
        }
    }

    /// The jugs that take part, the one that loses water first.
    #[inline]
    pub(super) fn jugs(self) -> impl Iterator<Item = usize> {
        self.from().into_iter().chain(self.to())
    }

    /// Takes back this move, which carried `amount`.
    #[inline]
    pub(super) fn undo(self, levels: &mut [u64], amount: u64) {
        self.from().inspect(|&jug| levels[jug] += amount);
        self.to().inspect(|&jug| levels[jug] -= amount);
    }
}

/// The rule that a move would break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    /// There is no tap.
    NoTap,
    /// There is no drain.
    NoDrain,
    /// A jug cannot be poured into itself.
    SameJug,
    /// This jug is already empty.
    Empty(u8),
    /// This jug is already full.
    Full(u8),
    /// Nothing leaves this receive-only jug.
    Keeps(u8),
    /// This receive-only jug would have to be filled to a brim that it does not have.
    NoBrim(u8),
    /// The move would end in a forbidden state.
    Forbidden,
    /// The levels or the move do not belong to these jugs.
    Foreign,
}

/// How much is in each jug. It derefs to a slice in jug order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Levels {
    levels: [u64; MAX_JUGS],
    jugs: usize,
}

impl FromIterator<u64> for Levels {
    fn from_iter<I: IntoIterator<Item = u64>>(source: I) -> Self {
        let mut levels = [0; MAX_JUGS];
        let jugs = levels.iter_mut().zip(source).map(|(slot, level)| *slot = level).count();
        Levels { levels, jugs }
    }
}

impl From<&[u64]> for Levels {
    #[inline]
    fn from(source: &[u64]) -> Self {
        source.iter().copied().collect()
    }
}

impl Deref for Levels {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        &self.levels[..self.jugs]
    }
}

impl DerefMut for Levels {
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.levels[..self.jugs]
    }
}

/// The jugs and what may be done with them.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) jugs: Vec<Jug>,
    pub(super) tap: bool,
    pub(super) drain: bool,
    pub(super) forbid: PatternSet,
    pub(super) max_moves: Option<u64>,
    pub(super) places: u8,
    pub(super) unit_name: Option<Box<str>>,
}

impl Rules {
    /// Plain jugs: empty ones with a tap and a drain, or else the first one full.
    pub(super) fn classic(capacities: &[u64], tap: bool) -> Rules {
        let jug =
            |(at, &capacity)| Jug::at(at, capacity, if at == 0 && !tap { capacity } else { 0 });
        let jugs = capacities.iter().enumerate().map(jug).collect();
        Setup { jugs, tap, drain: tap, ..Setup::default() }.unchecked()
    }

    /// The jugs, 1 to [`MAX_JUGS`] of them.
    pub fn jugs(&self) -> &[Jug] {
        &self.jugs
    }

    /// Whether jugs can be filled.
    pub fn has_tap(&self) -> bool {
        self.tap
    }

    /// Whether jugs can be emptied.
    pub fn has_drain(&self) -> bool {
        self.drain
    }

    /// The states in which no move may end.
    pub fn forbidden(&self) -> &[Pattern] {
        self.forbid.patterns()
    }

    /// The most moves that a solution may have, if there is such a rule.
    pub fn max_moves(&self) -> Option<u64> {
        self.max_moves
    }

    /// How many decimal places the amounts have. They are all whole numbers of the last one.
    pub fn places(&self) -> u8 {
        self.places
    }

    /// An amount as a file would write it.
    pub fn decimal(&self, amount: impl Into<u128>) -> Decimal {
        Decimal::new(amount, self.places)
    }

    /// The levels at the start.
    pub fn start(&self) -> Levels {
        self.jugs.iter().map(|jug| jug.start).collect()
    }

    /// The position of the jug with this name, in any letter case.
    pub fn jug_named(&self, name: &str) -> Option<usize> {
        position_of(&self.jugs, name)
    }

    /// Makes a move and returns how much water it carried. An illegal move changes nothing.
    ///
    /// # Errors
    /// The rule that the move would break.
    pub fn apply(&self, levels: &mut [u64], step: Move) -> Result<u64, Illegal> {
        let are_ours = levels.len() == self.jugs.len()
            && levels.iter().zip(&self.jugs).all(|(&level, jug)| level <= jug.capacity)
            && step.from().max(step.to()) < Some(levels.len());
        if are_ours { self.make(levels, step) } else { Err(Illegal::Foreign) }
    }

    /// The one definition of a move, for levels and a move that belong to these jugs.
    #[inline(always)]
    pub(super) fn make(&self, levels: &mut [u64], step: Move) -> Result<u64, Illegal> {
        let amount = self.carry(levels, step)?;
        if self.forbid.matches(levels) {
            step.undo(levels, amount);
            return Err(Illegal::Forbidden);
        }
        Ok(amount)
    }

    /// The same, but it may end in a forbidden state.
    #[inline(always)]
    pub(super) fn carry(&self, levels: &mut [u64], step: Move) -> Result<u64, Illegal> {
        Ok(match step {
            Move::Fill(_) if !self.tap => return Err(Illegal::NoTap),
            Move::Empty(_) if !self.drain => return Err(Illegal::NoDrain),
            Move::Pour(from, to) if from == to => return Err(Illegal::SameJug),
            Move::Fill(to) => {
                let amount = self.intake(levels, to, u64::MAX)?;
                levels[usize::from(to)] += amount;
                amount
            }
            Move::Empty(from) => {
                let amount = self.offer(levels, from)?;
                levels[usize::from(from)] = 0;
                amount
            }
            Move::Pour(from, to) => {
                let amount = self.intake(levels, to, self.offer(levels, from)?)?;
                levels[usize::from(from)] -= amount;
                levels[usize::from(to)] += amount;
                amount
            }
        })
    }

    /// How much can leave a jug.
    #[inline(always)]
    fn offer(&self, levels: &[u64], from: u8) -> Result<u64, Illegal> {
        match levels[usize::from(from)] {
            _ if self.jugs[usize::from(from)].receive_only => Err(Illegal::Keeps(from)),
            0 => Err(Illegal::Empty(from)),
            level => Ok(level),
        }
    }

    /// How much of an offer a jug takes.
    #[inline(always)]
    fn intake(&self, levels: &[u64], to: u8, offer: u64) -> Result<u64, Illegal> {
        let jug = &self.jugs[usize::from(to)];
        let room = jug.capacity - levels[usize::from(to)];
        // In this form no branch depends on which is less, the room or the offer.
        match room.min(offer) {
            0 => Err(Illegal::Full(to)),
            amount if (offer - amount) * u64::from(jug.receive_only) > 0 => {
                Err(Illegal::NoBrim(to))
            }
            amount => Ok(amount),
        }
    }

    /// Every move that these rules know, legal at the moment or not, in canonical order.
    pub fn moves(&self) -> Vec<Move> {
        let jugs = 0..self.jugs.len() as u8;
        let fills = jugs.clone().filter(|_| self.tap).map(Move::Fill);
        let empties = jugs.clone().filter(|_| self.drain).map(Move::Empty);
        let pairs = iproduct!(jugs.clone(), jugs).filter(|(from, to)| from != to);
        fills.chain(empties).chain(pairs.map(|(from, to)| Move::Pour(from, to))).collect()
    }

    /// The water at the start.
    pub(super) fn water(&self) -> u64 {
        self.jugs.iter().map(|jug| jug.start).sum()
    }

    /// Whether the amount of water never changes.
    #[inline]
    pub(super) fn is_closed(&self) -> bool {
        !self.tap && !self.drain
    }

    /// The least and the most water that the jugs can ever hold together.
    pub(super) fn water_range(&self) -> (u64, u64) {
        let (water, capacity) = (self.water(), self.jugs.iter().map(|jug| jug.capacity).sum());
        (if self.drain { 0 } else { water }, if self.tap { capacity } else { water })
    }

    /// The highest level that each jug can have.
    pub(super) fn tops(&self) -> Levels {
        let (_, most) = self.water_range();
        self.jugs.iter().map(|jug| jug.capacity.min(most)).collect()
    }

    /// The greatest common divisor of the capacities at which a move can stop, or 0 if there
    /// are none. A jug that takes all the water there is never cuts a pour short.
    pub(super) fn stride(&self) -> u64 {
        let water = self.water();
        let measures = |jug: &&Jug| !jug.receive_only && (self.tap || jug.capacity < water);
        self.jugs.iter().filter(measures).fold(0, |stride, jug| stride.gcd(&jug.capacity))
    }

    /// The greatest amount that divides every level that can occur.
    pub(super) fn unit(&self) -> u64 {
        self.jugs.iter().fold(self.stride(), |unit, jug| unit.gcd(&jug.start)).max(1)
    }

    /// The rules counted in that unit, and the unit. They have the same moves and smaller states.
    pub(super) fn reduced(&self) -> (Cow<'_, Rules>, u64) {
        match self.unit() {
            1 => (Cow::Borrowed(self), 1),
            unit => (Cow::Owned(self.scaled(unit)), unit),
        }
    }

    fn scaled(&self, unit: u64) -> Rules {
        let jug = |jug: &Jug| Jug {
            capacity: jug.capacity / unit,
            start: jug.start / unit,
            ..jug.clone()
        };
        let forbid = self.forbidden().iter().filter_map(|pattern| pattern.scaled(unit)).collect();
        Rules { jugs: self.jugs.iter().map(jug).collect(), forbid, unit_name: None, ..*self }
    }
}

pub(super) fn position_of(jugs: &[Jug], name: &str) -> Option<usize> {
    jugs.iter().position(|jug| jug.name == name).or_else(|| {
        let name = fold(name);
        jugs.iter().position(|jug| fold(&jug.name) == name)
    })
}
