//! Why a goal cannot be reached, and the arithmetic that shows it without a search.
//!
//! A move leaves one of its jugs empty or full, so modulo the common divisor of the capacities
//! water never divides: the starting amounts only merge or vanish. Every level, and every
//! total, therefore leaves the same remainder as some sum of starting amounts.

use itertools::Itertools;
use smallvec::{SmallVec, smallvec};

use super::{Closest, Pattern, Rules, Target};

/// Why a puzzle has no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment names its fields")]
pub enum Obstacle {
    /// `water` does not divide into `ways` whole shares.
    Indivisible { water: u64, ways: usize },
    /// Fewer than `jugs` jugs can hold `amount`.
    NoJugFits { amount: u64, jugs: usize },
    /// The named `jug`, or else all jugs together, cannot hold `amount`.
    OverCapacity { jug: Option<String>, capacity: u64, amount: u64 },
    /// The goal has `needed` in the jugs, there is less `water`, and no tap.
    TooLittleWater { needed: u64, water: u64 },
    /// The goal has `room` for less than the `water`, and there is no drain.
    TooMuchWater { room: u64, water: u64 },
    /// The receive-only `jug` has a `start` above its goal.
    Keeps { jug: String, start: u64 },
    /// Divided by `stride`, `amount` leaves none of the possible `remainders`. With a stride
    /// of 0, these are the possible amounts themselves.
    Remainder { amount: u64, stride: u64, remainders: Vec<u64> },
    /// The goal has no empty and no full jug, which every move leaves.
    NoRim,
    /// The goal is a forbidden state.
    Forbidden,
    /// No solution fits in this many moves.
    MaxMoves(u64),
    /// No reachable state meets the goal. They are counted if there are at most 10,000.
    Exhausted { states: Option<u64> },
}

/// What arithmetic alone says about the amounts in a puzzle.
pub(super) struct Bounds<'a> {
    rules: &'a Rules,
}

/// The remainders that a level or a total can leave.
struct Remainders {
    stride: u64,
    /// Ascending, and never without 0.
    possible: SmallVec<[u64; 4]>,
}

