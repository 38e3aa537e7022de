//! Levels for some of the jugs, with the others left free.

use std::ops::Range;

/// Levels that some jugs must have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<(usize, u64)>);

impl Pattern {
    /// The position and level of each jug that it names, in jug order.
    pub fn entries(&self) -> &[(usize, u64)] {
        &self.0
    }

    /// Whether every jug that it names has its level.
    #[inline]
    pub fn matches(&self, levels: &[u64]) -> bool {
        self.0.iter().all(|&(jug, level)| levels[jug] == level)
    }

    /// The level that it asks of a jug.
    pub fn level_of(&self, jug: usize) -> Option<u64> {
        self.0.iter().find(|entry| entry.0 == jug).map(|entry| entry.1)
    }

    /// The pattern in a larger unit, unless a level is no whole number of those.
    pub(super) fn scaled(&self, unit: u64) -> Option<Pattern> {
        self.0
            .iter()
            .map(|&(jug, level)| (level % unit == 0).then_some((jug, level / unit)))
            .collect()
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

/// Patterns sorted so that a long list is searched, not scanned.
#[derive(Clone, Debug, Default)]
pub(super) struct PatternSet {
    patterns: Vec<Pattern>,
    /// The runs of patterns that name the same jugs.
    runs: Vec<Range<usize>>,
}

impl PatternSet {
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// About how many units of work one look takes.
    pub fn cost(&self) -> usize {
        1 + self.runs.len()
    }

    #[inline(always)]
    pub fn matches(&self, levels: &[u64]) -> bool {
        self.runs.iter().any(|run| match &self.patterns[run.clone()] {
            [only] => only.matches(levels),
            run => Self::search(run, levels),
        })
    }

    fn search(run: &[Pattern], levels: &[u64]) -> bool {
        run.binary_search_by(|pattern| pattern.levels().cmp(pattern.jugs().map(|jug| levels[jug])))
            .is_ok()
    }
}

impl FromIterator<Pattern> for PatternSet {
    fn from_iter<I: IntoIterator<Item = Pattern>>(patterns: I) -> Self {
        let mut patterns = Vec::from_iter(patterns);
        patterns.sort_by(|a, b| a.jugs().cmp(b.jugs()).then_with(|| a.levels().cmp(b.levels())));
        patterns.dedup();
        let mut end = 0;
        let runs = patterns.chunk_by(|a, b| a.jugs().eq(b.jugs())).map(|run| {
            end += run.len();
            end - run.len()..end
        });
        PatternSet { runs: runs.collect(), patterns }
    }
}
