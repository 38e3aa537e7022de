//! Outcomes as people and programs read them. Nothing here decides a rule or runs a search.

use std::io::{self, Write};

use itertools::Itertools;

use crate::game;
use crate::kind::text::{heading, write_facts};
use crate::kind::{Fact, Figure, Head, Shown, Status};
use crate::puzzle::{Outcome, Puzzle};
use crate::read::Failure;
use crate::render::json::Pairs;
use crate::render::svg::{FAINT, Font, INK, card};
pub use crate::render::{Advice, Style};
pub use crate::text::Paint;
use crate::text::{Decimal, Tone};

/// The most alternatives of a goal that a picture names.
const MOST_GOALS: usize = 20;

/// The goal as one clause.
pub(crate) fn goal(puzzle: &Puzzle) -> String {
    puzzle.abilities().goals().iter().take(MOST_GOALS).join(", or ")
}

/// The answer in a sentence.
pub(crate) fn sentence(outcome: &Outcome, advice: &Advice) -> String {
    let Some(answer) = outcome.findings().answer() else {
        return format!("No answer: {}.", outcome.reason_with(advice).unwrap_or_default());
    };
    match outcome.solutions {
        None | Some(Ok(0)) => answer,
        Some(Ok(1)) => format!("{answer} No other solution is as good."),
        Some(Ok(count)) => {
            format!("{answer} It is the first of {count} solutions that are as good.")
        }
        Some(Err(limit)) => format!("{answer} No count: {}.", advice.on(limit)),
    }
}

/// Writes the title, the rules, the answer in a sentence and the trace.
pub fn text(out: &mut dyn Write, outcome: &Outcome, style: &Style) -> io::Result<()> {
    let (puzzle, paint) = (outcome.puzzle, style.paint);
    let mut goals = puzzle.abilities().goals();
    goals.iter_mut().skip(1).for_each(|goal| goal.insert_str(0, "or "));
    heading(out, &puzzle.about, paint)?;
    write_facts(out, &puzzle.abilities().facts(), paint)?;
    write_facts(out, &[Fact { label: "Goal", lines: goals }], paint)?;
    let tone = match outcome.status() {
        Status::Solved => Tone::Good,
        Status::Closest | Status::Unsolvable => Tone::Notable,
        Status::Limit => Tone::Bad,
    };
    writeln!(out, "\n{}", paint.with(tone, sentence(outcome, &style.advice)))?;
    outcome.findings().text(out, style)
}

/// Writes an outcome as one line of JSON.
pub fn json(out: &mut dyn Write, file: &str, outcome: &Outcome, style: &Style) -> io::Result<()> {
    let solutions = outcome.value(Figure::Solutions).map(|count| (Figure::Solutions, count));
    let figures = outcome.figures().chain(solutions);
    let head = Head {
        file,
        case: outcome.puzzle.case,
        kind: Some(outcome.puzzle.kind().name()),
        status: Some(outcome.status().word()),
        title: outcome.puzzle.about.title.as_deref(),
        reason: outcome.reason_with(&style.advice),
        figures: Pairs(figures.map(|(figure, value)| (figure.key(), value)).collect()),
        wrong_claims: outcome.wrong_claims(),
        ..Head::default()
    };
    outcome.findings().json(out, &head, style)
}

/// Writes the object that stands in for the outcome of a file that has none.
pub fn json_failure(
    out: &mut dyn Write,
    file: &str,
    failure: &Failure,
    style: &Style,
) -> io::Result<()> {
    json_refusal(out, file, None, failure, style)
}

/// The same for a file or for one case of its input.
pub(crate) fn json_refusal(
    out: &mut dyn Write,
    file: &str,
    case: Option<usize>,
    failure: &Failure,
    style: &Style,
) -> io::Result<()> {
    let head = Head { file, case, ..Head::default() };
    let head = match failure {
        Failure::Invalid(invalid) => Head {
            kind: invalid.kind,
            status: Some("invalid"),
            errors: &invalid.diagnostics,
            ..head
        },
        Failure::Limit(limit) => Head {
            status: Some(Status::Limit.word()),
            reason: Some(style.advice.on(*limit)),
            ..head
        },
    };
    head.write(out, ())
}

/// Writes one self-contained picture of an outcome, of less than 2 MB.
pub fn svg(out: &mut dyn Write, outcome: &Outcome, style: &Style) -> io::Result<()> {
    card(out, outcome.puzzle.about.title.as_deref(), |canvas| {
        canvas.summary(&goal(outcome.puzzle), &sentence(outcome, &style.advice));
        outcome.findings().draw(canvas);
    })
}

/// Writes a picture of a puzzle's start, with its goal and its rules and nothing of its answer.
pub fn bare_svg(out: &mut dyn Write, puzzle: &Puzzle) -> io::Result<()> {
    let abilities = puzzle.abilities();
    card(out, puzzle.about.title.as_deref(), |canvas| {
        canvas.paragraph(&format!("Goal: {}.", goal(puzzle)), Font::new(16.0, INK));
        canvas.paragraph(&abilities.primer(), Font::new(14.0, FAINT));
        canvas.y += 12.0;
        abilities.draw(canvas);
        canvas.y += 8.0;
        for Fact { label, lines } in abilities.facts().iter().filter(|it| !it.lines.is_empty()) {
            canvas.caption([format!("{label}: {}.", lines.join("; "))]);
        }
    })
}

/// Writes the one line that a contest judge wants: the least moves, volume or ticks (and the
/// amount reached where `closest` is set), `-1` for no solution, or `limit`. With `is_counted`,
/// the number of best solutions follows. A case of a contest has its own word for `-1`.
pub fn answer(out: &mut dyn Write, outcome: &Outcome, is_counted: bool) -> io::Result<()> {
    if outcome.status() == Status::Limit {
        return writeln!(out, "limit");
    }
    let mut figures = outcome.figures();
    let least = figures.next().map(|(_, least)| least);
    let reached = least.and_then(|_| figures.find(|&(figure, _)| figure == Figure::Reached));
    let solutions = outcome.value(Figure::Solutions).filter(|_| is_counted);
    answer_line(out, outcome.puzzle, least, reached.map(|it| it.1).into_iter().chain(solutions))
}

/// That line from its numbers.
pub(crate) fn answer_line(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    least: Option<Decimal>,
    others: impl IntoIterator<Item = Decimal>,
) -> io::Result<()> {
    let unsolvable = puzzle.case.and(puzzle.input.unsolvable.as_deref()).unwrap_or("-1");
    match least {
        Some(least) => least.write(out)?,
        None => out.write_all(unsolvable.as_bytes())?,
    }
    others.into_iter().try_for_each(|number| write!(out, " {number}"))?;
    out.write_all(b"\n")
}

/// Writes every move of the solution, one a line, as [`Outcome::judge`] reads them. A puzzle in
/// which nobody makes moves has none.
pub fn plan(out: &mut dyn Write, outcome: &Outcome) -> io::Result<()> {
    let Some(game) = outcome.puzzle.abilities().game() else { return Ok(()) };
    let lines = game::plan_lines(game);
    outcome.findings().actions(0).try_for_each(|action| out.write_all(lines[&action].as_bytes()))
}

/// Writes what exploring found, under the title and the rules.
pub(crate) fn survey_text(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    survey: &dyn Shown,
    style: &Style,
) -> io::Result<()> {
    heading(out, &puzzle.about, style.paint)?;
    write_facts(out, &puzzle.abilities().facts(), style.paint)?;
    survey.text(out, style)
}
