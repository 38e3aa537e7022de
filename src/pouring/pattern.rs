//! Levels for some of the jugs, with the others left free.

use std::cmp::Ordering;

use hashbrown::HashMap;
use itertools::Itertools;

use super::MAX_JUGS;

/// Levels that some jugs must have.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern(Vec<(usize, u64)>);

impl Pattern {
    /// The position and level of each jug that it names, in jug order.
    pub fn entries(&self) -> &[(usize, u64)] {
        &self.0
    }

    /// Whether every jug that it names has its level.
    #[inline]
    pub fn matches(&self, levels: &[u64]) -> bool {
        self.0.iter().all(|&(jug, level)| levels.get(jug) == Some(&level))
    }

    /// The level that it asks of a jug.
    pub fn level_of(&self, jug: usize) -> Option<u64> {
        self.0.iter().find(|entry| entry.0 == jug).map(|entry| entry.1)
    }

    /// Changes the level of a jug that it names.
    pub(super) fn set(&mut self, jug: usize, level: u64) {
        self.0.iter_mut().filter(|entry| entry.0 == jug).for_each(|entry| entry.1 = level);
    }

    /// The pattern in a larger unit, unless a level is no whole number of those.
    pub(super) fn scaled(&self, unit: u64) -> Option<Pattern> {
        self.0
            .iter()
            .map(|&(jug, level)| (level % unit == 0).then_some((jug, level / unit)))
            .collect()
    }

    fn order(&self, other: &Pattern) -> Ordering {
        self.jugs().cmp(other.jugs()).then_with(|| self.levels().cmp(other.levels()))
    }

    fn jugs(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|entry| entry.0)
    }

    fn levels(&self) -> impl Iterator<Item = u64> {
        self.0.iter().map(|entry| entry.1)
    }
}

impl FromIterator<(usize, u64)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (usize, u64)>>(entries: I) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.sort_unstable();
        Pattern(entries)
    }
}

/// Up to this many patterns are quicker scanned than looked up.
const FEW_PATTERNS: usize = 4;

/// Patterns with a trie of their entries, so that a long list is searched, not scanned.
#[derive(Clone, Debug, Default)]
pub(super) struct PatternSet {
    patterns: Vec<Pattern>,
    /// From a node, a jug and its level to the next node. The root is node 0.
    trie: HashMap<(u32, u8, u64), u32>,
    /// For each node a bit for each jug that leads on, or [`Self::END`].
    onward: Vec<u32>,
}

impl PatternSet {
    const END: u32 = u32::MAX;

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// About how many units of work one look takes.
    #[inline]
    pub fn cost(&self) -> usize {
        self.patterns.len().min(200)
    }

    #[inline(always)]
    pub fn matches(&self, levels: &[u64]) -> bool {
        match &self.patterns[..] {
            [] => false,
            few if few.len() <= FEW_PATTERNS => few.iter().any(|pattern| pattern.matches(levels)),
            _ => self.matches_from(0, levels),
        }
    }

    fn matches_from(&self, node: u32, levels: &[u64]) -> bool {
        let onward = self.onward[node as usize];
        onward == Self::END
            || members(onward).any(|jug| {
                let next = self.trie.get(&(node, jug as u8, levels[jug]));
                next.is_some_and(|&next| self.matches_from(next, levels))
            })
    }

    /// Whether it stays the same when two jugs are swapped.
    pub fn is_symmetric(&self, a: usize, b: usize) -> bool {
        let swap = |jug| {
            if jug == a {
                b
            } else if jug == b {
                a
            } else {
                jug
            }
        };
        self.patterns.iter().all(|pattern| {
            let swapped = pattern.0.iter().map(|&(jug, level)| (swap(jug), level)).collect();
            self.patterns.binary_search_by(|other| other.order(&swapped)).is_ok()
        })
    }
}

impl FromIterator<Pattern> for PatternSet {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        let patterns = patterns.into_iter().sorted_by(Pattern::order).dedup().collect_vec();
        let (mut trie, mut onward) = (HashMap::new(), Vec::new());
        if patterns.len() > FEW_PATTERNS {
            onward.push(0);
            for pattern in &patterns {
                // Empty jugs are the commonest, so they are asked about last.
                let entries = pattern.0.iter().sorted_by_key(|&&(_, level)| level == 0);
                let last = entries.fold(0, |node, &(jug, level)| {
                    onward[node as usize] |= 1 << jug;
                    *trie.entry((node, jug as u8, level)).or_insert_with(|| {
                        onward.push(0);
                        onward.len() as u32 - 1
                    })
                });
                onward[last as usize] = Self::END;
            }
        }
        PatternSet { patterns, trie, onward }
    }
}

/// One bit for each jug.
pub(super) type JugSet = u32;

/// The jugs in a set, in order.
#[inline(always)]
pub(super) fn members(mut set: JugSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let jug = (set != 0).then(|| set.trailing_zeros() as usize % MAX_JUGS);
        set &= set.wrapping_sub(1);
        jug
    })
}
