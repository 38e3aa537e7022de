//! A heuristic for the least volume: the water that still has to be carried.
//!
//! No move lowers it by more than that move carries, so A* settles each state at its true cost.

use arrayvec::ArrayVec;

use crate::pouring::{Levels, MAX_JUGS, Rules, Target};

pub(super) struct WaterBound<'a> {
    target: &'a Target,
    tops: Levels,
    amounts: Vec<u64>,
}

impl<'a> WaterBound<'a> {
    pub fn new(rules: &Rules, target: &'a Target) -> Self {
        WaterBound { target, tops: rules.tops(), amounts: target.amounts() }
    }

    #[inline(always)]
    pub fn of(&self, levels: &[u64]) -> u64 {
        let water: u64 = levels.iter().sum();
        match *self.target {
            Target::Total(total) => total.abs_diff(water),
            Target::Measure(amount) => {
                let jugs = levels.iter().zip(&*self.tops).filter(|&(_, &top)| top >= amount);
                // A jug that is too low is poured into, or else filled and then poured from.
                let volumes = jugs.map(|(&level, &top)| match amount.checked_sub(level) {
                    Some(lack) => {
                        (lack + amount.saturating_sub(water)).min(2 * top - level - amount)
                    }
                    None => level - amount,
                });
                volumes.min().unwrap_or(0)
            }
            Target::Levels(ref pattern) => {
                let (mut gains, mut losses, mut poured, mut named, mut needed) = (0, 0, 0, 0, 0);
                for &(jug, end) in pattern.entries() {
                    let (gain, loss) =
                        (end.saturating_sub(levels[jug]), levels[jug].saturating_sub(end));
                    // A fill or an empty overshoots, and a pour has to make up for that.
                    poured += gain.min(self.tops[jug].saturating_sub(end)) + loss.min(end);
                    (gains, losses, named, needed) =
                        (gains + gain, losses + loss, named + levels[jug], needed + end);
                }
                let spare = if pattern.entries().len() == levels.len() {
                    named.saturating_sub(needed)
                } else {
                    0
                };
                // One pour serves two jugs.
                let apart = (needed.saturating_sub(water) + spare).saturating_add(poured / 2);
                apart.max(gains.max(losses))
            }
            Target::Split { .. } | Target::Amounts(_) => {
                let mut levels: ArrayVec<u64, MAX_JUGS> = levels.iter().copied().collect();
                levels.sort_unstable();
                let pairs = self.amounts.iter().zip(levels.iter().rev());
                pairs.map(|(amount, &level)| amount.saturating_sub(level)).sum()
            }
        }
    }
}
