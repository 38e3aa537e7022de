//! A puzzle as the sample of a contest, which each case varies.

use super::Puzzle;
use crate::contest::{self, Case, CaseFile, Form, Locator};
use crate::kind::{About, Expect};
use crate::read::Invalid;
use crate::read::report::Report;

impl Puzzle {
    /// Reads contest input, and calls `each` with the puzzle that each case stands for, in
    /// order. Those have no claims, and their [views](crate::view) are those of a case.
    ///
    /// ```
    /// let sample = pourchase::Kind::Pouring.import("8 5 3")?;
    /// let mut answers = Vec::new();
    /// sample.for_each_case("2\n4 1 3\n7 4 3\n", |case| {
    ///     let outcome = case.unwrap().solve(&Default::default());
    ///     answers.push(outcome.figure(pourchase::Figure::Moves));
    /// })?;
    /// assert_eq!(answers, [Some(3), None]);
    /// # Ok::<(), pourchase::Invalid>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle does not say what its cases are, or, after all of them, if the count that
    /// opens the input is wrong.
    pub fn for_each_case(
        &self,
        text: &str,
        mut each: impl FnMut(Result<&Puzzle, Invalid>),
    ) -> Result<(), Invalid> {
        let text = contest::plain(text);
        let file = CaseFile::new(&text, self.form()?);
        let (mut variant, mut locator) = (Variant::of(self), Locator::new(&text));
        for (number, case) in (1..).zip(file.lots().flat_map(|lot| lot.cases)) {
            each(variant.set(number, case).map_err(|report| locator.locate(report)));
        }
        file.check_count()
    }

    /// What its cases consist of.
    pub(crate) fn form(&self) -> Result<Form<'_>, Invalid> {
        self.abilities().form().ok_or_else(|| {
            let hint = "add an `[input]` table, with `columns` such as \
                        [\"A.capacity\", \"B.capacity\", \"measure\"]";
            Invalid::new("the puzzle does not say what the numbers of a case mean", hint)
        })
    }
}

/// One puzzle that becomes case after case, so that none has to be built.
pub(crate) struct Variant<'a> {
    sample: &'a Puzzle,
    puzzle: Puzzle,
    places: u8,
}

impl<'a> Variant<'a> {
    pub fn of(sample: &'a Puzzle) -> Variant<'a> {
        // The description and the claims are about the sample alone.
        let about = About { title: sample.about.title.clone(), ..About::default() };
        let puzzle = Puzzle { about, expect: Expect::default(), ..sample.clone() };
        Variant { sample, puzzle, places: sample.abilities().places() }
    }

    /// The puzzle of the case with this number, or the report on its text.
    #[inline]
    pub fn set<'t>(&mut self, number: usize, case: Case<'t>) -> Result<&Puzzle, Report<'t>> {
        let Puzzle { game, input, case: own_number, .. } = &mut self.puzzle;
        if game.parts().1.places() != self.places {
            game.clone_from(&self.sample.game);
        }
        let mut report = Report::new(case.text);
        game.as_sample().vary(case, input, &mut report);
        *own_number = Some(number);
        if report.is_clean() { Ok(&self.puzzle) } else { Err(report) }
    }
}
