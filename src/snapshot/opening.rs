//! The lines at the top of a body. They mean the same in every release, whatever the text below.

use std::fmt;

/// Which layout of the text this release writes. Raise it when a release changes the text of any
/// puzzle, so that the snapshots of earlier ones still pass.
pub const LAYOUT: u32 = 2;

pub(super) struct Opening<'a> {
    pub status: &'a str,
    pub answer: &'a str,
    pub trace: &'a str,
    /// Layout 1 has neither this line nor the next.
    pub puzzle: Option<&'a str>,
    pub layout: u32,
}

impl<'a> Opening<'a> {
    /// `None` if a line is missing or out of place. A later layout may add lines after these.
    pub fn of(body: &'a str) -> Option<Self> {
        let mut lines = body.lines();
        let is_first_layout = lines.clone().nth(3).is_none_or(|line| line.trim().is_empty());
        let mut value = |key| lines.next()?.strip_prefix(key).map(str::trim);
        let (status, answer, trace) = (value("status:")?, value("answer:")?, value("trace:")?);
        let (puzzle, layout) = match is_first_layout {
            true => (None, 1),
            false => (Some(value("puzzle:")?), value("layout:")?.parse().ok()?),
        };
        Some(Opening { status, answer, trace, puzzle, layout })
    }

    /// The digests that tell its puzzle from others, the surest first.
    pub fn digests(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.puzzle.into_iter().chain([self.trace]).filter(|&digest| digest != "none")
    }
}

impl fmt::Display for Opening<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Opening { status, answer, trace, puzzle, layout } = self;
        writeln!(f, "status: {status}\nanswer: {answer}\ntrace: {trace}")?;
        puzzle.map_or(Ok(()), |puzzle| writeln!(f, "puzzle: {puzzle}\nlayout: {layout}"))
    }
}
