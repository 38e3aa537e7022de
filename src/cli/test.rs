//! `pourchase test`

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;

use crate::budget::Budget;
use crate::snapshot::{Slot, Sort, body_of};
use crate::text::{Clean, Tone, count};

use super::batch::{self, Done};
use super::console::Console;
use super::input::{self, Input};
use super::options::Workers;
use super::snapshots::{self, Compared};
use super::{Exit, Stop};

const EXAMPLES: &str = "\
The snapshot of dir/x.toml is dir/snapshots/x.snap. One that is missing or differs leaves
x.snap.new for `pourchase review`, unless the variable CI is set.

Examples:
  pourchase test puzzles
  pourchase test --accept puzzles";

/// Solve puzzles, check their claims, and compare with their snapshots
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Puzzle files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Accept every change, except for a puzzle that contradicts its own claims
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    workers: Workers,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    accepted: usize,
    changed: usize,
    new: usize,
    wrong: usize,
    bad: usize,
    out_of_budget: usize,
}

pub fn run(args: &Args, mut console: &Console) -> Result<Exit, Stop> {
    let inputs = snapshots::inputs(&args.paths, console)?;
    let is_ci = std::env::var_os("CI")
        .is_some_and(|value| !["", "0", "false"].iter().any(|off| value.eq_ignore_ascii_case(off)));
    let work = |input: &Input, budget: &Budget, _: &mut dyn Write| {
        let mut done = snapshots::compare(input, budget, console);
        let Some(Compared { slot, change, .. }) = &done.value else { return Ok(done) };
        let (written, path) = match change {
            Some(change) if args.accept && done.exit == Exit::Answered => {
                (slot.accept(&change.new), &slot.accepted)
            }
            _ if is_ci => return Ok(done),
            Some(change) => (slot.propose(&change.new), &slot.pending),
            None => (slot.reject(), &slot.pending),
        };
        if let Err(error) = written {
            let (exit, note) = snapshots::not_written(console, path, &error);
            (done.exit, done.notes) = (exit, done.notes + &note);
        }
        Ok(done)
    };

    let (mut tally, mut changes) = (Tally::default(), Vec::new());
    let exit = batch::run(&inputs, &args.workers, console, work, |done: Done<Compared>| {
        let sort =
            done.value.as_ref().map(|compared| compared.change.as_ref().map(|change| change.sort));
        *match (done.exit, sort) {
            (Exit::Answered, None) => return,
            (Exit::Answered, Some(None)) => &mut tally.passed,
            (Exit::Answered, _) if args.accept => &mut tally.accepted,
            (Exit::Answered, Some(Some(Sort::New))) => &mut tally.new,
            (Exit::Answered, _) => &mut tally.changed,
            (Exit::Wrong, _) => &mut tally.wrong,
            (Exit::Bad, _) => &mut tally.bad,
            (Exit::OutOfBudget, _) => &mut tally.out_of_budget,
        } += 1;
        // Only what will be shown is kept, so that a large collection needs little memory.
        if let Some(Compared { name, change: Some(change), .. }) = done.value {
            let mut text = snapshots::headline(&name, &change, console.paint);
            if change.sort != Sort::New && !args.accept {
                text += &(change.diff(console.paint) + "\n");
            }
            changes.push((change.sort, text));
        }
    })?;

    let is_pending = tally.changed + tally.new > 0;
    let exit = exit.max(if is_pending { Exit::Wrong } else { Exit::Answered });
    let next = if is_pending && !is_ci {
        "; next: pourchase review, or pourchase test --accept"
    } else {
        ""
    };
    let tone = if exit == Exit::Answered { Tone::Good } else { Tone::Bad };
    let summary = format!("{}{next}\n", console.paint.with(tone, tally.summary()));
    let orphans = orphans(&args.paths, &inputs)
        .into_iter()
        .map(|orphan| format!("{}: its puzzle is gone; delete it\n", Clean(&orphan.name())));
    changes.sort_by_key(|&(sort, _)| sort);
    let mut report = changes.into_iter().map(|(_, text)| text).chain(orphans).chain([summary]);
    exit.after(report.try_for_each(|text| console.write_all(text.as_bytes())))
}

impl Tally {
    fn summary(&self) -> String {
        let counts = [
            (self.passed, "passed"),
            (self.accepted, "accepted"),
            (self.changed, "changed"),
            (self.new, "new"),
            (self.wrong, "with a wrong [expect]"),
            (self.bad, "with errors"),
            (self.out_of_budget, "out of budget"),
        ];
        match counts.iter().map(|(count, _)| *count as u64).sum() {
            0u64 => "no puzzles".into(),
            puzzles => format!("{}: {}", count(puzzles, "puzzle"), snapshots::tally(&counts)),
        }
    }
}

/// The snapshots in the folders among `paths` whose puzzles no longer exist. Other programs'
/// snapshots, which do not open with a status, are left alone.
fn orphans(paths: &[PathBuf], inputs: &[Input]) -> Vec<Input> {
    let owned: HashSet<_> = inputs.iter().map(|input| Slot::of(&input.path).accepted).collect();
    let is_orphan = |file: &Input| {
        let Some(folder) = file.path.parent().filter(|folder| folder.ends_with("snapshots")) else {
            return false;
        };
        let puzzle = folder.with_file_name(file.path.file_stem().unwrap_or_default());
        let is_ours = || {
            file.read(1 << 20)
                .ok()
                .as_deref()
                .and_then(body_of)
                .is_some_and(|body| body.starts_with("status: "))
        };
        !owned.contains(&file.path)
            && !puzzle.with_added_extension("toml").exists()
            && !puzzle.is_file()
            && is_ours()
    };
    let folders = paths.iter().filter(|path| path.is_dir());
    folders.flat_map(|folder| input::files_in(folder, "snap")).filter(is_orphan).collect()
}
