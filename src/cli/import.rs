//! `pourchase import`

use std::path::PathBuf;

use crate::puzzle::Kind;

use super::console::Console;
use super::input::Input;
use super::{Exit, Stop};

const EXAMPLES: &str = "\
For pouring, the input is `n x y`: three cups, the first full, to be split in two.
For a chase, it is a bare grid. Give one case: the puzzle then answers
any number of them with `solve --input`.

Examples:
  echo 8 5 3 | pourchase import pouring > cups.toml
  pourchase solve cups.toml --input cases.txt
  pourchase import chase grid.txt | pourchase solve - --format answer";

/// Turn contest input into a puzzle file, on standard output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The kind of puzzle
    #[arg(value_enum, ignore_case = true)]
    kind: Kind,
    /// The contest input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let input = Input::named(&args.file);
    let text = input.read(u64::MAX).map_err(|failure| console.stop(&input.name(), failure))?;
    let imported = args.kind.import_with(&text, Some("solve it with --input"));
    let (puzzle, reading) = imported.map_err(|invalid| console.stop(&input.name(), invalid))?;
    console.note(&reading.map_or(String::new(), |reading| format!("note: {reading}\n")));
    console.print(puzzle.to_toml().as_bytes())
}
