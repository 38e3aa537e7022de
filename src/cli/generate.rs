//! `pourchase generate`

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::time::Duration;

use crate::budget::{Budget, Known};
use crate::pouring::{MAX_CAPACITY, MAX_JUGS};
use crate::{chase, pouring};
use clap::value_parser;

use super::console::Console;
use super::options::{Memory, seconds};
use super::{Exit, Stop};

const EXAMPLES: &str = "\
Examples:
  pourchase generate pouring --jugs 3 --max-capacity 30 --min-moves 20 > hard.toml
  pourchase generate chase --size 10x10 --min-ticks 1000 --seed 7";

/// Find a puzzle of a given difficulty, and write it to standard output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
    /// The same seed gives the same puzzle everywhere [default: a fresh one]
    #[arg(long, global = true)]
    seed: Option<u64>,
    /// How long to search
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, default_value = "30")]
    timeout: Duration,
    #[command(flatten)]
    memory: Memory,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Jugs, and a goal that takes many moves
    Pouring {
        /// How many jugs
        #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(2..=MAX_JUGS as i64))]
        jugs: u8,
        /// The most that a jug may hold
        #[arg(long, value_name = "C", value_parser = value_parser!(u64).range(1..=MAX_CAPACITY))]
        max_capacity: u64,
        /// The fewest moves that the solution may take
        #[arg(long, value_name = "M")]
        min_moves: u64,
        /// Empty jugs with a tap and a drain, instead of one full jug
        #[arg(long)]
        tap: bool,
    },
    /// A map on which all walkers meet, but late
    Chase {
        /// Rows and columns, such as 10x10
        #[arg(long, value_name = "RxC", value_parser = size)]
        size: (u32, u32),
        /// The earliest tick at which they may first meet
        #[arg(long, value_name = "T")]
        min_ticks: u128,
        /// How many walkers
        #[arg(long, value_name = "N", default_value_t = 2)]
        walkers: usize,
    },
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    size.ok_or("give rows and columns, such as 10x10")
}

pub fn run(args: &Args, mut console: &Console) -> Result<Exit, Stop> {
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let progress = |known: Known| console.tick(|| known.to_string());
    let budget = Budget {
        memory: args.memory.for_work(),
        time: Some(args.timeout),
        progress: Some(&progress),
    };
    let (recipe, file) = match args.kind {
        Kind::Pouring { jugs, max_capacity, min_moves, tap } => {
            let words = format!(
                "pouring --jugs {jugs} --max-capacity {max_capacity} --min-moves {min_moves}"
            );
            let recipe = pouring::Recipe { jugs: jugs.into(), max_capacity, min_moves, tap };
            (words + if tap { " --tap" } else { "" }, recipe.generate(seed, &budget))
        }
        Kind::Chase { size: (rows, columns), min_ticks, walkers } => {
            let words = format!(
                "chase --size {rows}x{columns} --min-ticks {min_ticks} --walkers {walkers}"
            );
            let recipe = chase::Recipe::new(rows, columns, walkers, min_ticks)
                .map_err(|error| console.bad_usage(error))?;
            (words, recipe.generate(seed, &budget))
        }
    };
    let file = file.map_err(|limit| console.stop("no such puzzle was found", limit))?;
    write!(console, "# pourchase generate {recipe} --seed {seed}\n{file}")?;
    Ok(Exit::Answered)
}
