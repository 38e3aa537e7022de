//! `pourchase verify`

use std::io::Write;
use std::path::PathBuf;

use super::console::{ADVICE, Console};
use super::input::Input;
use super::options::Limits;
use super::{Exit, Stop};
use crate::budget::{Budget, Known};
use crate::game::{Ruling, Trial};
use crate::text::Tone;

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
    let game = super::game_of(&puzzle, &input.name(), "verify", console)?;
    let trial = moves.read(budget.memory / 3).and_then(|text| Ok(Trial::of(game, &text)?));
    let trial = trial.map_err(|failure| console.stop(&moves.name(), failure))?;
    let best = if trial.needs_best() { puzzle.solve(&budget).findings().best() } else { Ok(None) };
    let judgement = trial.rule(&best, &ADVICE);
    let (exit, tone) = match judgement.ruling {
        Ruling::Optimal | Ruling::Longer | Ruling::Works => (Exit::Answered, Tone::Good),
        Ruling::Illegal | Ruling::Incomplete => (Exit::Wrong, Tone::Bad),
        Ruling::Unreadable => (Exit::Bad, Tone::Bad),
        Ruling::Undecided => (Exit::OutOfBudget, Tone::Notable),
    };
    writeln!(console, "{}", console.paint.with(tone, judgement.reason))?;
    Ok(exit)
}
