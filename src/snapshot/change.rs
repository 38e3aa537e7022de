//! What a difference between two snapshots means.

use similar::{ChangeTag, TextDiff};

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
pub enum Sort {
    /// The status or the answer differs.
    Answer,
    /// The old snapshot does not say what its answer was.
    Damaged,
    /// The answer is the same, and the way to it is not.
    Trace,
    /// Only the text below the opening lines differs.
    Wording,
    /// There was no snapshot.
    New,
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

/// The stable lines at the top of a body.
#[derive(PartialEq)]
struct Opening<'a> {
    status: &'a str,
    answer: &'a str,
    trace: &'a str,
}

impl<'a> Opening<'a> {
    fn of(body: &'a str) -> Option<Self> {
        let mut lines = body.lines();
        let mut value = |key| lines.next()?.strip_prefix(key).map(str::trim);
        Some(Opening {
            status: value("status:")?,
            answer: value("answer:")?,
            trace: value("trace:")?,
        })
    }

    fn is(&self, status: Status) -> bool {
        self.status == status.word()
    }

    fn result(&self) -> &str {
        if self.is(Status::Unsolvable) { self.status } else { self.answer }
    }

    fn changed_to(&self, new: &Opening) -> (Sort, String) {
        let (was, is) = (self.answer, new.answer);
        let answers = match (was.split_once(' '), is.split_once(' ')) {
            (Some((number, unit)), Some((_, new_unit))) if unit == new_unit => {
                format!("{number} → {is}")
            }
            _ => format!("{was} → {is}"),
        };
        let summary = match () {
            _ if self == new => return (Sort::Wording, "only the wording changed".into()),
            _ if self.status == new.status && was == is => {
                return (Sort::Trace, "same answer, another trace".into());
            }
            _ if self.status == new.status => format!("answer changed: {answers}"),
            _ if new.is(Status::Unsolvable) => format!("now unsolvable (was {was})"),
            _ if new.is(Status::Closest) => {
                format!("now only comes closest: {is} (was {})", self.result())
            }
            _ => format!("now solvable: {is} (was {})", self.result()),
        };
        (Sort::Answer, summary)
    }
}

impl Change {
    /// Compares the text of a snapshot file, if there is one, with a new [`body`](super::body).
    /// `None` means that they match.
    pub fn between(file: Option<&str>, new: String) -> Option<Change> {
        let old = file.map(super::body_of);
        if old.as_ref().is_some_and(|old| old.as_deref() == Some(new.trim_end())) {
            return None;
        }
        let old = old.map(Option::unwrap_or_default);
        let (sort, summary) = match (old.as_deref().map(Opening::of), Opening::of(&new)) {
            (None, Some(new)) => (Sort::New, format!("new snapshot ({})", new.result())),
            (Some(Some(old)), Some(new)) => old.changed_to(&new),
            _ => (Sort::Damaged, "the snapshot is damaged: its opening lines are missing".into()),
        };
        Some(Change {
            sort,
            summary: Clean(&summary).to_string(),
            old: old.unwrap_or_default(),
            new,
        })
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
