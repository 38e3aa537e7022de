//! `pourchase check`

use std::io::Write;
use std::path::PathBuf;

use crate::budget::Budget;
use crate::text::Clean;

use super::batch::{self, Done};
use super::console::Console;
use super::input::{self, Input};
use super::options::Workers;
use super::{Exit, Stop};

/// Validate puzzle files without solving them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pourchase check puzzles")]
pub struct Args {
    /// Puzzle files, folders of them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    workers: Workers,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let check = |input: &Input, budget: &Budget, out: &mut dyn Write| match input
        .load(budget, crate::puzzle::load)
    {
        Ok((puzzle, _)) => {
            writeln!(out, "{}: a valid {} puzzle", Clean(&input.name()), puzzle.kind())?;
            Ok(Done::with(()))
        }
        Err(failure) => Ok(Done::failed(input, &failure, console)),
    };
    let mut is_idle = true;
    let collect = |done: Done<()>| is_idle &= done.value.is_none() && done.exit == Exit::Answered;
    let exit = batch::run(&input::expand(&args.paths), &args.workers, console, check, collect)?;
    if is_idle { Err(console.bad_usage(batch::NOTHING_CHECKED)) } else { Ok(exit) }
}
