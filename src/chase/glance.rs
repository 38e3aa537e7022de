//! The meeting of two walkers on a small board, and nothing else about them.
//!
//! A contest may have a hundred thousand such chases. Their paths are a few dozen ticks long, so
//! setting up [orbits](super::Orbit) and congruences would cost more than all the walking. Here
//! each path is walked once, and the two are then read side by side until they line up again.

use num_integer::Integer;

use super::{Rules, Walker};

const MOST_CELLS: usize = 1 << 12;
/// The longest lead-in and loop together, so that a tick fits in a byte.
const LONGEST: u8 = u8::MAX;

/// The cells of a walker from tick 0 until it repeats a pose or leaves.
struct Path {
    cells: [u16; LONGEST as usize + 1],
    /// The ticks of its first round; none if it leaves.
    round: std::ops::Range<u8>,
}

impl Path {
    /// `seen` has a zero for each pose.
    #[inline(always)]
    fn of(rules: &Rules, &Walker { start, turn, .. }: &Walker, seen: &mut [u8]) -> Option<Path> {
        let (mut cells, mut pose) = ([0; LONGEST as usize + 1], start);
        for tick in 0..LONGEST {
            if rules.is_gone(pose) {
                return Some(Path { cells, round: tick..tick });
            }
            let cell = rules.board.index(pose.cell);
            let before = std::mem::replace(&mut seen[4 * cell + pose.facing as usize], tick + 1);
            if before > 0 {
                return Some(Path { cells, round: before - 1..tick });
            }
            (cells[usize::from(tick)], pose) = (cell as u16, rules.step(pose, turn));
        }
        None
    }

    /// A set in which two loops that share a cell share a bit.
    fn footprint(&self) -> u128 {
        self.round.clone().fold(0, |set, tick| set | 1 << (self.cells[usize::from(tick)] % 128))
    }

    /// The cell before and the cell after each tick.
    #[inline(always)]
    fn steps(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut tick = 0;
        std::iter::repeat_with(move || {
            let next = if tick + 1 == self.round.end { self.round.start } else { tick + 1 };
            let from = self.cells[usize::from(std::mem::replace(&mut tick, next))];
            (from.into(), self.cells[usize::from(next)].into())
        })
    }
}

/// The tick at which a pair first meets, or that it never does, unless the chase is too large.
pub(super) fn meeting(rules: &Rules, pair: [usize; 2]) -> Option<Option<u32>> {
    let poses = 4 * Some(rules.board.cells()).filter(|&cells| cells <= MOST_CELLS)?;
    let mut seen = vec![0; 2 * poses];
    let (first, second) = seen.split_at_mut(poses);
    let a = Path::of(rules, &rules.walkers[pair[0]], first)?;
    let b = Path::of(rules, &rules.walkers[pair[1]], second)?;
    let settled = usize::from(a.round.start.max(b.round.start));
    let leaves = [&a.round, &b.round].into_iter().filter(|round| round.is_empty());
    let ticks = match leaves.map(|round| round.end).min() {
        Some(tick) => usize::from(tick - 1),
        None if a.footprint() & b.footprint() == 0 => settled,
        None => settled + a.round.len().lcm(&b.round.len()),
    };
    let meet = |((a_from, a_to), (b_from, b_to))| {
        let (a, b) = (rules.cell_and_way(a_from, a_to), rules.cell_and_way(b_from, b_to));
        a[0] == b[0] || a[1] == b[1]
    };
    Some(a.steps().zip(b.steps()).take(ticks).position(meet).map(|tick| tick as u32 + 1))
}
