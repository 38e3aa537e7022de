//! The meetings of walkers that are all on their loops.
//!
//! A walker is then in a given place at a few fixed remainders of its period, so each place that
//! a group's loops share poses a few systems of congruences. Two things keep those few:
//!
//! - Walkers that follow one another round the same loop share a *track*, which is read once.
//! - Two visits can fall on one tick only if their remainders agree modulo the common divisor
//!   of the periods. Each group is filed under that condition for one pair of its walkers, and
//!   is looked at only where two visits meet it.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;
use itertools::Itertools;
use num_integer::Integer;

use super::congruence::Periods;
use super::meeting::{Meeting, set_of};
use super::rules::Place;
use super::{Obstacle, Orbit, Rules};
use crate::budget::{Claim, Limit, Meter};

/// A loop, as the first walker on it goes round.
struct Track<'a> {
    orbit: &'a Orbit,
    /// The greatest common divisor of its period and that of each track.
    divisors: Vec<u32>,
    /// The tracks with which it has groups filed.
    partners: u32,
}

/// A walker is where the first on its track was `lag` ticks before.
#[derive(Clone, Copy, Default, PartialEq)]
struct Rider {
    track: usize,
    lag: u32,
}

/// The first walker on a track is at `place` whenever the time leaves the remainder `phase`.
#[derive(Clone, Copy)]
struct Visit {
    place: Place,
    phase: u32,
    track: u32,
}

/// A group, and what is known of it.
struct Party<'a> {
    walkers: &'a [usize],
    tracks: u32,
    /// Made when they are first needed.
    periods: Option<Periods>,
    earliest: Option<u128>,
}

struct Sweep<'a> {
    rules: &'a Rules,
    tracks: Vec<Track<'a>>,
    /// By walker.
    riders: [Rider; 26],
    parties: Vec<Party<'a>>,
    /// The parties, by two tracks and by how far apart the phases of visits to those have to be.
    filed: HashMap<[u32; 3], Vec<usize>>,
}

/// For each group, its first meeting from the tick `origin` on. Its walkers must have been on
/// their loops at the tick before, and must not all have been in one pose.
pub(super) fn meetings(
    rules: &Rules,
    orbits: &[Orbit],
    groups: &[&[usize]],
    origin: u32,
    meter: &Meter,
) -> Result<Vec<Meeting>, Limit> {
    let (tracks, riders) = tracks(rules, orbits, groups);
    let mut sweep = Sweep { rules, tracks, riders, parties: Vec::new(), filed: HashMap::new() };
    for group in groups {
        meter.spend(group.len() * group.len())?;
        sweep.file(group);
    }
    let mut claim = meter.claim();
    let visits = sweep.visits(origin, meter, &mut claim)?;
    let mut held = size_of_val(&visits[..]);
    // How many cells each set of tracks has to itself.
    let mut cells = HashMap::<u32, u64>::new();
    for visits in visits.chunk_by(|a, b| a.place == b.place) {
        let tracks = set_of(visits.iter().map(|visit| visit.track as usize));
        if visits[0].place.is_cell() {
            *cells.entry(tracks).or_default() += 1;
        }
        held += sweep.meet_at(visits, tracks, meter)?;
        claim.set(held)?;
    }
    let meeting = |party: &Party| {
        meter.spend(cells.len())?;
        let tick = party.earliest.map(|time| time.saturating_add(origin.into()));
        Ok(tick.ok_or_else(|| sweep.obstacle(party.tracks, &cells)))
    };
    sweep.parties.iter().map(meeting).collect()
}

/// The different loops of the groups' walkers, and where each of those is on its own.
fn tracks<'a>(
    rules: &Rules,
    orbits: &'a [Orbit],
    groups: &[&[usize]],
) -> (Vec<Track<'a>>, [Rider; 26]) {
    let involved = set_of(groups.iter().flat_map(|group| group.iter().copied()));
    let (mut firsts, mut riders) = (Vec::<(_, _, &Orbit)>::new(), [Rider::default(); 26]);
    for (walker, orbit) in orbits.iter().enumerate().filter(|(at, _)| involved >> at & 1 == 1) {
        let (pose, tick) = orbit.anchor();
        let identity = (pose, rules.walkers[walker].turn);
        let track = firsts.iter().position(|&(other, ..)| other == identity).unwrap_or_else(|| {
            firsts.push((identity, tick, orbit));
            firsts.len() - 1
        });
        riders[walker] = Rider { track, lag: minus(tick, firsts[track].1, orbit.period) };
    }
    let tracks = firsts.iter().map(|&(.., orbit)| {
        let divisors = firsts.iter().map(|(.., other)| orbit.period.gcd(&other.period)).collect();
        Track { orbit, divisors, partners: 0 }
    });
    (tracks.collect(), riders)
}

/// `a - b` modulo `modulus`.
fn minus(a: u32, b: u32, modulus: u32) -> u32 {
    (a.wrapping_sub(b) as i32).rem_euclid(modulus as i32) as u32
}

