//! The successor filters of a hash set, which holds its states with any twins sorted.

use hashbrown::HashSet;

use super::filter::{Candidate, Line, gather};
use super::space::{Key, Space};
use super::symmetry::{Sorted, Symmetry};
use crate::pouring::Move;
use crate::pouring::pattern::{JugSet, members};

/// A state, ready to tell the keys of its neighbours.
struct Around<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    key: K,
    sorted: Option<(&'a Symmetry, Sorted<N>)>,
}

impl<'a, const N: usize, K: Key<N>> Around<'a, N, K> {
    #[inline(always)]
    fn new(space: &'a Space<N>, key: K, levels: &[u64; N]) -> Self {
        let sorted = space.symmetry().map(|symmetry| (symmetry, symmetry.sorted(levels)));
        let key = sorted.as_ref().map_or(key, |(_, sorted)| K::pack(space, &sorted.levels));
        Around { space, key, sorted }
    }

    /// The key after one jug has lost an amount and another has gained it.
    #[inline(always)]
    fn shifted(&self, loses: Option<usize>, gains: Option<usize>, amount: u64) -> K {
        let Some((symmetry, sorted)) = &self.sorted else {
            return self.key.shifted(self.space, loses, gains, amount);
        };
        let change = |jug: usize, gain: u64| {
            let slot = usize::from(sorted.slots[jug % N]) % N;
            (slot, sorted.levels[slot].wrapping_add(gain))
        };
        let mut changes = [
            loses.map(|jug| change(jug, amount.wrapping_neg())),
            gains.map(|jug| change(jug, amount)),
        ];
        // Of two twins the lower takes the lower level, so that they need not pass each other.
        if let [Some((a, x)), Some((b, y))] = changes
            && symmetry.twins[a] >> b & 1 != 0
        {
            changes = [Some((a.min(b), x.min(y))), Some((a.max(b), x.max(y)))];
        }
        changes.into_iter().flatten().fold(self.key, |mut key, (mut slot, level)| {
            let side = usize::from(level > sorted.levels[slot]);
            loop {
                let next = usize::from(symmetry.neighbours[slot][side]) % N;
                let (here, there) = (sorted.levels[slot], sorted.levels[next]);
                if next == slot || (there < level) != (side == 1) {
                    return key.plus(self.space, slot, level.wrapping_sub(here));
                }
                (key, slot) = (key.plus(self.space, slot, there.wrapping_sub(here)), next);
            }
        })
    }
}

/// Writes the moves from `batch` that lead out of `set` to `candidates`, and returns how many.
/// Of moves that differ only by twins, it leaves out all but the first.
#[inline(never)]
pub(super) fn moves<const N: usize, K: Key<N>>(
    set: &HashSet<K>,
    space: &Space<N>,
    batch: &[K],
    candidates: &mut [Candidate],
) -> usize {
    let mut found = 0;
    for (state, &key) in batch.iter().enumerate() {
        let levels = key.unpack(space);
        let (around, room) = (Around::new(space, key, &levels), |jug: usize| {
            space.capacity[jug % N] - levels[jug % N]
        });
        let mut offer = |action: Move, amount| {
            candidates[found] = Candidate::new(state, action);
            found +=
                usize::from(!set.contains(&around.shifted(action.from(), action.to(), amount)));
        };
        let firsts = around.sorted.as_ref().map_or(JugSet::MAX, |(_, sorted)| !sorted.repeats);
        let (wet, roomy) =
            (space.jugs_where(|jug| levels[jug] > 0), space.jugs_where(|jug| room(jug) > 0));
        let givers = space.jugs_where(|jug| space.gives[jug]) & firsts;
        for jug in members(if space.rules.tap { givers & roomy } else { 0 }) {
            offer(Move::Fill(jug as u8), room(jug));
        }
        for jug in members(if space.rules.drain { givers & wet } else { 0 }) {
            offer(Move::Empty(jug as u8), levels[jug % N]);
        }
        for from in members(givers & wet) {
            // Twins just swap their levels, unless both are neither empty nor full.
            let twins = space.symmetry().map_or(0, |symmetry| symmetry.twins[from]);
            let sinks = firsts & !twins | if roomy >> from & 1 != 0 { twins & wet } else { 0 };
            for to in members(sinks & roomy & !(1 << from)) {
                offer(Move::Pour(from as u8, to as u8), levels[from % N].min(room(to)));
            }
        }
    }
    found
}

/// Writes the states of some lines through a state that are not in `set` to `keys`, and returns
/// how many.
#[inline(never)]
pub(super) fn lines<const N: usize, K: Key<N>>(
    set: &HashSet<K>,
    space: &Space<N>,
    key: K,
    lines: &[Line],
    keys: &mut [K],
) -> usize {
    let around = Around::new(space, key, &key.unpack(space));
    lines.iter().fold(0, |found, line| {
        let states =
            (1..line.most + 1).map(|amount| around.shifted(line.loses, line.gains, amount));
        found + gather(&mut keys[found..], states.map(|key| (key, !set.contains(&key))))
    })
}
