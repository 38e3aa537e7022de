//! The puzzles that a generator has come across, and the choice of a set among them.
//!
//! The range of difficulties is cut into as many bands as puzzles are wanted. The search goes on
//! until each band has a puzzle, or until it has enough and stops finding new bands.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hashbrown::{HashMap, HashSet};

use super::{Dice, Request};
use crate::budget::{Known, Limit, Meter, Resource};
use crate::game::Routes;
use crate::kind::{Abilities, Figure};

/// Rounds without a new band, after which a full set is good enough.
const PATIENCE: u32 = 12;

/// The widest range that is cut into bands. It keeps their arithmetic within bounds.
const WIDEST: u128 = 1 << 100;

/// What the pool has to know of a puzzle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Offer {
    pub difficulty: u128,
    /// Equal for puzzles that differ only in looks, such as scale or reflection.
    pub identity: Vec<u64>,
    /// Equal for puzzles that are much alike, such as those on the same jugs. A set has few of one.
    pub family: Vec<u64>,
    /// A set mixes these, such as the sorts of goal.
    pub style: u8,
    /// Whether it is to be taken only for want of better ones.
    pub is_rough: bool,
}

pub(crate) struct Pool<P> {
    request: Request,
    figure: Figure,
    /// The top of the range, which an open request does not give.
    top: u128,
    /// By band; the last one takes all that is above the top too.
    bands: BTreeMap<u128, Vec<(Offer, P)>>,
    identities: HashSet<Vec<u64>>,
    /// The one that came nearest to the range from outside it.
    nearest: Option<(u128, P)>,
    idle_rounds: u32,
}

impl<P: Abilities> Pool<P> {
    pub(super) fn new(request: &Request, figure: Figure, meter: &Meter) -> Self {
        let open_top = request.min.saturating_add((request.min / 2).max(request.count as u128));
        meter.insist(Known::Nothing);
        Pool {
            request: *request,
            figure,
            top: request.max.unwrap_or(open_top).min(request.min.saturating_add(WIDEST)),
            bands: BTreeMap::new(),
            identities: HashSet::new(),
            nearest: None,
            idle_rounds: 0,
        }
    }

    /// The difficulties that fit the request.
    pub fn range(&self) -> RangeInclusive<u128> {
        self.request.min..=self.request.max.unwrap_or(u128::MAX)
    }

    /// How many difficulties the range has, and how many bands.
    fn cuts(&self) -> (u128, u128) {
        let span = self.top - self.request.min + 1;
        (span, span.min(self.request.count as u128))
    }

    fn band(&self, difficulty: u128) -> u128 {
        let (span, bands) = self.cuts();
        (difficulty.min(self.top) - self.request.min) * bands / span
    }

    /// The least difficulty in a band.
    fn floor(&self, band: u128) -> u128 {
        let (span, bands) = self.cuts();
        self.request.min + (band * span).div_ceil(bands)
    }

    /// The difficulties to search for next: a band that has no puzzle yet, if there is one.
    pub fn aim(&self, dice: &mut Dice) -> RangeInclusive<u128> {
        let last = self.band(self.top);
        let gaps: Vec<_> = (0..=last).filter(|band| !self.bands.contains_key(band)).collect();
        // A gap may be one that nothing fills, so the lower of two is tried.
        let band = gaps.get(dice.index(gaps.len()).min(dice.index(gaps.len()))).copied();
        let band = band.unwrap_or_else(|| dice.below(last as u64 + 1).into());
        self.floor(band)..=if band == last { *self.range().end() } else { self.floor(band + 1) - 1 }
    }

    /// How many fitting puzzles it has.
    pub fn len(&self) -> usize {
        self.identities.len()
    }

    pub fn has_enough(&self) -> bool {
        self.len() >= self.request.count
    }

    /// Whether more puzzles would make the set no better.
    pub fn is_full(&self) -> bool {
        self.has_enough() && self.bands.len() as u128 > self.band(self.top)
    }

    /// Whether the search may stop after the round that has just ended.
    pub(super) fn ends_round(&mut self) -> bool {
        self.idle_rounds += 1;
        self.is_full() || (self.has_enough() && self.idle_rounds > PATIENCE)
    }

