//! `pourchase verify`

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use crate::budget::{Budget, Known};
use crate::pouring::{self, Plan, Ruling};
use crate::puzzle::Game;
use crate::text::Tone;

use super::console::Console;
use super::input::Input;
use super::options::Limits;
use super::{Exit, Stop};

const EXAMPLES: &str = "\
A plan has one move a line: `fill A`, `empty A`, `pour A B` or `A -> B`.

Examples:
  pourchase verify jugs.toml answer.txt
  pourchase solve jugs.toml --format plan | pourchase verify jugs.toml -";

/// Judge someone's own moves for a pouring puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle file, or - for standard input
    path: PathBuf,
    /// The moves, or - for standard input
    plan: PathBuf,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args, mut console: &Console) -> Result<Exit, Stop> {
    let (input, moves) = (Input::named(&args.path), Input::named(&args.plan));
    if input.is_stdin() && moves.is_stdin() {
        return Err(
            console.bad_usage("the puzzle and the plan cannot both come from standard input")
        );
    }
    let progress = |known: Known| console.tick(|| format!("looking for the best: {known}"));
    let budget = Budget { progress: Some(&progress), ..args.limits.budget() };
    let (puzzle, budget) = input
        .load(&budget, crate::puzzle::load)
        .map_err(|failure| console.stop(&input.name(), failure))?;
    let Game::Pouring(puzzle) = &puzzle.game else {
        return Err(console
            .bad_usage(format!("verify is for pouring puzzles, and {} is a chase", input.name())));
    };
    // A move takes up to twice as much memory as its line.
    let plan =
        moves.read(budget.memory / 3).and_then(|text| Ok(Plan::read(&text, puzzle.rules())?));
    let plan = plan.map_err(|failure| console.stop(&moves.name(), failure))?;
    let judgement =
        puzzle.judge(&plan, &budget.less(Instant::now(), size_of_val(&plan.moves[..]) as u64));
    let (exit, tone) = match judgement.ruling {
        Ruling::Works(_) => (Exit::Answered, Tone::Good),
        Ruling::Illegal { .. } | Ruling::Unfinished => (Exit::Wrong, Tone::Bad),
        Ruling::Undecided(_) => (Exit::OutOfBudget, Tone::Notable),
    };
    writeln!(console, "{}", console.paint.with(tone, pouring::view::ruling(&judgement)))?;
    Ok(exit)
}
