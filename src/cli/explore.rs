//! `pourchase explore`

use std::io::Write;
use std::path::PathBuf;

use crate::budget::Budget;
use crate::pouring::{Pattern, Rules};
use crate::puzzle::Setup;
use crate::read::Failure;
use crate::{chase, pouring, view};

use super::batch::{self, Done};
use super::console::Console;
use super::input::{self, Input};
use super::options::Workers;
use super::{Exit, Stop};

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
    conditions: Vec<(String, u64)>,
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

fn condition(text: &str) -> Result<(String, u64), &'static str> {
    let condition = text
        .rsplit_once('=')
        .and_then(|(jug, level)| Some((jug.into(), level.trim().parse().ok()?)));
    condition.ok_or("give a jug and a whole number, such as A=0")
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let is_one_of_many = args.path.is_dir();
    let work = |input: &Input, budget: &Budget, out: &mut dyn Write| {
        let explored = match args.format {
            Format::Text if is_one_of_many => console
                .headed(out, &input.name(), |out| explore(input, budget, out, args, console))?,
            _ => explore(input, budget, out, args, console)?,
        };
        let Err(failure) = explored else { return Ok(Done::with(())) };
        if args.format == Format::Json && !input.is_passed_over(&failure) {
            view::json_failure(out, &input.name(), &failure)?;
        }
        Ok(Done::failed(input, &failure, console))
    };
    batch::run(&input::expand(std::slice::from_ref(&args.path)), &args.workers, console, work, drop)
}

fn explore(
    input: &Input,
    budget: &Budget,
    out: &mut dyn Write,
    args: &Args,
    console: &Console,
) -> Result<Result<(), Failure>, Stop> {
    let ((about, setup), budget) = match input.load(budget, crate::puzzle::load_setup) {
        Ok(loaded) => loaded,
        Err(failure) => return Ok(Err(failure)),
    };
    let (name, paint) = (input.name(), console.paint);
    let written = match setup {
        Setup::Pouring(rules) => {
            rules.explore(filter(&rules, args, console)?, &budget).map(|survey| match args.format {
                Format::Text => pouring::view::survey_text(out, &about, &survey, paint),
                Format::Json => pouring::view::survey_json(out, &name, &survey),
            })
        }
        Setup::Chase(_) if !args.conditions.is_empty() => {
            return Err(
                console.bad_usage(format!("--where is for pouring puzzles, and {name} is a chase"))
            );
        }
        Setup::Chase(rules) => rules.explore(&budget).map(|survey| match args.format {
            Format::Text => chase::view::survey_text(out, &about, &survey, paint),
            Format::Json => chase::view::survey_json(out, &name, &survey),
        }),
    };
    match written {
        Ok(written) => Ok(Ok(written?)),
        Err(limit) => Ok(Err(limit.into())),
    }
}

fn filter(rules: &Rules, args: &Args, console: &Console) -> Result<Pattern, Stop> {
    let entry = |(name, level): &(String, u64)| match rules.jug_named(name) {
        Some(jug) => Ok((jug, *level)),
        None => {
            let (message, hint) = pouring::unknown_jug(rules.jugs(), name);
            Err(console.bad_usage(format!("--where: {message}; {hint}")))
        }
    };
    args.conditions.iter().map(entry).collect()
}
