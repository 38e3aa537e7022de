//! `pourchase generate`

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, ValueEnum, value_parser};

use super::console::{ADVICE, Console};
use super::options::{Memory, seconds};
use super::{Exit, Stop};
use crate::budget::{Budget, Known};
use crate::generate::{Generated, MAX_GENERATED, Request};
use crate::pouring::{GoalSort, MAX_CAPACITY, MAX_JUGS};
use crate::puzzle::{Game, Puzzle};
use crate::read::Invalid;
use crate::text::{Clean, count};
use crate::{chase, disk, pouring};

const EXAMPLES: &str = "\
Examples:
  pourchase generate pouring --jugs 3 --max-capacity 30 --min-moves 20 > hard.toml
  pourchase generate pouring --jugs 3 --max-capacity 20 --min-moves 3 --max-moves 12 \\
      --unique --count 10 --out set
  pourchase generate chase --size 10x10 --min-ticks 1000 --seed 7
  pourchase generate chase --size 6x6 --hunters 1 --min-moves 40";

/// Find puzzles of a given difficulty
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    recipe: Recipe,
    /// How many different puzzles, spread over the range of difficulty
    #[arg(long, global = true, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=MAX_GENERATED as i64))]
    count: u16,
    /// The folder to write them to, in place of standard output; no file is overwritten
    #[arg(long, global = true, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The same seed gives the same puzzles everywhere [default: a fresh one]
    #[arg(long, global = true)]
    seed: Option<u64>,
    /// How long to search
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds, default_value = "30")]
    timeout: Duration,
    #[command(flatten)]
    memory: Memory,
}

/// Each kind has options of its own, so here alone the command line names them.
#[derive(clap::Subcommand)]
enum Recipe {
    /// Jugs, and a goal that takes so many moves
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
        #[command(flatten)]
        moves: Moves,
        /// Empty jugs with a tap and a drain, instead of one full jug
        #[arg(long)]
        tap: bool,
        /// The sort of goal [default: a mix]
        #[arg(long, value_enum, ignore_case = true)]
        goal: Option<GoalSort>,
    },
    /// A maze with a player to escape it, or a map on which all walkers meet, but late
    #[command(group = ArgGroup::new("difficulty").args(["min_moves", "min_ticks"]).required(true))]
    Chase {
        /// Rows and columns, such as 10x10
        #[arg(long, value_name = "RxC", value_parser = size)]
        size: (u32, u32),
        /// For a maze: the fewest moves that the escape may take
        #[arg(long, value_name = "M")]
        min_moves: Option<u64>,
        #[command(flatten)]
        moves: Moves,
        /// How many hunters, each of two steps
        #[arg(long, value_name = "N", default_value_t = 1)]
        hunters: usize,
        /// Without a player: the earliest tick at which the walkers may first meet
        #[arg(long, value_name = "T", conflicts_with_all = ["hunters", "max_moves", "unique"])]
        min_ticks: Option<u128>,
        /// How many walkers have to meet
        #[arg(long, value_name = "N", default_value_t = 2, conflicts_with = "min_moves")]
        walkers: usize,
    },
}

/// What can be asked of any puzzle with moves, besides the fewest.
#[derive(clap::Args)]
struct Moves {
    /// The most moves that the solution may take
    #[arg(long, value_name = "M")]
    max_moves: Option<u64>,
    /// Only puzzles with one best solution
    #[arg(long)]
    unique: bool,
}

impl Moves {
    /// The request, and the words that make it.
    fn request(&self, min: u64, base: Request) -> (Request, String) {
        let max = self.max_moves.map(|max| format!(" --max-moves {max}")).unwrap_or_default();
        let words = format!("--min-moves {min}{max}{}", if self.unique { " --unique" } else { "" });
        (
            Request {
                min: min.into(),
                max: self.max_moves.map(u128::from),
                unique: self.unique,
                ..base
            },
            words,
        )
    }
}

fn size(text: &str) -> Result<(u32, u32), &'static str> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    size.ok_or("give rows and columns, such as 10x10")
}

