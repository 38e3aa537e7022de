//! Arguments in, an exit code out. Each command has a file; the library does the work.

mod batch;
mod check;
mod console;
mod import;
mod input;
mod options;
mod solve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use console::Console;

const EXAMPLES: &str = "\
Examples:
  pourchase new pouring jugs.toml     Start a puzzle
  pourchase solve jugs.toml           Answer it, with a trace
  pourchase explore jugs.toml         Find its hardest goals
  pourchase test --accept .           Lock the answers of a folder

Exit codes:
  0  Answered; \"unsolvable\" and \"never\" are answers
  1  An [expect] claim, a snapshot or a plan is wrong
  2  Bad file or bad usage
  3  The memory or time budget ran out";

/// Exact answers for water-pouring and grid-chase puzzles written in TOML
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Check(check::Args),
    Import(import::Args),
}

/// How a command ends. With several files, the highest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Answered = 0,
    Wrong = 1,
    Bad = 2,
    OutOfBudget = 3,
}

/// What ends a command early.
#[derive(Debug)]
pub enum Stop {
    /// A message for standard error, ready to print.
    With(Exit, String),
    /// Standard output takes no more.
    Output(io::Error),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Stop {
        Stop::Output(error)
    }
}

pub fn main() -> ExitCode {
    let Cli { command } = Cli::parse();
    let mut console = &Console::new();
    let ran = match command {
        Command::Solve(args) => solve::run(&args, console),
        Command::Check(args) => check::run(&args, console),
        Command::Import(args) => import::run(&args, console),
    };
    let exit = match ran.and_then(|exit| Ok(console.flush().map(|()| exit)?)) {
        Ok(exit) => exit,
        Err(Stop::With(exit, message)) => {
            console.note(&message);
            exit
        }
        // The reader has what it wanted, as with `| head`.
        Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Answered,
        Err(Stop::Output(error)) => {
            console.note(&console.error(format!("cannot write the output: {error}")));
            Exit::Bad
        }
    };
    ExitCode::from(exit as u8)
}
