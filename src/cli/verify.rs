//! `pourchase verify`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::console::{ADVICE, Console};
use super::input::{self, Input, Search};
use super::marks::{Format, Sheet};
use super::options::Limits;
use super::{Exit, Stop, solve};
use crate::budget::{Budget, Known, Limit};
use crate::game::{Judgement, Ruling, Sought, Trial};
use crate::puzzle::Puzzle;
use crate::read::Failure;
use crate::text::Clean;

const EXAMPLES: &str = "\
A plan may be moves (`fill A`, `pour the 5 into the 3`, `NNESW`), a table or a chain of levels,
a JSON list, or the word `impossible`. The best solution is sought for 10 seconds, or --timeout.

Examples:
  pourchase verify jugs.toml answer.txt
  pourchase verify jugs.toml class/ --format csv > marks.csv";

/// How long the best solution is sought, unless `--timeout` says.
const PATIENCE: Duration = Duration::from_secs(10);
/// The same, and its memory, where no ruling depends on it.
const GLANCE: (Duration, u64) = (Duration::from_millis(250), 32 << 20);

/// Judge people's own plans for a puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The puzzle file, or - for standard input
    puzzle: PathBuf,
    /// Files with one plan each, folders of them, or - for standard input
    #[arg(required = true, value_name = "PLAN")]
    plans: Vec<PathBuf>,
    /// How to write the rulings
    #[arg(long, short, value_enum, ignore_case = true, default_value_t)]
    format: Format,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args, mut console: &Console) -> Result<Exit, Stop> {
    let (input, plans) = (Input::named(&args.puzzle), input::search(&args.plans, Search::Visible));
    if plans.iter().chain([&input]).filter(|input| input.is_stdin()).count() > 1 {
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

    let is_alone = input::is_one_file(&args.plans);
    let budget = Budget { time: budget.time.or(Some(PATIENCE)), ..budget };
    let mut solver =
        Solver { puzzle: &puzzle, input: &input, budget, found: None, notes: Default::default() };
    let (mut sheet, mut exit) =
        (Sheet::new(args.format, &plans, is_alone, console)?, Exit::Answered);
    // The puzzle may well lie in the folder of its plans.
    for plan in plans.iter().filter(|plan| {
        plan.is_named() || !same_file::is_same_file(&plan.path, &input.path).unwrap_or(false)
    }) {
        // Reading a plan takes a few times its size.
        let trial = plan.read(budget.memory / 4).and_then(|text| Ok(Trial::of(game, &text)?));
        let judgement = match trial {
            Ok(trial) => {
                if let Some(success) =
                    trial.success().filter(|_| solver.best(false, console).is_err())
                {
                    sheet.foretell(&success)?;
                }
                let best = solver.best(trial.needs_best() || !is_alone, console);
                trial.rule(&best, &ADVICE)
            }
            Err(failure) => {
                if is_alone || matches!(failure, Failure::Limit(_)) {
                    console.note(&console.failure(&plan.name(), &failure).1);
                }
                let best = solver.best(!is_alone, console);
                Judgement::unread(&failure, &best, &ADVICE)
            }
        };
        exit = exit.max(exit_of(judgement.ruling));
        match sheet.add(&plan.name(), &judgement) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {}
            written => written?,
        }
    }
    let written = sheet.finish().and_then(|()| console.flush());
    let _ = solver.best(!puzzle.expect.is_empty(), console);
    console.note(&solver.notes.1);
    exit.max(solver.notes.0).after(written)
}

fn exit_of(ruling: Ruling) -> Exit {
    match ruling {
        Ruling::Optimal | Ruling::Longer | Ruling::Works => Exit::Answered,
        Ruling::Illegal | Ruling::Incomplete => Exit::Wrong,
        Ruling::Unreadable => Exit::Bad,
        Ruling::Undecided => Exit::OutOfBudget,
    }
}

/// Solves the puzzle when it is first asked to, and checks its claims on the way.
struct Solver<'a> {
    puzzle: &'a Puzzle,
    input: &'a Input,
    budget: Budget<'a>,
    /// With whether it had the whole budget.
    found: Option<(Sought, bool)>,
    /// What came of the claims.
    notes: (Exit, String),
}

impl Solver<'_> {
    /// A best that is not `needed` gets only a glance, so that a wrong plan is told so at once.
    fn best(&mut self, is_needed: bool, console: &Console) -> Sought {
        match self.found {
            Some((best, was_needed)) if best.is_ok() || was_needed || !is_needed => return best,
            _ => {}
        }
        let Budget { time, memory, .. } = self.budget;
        let glance =
            Budget { time: time.min(Some(GLANCE.0)), memory: memory.min(GLANCE.1), ..self.budget };
        let outcome = self.puzzle.solve(if is_needed { &self.budget } else { &glance });
        let unchecked = |limit: Limit| {
            format!(
                "note: {}: [expect] is not checked, because {limit}\n",
                Clean(&self.input.name())
            )
        };
        self.notes = match outcome.limit() {
            Some(limit) if !self.puzzle.expect.is_empty() => (Exit::Answered, unchecked(limit)),
            Some(_) => Default::default(),
            None => {
                let done = solve::judge::<()>(self.input, &outcome, console);
                (done.exit, done.notes)
            }
        };
        self.found.insert((outcome.findings().best(), is_needed)).0
    }
}
