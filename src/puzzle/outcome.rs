//! What solving found, as data.

use super::{Detail, Puzzle};
use crate::budget::{Budget, Known, Limit, Meter};
use crate::game::{Best, Judgement, Playable, Routes, Trial, plan_lines};
use crate::kind::{Figure, Findings, Status, WrongClaim};
use crate::render::Advice;
use crate::text::Decimal;

/// A puzzle with its answer.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    /// The puzzle that was solved.
    pub puzzle: &'a Puzzle,
    /// The solution, or why there is none.
    pub detail: Detail<'a>,
    /// How many solutions are best, if that was asked.
    pub(crate) solutions: Option<Result<u128, Limit>>,
}

impl<'a> Outcome<'a> {
    pub(crate) fn findings(&self) -> &dyn Findings {
        self.detail.findings()
    }

    /// The same, with what its picture shows beyond the answer, such as the states that can be
    /// reached where there is no solution. That may take a search, which no view runs.
    pub fn illustrated(mut self, budget: &Budget) -> Self {
        self.detail.findings_mut().illustrate(budget);
        self
    }

    /// How the puzzle came out.
    pub fn status(&self) -> Status {
        self.limit().map_or_else(|| self.findings().status(), |_| Status::Limit)
    }

    /// What ran out, with [`Status::Limit`].
    pub fn limit(&self) -> Option<Limit> {
        self.findings().limit().or(self.solutions.and_then(Result::err))
    }

    /// Why there is no solution, or no answer.
    pub fn reason(&self) -> Option<String> {
        self.reason_with(&Advice::default())
    }

    pub(crate) fn reason_with(&self, advice: &Advice) -> Option<String> {
        self.limit().map(|limit| advice.on(limit)).or_else(|| self.findings().obstacle())
    }

    /// A number of the solution, if there is a solution and it has that number. An amount is in
    /// the puzzle's finest unit; [`value`](Self::value) gives it as the file would write it.
    pub fn figure(&self, figure: Figure) -> Option<u128> {
        match figure {
            Figure::Solutions => self.solutions?.ok(),
            _ => self.findings().figure(figure),
        }
    }

    /// A [`figure`](Self::figure) with its decimal places.
    pub fn value(&self, figure: Figure) -> Option<Decimal> {
        let places = if figure.is_amount() { self.puzzle.abilities().places() } else { 0 };
        Some(Decimal::new(self.figure(figure)?, places))
    }

    /// The figures that the puzzle asks for, with their values.
    pub(crate) fn figures(&self) -> impl Iterator<Item = (Figure, Decimal)> {
        self.findings().asked().iter().filter_map(|&figure| Some((figure, self.value(figure)?)))
    }

    /// All the best solutions, if there are any and they consist of moves.
    pub(super) fn routes(&self, budget: &Budget) -> Result<Option<Routes<'a>>, Limit> {
        let search = |(game, best): (&'a dyn Playable, Best)| {
            let meter = Meter::new(budget);
            meter.insist(Known::Uncounted(best.cost.moves));
            Routes::search(game, &game.start(), 0, best.miss, &meter)
        };
        self.puzzle.abilities().game().zip(self.findings().best()?).map(search).transpose()
    }

    /// Every solution that is as good as the best, in canonical order, each as a plan with one
    /// move a line. After one plain search, each is worked out when it is asked for.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn plans(&self, budget: &Budget) -> Result<impl Iterator<Item = String> + use<'a>, Limit> {
        let lines = self.puzzle.abilities().game().map(plan_lines).unwrap_or_default();
        let routes = self.routes(budget)?.into_iter().flat_map(Routes::list);
        Ok(routes.map(move |route| route.iter().map(|action| &lines[action][..]).collect()))
    }

    /// Holds someone's written plan against this outcome. `None` for a puzzle in which nobody
    /// makes moves.
    pub fn judge(&self, plan: &str) -> Option<Judgement> {
        let (best, advice) = (self.findings().best(), Advice::default());
        Some(match Trial::of(self.puzzle.abilities().game()?, plan) {
            Ok(trial) => trial.rule(&best, &advice),
            Err(invalid) => Judgement::unread(&invalid.into(), &best, &advice),
        })
    }

    /// The `[expect]` claims that the answer contradicts. Without an answer none is judged.
    pub fn wrong_claims(&self) -> Vec<WrongClaim> {
        let (expect, status) = (&self.puzzle.expect, self.findings().status());
        if status == Status::Limit {
            return Vec::new();
        }
        let solvable = status == Status::Solved;
        let about_solvable = expect.solvable.filter(|&claim| claim != solvable).map(|claim| {
            let truth = Some(solvable.to_string());
            WrongClaim { key: "solvable", claim: claim.to_string(), truth }
        });
        let about_figures = expect.figures.iter().filter_map(|&(figure, claim)| {
            let truth = self.value(figure);
            let is_unknown = figure == Figure::Solutions && truth.is_none();
            (truth != Some(claim) && !is_unknown).then(|| WrongClaim {
                key: figure.key(),
                claim: claim.to_string(),
                truth: truth.map(|truth| truth.to_string()),
            })
        });
        about_solvable.into_iter().chain(about_figures).collect()
    }
}
