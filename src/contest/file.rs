//! A whole file of cases: whether it opens with their count, and whether that is right.
//!
//! Among numbers, a count looks like the start of a case. So the text is cut both ways, and the
//! reading without a flaw wins. Where both have one, the layout decides, and the flaw is
//! reported. Where the loser makes sense too, a note says which was taken.

use std::borrow::Cow;

use itertools::Itertools;

use super::Case;
use super::cut::{BLOCKS_SAMPLED, Cases, Form, line_of_numbers, words};
use crate::read::report::{Report, span_in};
use crate::read::{Invalid, with_lf};
use crate::render::aside;
use crate::text::count;

/// The cases are dealt into at least this many lots, and fewer than twice as many.
const LOTS: usize = 256;

/// `text` with only ASCII white space and no lone CR, and without the marks that some programs
/// put at the two ends of a file. Lines and columns stay as they are.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text).trim_end_matches('\u{1a}');
    let is_lone = |at: usize| text.as_bytes().get(at + 1) != Some(&b'\n');
    let has_lone_cr = memchr::memchr_iter(b'\r', text.as_bytes()).any(is_lone);
    let text = if has_lone_cr { with_lf(text) } else { text.into() };
    // Files that were joined may have a byte-order mark between them.
    let is_gap = |c: char| (c.is_whitespace() && !c.is_ascii()) || c == '\u{feff}';
    match text.is_ascii() {
        true => text,
        false => text.replace(is_gap, " ").into(),
    }
}

/// Cases that follow one another, and can be worked on apart from the rest.
#[derive(Clone)]
pub(crate) struct Lot<'a> {
    /// How many come before them.
    pub before: usize,
    pub cases: std::iter::Take<Cases<'a>>,
}

/// Contest input, cut into cases.
pub(crate) struct CaseFile<'a> {
    pub text: &'a str,
    /// The opening count, as it is written and as a number.
    stated: Option<(&'a str, usize)>,
    /// The cases from every `stride`th on.
    marks: Vec<Cases<'a>>,
    stride: usize,
    /// How many cases there are, good or bad.
    pub total: usize,
    are_whole: bool,
    /// The case that ends the input, if there is one, and what follows it.
    rest: &'a str,
    /// What a reader should know of how the text was taken, in clauses.
    pub notes: Vec<String>,
}