impl<'a> Bounds<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        Bounds { rules }
    }

    /// Fails for a target that the capacities, the water or the common divisor rule out.
    pub fn allow(&self, target: &Target) -> Result<(), Obstacle> {
        let capacities = || self.rules.jugs.iter().map(|jug| jug.capacity);
        let fitting = |amount| capacities().filter(move |&capacity| capacity >= amount);
        let all: u64 = capacities().sum();
        match *target {
            Target::Split { jugs: ways, water } => {
                let amount = water / ways as u64;
                ensure(water % ways as u64 == 0, || Obstacle::Indivisible { water, ways })?;
                ensure(fitting(amount).count() >= ways, || Obstacle::NoJugFits {
                    amount,
                    jugs: ways,
                })?;
                self.allow_water(water, all)?;
                self.allow_amount(amount)
            }
            Target::Measure(amount) => {
                let smallest =
                    fitting(amount).min().ok_or(Obstacle::NoJugFits { amount, jugs: 1 })?;
                self.allow_water(amount, all - smallest + amount)?;
                self.allow_amount(amount)
            }
            Target::Total(amount) => {
                ensure(amount <= all, || Obstacle::OverCapacity {
                    jug: None,
                    capacity: all,
                    amount,
                })?;
                self.allow_water(amount, amount)?;
                self.allow_amount(amount)
            }
            Target::Levels(ref pattern) => self.allow_levels(pattern),
            Target::Amounts(ref amounts) => self.allow_amounts(amounts),
        }
    }

    fn allow_amounts(&self, amounts: &[u64]) -> Result<(), Obstacle> {
        let mut free = self.rules.jugs.iter().map(|jug| jug.capacity).sorted().collect_vec();
        let has_rim = amounts.len() < free.len()
            || amounts.iter().any(|amount| *amount == 0 || free.contains(amount));
        // Each amount takes the smallest jug that is left for it, which leaves the most room.
        for &amount in amounts.iter().sorted().rev() {
            let jugs = amounts.iter().filter(|&&other| other >= amount).count();
            let fitting = free.iter().position(|&capacity| capacity >= amount);
            free.remove(fitting.ok_or(Obstacle::NoJugFits { amount, jugs })?);
        }
        let needed = amounts.iter().sum();
        self.allow_water(needed, needed + free.iter().sum::<u64>())?;
        amounts.iter().try_for_each(|&amount| self.allow_amount(amount))?;
        let holds = || Target::Amounts(amounts.into()).holds(&self.rules.start());
        ensure(has_rim || holds(), || Obstacle::NoRim)
    }

    fn allow_levels(&self, pattern: &Pattern) -> Result<(), Obstacle> {
        let (mut needed, mut room, mut has_rim) = (0, 0, false);
        for (position, jug) in self.rules.jugs.iter().enumerate() {
            let Some(amount) = pattern.level_of(position) else {
                (room, has_rim) = (room + jug.capacity, true);
                continue;
            };
            let (name, capacity, start) = (|| jug.name.clone(), jug.capacity, jug.start);
            ensure(amount <= capacity, || Obstacle::OverCapacity {
                jug: Some(name()),
                capacity,
                amount,
            })?;
            ensure(amount >= start || !jug.receive_only, || Obstacle::Keeps {
                jug: name(),
                start,
            })?;
            (needed, room) = (needed + amount, room + amount);
            has_rim |= amount == 0 || amount == capacity;
        }
        self.allow_water(needed, room)?;
        pattern.entries().iter().try_for_each(|&(_, amount)| self.allow_amount(amount))?;
        let covers = |banned: &Pattern| {
            banned.entries().iter().all(|entry| pattern.entries().contains(entry))
        };
        ensure(!self.rules.forbidden().iter().any(covers), || Obstacle::Forbidden)?;
        ensure(has_rim || pattern.matches(&self.rules.start()), || Obstacle::NoRim)
    }

    /// For a goal with `needed` to `room` in all the jugs together.
    fn allow_water(&self, needed: u64, room: u64) -> Result<(), Obstacle> {
        let (least, most) = self.rules.water_range();
        ensure(needed <= most, || Obstacle::TooLittleWater { needed, water: most })?;
        ensure(room >= least, || Obstacle::TooMuchWater { room, water: least })
    }

    fn allow_amount(&self, amount: u64) -> Result<(), Obstacle> {
        let stride = self.rules.stride();
        if stride == 1 {
            return Ok(());
        }
        let remainders = Remainders::of(self.rules, stride);
        ensure(remainders.at_most(amount) == amount, || Obstacle::Remainder {
            amount,
            stride,
            remainders: remainders.possible.to_vec(),
        })
    }

    /// The closest amount to that of `target` that arithmetic does not rule out.
    pub fn closest(&self, target: &Target, closest: Closest) -> Option<u64> {
        let wanted = target.amount()?;
        let (least, most) = self.rules.water_range();
        let (tops, remainders) =
            (self.rules.tops(), Remainders::of(self.rules, self.rules.stride()));
        let all: u64 = tops.iter().sum();
        let ranges = match target {
            Target::Total(_) => vec![least..=most],
            _ => tops.iter().map(|&top| least.saturating_sub(all - top)..=top).collect(),
        };
        let candidates = ranges.into_iter().flat_map(|range| {
            let near = wanted.clamp(*range.start(), *range.end());
            let sides = [Some(remainders.at_most(near)), remainders.at_least(near)];
            sides.into_iter().flatten().filter(move |amount| range.contains(amount))
        });
        let rated = candidates.filter_map(|amount| Some((closest.miss(wanted, amount)?, amount)));
        rated.min().map(|(_, amount)| amount)
    }
}

impl Remainders {
    fn of(rules: &Rules, stride: u64) -> Remainders {
        let mut possible: SmallVec<_> = smallvec![0];
        for rest in
            rules.jugs.iter().map(|jug| remainder(jug.start, stride)).filter(|&rest| rest != 0)
        {
            for index in 0..possible.len() {
                possible.push(remainder(possible[index] + rest, stride));
            }
            possible.sort_unstable();
            possible.dedup();
        }
        Remainders { stride, possible }
    }

    /// The largest amount with a possible remainder, up to `amount`.
    fn at_most(&self, amount: u64) -> u64 {
        let rest = remainder(amount, self.stride);
        amount - rest + self.possible[self.possible.partition_point(|&other| other <= rest) - 1]
    }

    /// The smallest one from `amount` on.
    fn at_least(&self, amount: u64) -> Option<u64> {
        let rest = remainder(amount, self.stride);
        let next = self.possible.get(self.possible.partition_point(|&other| other < rest));
        next.or(Some(&self.stride).filter(|&&stride| stride > 0)).map(|next| amount - rest + next)
    }
}

fn remainder(amount: u64, stride: u64) -> u64 {
    amount.checked_rem(stride).unwrap_or(amount)
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> Obstacle) -> Result<(), Obstacle> {
    if holds { Ok(()) } else { Err(otherwise()) }
}
