//! The first time that leaves a given remainder for each of several periods.
//!
//! This is the Chinese remainder theorem for periods that may share factors. The time is built
//! in a mixed radix, one digit for each period: digit `k` counts whole cycles of the periods
//! before it, so choosing it disturbs none of those. Every digit is smaller than its period,
//! so whether a time exists is decided exactly, even if it is too large for any integer type.

use num_integer::Integer;

/// What one period adds to those before it.
struct Stage {
    period: u64,
    /// What each earlier digit is worth, modulo this period.
    weights: Vec<u64>,
    /// The factor that this period shares with the cycle of the earlier ones.
    shared: u64,
    /// How many values this digit has, and the inverse of its worth modulo that.
    radix: u64,
    inverse: u64,
    /// What this digit is worth; `u128::MAX` for that or more.
    worth: u128,
}

pub(super) struct Periods(Vec<Stage>);

impl Periods {
    pub fn new(periods: impl Iterator<Item = u32>) -> Periods {
        let (mut stages, mut worth) = (Vec::<Stage>::new(), 1u128);
        for period in periods.map(u64::from) {
            let mut cycle = 1 % period;
            let weights = stages.iter().map(|stage| {
                let weight = cycle;
                cycle = cycle * stage.radix % period;
                weight
            });
            let weights = weights.collect();
            let common = (cycle as i64).extended_gcd(&(period as i64));
            let (shared, radix) = (common.gcd as u64, period / common.gcd as u64);
            let inverse = common.x.rem_euclid(radix as i64) as u64;
            stages.push(Stage { period, weights, shared, radix, inverse, worth });
            worth = worth.saturating_mul(radix.into());
        }
        Periods(stages)
    }

    /// About how much memory so many periods take.
    pub fn bytes(periods: usize) -> usize {
        periods * (2 * size_of::<Stage>() + 4 * periods)
    }

    /// The least time that leaves, for each period, one of the remainders that `choices` gives
    /// for its index; `u128::MAX` stands for that or more.
    ///
    /// The choices multiply, but not far: at most twelve different loops pass through a cell,
    /// and walkers on the same loop add nothing to one another's cycle.
    pub fn earliest<I: Iterator<Item = u32>>(&self, choices: &impl Fn(usize) -> I) -> Option<u128> {
        self.extend(&mut [0; 26], 0, 0, choices)
    }

    fn extend<I: Iterator<Item = u32>>(
        &self,
        digits: &mut [u64; 26],
        index: usize,
        time: u128,
        choices: &impl Fn(usize) -> I,
    ) -> Option<u128> {
        let Some(stage) = self.0.get(index) else { return Some(time) };
        let so_far =
            stage.weights.iter().zip(&*digits).map(|(weight, digit)| weight * digit).sum::<u64>()
                % stage.period;
        let complete = |remainder: u32| {
            let (cycles, rest) = ((u64::from(remainder) + stage.period - so_far) % stage.period)
                .div_rem(&stage.shared);
            digits[index] = (rest == 0).then(|| cycles * stage.inverse % stage.radix)?;
            let time = time.saturating_add(stage.worth.saturating_mul(digits[index].into()));
            self.extend(digits, index + 1, time, choices)
        };
        choices(index).filter_map(complete).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn earliest(pairs: &[(u32, u32)]) -> Option<u128> {
        Periods::new(pairs.iter().map(|pair| pair.1))
            .earliest(&|index| [pairs[index].0].into_iter())
    }

    #[test]
    fn periods_may_share_factors() {
        assert_eq!(earliest(&[(2, 3), (3, 5), (2, 7)]), Some(23));
        assert_eq!(earliest(&[(3, 4), (5, 6), (0, 1), (11, 12)]), Some(11));
        assert_eq!(earliest(&[(3, 4), (4, 6)]), None);
    }

    #[test]
    fn a_huge_cycle_hides_neither_an_early_time_nor_a_clash() {
        let periods = (0..25).map(|index| (1 << 29) - 1 - 2 * index);
        let last: Vec<_> = periods.clone().map(|period| (period - 1, period)).collect();
        assert_eq!(earliest(&last), Some(u128::MAX));
        assert_eq!(earliest(&[&last[..], &[(0, last[0].1)]].concat()), None);
        let time = 10u128.pow(36);
        let early: Vec<_> =
            periods.map(|period| ((time % u128::from(period)) as u32, period)).collect();
        assert_eq!(earliest(&early), Some(time));
    }
}