impl Recipe {
    /// The words that ask for it, and what it gives.
    fn generate(
        &self,
        base: Request,
        budget: &Budget,
    ) -> Result<(String, Generated<Puzzle>), Invalid> {
        Ok(match *self {
            Recipe::Pouring { jugs, max_capacity, min_moves, ref moves, tap, goal } => {
                let (request, moves) = moves.request(min_moves, base);
                let sort = goal.and_then(|goal| {
                    Some(format!(" --goal {}", goal.to_possible_value()?.get_name()))
                });
                let options =
                    format!("{}{}", if tap { " --tap" } else { "" }, sort.unwrap_or_default());
                let recipe = pouring::Recipe { jugs: jugs.into(), max_capacity, tap, goal };
                (
                    format!("pouring --jugs {jugs} --max-capacity {max_capacity} {moves}{options}"),
                    recipe.generate(&request, budget)?.with_claims(Game::Pouring),
                )
            }
            Recipe::Chase {
                size: (rows, columns),
                min_moves: Some(min),
                ref moves,
                hunters,
                ..
            } => {
                let (request, moves) = moves.request(min, base);
                let recipe = chase::maze::Recipe { rows, columns, hunters };
                (
                    format!("chase --size {rows}x{columns} --hunters {hunters} {moves}"),
                    recipe.generate(&request, budget)?.with_claims(Game::Maze),
                )
            }
            Recipe::Chase { size: (rows, columns), min_ticks, walkers, .. } => {
                let min_ticks = min_ticks.unwrap_or_default();
                let recipe = chase::Recipe { rows, columns, walkers };
                (
                    format!(
                        "chase --size {rows}x{columns} --min-ticks {min_ticks} --walkers {walkers}"
                    ),
                    recipe
                        .generate(&Request { min: min_ticks, ..base }, budget)?
                        .with_claims(Game::Chase),
                )
            }
        })
    }
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let wanted = usize::from(args.count);
    let cannot_write = |path: &Path, error: std::io::Error| {
        console.bad_usage(format!("cannot write {}: {}", path.display(), error.kind()))
    };
    match &args.out {
        Some(folder) => {
            std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, error))?
        }
        None if wanted > 1 => {
            return Err(console.bad_usage("--count needs --out, the folder for the puzzles"));
        }
        None => {}
    }
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let progress = |known: Known| console.tick(|| known.to_string());
    let budget = Budget {
        memory: args.memory.for_work(),
        time: Some(args.timeout),
        progress: Some(&progress),
    };
    let (words, Generated { puzzles, fitting, limit, figure, .. }) = args
        .recipe
        .generate(Request { count: wanted, seed, ..Request::default() }, &budget)
        .map_err(|invalid| console.bad_usage(&invalid.diagnostics[0].message))?;
    if fitting == 0 && limit.is_none() {
        let nearest = puzzles
            .first()
            .map(|(_, nearest)| format!("; the nearest has {} = {nearest}", figure.key()));
        return Err(
            console.bad_usage(format!("no such puzzle exists{}", nearest.unwrap_or_default()))
        );
    }

    let set = if wanted > 1 { format!(" --count {wanted} --out DIR") } else { String::new() };
    let file = |puzzle: &Puzzle| {
        format!("# pourchase generate {words}{set} --seed {seed}\n{}", puzzle.to_toml())
    };
    if let (Some(folder), Some((first, _))) = (&args.out, puzzles.first()) {
        let paths = free_paths(folder, first.kind().name(), puzzles.len());
        for (path, (puzzle, difficulty)) in paths.iter().zip(&puzzles) {
            disk::create(path, file(puzzle).as_bytes())
                .map_err(|error| cannot_write(path, error))?;
            let (name, noun) = (path.to_string_lossy(), figure.key().trim_end_matches('s'));
            console
                .print(format!("{}: {}\n", Clean(&name), count(*difficulty, noun)).as_bytes())?;
        }
    } else if let Some((puzzle, _)) = puzzles.first() {
        console.print(file(puzzle).as_bytes())?;
    }
    if let Some(limit) = limit {
        let outcome =
            if fitting == 0 { "no such puzzle was found" } else { "the set is not finished" };
        return Err(Stop::With(
            Exit::OutOfBudget,
            console.error(format!("{outcome}: {}", ADVICE.on(limit))),
        ));
    } else if fitting < wanted {
        console.note(&format!("note: only {fitting} of the {wanted} puzzles exist\n"));
    }
    Ok(Exit::Answered)
}

/// Names that sort in order, such as `pouring-01.toml`, or else `pouring2-01.toml` and so on.
fn free_paths(folder: &Path, stem: &str, count: usize) -> Vec<PathBuf> {
    let digits = count.to_string().len().max(2);
    let paths = |set: usize| {
        let set = if set == 1 { String::new() } else { set.to_string() };
        (1..=count)
            .map(|number| folder.join(format!("{stem}{set}-{number:0digits$}.toml")))
            .collect()
    };
    let are_free = |paths: &Vec<PathBuf>| paths.iter().all(|path| path.symlink_metadata().is_err());
    (1..).map(paths).find(are_free).expect("there are only so many files")
}
