//! The states of a goal that fixes several levels, listed for the backward search.

use std::ops::ControlFlow;

use itertools::Either::{Left, Right};
use itertools::Itertools;

use super::symmetry::Symmetry;
use crate::pouring::pattern::{JugSet, members};
use crate::pouring::{Levels, Rules, Target};

pub(super) struct GoalStates<'a> {
    rules: &'a Rules,
    symmetry: Option<&'a Symmetry>,
    tops: Levels,
    /// The levels of the jugs that the goal names, and which those are.
    named: (Levels, JugSet),
    /// The amounts for whichever jugs, the largest first.
    amounts: Vec<u64>,
}

/// Takes each choice of levels that is tried, and whether it is a state of the goal.
type Each<'a, B> = &'a mut dyn FnMut(&[u64], bool) -> ControlFlow<B>;

impl<'a> GoalStates<'a> {
    /// `None` for a target that is about one amount.
    pub fn new(rules: &'a Rules, target: &Target, symmetry: Option<&'a Symmetry>) -> Option<Self> {
        let named = (0..rules.jugs.len()).map(|jug| target.level_of(jug));
        let set: JugSet =
            named.clone().positions(|level| level.is_some()).map(|jug| 1 << jug).sum();
        let (levels, amounts) = (named.map(|level| level.unwrap_or(0)).collect(), target.amounts());
        let has_several = set.count_ones() as usize + amounts.len() > 1;
        has_several.then(|| GoalStates {
            rules,
            symmetry,
            tops: rules.tops(),
            named: (levels, set),
            amounts,
        })
    }

    /// About how many there are.
    pub fn estimate(&self) -> u64 {
        let mut places = 1.0 / self.symmetry.map_or(1, Symmetry::order) as f64;
        for (placed, &amount) in self.amounts.iter().enumerate() {
            let fitting = self.tops.iter().filter(|&&top| top >= amount).count();
            let equal = self.amounts[..=placed].iter().filter(|&&other| other == amount).count();
            places *= fitting.saturating_sub(placed) as f64 / equal as f64;
        }
        let fixed = self.named.0.iter().chain(&self.amounts).sum();
        let spare = self.rules.water_range().1.saturating_sub(fixed);
        let free = self.free_jugs(self.named.1).into_iter().skip(self.amounts.len());
        let choices = free.rev().skip(self.rules.is_closed().into());
        let mut levels = choices.map(|jug| self.tops[jug].min(spare) as f64 + 1.0).collect_vec();
        // Unless some jug is at its rim already, one of the free ones has to be.
        let is_rim = |jug: usize, level: u64| level == 0 || level == self.tops[jug];
        let has_rim = members(self.named.1).any(|jug| is_rim(jug, self.named.0[jug]))
            || (0..self.tops.len())
                .any(|jug| self.amounts.iter().any(|&amount| is_rim(jug, amount)));
        if let (false, faces, Some(largest)) =
            (has_rim || self.rules.is_closed(), 2.0 * levels.len() as f64, levels.first_mut())
        {
            *largest = largest.min(faces);
        }
        (places.max(1.0) * levels.iter().product::<f64>()) as u64
    }

    /// Goes through those that can follow a move, and maybe through some twice.
    pub fn each<B>(&self, each: Each<B>) -> ControlFlow<B> {
        let (mut levels, set) = self.named;
        self.place(&mut levels, set, (&self.amounts, 0), each)
    }

    /// The jugs outside a set, the largest last.
    fn free_jugs(&self, set: JugSet) -> Vec<usize> {
        let free = (0..self.tops.len()).filter(|&jug| set >> jug & 1 == 0);
        free.sorted_by_key(|&jug| self.tops[jug]).collect()
    }

    /// Puts the amounts into jugs that are not yet `taken`, the next one from jug `first` on.
    fn place<B>(
        &self,
        levels: &mut [u64],
        taken: JugSet,
        (amounts, first): (&[u64], usize),
        each: Each<B>,
    ) -> ControlFlow<B> {
        let Some((&amount, rest)) = amounts.split_first() else {
            return self.complete(levels, &self.free_jugs(taken), each);
        };
        each(levels, false)?;
        // Twins are taken in order, and so are the jugs for equal amounts.
        for jug in
            (first..levels.len()).filter(|&jug| taken >> jug & 1 == 0 && self.tops[jug] >= amount)
        {
            let twins = self.symmetry.map_or(0, |symmetry| symmetry.twins[jug]);
            if twins & !taken & ((1 << jug) - 1) == 0 {
                levels[jug] = amount;
                let first = if rest.first() == Some(&amount) { jug } else { 0 };
                self.place(levels, taken | 1 << jug, (rest, first), each)?;
                levels[jug] = 0;
            }
        }
        ControlFlow::Continue(())
    }

    /// Gives the `free` jugs, which are empty so far, all levels that the water allows.
    fn complete<B>(&self, levels: &mut [u64], free: &[usize], each: Each<B>) -> ControlFlow<B> {
        let ((least, most), water) = (self.rules.water_range(), levels.iter().sum::<u64>());
        let has_rim = |but: Option<usize>| {
            let mut jugs = self.rules.jugs.iter().zip(&*levels).enumerate();
            jugs.any(|(position, (jug, &level))| {
                Some(position) != but && (level == 0 || level == jug.capacity)
            })
        };
        let Some((&jug, rest)) = free.split_first() else {
            return each(levels, has_rim(None) && (least..=most).contains(&water));
        };
        let (room, top): (u64, _) = (rest.iter().map(|&jug| self.tops[jug]).sum(), self.tops[jug]);
        let range = least.saturating_sub(water + room)..=top.min(most.saturating_sub(water));
        let choices = if has_rim(Some(jug)) { Left(range) } else { Right([0, top].into_iter()) };
        for level in choices {
            levels[jug] = level;
            self.complete(levels, rest, each)?;
        }
        levels[jug] = 0;
        ControlFlow::Continue(())
    }
}
