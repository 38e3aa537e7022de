//! Arguments in, an exit code out. Each command has a file; the library does the work.

mod allocator;
mod batch;
mod cases;
mod check;
mod console;
mod explore;
mod folder;
mod generate;
mod import;
mod input;
mod marks;
mod new;
mod options;
#[cfg(feature = "play")]
mod play;
mod publish;
mod review;
mod snapshots;
mod solve;
mod test;
mod verify;
mod watch;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use console::Console;

use crate::game::Playable;
use crate::puzzle::Puzzle;

const EXAMPLES: &str = "\
Examples:
  pourchase new pouring jugs.toml     Start a puzzle
  pourchase solve jugs.toml           Answer it, with a trace
  pourchase explore jugs.toml         Find its hardest goals
  pourchase verify jugs.toml class    Mark a folder of plans
  pourchase publish . --out p.html    Make a page to play or print
  pourchase test --accept .           Lock the answers of a folder

Exit codes:
  0  Answered; \"unsolvable\" and \"never\" are answers
  1  An [expect] claim, a snapshot or a plan is wrong
  2  Bad file or bad usage
  3  The memory or time budget ran out";

/// Exact answers for water-pouring puzzles, grid chases and mazes written in TOML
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
    New(new::Args),
    Explore(explore::Args),
    Generate(generate::Args),
    Verify(verify::Args),
    Publish(publish::Args),
    Test(test::Args),
    Review(review::Args),
    #[cfg(feature = "play")]
    Play(play::Args),
    /// Print the JSON Schema of puzzle files, for editors
    #[command(after_help = "Example:\n  pourchase schema > puzzle.schema.json")]
    Schema,
    /// Print a script that completes pourchase's commands in a shell
    #[command(after_help = "Example:\n  source <(pourchase completions bash)")]
    Completions {
        /// The shell
        #[arg(value_enum, ignore_case = true)]
        shell: Shell,
    },
}

impl Command {
    /// The paths of a command that may work on many files.
    fn paths(&self) -> &[PathBuf] {
        match self {
            Command::Solve(args) => &args.paths,
            Command::Check(args) => &args.paths,
            Command::Publish(args) => &args.paths,
            Command::Test(args) => &args.paths,
            Command::Review(args) => &args.paths,
            Command::Explore(args) => std::slice::from_ref(&args.path),
            _ => &[],
        }
    }
}

/// How a command ends. With several files, the highest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Answered = 0,
    Wrong = 1,
    Bad = 2,
    OutOfBudget = 3,
}

impl Exit {
    /// Ends a command that has come to its verdict. A reader that leaves does not change that.
    fn after(self, written: io::Result<()>) -> Result<Exit, Stop> {
        match written {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(self),
        }
    }
}

/// What ends a command early.
#[derive(Debug)]
enum Stop {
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

/// The moves of a puzzle, for an option or a command that needs some.
fn game_of<'a>(
    puzzle: &'a Puzzle,
    name: &str,
    user: &str,
    console: &Console,
) -> Result<&'a dyn Playable, Stop> {
    let message = || format!("{user} is for puzzles with moves to make, and {name} has no player");
    puzzle.abilities().game().ok_or_else(|| console.bad_usage(message()))
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let Cli { command } = Cli::parse();
    let has_cases = matches!(&command, Command::Solve(args) if args.input.is_some());
    if has_cases || (!input::is_one_file(command.paths()) && !command.paths().is_empty()) {
        allocator::return_freed_memory();
    }
    let mut console = &Console::new();
    let ran = match command {
        Command::Solve(args) => solve::run(&args, console),
        Command::Check(args) => check::run(&args, console),
        Command::Import(args) => import::run(&args, console),
        Command::New(args) => new::run(&args, console),
        Command::Explore(args) => explore::run(&args, console),
        Command::Generate(args) => generate::run(&args, console),
        Command::Verify(args) => verify::run(&args, console),
        Command::Publish(args) => publish::run(&args, console),
        Command::Test(args) => test::run(&args, console),
        Command::Review(args) => review::run(&args, console),
        #[cfg(feature = "play")]
        Command::Play(args) => play::run(&args, console),
        Command::Schema => console.print(crate::puzzle::schema().as_bytes()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pourchase", &mut script);
            console.print(&script)
        }
    };
    let exit = match ran.and_then(|exit| exit.after(console.flush())) {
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