    fn distance(&self, difficulty: u128) -> u128 {
        difficulty.abs_diff(difficulty.clamp(self.request.min, *self.range().end()))
    }

    /// Whether this difficulty fits, and its band has no puzzle yet.
    pub fn lacks(&self, difficulty: u128) -> bool {
        self.distance(difficulty) == 0 && !self.bands.contains_key(&self.band(difficulty))
    }

    /// Whether a puzzle of this difficulty could be of use, so that it is worth making.
    pub fn wants(&self, difficulty: u128) -> bool {
        match self.distance(difficulty) {
            0 => {
                self.bands
                    .get(&self.band(difficulty))
                    .is_none_or(|band| band.len() <= 2 * self.request.count)
                    && !self.is_full()
            }
            distance => {
                self.len() == 0
                    && self
                        .nearest
                        .as_ref()
                        .is_none_or(|&(other, _)| distance < self.distance(other))
            }
        }
    }

    /// Keeps a puzzle if it is of use, and returns whether it joined those that fit.
    pub fn offer(&mut self, offer: Offer, puzzle: P, meter: &Meter) -> Result<bool, Limit> {
        if !self.wants(offer.difficulty) || self.identities.contains(&offer.identity) {
            return Ok(false);
        }
        if let Some(game) = puzzle.game().filter(|_| self.request.unique) {
            match Routes::search(game, &game.start(), 0, 0, meter).and_then(|routes| routes.count())
            {
                Ok(1) => {}
                Err(limit) if limit.resource != Resource::Range => return Err(limit),
                _ => return Ok(false),
            }
        }
        if self.distance(offer.difficulty) > 0 {
            meter.insist(match self.figure {
                Figure::Ticks => Known::HardestTicks(offer.difficulty),
                _ => Known::HardestMoves(offer.difficulty as u64),
            });
            self.nearest = Some((offer.difficulty, puzzle));
            return Ok(false);
        }
        self.identities.insert(offer.identity.clone());
        meter.insist(Known::Puzzles(self.len() as u64));
        let band = self.bands.entry(self.band(offer.difficulty)).or_default();
        self.idle_rounds *= u32::from(!band.is_empty());
        band.push((offer, puzzle));
        Ok(true)
    }

    /// The set in order of difficulty, and how many of it fit.
    pub(super) fn choose(self) -> (Vec<(P, u128)>, usize) {
        let mut left: Vec<_> = self.bands.into_values().flatten().collect();
        let difficulties = || left.iter().map(|(offer, _)| offer.difficulty);
        let (Some(least), Some(most)) = (difficulties().min(), difficulties().max()) else {
            return (
                Vec::from_iter(self.nearest.map(|(difficulty, puzzle)| (puzzle, difficulty))),
                0,
            );
        };
        let count = self.request.count.min(left.len());
        let (span, gaps) = (most.min(self.top.max(least)) - least, (count as u128 - 1).max(1));
        let (mut chosen, mut styles) = (Vec::new(), [0; 256]);
        let (mut families, mut taken) = (HashMap::new(), HashSet::new());
        for place in 0..count as u128 {
            let wanted = least + span / gaps * place + span % gaps * place / gaps;
            // Where a difficulty has to come twice, the repeats spread evenly too.
            let rank = |Offer { difficulty, family, style, is_rough, .. }: &Offer| {
                let is_repeat = span >= gaps && taken.contains(difficulty);
                (
                    *is_rough,
                    is_repeat,
                    difficulty.abs_diff(wanted),
                    families.get(family).copied().unwrap_or(0),
                    styles[usize::from(*style)],
                )
            };
            let best =
                (0..left.len()).min_by_key(|&index| rank(&left[index].0)).expect("enough are left");
            let (offer, puzzle) = left.remove(best);
            *families.entry(offer.family).or_insert(0) += 1;
            taken.insert(offer.difficulty);
            styles[usize::from(offer.style)] += 1;
            chosen.push((puzzle, offer.difficulty));
        }
        chosen.sort_by_key(|&(_, difficulty)| difficulty);
        (chosen, count)
    }
}
