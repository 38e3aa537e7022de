//! `pourchase explore`

use std::io::Write;
use std::path::PathBuf;

use super::batch::{self, Done};
use super::console::Console;
use super::input::{self, Input};
use super::options::Workers;
use super::{Exit, Stop, solve};
use crate::budget::Budget;
use crate::kind::{Head, Query, Unexplored};
use crate::read::Failure;
use crate::text::Decimal;
use crate::view;

const EXAMPLES: &str = "\
Examples:
  pourchase explore jugs.toml
  pourchase explore jugs.toml --where A=0 --format json";

/// Show what a puzzle can reach; it needs no goal
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A puzzle file, a folder of them, or - for standard input
    pub path: PathBuf,
    /// How to write the result
    #[arg(long, short, value_enum, ignore_case = true, default_value_t)]
    format: Format,
    /// Count only the states in which a jug has a level; it may be repeated
    #[arg(long = "where", value_name = "JUG=LEVEL", value_parser = condition)]
    conditions: Vec<(String, Decimal)>,
    /// Find the dead ends and the hardest starts of a large maze too, which is far slower
    #[arg(long)]
    thorough: bool,
    /// Also list every state of a pouring puzzle, if there are at most 10,000
    #[arg(long)]
    states: bool,
    #[command(flatten)]
    workers: Workers,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Tables, with long lists folded into ranges
    #[default]
    Text,
    /// One object, with every amount
    Json,
}

fn condition(text: &str) -> Result<(String, Decimal), &'static str> {
    let condition = text
        .rsplit_once('=')
        .and_then(|(jug, level)| Some((jug.into(), Decimal::parse(level.trim())?)));
    condition.ok_or("give a jug and a level, such as A=0")
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let is_one_of_many = args.path.is_dir();
    let work = |input: &Input, budget: &Budget, out: &mut dyn Write| match args.format {
        Format::Text if is_one_of_many => {
            console.headed(out, &input.name(), |out| explore(input, budget, out, args, console))
        }
        _ => explore(input, budget, out, args, console),
    };
    batch::run(&input::expand(std::slice::from_ref(&args.path)), &args.workers, console, work, drop)
}

fn explore(
    input: &Input,
    budget: &Budget,
    out: &mut dyn Write,
    args: &Args,
    console: &Console,
) -> Result<Done<()>, Stop> {
    let (name, style) = (input.name(), console.style());
    let fail = |out: &mut dyn Write, failure: Failure| {
        if args.format == Format::Json && !input.is_passed_over(&failure) {
            view::json_failure(out, &name, &failure, &style)?;
        }
        Ok(Done::failed(input, &failure, console))
    };
    let (puzzle, budget) = match input.load(budget, crate::puzzle::load_setup) {
        Ok(loaded) => loaded,
        Err(failure) => return fail(out, failure),
    };
    // The claims come first, so that their search has ended before the survey takes its memory.
    let began = std::time::Instant::now();
    let outcome = (!puzzle.expect.is_empty()).then(|| puzzle.solve(&budget));
    let done =
        outcome.as_ref().map_or(Done::with(()), |outcome| solve::judge(input, outcome, console));
    let wrong_claims = outcome.map(|outcome| outcome.wrong_claims()).unwrap_or_default();
    let query = Query {
        conditions: &args.conditions,
        is_thorough: args.thorough,
        lists_states: args.states,
    };
    let survey = match puzzle.abilities().explore(&query, &budget.less(began, 0)) {
        Ok(survey) => survey,
        Err(Unexplored::Limit(limit)) => return fail(out, limit.into()),
        Err(Unexplored::Unlisted(why)) => return Err(console.bad_usage(format!("--states: {why}"))),
        Err(Unexplored::Misfit(why)) => return Err(console.bad_usage(format!("--where: {why}"))),
    };
    let head =
        Head { file: &name, kind: Some(puzzle.kind().name()), wrong_claims, ..Head::default() };
    match args.format {
        Format::Text => view::survey_text(out, &puzzle, &*survey, &style)?,
        Format::Json => survey.json(out, &head, &style)?,
    }
    Ok(done)
}
