//! `pourchase solve --input`: one puzzle, and a contest's cases that vary it.
//!
//! The cases are dealt into lots, which are worked on as the files of a folder are.

use std::borrow::Cow;
use std::io::{BufWriter, Write};
use std::path::Path;

use super::batch::{self, Done, Job};
use super::console::Console;
use super::input::Input;
use super::solve::{self, Args, Format};
use super::{Exit, Stop};
use crate::budget::{Budget, Known, Limit, Resource};
use crate::contest::{self, CaseFile, Locator, Lot};
use crate::puzzle::{Puzzle, Variant};
use crate::read::Failure;
use crate::read::report::Report;
use crate::text::{Clean, Decimal, count};
use crate::view;

/// How many cases without an answer are reported before the rest are only counted.
const MOST_REPORTED: usize = 10;

/// The cases of a lot that have no answer.
#[derive(Default)]
struct Failures {
    /// For the first few.
    reports: Vec<String>,
    count: usize,
    exit: Exit,
    out_of_memory: Option<Limit>,
}

struct Contest<'a> {
    args: &'a Args,
    console: &'a Console,
    /// The puzzle's file, and the puzzle.
    source: &'a Input,
    sample: &'a Puzzle,
    /// The name of the input, and its cases.
    name: &'a str,
    file: &'a CaseFile<'a>,
    /// What the run has, of which a lot may be given a share.
    memory: u64,
}

impl Job for Lot<'_> {
    fn name(&self) -> Cow<'_, str> {
        format!("case {}", self.before + 1).into()
    }

    fn tally(lots: &[Self], done: usize) -> String {
        let total = lots.last().map_or(0, |last| last.before + last.cases.clone().count());
        format!("{} of {total} cases", lots[done].before)
    }
}

pub fn run(args: &Args, path: &Path, console: &Console) -> Result<Exit, Stop> {
    let (source, input) = (Input::named(&args.paths[0]), Input::named(path));
    if source.is_stdin() && input.is_stdin() {
        return Err(console.bad_usage("the puzzle and its cases cannot both be standard input"));
    }
    let (puzzle_name, name, whole) = (source.name(), input.name(), args.workers.limits.budget());
    let loaded = source.load(&whole, crate::puzzle::load);
    let (sample, left) = loaded.map_err(|failure| console.stop(&puzzle_name, failure))?;
    let form = sample.form().map_err(|invalid| console.stop(&puzzle_name, invalid))?;
    solve::check_options(&sample, &puzzle_name, args, console)?;

    let text = input.read(left.memory).map_err(|failure| console.stop(&name, failure))?;
    let plain = contest::plain(&text);
    let held = text.len() + if let Cow::Owned(copy) = &plain { copy.len() } else { 0 };
    let budget = Budget { memory: left.memory.saturating_sub(held as u64), ..whole };
    let file = CaseFile::new(&plain, form);
    let (sample, memory) = (&sample, budget.memory);
    let contest =
        Contest { args, console, source: &source, sample, name: &name, file: &file, memory };
    contest.answer_all(budget)
}

