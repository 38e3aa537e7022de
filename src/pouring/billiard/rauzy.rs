//! Any number of bounces at once, by Rauzy induction.
//!
//! Number the chords along a line. A bounce then shifts or mirrors a few ranges of that line: it
//! is an interval exchange. Cut the top off the line and join each range that led there to the
//! one that led on, and what is left is a shorter exchange whose steps are several bounces. Where
//! a range is shifted onto itself, one division does many such cuts. This is Euclid's algorithm
//! with more than two numbers, and it ends about as soon.
//!
//! Every range that was cut off is a shortcut. A ball takes ever longer ones and then ever
//! shorter ones, as far as they go.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::polygon::{Ball, Edges, Polygon};

/// The chords past each jug have their own stretch of the line, this long.
const STRETCH: i128 = 1 << 62;

/// Places on the line.
pub(super) type Chords = RangeInclusive<i128>;

/// The chords on which an idle jug has these levels.
pub(super) fn chords(idle: usize, levels: RangeInclusive<u64>) -> Chords {
    let place = |level: u64| idle as i128 * STRETCH + i128::from(level).min(STRETCH - 1);
    place(*levels.start())..=place(*levels.end())
}

/// Neighbouring chords that stay side by side for some moves.
#[derive(Clone, Copy, Debug)]
struct Beam {
    first: i128,
    last: i128,
    moves: i128,
    /// Where the first chord leads, and how much further on each next one: 1 or -1.
    image: i128,
    sign: i128,
    /// The water carried from the first chord, and how much more from each next one.
    volume: i128,
    slope: i128,
}

impl Beam {
    fn image_of(&self, chord: i128) -> i128 {
        self.image + self.sign * (chord - self.first)
    }

    fn highest_image(&self) -> i128 {
        self.image.max(self.image_of(self.last))
    }

    fn part(&self, first: i128, last: i128) -> Option<Beam> {
        let (first, last) = (first.max(self.first), last.min(self.last));
        (first <= last).then(|| {
            let volume = self.volume + self.slope * (first - self.first);
            Beam { first, last, image: self.image_of(first), volume, ..*self }
        })
    }

    /// The parts up to `level` and above it.
    fn split(&self, level: i128) -> [Option<Beam>; 2] {
        [self.part(self.first, level), self.part(level + 1, self.last)]
    }

    /// The parts that lead up to `level` and above it.
    fn split_by_image(&self, level: i128) -> [Option<Beam>; 2] {
        if self.sign > 0 {
            return self.split(self.first + level - self.image);
        }
        let [above, below] = self.split(self.first + self.image - level - 1);
        [below, above]
    }

    /// This and then `next`, which takes in all that this leads to.
    fn then(&self, next: &Beam) -> Beam {
        Beam {
            moves: self.moves + next.moves,
            image: next.image_of(self.image),
            sign: self.sign * next.sign,
            volume: self.volume + next.volume + next.slope * (self.image - next.first),
            slope: self.slope + self.sign * next.slope,
            ..*self
        }
    }

    /// By how much it is shifted, if it leads partly into itself.
    fn spiral(&self) -> Option<i128> {
        let shift = self.image - self.first;
        (self.sign > 0 && shift != 0 && shift.abs() <= self.last - self.first).then_some(shift)
    }

    /// The chords from `first` to `last` of a spiral, taken round it so many times.
    fn wound(&self, first: i128, last: i128, times: i128) -> Option<Beam> {
        let (part, shift) = (self.part(first, last)?, self.image - self.first);
        Some(Beam {
            moves: times * part.moves,
            image: part.first + times * shift,
            volume: times * part.volume + part.slope * shift * (times * (times - 1) / 2),
            slope: times * part.slope,
            ..part
        })
    }

    /// The two beams from where a spiral is entered to where it is left.
    fn unwound(&self, shift: i128) -> [Option<Beam>; 2] {
        let (Beam { first, last, .. }, width) = (*self, shift.abs());
        let (times, more) = ((last - first + 1) / width, (last - first + 1) % width);
        if shift > 0 {
            let cut = first + more;
            [self.wound(first, cut - 1, times + 1), self.wound(cut, first + width - 1, times)]
        } else {
            let cut = last - more;
            [self.wound(cut + 1, last, times + 1), self.wound(last - width + 1, cut, times)]
        }
    }

    /// The beam of one chord, taken as often as it can be within so many moves.
    fn taken(&self, chord: i128, moves: i128) -> Option<Beam> {
        if !(self.first..=self.last).contains(&chord) || self.moves > moves {
            return None;
        }
        let Some(shift) = self.spiral() else { return self.part(chord, chord) };
        let room = if shift > 0 { self.last - chord } else { chord - self.first };
        self.wound(chord, chord, (room / shift.abs() + 1).min(moves / self.moves))
    }
}