impl<'a> CaseFile<'a> {
    /// Cuts [`plain`] text.
    pub fn new(text: &'a str, form: Form<'a>) -> CaseFile<'a> {
        let first = words(text).next().filter(|word| word.bytes().all(|b| b.is_ascii_digit()));
        let stated = first.and_then(|word| Some((word, word.parse().ok()?)));
        let (mut file, closing) = match form {
            Form::Numbers { width, .. } => (Self::of_numbers(text, form, width, stated), width),
            Form::Map { .. } => {
                let is_alone = |&(word, _): &_| line_of_numbers(text.trim_start()) == Some(word);
                (Self::cut(text, form, stated.filter(is_alone)), 2)
            }
        };
        if let Some(word) = words(file.rest).nth(closing) {
            let line = text[..span_in(text, word).start].matches('\n').count() + 1;
            let last = words(file.rest).take(closing).format(" ");
            file.notes
                .push(format!("`{last}` ends the input, so from line {line} on it is not read"));
        }
        file
    }

    fn cut(text: &'a str, form: Form<'a>, stated: Option<(&'a str, usize)>) -> CaseFile<'a> {
        let from = stated.map_or(0, |(word, _)| span_in(text, word).end);
        let mut cases = Cases::new(text, form, from);
        let (mut marks, mut stride, mut total, mut are_whole) = (vec![cases.clone()], 1, 0, true);
        while let Some(case) = cases.next() {
            (total, are_whole) = (total + 1, are_whole & case.is_whole);
            if total == marks.len() * stride {
                if marks.len() == 2 * LOTS {
                    (marks, stride) = (marks.into_iter().step_by(2).collect(), 2 * stride);
                }
                marks.push(cases.clone());
            }
        }
        marks.truncate(total.div_ceil(stride));
        let (rest, notes) = (cases.rest(), Vec::new());
        CaseFile { text, stated, marks, stride, total, are_whole, rest, notes }
    }

    fn of_numbers(
        text: &'a str,
        form: Form<'a>,
        width: usize,
        stated: Option<(&'a str, usize)>,
    ) -> CaseFile<'a> {
        let cases = Cases::new(text, form, 0);
        let mut lines = cases.blocks();
        let [first, second] = [(); 2].map(|()| lines.next().unwrap_or(0));
        let is_cases = |numbers: usize| numbers > 1 && numbers.is_multiple_of(width);
        let Some((_, number)) = stated.filter(|_| width == 1 || !is_cases(first)) else {
            return Self::cut(text, form, None);
        };
        let looks_counted = first == 1 && is_cases(second);
        let mut counted = Self::cut(text, form, stated);
        let agrees = counted.total == number && (number > 0 || width > 1);
        if agrees && (looks_counted || (width > 1 && counted.is_flawless(width))) {
            return counted;
        }
        let mut uncounted = Self::cut(text, form, None);
        if agrees && counted.are_whole && (width == 1 || !uncounted.is_flawless(width)) {
            counted.notes.extend((width == 1).then(|| {
                format!("the opening {number} is taken as a count; if it is a case, put a count before it")
            }));
            return counted;
        }
        // A wrong count and a short case can make the numbers come out even, but not the lines.
        let later =
            lines.take(BLOCKS_SAMPLED).map(|numbers| if is_cases(numbers) { 1 } else { -1 });
        if !uncounted.are_whole || (looks_counted && width > 1 && later.sum::<i32>() >= 0) {
            let is_count = looks_counted || (first == 1 && (agrees || counted.are_whole));
            return if is_count { counted } else { uncounted };
        }
        if looks_counted || (agrees && first == 1) {
            let flaw = match agrees {
                true => "it would leave a case short".into(),
                false => {
                    format!("it would not fit the {} after it", count(counted.total as u64, "case"))
                }
            };
            uncounted.notes.push(format!(
                "the opening {number} is taken as part of a case; as a count, {flaw}"
            ));
        }
        uncounted
    }

    /// Whether every case is whole, and nothing follows a case of `width` that ends the input.
    fn is_flawless(&self, width: usize) -> bool {
        self.are_whole && words(self.rest).nth(width).is_none()
    }

    /// All the cases, in order, in a few hundred lots at most.
    pub fn lots(&self) -> impl Iterator<Item = Lot<'a>> {
        let lot = |(index, cases): (usize, &Cases<'a>)| Lot {
            before: index * self.stride,
            cases: cases.clone().take(self.stride),
        };
        self.marks.iter().enumerate().map(lot)
    }

    /// The one case of a text that is to become a puzzle. `advice` is for several.
    pub fn only_case(&self, advice: Option<&str>) -> Result<Case<'a>, Invalid> {
        let (mut report, mut cases) =
            (Report::new(self.text), self.lots().flat_map(|lot| lot.cases));
        match (cases.next(), cases.next()) {
            (Some(case), None) => return self.check_count().map(|()| case),
            (Some(_), Some(second)) => report.error(
                report.span_of(second.text.trim_end()),
                format!("the input has {} cases, and the second starts here", self.total),
                format!(
                    "import one case alone: the puzzle that it gives can answer them all{}",
                    aside(advice)
                ),
            ),
            (None, _) => report.error(
                0..0,
                "the input has no case",
                "give one, such as the sample of the problem",
            ),
        }
        Err(report.into_invalid())
    }

    /// Fails if an opening count disagrees with what follows.
    pub fn check_count(&self) -> Result<(), Invalid> {
        let mut report = Report::new(self.text);
        if let Some((word, number)) = self.stated.filter(|&(_, number)| number != self.total) {
            let (stated, total) = (count(number as u64, "case"), self.total);
            let hint =
                format!("write {total}; or if this is no count, look for an incomplete case");
            let message = format!("the input opens with a count of {stated}, but has {total}");
            report.error(report.span_of(word), message, hint);
        }
        report.finish(())
    }
}
