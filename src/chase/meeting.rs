//! When a group first meets.
//!
//! Until all its walkers are on their loops, they are simply stepped. From then on a walker is
//! on a given cell at a few fixed remainders of its period, so each cell that all the loops
//! share poses a few systems of congruences. The cost follows the length of the paths, however
//! late the meeting is.

use std::fmt;

use super::congruence::Periods;
use super::{Orbit, Pose, Rules};
use crate::budget::{Limit, Meter};

/// The latest meeting that is reported.
pub const MAX_TICKS: u128 = 10u128.pow(36);

/// Why a group never meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No cell is on all its loops.
    NoSharedCell,
    /// This many cells are, but the walkers are never on one at the same tick.
    OutOfStep(u64),
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Obstacle::NoSharedCell => f.write_str("their loops share no cell"),
            Obstacle::OutOfStep(1) => {
                f.write_str("their loops share 1 cell, but never at the same tick")
            }
            Obstacle::OutOfStep(cells) => {
                write!(f, "their loops share {cells} cells, but never at the same tick")
            }
        }
    }
}

/// A walker on its loop is at `place` whenever the time leaves the remainder `phase`. A place
/// is a cell (twice over), or for a swap the two cells of a step.
#[derive(Clone, Copy)]
struct Visit {
    place: [u32; 2],
    phase: u32,
}

/// The first tick at which `group` meets; `u128::MAX` stands for that or later.
pub(super) fn first(
    rules: &Rules,
    orbits: &[Orbit],
    group: &[usize],
    meter: &Meter,
) -> Result<Result<u128, Obstacle>, Limit> {
    let settled = group.iter().map(|&walker| orbits[walker].lead_in).max().unwrap_or(0);
    if let Some(tick) = by_stepping(rules, group, settled, meter)? {
        return Ok(Ok(tick.into()));
    }
    let mut claim = meter.claim();
    claim.set(rules.board.cells() / 8)?;
    meter.spend(group.len() * rules.board.cells() / 256)?;
    let mut shared = orbits[group[0]].cells.clone();
    group[1..].iter().for_each(|&walker| shared.intersect_with(&orbits[walker].cells));
    if shared.is_clear() {
        return Ok(Err(Obstacle::NoSharedCell));
    }

    // Time is counted from the tick after `settled`: a swap needs the tick before on the loop too.
    let mut held = rules.board.cells() / 8;
    let mut all_visits = Vec::with_capacity(group.len());
    for (member, &walker) in group.iter().enumerate() {
        let (orbit, mut visits) = (&orbits[walker], Vec::new());
        let (round, offset) = (orbit.round(), orbit.period - (settled + 1) % orbit.period);
        let mut from = rules.board.index(orbit.pose_at((round.end - 1).into()).cell) as u32;
        for leg in orbit.legs(round) {
            meter.spend(leg.length as usize)?;
            for (to, tick) in leg.cells(&rules.board).zip(leg.tick..) {
                if shared.contains(to) {
                    let (to, phase) = (to as u32, (tick + offset) % orbit.period);
                    claim.set(held + size_of_val(&visits[..]))?;
                    visits.push(Visit { place: [to, to], phase });
                    if rules.counts_swaps(group) && from != to {
                        visits.push(Visit {
                            place: if member == 0 { [from, to] } else { [to, from] },
                            phase,
                        });
                    }
                }
                from = to as u32;
            }
        }
        held += visits.len() * size_of::<Visit>();
        visits.sort_unstable_by_key(|visit| {
            u64::from(visit.place[0]) << 32 | u64::from(visit.place[1])
        });
        all_visits.push(visits);
    }
    let periods = Periods::new(group.iter().map(|&walker| orbits[walker].period));
    Ok(on_loops(&all_visits, &periods, meter)?
        .map(|time| time.saturating_add(u128::from(settled) + 1)))
}

/// The first meeting within `ticks`.
fn by_stepping(
    rules: &Rules,
    group: &[usize],
    ticks: u32,
    meter: &Meter,
) -> Result<Option<u32>, Limit> {
    let mut before: Vec<Pose> = rules.walkers.iter().map(|walker| walker.start).collect();
    let mut after = before.clone();
    for tick in 1..=ticks {
        meter.spend(group.len())?;
        for &walker in group {
            after[walker] = rules.step(before[walker], rules.walkers[walker].turn);
        }
        if rules.meets(group, &before, &after) {
            return Ok(Some(tick));
        }
        std::mem::swap(&mut before, &mut after);
    }
    Ok(None)
}

/// The first time at which all walkers visit one place. Each walker's visits are sorted by place.
fn on_loops(
    all_visits: &[Vec<Visit>],
    periods: &Periods,
    meter: &Meter,
) -> Result<Result<u128, Obstacle>, Limit> {
    let mut unread: Vec<&[Visit]> = all_visits.iter().map(Vec::as_slice).collect();
    let mut here = unread.clone();
    let (mut first, mut cells) = (None::<u128>, 0);
    while let Some(&Visit { place, .. }) = unread[0].first() {
        meter.spend(16 * here.len())?;
        for (here, unread) in here.iter_mut().zip(&mut unread) {
            let passed = unread.iter().take_while(|visit| visit.place < place).count();
            let length = unread[passed..].iter().take_while(|visit| visit.place == place).count();
            (*here, *unread) = unread[passed..].split_at(length);
        }
        if here.iter().all(|visits| !visits.is_empty()) {
            cells += u64::from(place[0] == place[1]);
            let time = periods.earliest(&|member| here[member].iter().map(|visit| visit.phase));
            first = first.into_iter().chain(time).min();
        }
    }
    Ok(first.ok_or(if cells == 0 { Obstacle::NoSharedCell } else { Obstacle::OutOfStep(cells) }))
}
