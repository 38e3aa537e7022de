//! What the written plans of all games share: everything around the steps.
//!
//! A plan is cut into [`Entry`]s, which a game reads one at a time. An entry that the game
//! cannot read is harmless before the first step or after the last, and a mistake in between:
//!
//! ```text
//! Name: Pupil 12        a heading
//! 1. fill B             steps
//! 2. wiggle it          within the plan, so unreadable
//! 3. pour B into A
//! Done!                 a closing
//! ```
//!
//! A wrong mark is worse than no mark. So where a line at either end might have been a step,
//! and the plan fails without it, the plan is unreadable rather than wrong.

mod entries;

use std::borrow::Cow;

use itertools::Itertools;

use super::Trial;
use crate::read::report::Report;
use crate::read::{Flaw, Invalid, with_lf};

/// The longest line that is read, in bytes.
const LONGEST_LINE: usize = 1 << 20;
/// Words with which people end a plan.
const CLOSINGS: &str = "done success successful finished solved complete completed end stop \
    stuck voila voilà qed thanks thank goal";
const DENIALS: [&str; 10] = [
    "impossible",
    "unsolvable",
    "no solution",
    "not possible",
    "not solvable",
    "no way",
    "no escape",
    "cannot be",
    "can't be",
    "can not be",
];

/// A line of a plan, or an item of a JSON list.
pub(crate) struct Entry<'a> {
    pub line: usize,
    /// As it stands in the plan.
    source: &'a str,
    /// Without the white space around it. An item is spelt out as a line would have it.
    pub text: Cow<'a, str>,
}

/// What a game makes of an entry.
pub(crate) enum Reading<'t> {
    /// It had moves or positions, which are now made or checked.
    Steps,
    /// It needs no reading, such as a comment or the header of a table.
    Nothing,
    /// It has no meaning, or more than one, at this part of its text.
    Unread(&'t str, Flaw, Likeness),
}

/// How much an entry that cannot be read looks like a step.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Likeness {
    None,
    /// It names something that moves could be about.
    Some,
    /// It opens as a step does.
    Strong,
}

/// The lines of a plan before its first step, or since its last.
#[derive(Default)]
struct Margin<'a> {
    /// Those that would be mistakes within the plan.
    unread: Vec<(&'a str, Flaw)>,
    /// The first that might have been a step.
    doubt: Option<(&'a str, Flaw)>,
    /// The line of the first that says there is no solution.
    denial: Option<usize>,
}

/// Lets `read_entry` read each entry of a plan, and make its moves in the trial.
///
/// # Errors
/// For each entry that is or may be a step, and that cannot be read.
pub(crate) fn read(
    text: &str,
    trial: &mut Trial,
    mut read_entry: impl for<'t> FnMut(&'t Entry, &mut Trial) -> Reading<'t>,
) -> Result<(), Invalid> {
    let text = with_lf(text);
    let mut report = Report::new(&text);
    let (mut margin, mut opening) = (Margin::default(), None);
    let complain = |report: &mut Report, (spot, Flaw { message, hint })| {
        report.error(report.span_of(spot), message, hint);
    };
    for entry in entries::of(report.text()) {
        if entry.text.len() > LONGEST_LINE {
            let flaw = Flaw::new("a line of a plan is at most 1 MiB long", "write one step a line");
            complain(&mut report, (&entry.source[..0], flaw));
            continue;
        }
        match read_entry(&entry, trial) {
            Reading::Nothing => {}
            Reading::Steps if opening.is_none() => opening = Some(std::mem::take(&mut margin)),
            Reading::Steps => {
                std::mem::take(&mut margin)
                    .unread
                    .into_iter()
                    .for_each(|unread| complain(&mut report, unread));
            }
            Reading::Unread(spot, flaw, likeness) => {
                let unread = (entry.place_of(spot), flaw);
                let is_title = opening.is_none() && entry.text.trim_end_matches('*').ends_with(':');
                if likeness == Likeness::Strong && !is_title {
                    complain(&mut report, unread);
                } else {
                    margin.add(&entry, unread, likeness, opening.is_some());
                }
            }
        }
    }

    let may_end = trial.may_end();
    let doubt = match (margin.denial, opening) {
        (Some(line), opening) if opening.is_none() || !may_end => {
            trial.deny(line);
            None
        }
        _ if may_end => None,
        (_, Some(opening)) => opening.doubt.or(margin.doubt.filter(|_| trial.position().is_some())),
        (_, None) => margin.doubt.or(margin.unread.pop()),
    };
    if let Some(doubt) = doubt.filter(|_| report.is_clean()) {
        complain(&mut report, doubt);
    }
    report.finish(())
}

/// The entries of a plan, for a game that has to look ahead.
pub(crate) fn each_entry(text: &str, each: impl FnMut(Entry)) {
    entries::of(&with_lf(text)).filter(|entry| entry.text.len() <= LONGEST_LINE).for_each(each);
}

/// A text with LF line ends, cut after each blank line.
pub(super) fn paragraphs(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let lines = text.split_inclusive('\n').take_while_inclusive(|line| !line.trim().is_empty());
        let paragraph;
        (paragraph, text) = text.split_at(lines.map(str::len).sum());
        Some(paragraph).filter(|paragraph| !paragraph.is_empty())
    })
}

/// Whether a word, in lower case, is one with which people end a plan.
pub(crate) fn is_closing(word: &str) -> bool {
    CLOSINGS.split(' ').any(|closing| closing == word)
}

impl<'a> Entry<'a> {
    /// Where a part of its text stands in the plan.
    fn place_of(&self, spot: &str) -> &'a str {
        let start = spot.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr());
        self.source.get(start..).and_then(|rest| rest.get(..spot.len())).unwrap_or(self.source)
    }
}

impl<'a> Margin<'a> {
    /// More mistakes than a report lists.
    const MOST_UNREAD: usize = 51;

    fn add(&mut self, entry: &Entry, unread: (&'a str, Flaw), likeness: Likeness, is_after: bool) {
        let text = entry.text.to_lowercase().replace('’', "'");
        let words = || text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let is_negated = text.contains("not impossible") || text.contains("n't impossible");
        if !is_negated && DENIALS.iter().any(|denial| text.contains(denial))
            || ["no", "-1"].contains(&text.trim_end_matches(['.', '!']))
        {
            self.denial.get_or_insert(entry.line);
        }
        // "Name: Pupil 12", but not "Step 3: wiggle it".
        let has_key = text
            .split_once(':')
            .is_some_and(|(key, _)| key.len() < 30 && !key.contains(char::is_numeric));
        let is_aside = has_key || text.ends_with(':') || words().take(3).any(is_closing);
        if !is_aside && (is_after || likeness > Likeness::None) {
            self.doubt.get_or_insert_with(|| unread.clone());
        }
        if self.unread.len() < Self::MOST_UNREAD {
            self.unread.push(unread);
        }
    }
}