impl Contest<'_> {
    fn answer_all(&self, budget: Budget<'static>) -> Result<Exit, Stop> {
        let Contest { args, console, name, file, .. } = *self;
        let mut failed = 0;
        let collect = |done: Done<Failures>| {
            let Failures { reports, count, .. } = done.value.unwrap_or_default();
            reports
                .iter()
                .take(MOST_REPORTED.saturating_sub(failed))
                .for_each(|each| console.note(each));
            failed += count;
        };
        let work =
            |lot: &Lot, budget: &Budget, out: &mut dyn Write| self.answer_lot(lot, budget, out);
        let lots: Vec<_> = file.lots().collect();
        let exit = batch::run_within(&lots, args.workers.jobs, budget, console, work, collect)?;
        if failed > MOST_REPORTED {
            let more = count((failed - MOST_REPORTED) as u64, "more case");
            console.note(
                &console.error(format!("{name}: no answer to {more}, of {} in all", file.total)),
            );
        }
        // These come last, where a long run of answers does not hide them.
        let empty = (file.total == 0).then(|| "it has no case".to_owned());
        for note in file.notes.iter().chain(&empty) {
            console.note(&format!("note: {}: {note}\n", Clean(name)));
        }
        match file.check_count() {
            Ok(()) => Ok(exit),
            Err(invalid) => {
                let (bad, report) = console.failure(name, &invalid.into());
                console.note(&report);
                Ok(exit.max(bad))
            }
        }
    }

    fn answer_lot(
        &self,
        lot: &Lot,
        budget: &Budget,
        out: &mut dyn Write,
    ) -> Result<Done<Failures>, Stop> {
        let (mut variant, mut locator) = (Variant::of(self.sample), Locator::new(self.file.text));
        let (mut out, mut failures) = (BufWriter::new(out), Failures::default());
        for (number, case) in (lot.before + 1..).zip(lot.cases.clone()) {
            let status = |known| format!("case {number} of {}: {known}", self.file.total);
            let progress = |known: Known| self.console.tick(|| status(known));
            let budget = Budget { progress: Some(&progress), ..*budget };
            match variant.set(number, case) {
                Ok(puzzle) => {
                    if let Some(limit) = self.answer(number, puzzle, &budget, &mut out)? {
                        self.note_limit(number, limit, &mut failures);
                    }
                }
                Err(report) => {
                    self.refuse(number, report, &mut locator, &mut failures, &mut out)?
                }
            }
            // The lot is going to run again, with all the memory.
            if failures.out_of_memory.is_some() && budget.memory < self.memory {
                break;
            }
        }
        out.into_inner().map_err(|failure| failure.into_error())?;
        Ok(Done { exit: failures.exit, limit: failures.out_of_memory, ..Done::with(failures) })
    }

    /// Writes the result of a good case. Returns what ran out, if anything did.
    #[inline]
    fn answer(
        &self,
        number: usize,
        puzzle: &Puzzle,
        budget: &Budget,
        out: &mut impl Write,
    ) -> Result<Option<Limit>, Stop> {
        let Contest { args, console, source, .. } = *self;
        if args.format == Format::Answer && !args.count {
            if let Some(figure) = puzzle.abilities().glance() {
                return Ok(
                    view::answer_line(out, puzzle, figure.map(Decimal::from), []).map(|()| None)?
                );
            }
            let outcome = puzzle.solve(budget);
            return Ok(view::answer(out, &outcome, false).map(|()| outcome.limit())?);
        }
        self.headed(number, out, |out| {
            let done = solve::show(source, puzzle, budget, out, args, console)?;
            // Where a plan would stand, the reason that there is none keeps the cases in step.
            match done.limit {
                None => out.write_all(done.notes.as_bytes())?,
                Some(_) if args.format == Format::Plan => writeln!(out, "limit")?,
                Some(_) => {}
            }
            Ok(done.limit)
        })
    }

    /// Puts a result of several lines under the number of its case.
    fn headed<T>(
        &self,
        number: usize,
        out: &mut dyn Write,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        match self.args.format {
            Format::Answer | Format::Json => write(out),
            _ => self.console.headed(out, &format!("case {number}"), |out| {
                // A plan of no moves still gets its heading.
                out.write(b"").map_err(Stop::from).and_then(|_| write(out))
            }),
        }
    }

    #[cold]
    fn note_limit(&self, number: usize, limit: Limit, failures: &mut Failures) {
        failures.out_of_memory = failures
            .out_of_memory
            .or(Some(limit).filter(|limit| limit.resource == Resource::Memory));
        let name = format!("{}: case {number}", self.name);
        failures.add(Exit::OutOfBudget, || self.console.failure(&name, &limit.into()).1);
    }

    #[cold]
    fn refuse(
        &self,
        number: usize,
        report: Report,
        locator: &mut Locator,
        failures: &mut Failures,
        out: &mut dyn Write,
    ) -> Result<(), Stop> {
        let is_json = self.args.format == Format::Json;
        if !is_json {
            self.headed(number, out, |out| Ok(writeln!(out, "invalid")?))?;
        }
        if !is_json && failures.count >= MOST_REPORTED {
            failures.add(Exit::Bad, String::new);
            return Ok(());
        }
        let mut invalid = locator.locate(report);
        invalid.kind = Some(self.sample.kind().name());
        if is_json {
            let (file, failure) = (self.source.name(), Failure::from(invalid.clone()));
            view::json_refusal(out, &file, Some(number), &failure, &self.console.style())?;
        }
        failures.add(Exit::Bad, || {
            invalid.diagnostics.truncate(MOST_REPORTED / 2);
            invalid
                .diagnostics
                .iter_mut()
                .for_each(|each| each.message.insert_str(0, &format!("case {number}: ")));
            self.console.failure(self.name, &invalid.into()).1
        });
        Ok(())
    }
}

impl Failures {
    fn add(&mut self, exit: Exit, report: impl FnOnce() -> String) {
        self.reports.extend((self.count < MOST_REPORTED).then(report));
        (self.count, self.exit) = (self.count + 1, self.exit.max(exit));
    }
}
