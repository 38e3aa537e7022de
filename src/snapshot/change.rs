//! What a difference between two snapshots means.

use std::cmp::Ordering;

use similar::{ChangeTag, TextDiff};

use super::opening::Opening;
use crate::kind::Status;
use crate::text::{Clean, Paint, Tone, count};

/// Unchanged lines shown around a change.
const CONTEXT: usize = 2;
/// The most lines of one diff. Past these it is another trace, however it differs.
const MOST_LINES: usize = 40;
/// Lines past these are not compared, so that a damaged file cannot stall a diff.
const MOST_COMPARED: usize = 2000;

/// The sorts of change, the one that matters most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Sort {
    /// The status or the answer differs.
    Answer,
    /// The snapshot has no puzzle any more.
    Gone,
    /// The old snapshot does not say what its answer was.
    Damaged,
    /// The answer is the same, and the rules, the start or the goal are not.
    Puzzle,
    /// The answer is the same, and the way to it is not.
    Trace,
    /// Only the text below the opening lines differs.
    Wording,
    /// It is the same puzzle under another name.
    Renamed,
    /// There was no snapshot.
    New,
    /// The snapshot still holds, and has the text of an earlier [`LAYOUT`](super::LAYOUT).
    Layout,
}

/// How a puzzle's snapshot would change.
#[derive(Clone, Debug)]
pub struct Change {
    /// How much it matters.
    pub sort: Sort,
    /// What it means, such as "answer changed: 6 → 4 moves".
    pub summary: String,
    old: String,
    /// The body that the puzzle gives now.
    pub new: String,
}

impl Opening<'_> {
    fn is(&self, status: Status) -> bool {
        self.status == status.word()
    }

    fn result(&self) -> &str {
        if self.is(Status::Unsolvable) { self.status } else { self.answer }
    }

    /// How a body with this opening differs from another body, if in any way that counts.
    fn changed_to(&self, new: &Opening) -> Option<(Sort, String)> {
        if (self.status, self.answer) != (new.status, new.answer) {
            return Some((Sort::Answer, self.answer_changed_to(new)));
        }
        let is_other_puzzle = self.puzzle.is_some() && self.puzzle != new.puzzle;
        let (sort, summary) = match (is_other_puzzle, self.trace != new.trace) {
            (true, true) => (Sort::Puzzle, "the puzzle changed: same answer, another trace"),
            (true, false) => (Sort::Puzzle, "the puzzle changed, but not its answer"),
            (false, true) => (Sort::Trace, "same answer, another trace"),
            (false, false) => match self.layout.cmp(&new.layout) {
                Ordering::Less => (Sort::Layout, "brought up to date"),
                Ordering::Equal => (Sort::Wording, "only the wording changed"),
                // A colleague's later release wrote it, and this one has nothing to add.
                Ordering::Greater => return None,
            },
        };
        Some((sort, summary.into()))
    }

    fn answer_changed_to(&self, new: &Opening) -> String {
        let (was, is) = (self.result(), new.answer);
        if self.status == new.status {
            let was = match (was.split_once(' '), is.split_once(' ')) {
                (Some((number, unit)), Some((_, new_unit))) if unit == new_unit => number,
                _ => was,
            };
            format!("answer changed: {was} → {is}")
        } else if new.is(Status::Unsolvable) {
            format!("now unsolvable (was {})", self.answer)
        } else if new.is(Status::Closest) {
            format!("now only comes closest: {is} (was {was})")
        } else {
            format!("now solvable: {is} (was {was})")
        }
    }
}

impl Change {
    /// Compares the text of a snapshot file, if there is one, with a new [`body`](super::body).
    /// `None` means that the snapshot holds. For one of another layout, that is decided by the
    /// opening lines that it has.
    pub fn between(file: Option<&str>, new: String) -> Option<Change> {
        Change::to_update(file, new).filter(|change| change.sort != Sort::Layout)
    }

    /// Like [`between`](Self::between), but an earlier layout is a change too.
    pub fn to_update(file: Option<&str>, new: String) -> Option<Change> {
        let old = file.map(|file| super::body_of(file).unwrap_or_default());
        if old.as_deref() == Some(new.trim_end()) {
            return None;
        }
        let (sort, summary) = match (old.as_deref().map(Opening::of), Opening::of(&new)) {
            (None, Some(new)) => (Sort::New, format!("new snapshot ({})", new.result())),
            (Some(Some(old)), Some(new)) => old.changed_to(&new)?,
            _ => (Sort::Damaged, "the snapshot is damaged: its opening lines are missing".into()),
        };
        let (summary, old) = (Clean(&summary).to_string(), old.unwrap_or_default());
        Some(Change { sort, summary, old, new })
    }

    /// The removal of a snapshot file that has this text, and whose puzzle was called `name`.
    pub(super) fn gone(file: &str, name: &str) -> Change {
        let summary = format!("its puzzle is gone (there is no {})", Clean(name));
        let old = super::body_of(file).unwrap_or_default();
        Change { sort: Sort::Gone, summary, old, new: String::new() }
    }

    /// The same change, told after something else that happened.
    pub(super) fn after(self, other: &str) -> Change {
        Change { summary: format!("{other}; {}", self.summary), ..self }
    }

    /// A unified diff from the old body to the new one.
    pub fn diff(&self, paint: Paint) -> String {
        let [old, new] = [&self.old, &self.new]
            .map(|body| body.trim_end().lines().take(MOST_COMPARED).collect::<Vec<_>>());
        let diff = TextDiff::from_slices(&old, &new);
        let mut lines = Vec::new();
        for hunk in diff.unified_diff().context_radius(CONTEXT).iter_hunks() {
            lines.push(paint.with(Tone::Faint, hunk.header()).to_string());
            lines.extend(hunk.iter_changes().map(|change| {
                let line = format!("{}{}", change.tag(), Clean(change.value()));
                match change.tag() {
                    ChangeTag::Equal => line,
                    ChangeTag::Delete => paint.with(Tone::Bad, line).to_string(),
                    ChangeTag::Insert => paint.with(Tone::Good, line).to_string(),
                }
            }));
        }
        if lines.len() > MOST_LINES {
            let more = count(lines.drain(MOST_LINES..).len() as u64, "more line");
            lines.push(paint.with(Tone::Faint, format!("… {more}")).to_string());
        }
        lines.into_iter().map(|line| line + "\n").collect()
    }
}
