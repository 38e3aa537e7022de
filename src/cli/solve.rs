//! `pourchase solve`

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use clap::builder::ArgPredicate;

use super::batch::{self, Done};
use super::console::Console;
use super::input::{self, Input};
use super::options::Workers;
use super::{Exit, Stop, cases, watch};
use crate::budget::Budget;
use crate::kind::Status;
use crate::puzzle::{Outcome, Puzzle};
use crate::read::Failure;
use crate::view::{self, Style};

const EXAMPLES: &str = "\
Examples:
  pourchase solve jugs.toml
  pourchase solve puzzles --format json --steps 0
  pourchase solve jugs.toml --all --format plan
  pourchase solve chase.toml --format svg > chase.svg
  pourchase solve cups.toml --input cases.txt";

/// Answer puzzles, with a trace of each solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Puzzle files, folders of them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Answer each case of a contest's input, or of - for standard input
    #[arg(long, short, value_name = "CASES")]
    pub input: Option<PathBuf>,
    /// How to write the results; with --input the default is answer
    #[arg(long, short, value_enum, ignore_case = true, default_value_t)]
    #[arg(default_value_if("input", ArgPredicate::IsPresent, "answer"))]
    pub format: Format,
    /// How many steps of a trace to show in text and JSON
    #[arg(long, value_name = "N|all", value_parser = steps, default_value_t = Style::default().steps)]
    steps: u64,
    /// Also count the solutions that are as good as the best
    #[arg(long)]
    pub count: bool,
    /// With --format plan: list all of those
    #[arg(long)]
    all: bool,
    /// With --format svg: draw the bare puzzle
    #[arg(long, conflicts_with = "count")]
    no_answers: bool,
    /// Solve again whenever a file is saved
    #[arg(long, short)]
    watch: bool,
    #[command(flatten)]
    pub workers: Workers,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The rules, the answer and the trace
    #[default]
    Text,
    /// One object a line
    Json,
    /// One line a puzzle, as contest judges want it
    Answer,
    /// Every move of one puzzle, as `verify` reads them
    Plan,
    /// A picture of one puzzle
    Svg,
}

fn steps(text: &str) -> Result<u64, &'static str> {
    match text.eq_ignore_ascii_case("all") {
        true => Ok(u64::MAX),
        false => text.parse().map_err(|_| "give a whole number, or `all`"),
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let is_one_file = input::is_one_file(&args.paths);
    if matches!(args.format, Format::Plan | Format::Svg) && !is_one_file {
        return Err(console.bad_usage("--format plan and --format svg take one file"));
    }
    if args.all && args.format != Format::Plan {
        return Err(console.bad_usage("--all lists plans, so it needs --format plan"));
    }
    if args.no_answers && args.format != Format::Svg {
        return Err(console.bad_usage("--no-answers is for pictures, so it needs --format svg"));
    }
    if let Some(path) = &args.input {
        if !is_one_file {
            return Err(console.bad_usage("--input varies one puzzle, so it takes one file"));
        } else if args.format == Format::Svg {
            return Err(
                console.bad_usage("--format svg draws one puzzle, and not the cases of --input")
            );
        }
        let (paths, solve) =
            ([args.paths[0].clone(), path.clone()], || cases::run(args, path, console));
        return if args.watch { watch::run(&paths, console, solve) } else { solve() };
    }
    let solve_all = || {
        let work = |input: &Input, budget: &Budget, out: &mut dyn Write| match args.format {
            Format::Text if !is_one_file => {
                console.headed(out, &input.name(), |out| solve(input, budget, out, args, console))
            }
            _ => solve(input, budget, out, args, console),
        };
        batch::run(&input::expand(&args.paths), &args.workers, console, work, drop)
    };
    if args.watch { watch::run(&args.paths, console, solve_all) } else { solve_all() }
}

fn solve(
    input: &Input,
    budget: &Budget,
    out: &mut dyn Write,
    args: &Args,
    console: &Console,
) -> Result<Done<()>, Stop> {
    let name = input.name();
    let (puzzle, budget) = match input.load(budget, crate::puzzle::load) {
        Ok(loaded) => loaded,
        Err(failure) => {
            match (args.format, &failure) {
                _ if input.is_passed_over(&failure) => {}
                (Format::Json, _) => view::json_failure(out, &name, &failure, &console.style())?,
                (Format::Answer, Failure::Invalid(_)) => writeln!(out, "invalid")?,
                (Format::Answer, Failure::Limit(_)) => writeln!(out, "limit")?,
                _ => {}
            }
            return Ok(Done::failed(input, &failure, console));
        }
    };
    check_options(&puzzle, &name, args, console)?;
    show(input, &puzzle, &budget, out, args, console)
}

/// Refuses the options that make no sense for a puzzle.
pub fn check_options(
    puzzle: &Puzzle,
    name: &str,
    args: &Args,
    console: &Console,
) -> Result<(), Stop> {
    if args.format == Format::Plan {
        super::game_of(puzzle, name, "--format plan", console)?;
    } else if args.count && input::is_one_file(&args.paths) {
        // Among many files, those with nothing to count are simply answered.
        super::game_of(puzzle, name, "--count", console)?;
    }
    Ok(())
}

/// Solves a puzzle that comes from `input`, and writes its result.
pub fn show(
    input: &Input,
    puzzle: &Puzzle,
    budget: &Budget,
    out: &mut dyn Write,
    args: &Args,
    console: &Console,
) -> Result<Done<()>, Stop> {
    let (name, style) = (input.name(), Style { steps: args.steps, ..console.style() });
    if args.no_answers {
        view::bare_svg(out, puzzle)?;
        // Only its claims need the answer.
        let claims = (!puzzle.expect.is_empty()).then(|| puzzle.solve(budget));
        return Ok(claims.map_or(Done::with(()), |outcome| judge(input, &outcome, console)));
    }
    let began = Instant::now();
    let outcome = if args.count { puzzle.solve_and_count(budget) } else { puzzle.solve(budget) };
    let mut done = judge(input, &outcome, console);
    match args.format {
        Format::Text => view::text(out, &outcome, &style)?,
        Format::Json => view::json(out, &name, &outcome, &style)?,
        Format::Svg => view::svg(out, &outcome.illustrated(&budget.less(began, 0)), &style)?,
        Format::Answer => view::answer(out, &outcome, args.count)?,
        Format::Plan if outcome.status() == Status::Unsolvable => {
            done.notes += &(view::sentence(&outcome, &style.advice) + "\n");
        }
        Format::Plan if args.all && done.limit.is_none() => {
            match outcome.plans(&budget.less(began, 0)) {
                Ok(plans) => (0..).zip(plans).try_for_each(|(index, plan): (u128, _)| {
                    write!(out, "{}{plan}", if index == 0 { "" } else { "\n" })
                })?,
                Err(limit) => return Ok(Done::failed(input, &limit.into(), console)),
            }
        }
        Format::Plan if args.all => {}
        Format::Plan => view::plan(out, &outcome)?,
    }
    Ok(done)
}

/// The exit code and the notes of an outcome: it may be out of budget, or contradict its file.
pub fn judge<T>(input: &Input, outcome: &Outcome, console: &Console) -> Done<T> {
    if let Some(limit) = outcome.limit() {
        return Done::failed(input, &limit.into(), console);
    }
    let claims = outcome.wrong_claims();
    let notes =
        claims.iter().map(|claim| console.error(format!("{}: {claim}", input.name()))).collect();
    Done {
        exit: if claims.is_empty() { Exit::Answered } else { Exit::Wrong },
        notes,
        limit: None,
        value: None,
    }
}
