//! `pourchase test`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::budget::Budget;
use crate::snapshot::{Orphans, Proposal, Slot, Sort};
use crate::text::{Tone, count};

use super::batch;
use super::console::Console;
use super::input::Input;
use super::options::Workers;
use super::snapshots::{self, Compared};
use super::{Exit, Stop};

const EXAMPLES: &str = "\
The snapshot of dir/x.toml is dir/snapshots/x.snap. One that is missing or differs leaves
x.snap.new for `pourchase review`, unless the variable CI is set. One whose puzzle is gone
fails the run too.

Examples:
  pourchase test
  pourchase test --accept puzzles";

/// Solve puzzles, check their claims, and compare with their snapshots
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Puzzle files, or folders of them
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Accept every change and remove the snapshots whose puzzles are gone. A puzzle that
    /// contradicts its own claims is never accepted
    #[arg(long)]
    accept: bool,
    #[command(flatten)]
    workers: Workers,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let (inputs, orphans) = snapshots::gather(&args.paths, console)?;
    let is_ci = std::env::var_os("CI")
        .is_some_and(|value| !["", "0", "false"].iter().any(|off| value.eq_ignore_ascii_case(off)));
    let work = |input: &Input, budget: &Budget, _: &mut dyn Write| {
        let mut done = snapshots::compare(input, budget, console);
        let Some(proposal) = &done.value else { return Ok(done) };
        let slot = Slot::of(&input.path);
        let (written, path) = match proposal.as_ref().map(|proposal| &proposal.change) {
            Some(change) if args.accept && done.exit == Exit::Answered => {
                (slot.accept(&change.new), &slot.accepted)
            }
            _ if is_ci => return Ok(done),
            Some(change) if change.sort != Sort::Layout => {
                (slot.propose(&change.new), &slot.pending)
            }
            _ => (slot.reject(), &slot.pending),
        };
        if let Err(error) = written {
            done.exit = Exit::Bad;
            done.notes += &snapshots::not_written(console, path, &error);
        }
        Ok(done)
    };
    let (tally, changes) = Default::default();
    let mut run = Run { args, console, orphans, tally, changes };
    let mut in_order = inputs.iter();
    let collect = |done| run.count(in_order.next().expect("each has one result"), done);
    let exit = batch::run(&inputs, &args.workers, console, work, collect)?;
    run.settle_orphans();
    run.finish(exit, is_ci)
}

#[derive(Default)]
struct Tally {
    passed: usize,
    accepted: usize,
    changed: usize,
    renamed: usize,
    new: usize,
    wrong: usize,
    bad: usize,
    out_of_budget: usize,
    /// Of those that passed.
    earlier_layout: usize,
    /// Puzzles that failed and have no snapshot. An orphan may be theirs.
    failed_unlocked: usize,
    orphans: usize,
    removed: usize,
    not_removed: usize,
}

struct Run<'a> {
    args: &'a Args,
    console: &'a Console,
    orphans: Orphans,
    tally: Tally,
    /// Only what will be shown is kept, so that a large collection needs little memory.
    changes: Vec<(Sort, String)>,
}