impl<'a> Sweep<'a> {
    /// Files a group under the pair of its walkers that is most rarely in step.
    fn file(&mut self, walkers: &'a [usize]) {
        let riders = walkers.iter().map(|&walker| self.riders[walker]);
        let pairs = riders.clone().tuple_combinations().filter(|(a, b)| a != b);
        let divisor = |(a, b): &(Rider, Rider)| self.tracks[a.track].divisors[b.track];
        let (a, b) = pairs.max_by_key(divisor).expect("they were not all in one pose");
        let key = [a.track as u32, b.track as u32, minus(b.lag, a.lag, divisor(&(a, b)))];
        self.tracks[a.track].partners |= 1 << b.track;
        self.filed.entry(key).or_default().push(self.parties.len());
        let tracks = set_of(riders.map(|rider| rider.track));
        self.parties.push(Party { walkers, tracks, periods: None, earliest: None });
    }

    /// The cells on which some group might meet.
    fn crossings(&self, meter: &Meter) -> Result<FixedBitSet, Limit> {
        let board = &self.rules.board;
        let [mut once, mut twice] = [(); 2].map(|()| FixedBitSet::with_capacity(board.cells()));
        for (index, Track { orbit, partners, .. }) in self.tracks.iter().enumerate() {
            meter.spend(board.cells() / 256 + orbit.period as usize)?;
            if partners >> index & 1 == 1 {
                // Walkers on one track meet where it crosses itself, or swap its only two cells.
                let cells = orbit.legs(orbit.round()).flat_map(|leg| leg.cells(board));
                twice.extend(cells.filter(|&cell| once.put(cell) || orbit.period == 2));
            } else {
                let words = once.as_mut_slice().iter_mut().zip(twice.as_mut_slice());
                for ((once, twice), word) in words.zip(orbit.loop_cells.as_slice()) {
                    (*once, *twice) = (*once | word, *twice | (*once & word));
                }
            }
        }
        let in_all = self.parties.iter().fold(u32::MAX, |set, party| set & party.tracks);
        for (_, track) in self.tracks.iter().enumerate().filter(|(at, _)| in_all >> at & 1 == 1) {
            twice.intersect_with(&track.orbit.loop_cells);
        }
        Ok(twice)
    }

    /// The visits to the crossings, sorted by place, with time counted from `origin`.
    fn visits(&self, origin: u32, meter: &Meter, claim: &mut Claim) -> Result<Vec<Visit>, Limit> {
        let (board, mut visits) = (&self.rules.board, Vec::new());
        claim.set(board.cells() / 4)?;
        let crossings = self.crossings(meter)?;
        if crossings.is_clear() {
            return Ok(visits);
        }
        for (track, Track { orbit, .. }) in (0..).zip(&self.tracks) {
            let mut from = board.index(orbit.pose_at((orbit.round().end - 1).into()).cell);
            for leg in orbit.legs(orbit.round()) {
                meter.spend(leg.length as usize)?;
                for (to, tick) in leg.cells(board).zip(leg.tick..) {
                    if crossings.contains(to) {
                        claim.set(board.cells() / 4 + size_of_val(&visits[..]))?;
                        let phase = minus(tick, origin, orbit.period);
                        let places = self.rules.places_between(from, to);
                        visits.extend(places.map(|place| Visit { place, phase, track }));
                    }
                    from = to;
                }
            }
        }
        visits.sort_unstable_by_key(|visit| visit.place.key());
        Ok(visits)
    }

    /// Solves for the groups that may meet in one place, given all visits to it and their
    /// tracks. Returns how many bytes that has added.
    fn meet_at(&mut self, visits: &[Visit], present: u32, meter: &Meter) -> Result<usize, Limit> {
        let Sweep { tracks, riders, parties, filed, .. } = self;
        let period = |walker: usize| tracks[riders[walker].track].orbit.period;
        let mut bytes = 0;
        meter.spend(4 * visits.len() * visits.len())?;
        for (a, b) in visits.iter().cartesian_product(visits) {
            let Track { divisors, partners, .. } = &tracks[a.track as usize];
            if partners >> b.track & 1 == 0 || std::ptr::eq(a, b) {
                continue;
            }
            let key = [a.track, b.track, minus(a.phase, b.phase, divisors[b.track as usize])];
            for &party in filed.get(&key).into_iter().flatten() {
                let Party { walkers, tracks, periods, earliest } = &mut parties[party];
                meter.spend(4 * walkers.len())?;
                if *tracks & !present != 0 || !a.place.is_for(walkers) {
                    continue;
                }
                let periods = periods.get_or_insert_with(|| {
                    bytes += Periods::bytes(walkers.len());
                    Periods::new(walkers.iter().map(|&walker| period(walker)))
                });
                let time = periods.earliest(&|member| {
                    let Rider { track, lag } = riders[walkers[member]];
                    let own = visits.iter().filter(move |visit| visit.track as usize == track);
                    own.map(move |visit| visit.phase + lag)
                });
                *earliest = time.into_iter().chain(*earliest).min();
            }
        }
        Ok(bytes)
    }

    fn obstacle(&self, tracks: u32, cells: &HashMap<u32, u64>) -> Obstacle {
        let shared = match tracks.is_power_of_two() {
            true => self.tracks[tracks.ilog2() as usize].orbit.on_loop.into(),
            false => cells.iter().filter(|(set, _)| tracks & !**set == 0).map(|(_, n)| n).sum(),
        };
        if shared == 0 { Obstacle::NoSharedCell } else { Obstacle::OutOfStep(shared) }
    }
}
