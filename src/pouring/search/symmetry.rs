//! Symmetry reduction: jugs that nothing tells apart are kept sorted by level.
//!
//! Swapping two such twins turns every route into one that is just as good. The states that
//! differ only by such swaps form an orbit, and a search needs one of each. The canonical route
//! passes through the first state that is found of each orbit: had another been found by an
//! earlier route, that would go on to the goal as well.

use crate::pouring::pattern::JugSet;
use crate::pouring::{MAX_JUGS, Pattern, Rules};

#[derive(Clone, Debug)]
pub(in crate::pouring) struct Symmetry {
    /// The classes of two or more twins.
    classes: Vec<Vec<usize>>,
    /// For each jug its class, and the twins just before and after it, or else itself.
    pub(super) twins: [JugSet; MAX_JUGS],
    pub(super) neighbours: [[u8; 2]; MAX_JUGS],
}

/// A state with its twins sorted.
pub(super) struct Sorted<const N: usize> {
    pub levels: [u64; N],
    /// Where the level of each jug has gone.
    pub slots: [u8; N],
    /// The jugs that had the same level as an earlier twin.
    pub repeats: JugSet,
}

impl Symmetry {
    /// Among the jugs that the rules, a pattern and `is_alike` all treat the same.
    pub fn of(rules: &Rules, pattern: &Pattern, is_alike: impl Fn(usize, usize) -> bool) -> Self {
        let kind = |jug: usize| {
            (rules.jugs[jug].capacity, rules.jugs[jug].receive_only, pattern.level_of(jug))
        };
        let are_twins =
            |a, b| kind(a) == kind(b) && is_alike(a, b) && rules.forbid.is_symmetric(a, b);
        let mut classes: Vec<Vec<usize>> = Vec::new();
        for jug in 0..rules.jugs.len() {
            match classes.iter_mut().find(|class| are_twins(class[0], jug)) {
                Some(class) => class.push(jug),
                None => classes.push(vec![jug]),
            }
        }
        let (mut twins, mut neighbours) = ([0; MAX_JUGS], [[0; 2]; MAX_JUGS]);
        for class in &classes {
            for (rank, &jug) in class.iter().enumerate() {
                twins[jug] = class.iter().map(|twin| 1 << twin).sum();
                let ranks = [rank.saturating_sub(1), (rank + 1).min(class.len() - 1)];
                neighbours[jug] = ranks.map(|rank| class[rank] as u8);
            }
        }
        classes.retain(|class| class.len() > 1);
        Symmetry { classes, twins, neighbours }
    }

    /// The most states in an orbit.
    pub(super) fn order(&self) -> u64 {
        self.classes.iter().flat_map(|class| 1..=class.len() as u64).product()
    }

    /// How many states the orbit of this one has.
    pub fn orbit(&self, levels: &[u64]) -> u64 {
        let ranked =
            self.classes.iter().flat_map(|class| (1..=class.len()).map(|rank| &class[..rank]));
        let equals = |jugs: &[usize]| {
            jugs.iter().filter(|&&jug| levels[jug] == levels[jugs[jugs.len() - 1]]).count()
        };
        self.order() / ranked.map(|jugs| equals(jugs) as u64).product::<u64>()
    }

    /// The first twin of a jug, which may be itself.
    pub fn leader(&self, jug: usize) -> usize {
        self.twins[jug].trailing_zeros() as usize
    }

    /// It ranks by counting, which takes no branch on a level.
    #[inline]
    pub(super) fn sorted<const N: usize>(&self, levels: &[u64; N]) -> Sorted<N> {
        let mut sorted =
            Sorted { levels: *levels, slots: std::array::from_fn(|jug| jug as u8), repeats: 0 };
        for class in &self.classes {
            // A level has four bits to spare, in which its place breaks ties.
            let mut tagged = [0; MAX_JUGS];
            for (place, (tagged, &jug)) in tagged.iter_mut().zip(class).enumerate() {
                *tagged = levels[jug % N] << 4 | place as u64;
            }
            let tagged = &tagged[..class.len()];
            for (&own, &jug) in tagged.iter().zip(class) {
                let slot = class[tagged.iter().filter(|&&other| other < own).count()];
                (sorted.levels[slot % N], sorted.slots[jug % N]) = (own >> 4, slot as u8);
            }
            for &jug in &class[1..] {
                let slot = usize::from(sorted.slots[jug % N]);
                let before = usize::from(self.neighbours[slot % MAX_JUGS][0]);
                let is_repeat = (before != slot) & (sorted.levels[before % N] == levels[jug % N]);
                sorted.repeats |= JugSet::from(is_repeat) << jug;
            }
        }
        sorted
    }
}