impl Run<'_> {
    fn count(&mut self, input: &Input, mut done: Compared) {
        let (tally, accept) = (&mut self.tally, self.args.accept);
        if let (Exit::Answered, Some(Some(proposal))) = (done.exit, &mut done.value) {
            self.orphans.recognise(proposal, self.args.workers.limits.budget().memory / 8);
        }
        let sort = done.value.as_ref().map(|it| it.as_ref().map(|proposal| proposal.change.sort));
        *match (done.exit, sort) {
            (Exit::Answered, None) => return,
            (Exit::Answered, Some(None)) => &mut tally.passed,
            (Exit::Answered, _) if accept => &mut tally.accepted,
            (Exit::Answered, Some(Some(Sort::Layout))) => {
                tally.earlier_layout += 1;
                &mut tally.passed
            }
            (Exit::Answered, Some(Some(Sort::New))) => &mut tally.new,
            (Exit::Answered, Some(Some(Sort::Renamed))) => &mut tally.renamed,
            (Exit::Answered, _) => &mut tally.changed,
            (Exit::Wrong, _) => &mut tally.wrong,
            (Exit::Bad, _) => &mut tally.bad,
            (Exit::OutOfBudget, _) => &mut tally.out_of_budget,
        } += 1;
        if done.exit != Exit::Answered && !Slot::of(&input.path).is_locked() {
            tally.failed_unlocked += 1;
        }
        let Some(proposal) = done.value.flatten() else { return };
        if accept {
            self.was_removed(proposal.remove_former(), &input.path);
        }
        if proposal.change.sort != Sort::Layout || (accept && done.exit == Exit::Answered) {
            self.show(&proposal);
        }
    }

    fn settle_orphans(&mut self) {
        for mut orphan in std::mem::take(&mut self.orphans).rest() {
            self.tally.orphans += 1;
            if self.args.accept && self.tally.failed_unlocked > 0 {
                orphan.change.summary += "; kept, as a new file that failed may be that puzzle";
            } else if self.args.accept && self.was_removed(orphan.accept(), orphan.subject()) {
                orphan.change.summary += "; removed";
                self.tally.removed += 1;
            }
            self.show(&orphan);
        }
    }

    fn was_removed(&mut self, removal: io::Result<()>, file: &Path) -> bool {
        if let Err(error) = &removal {
            let message = format!("{}: cannot remove the old snapshot: {error}", file.display());
            self.console.note(&self.console.error(message));
            self.tally.not_removed += 1;
        }
        removal.is_ok()
    }

    fn show(&mut self, proposal: &Proposal) {
        let (change, paint) = (&proposal.change, self.console.paint);
        let mut text = snapshots::headline(proposal, paint);
        if !self.args.accept && ![Sort::New, Sort::Renamed, Sort::Gone].contains(&change.sort) {
            text += &(change.diff(paint) + "\n");
        }
        self.changes.push((change.sort, text));
    }

    fn finish(self, exit: Exit, is_ci: bool) -> Result<Exit, Stop> {
        let Run { args, mut console, tally, mut changes, .. } = self;
        let is_pending = tally.changed + tally.renamed + tally.new + tally.orphans > tally.removed;
        let is_idle = tally.puzzles() == 0 && !is_pending;
        let own = match () {
            _ if is_idle || tally.not_removed > 0 => Exit::Bad,
            _ if is_pending => Exit::Wrong,
            _ => Exit::Answered,
        };
        let exit = exit.max(own);
        let tone = if exit == Exit::Answered { Tone::Good } else { Tone::Bad };
        let next = match is_pending && !is_ci && !args.accept {
            true => "; next: pourchase review, or pourchase test --accept",
            false => "",
        };
        let earlier = (tally.earlier_layout > 0).then(|| {
            let snapshots = count(tally.earlier_layout as u64, "snapshot");
            let them = if tally.earlier_layout == 1 { "it" } else { "them" };
            format!("{snapshots} in an earlier layout: --accept brings {them} up to date\n")
        });
        let summary = format!("{}{next}\n", console.paint.with(tone, tally.summary()));
        changes.sort_by_key(|&(sort, _)| sort);
        let mut report = changes.into_iter().map(|(_, text)| text).chain(earlier).chain([summary]);
        let exit = exit.after(report.try_for_each(|text| console.write_all(text.as_bytes())))?;
        if is_idle { Err(console.bad_usage(batch::NOTHING_CHECKED)) } else { Ok(exit) }
    }
}

impl Tally {
    fn counts(&self) -> [(usize, &str); 8] {
        [
            (self.passed, "passed"),
            (self.accepted, "accepted"),
            (self.changed, "changed"),
            (self.renamed, "renamed"),
            (self.new, "new"),
            (self.wrong, "with a wrong [expect]"),
            (self.bad, "with errors"),
            (self.out_of_budget, "out of budget"),
        ]
    }

    fn puzzles(&self) -> usize {
        self.counts().iter().map(|(count, _)| count).sum()
    }

    fn summary(&self) -> String {
        let mut summary = match self.puzzles() as u64 {
            0 => "no puzzles".into(),
            puzzles => {
                format!("{}: {}", count(puzzles, "puzzle"), snapshots::tally(&self.counts()))
            }
        };
        let left = self.orphans - self.removed;
        for (snapshots, state) in [(self.removed, "removed"), (left, "without a puzzle")] {
            if snapshots > 0 {
                summary += &format!("; {} {state}", count(snapshots as u64, "snapshot"));
            }
        }
        summary
    }
}