/// The single bounces of a ball that end on one of the `edges`.
fn bounces(polygon: &Polygon, ball: &Ball, edges: Edges) -> Vec<Beam> {
    let mut beams = Vec::new();
    for idle in 0..3 {
        let heading = ball.chord(polygon).heading_past(idle as u32);
        let bounce = |level: u64| {
            let (next, amount) = polygon.chord(heading, level).cross(polygon.water)?;
            let image = *chords(next.heading().idle(), next.idle..=next.idle).start();
            let is_allowed = polygon.edges(&polygon.origin(&next)) & edges != 0;
            is_allowed.then_some((image, i128::from(amount)))
        };
        let (low, high) = polygon.sides(idle);
        let corners = polygon.chord(heading, low).corners(polygon.water);
        let cuts = corners.map(|level| level.clamp(low, high)).into_iter().chain([low, high]);
        for (low, high) in cuts.sorted().tuple_windows().filter(|(low, high)| high - low > 1) {
            let (first, last) = chords(idle, low + 1..=high - 1).into_inner();
            // Between two corners everything is linear, so two chords tell of all.
            let samples = bounce(low + 1).zip(bounce((low + 2).min(high - 1)));
            beams.extend(samples.map(|((image, volume), (_, next_volume))| Beam {
                first,
                last,
                moves: 1,
                image,
                sign: -1,
                volume,
                slope: next_volume - volume,
            }));
        }
    }
    beams
}

/// All that is cut off, in that order.
fn shortcuts(mut beams: Vec<Beam>) -> Vec<Beam> {
    let mut shortcuts = Vec::new();
    while let Some(out) = beams.iter().position_max_by_key(|beam| beam.last) {
        let into = beams.iter().position_max_by_key(|beam| beam.highest_image()).unwrap_or(out);
        let (leaving, entering) = (beams[out], beams[into]);
        let top = leaving.last.max(entering.highest_image());
        let (is_left, is_entered) = (leaving.last == top, entering.highest_image() == top);
        let spiral = [(out, is_left), (into, is_entered)]
            .into_iter()
            .find_map(|(index, is_top)| Some((index, beams[index].spiral().filter(|_| is_top)?)));
        let (cut, kept) = if let Some((index, shift)) = spiral {
            let beam = beams.swap_remove(index);
            let [longer, shorter] = beam.unwound(shift);
            ([Some(beam), None], [longer, shorter, None])
        } else if !is_entered {
            let [below, above] = beams.swap_remove(out).split(entering.highest_image());
            ([above, None], [below, None, None])
        } else if !is_left {
            let [below, above] = beams.swap_remove(into).split_by_image(leaving.last);
            ([above, None], [below, None, None])
        } else if out == into {
            // A loop.
            ([Some(beams.swap_remove(out)), None], [None; 3])
        } else {
            beams.swap_remove(out.max(into));
            beams.swap_remove(out.min(into));
            let level =
                top - 1 - (leaving.last - leaving.first).min(entering.last - entering.first);
            let [stays, enters] = entering.split_by_image(level);
            let [rest, leaves] = leaving.split(level);
            ([enters, leaves], [stays, rest, enters.map(|beam| beam.then(&leaving))])
        };
        shortcuts.extend(cut.into_iter().flatten());
        beams.extend(kept.into_iter().flatten());
    }
    shortcuts
}

/// Takes a ball on for at most `moves` moves, and stops it at the beginning of a chord that is
/// among the `stops` or does not end on one of the `edges`. It must not come round in that time.
pub(super) fn leap(
    polygon: &Polygon,
    ball: &Ball,
    edges: Edges,
    stops: &[Chords],
    moves: u64,
) -> Ball {
    let mut beams = bounces(polygon, ball, edges);
    for stop in stops {
        let around = |beam: &Beam| [beam.split(stop.start() - 1)[0], beam.split(*stop.end())[1]];
        beams = beams.iter().flat_map(around).flatten().collect();
    }
    let (shortcuts, chord) = (shortcuts(beams), ball.chord(polygon));
    let mut place = *chords(ball.onward.idle(), chord.idle..=chord.idle).start();
    let (mut left, mut volume) = (i128::from(moves), 0);
    for shortcut in shortcuts.iter().chain(shortcuts.iter().rev()) {
        if let Some(taken) = shortcut.taken(place, left) {
            (place, left, volume) = (taken.image, left - taken.moves, volume + taken.volume);
        }
    }
    let heading = chord.heading_past((place / STRETCH) as u32);
    let chord = polygon.chord(heading, (place % STRETCH) as u64);
    ball.carried(polygon, &chord, moves - left as u64, volume as u128)
}
