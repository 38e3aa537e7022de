//! `pourchase review`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::budget::Budget;
use crate::snapshot::{Change, Proposal, Slot, Sort};
use crate::text::{Clean, Tone};
use ::console::{Key, Term};
use itertools::Itertools;

use super::batch;
use super::console::Console;
use super::input::Input;
use super::options::Workers;
use super::snapshots::{self, Compared};
use super::{Exit, Stop};

/// Go through the snapshots that `test` left pending
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pourchase test || pourchase review")]
pub struct Args {
    /// Puzzle files, or folders of them
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    workers: Workers,
}

#[derive(Clone, Copy)]
enum Choice {
    Accept,
    AcceptSort,
    Reject,
    Skip,
    Quit,
}

pub fn run(args: &Args, mut console: &Console) -> Result<Exit, Stop> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(console.bad_usage(
            "review needs a terminal; to accept every change, use `pourchase test --accept`",
        ));
    }
    let (pending, exit) = pending(args, console)?;
    let (mut accepted, mut removed, mut rejected, mut wholesale) = (0, 0, 0, None);
    for (index, proposal @ Proposal { slot, change, .. }) in pending.iter().enumerate() {
        let gap = if wholesale == Some(change.sort) { "" } else { "\n" };
        let headline = snapshots::headline(proposal, console.paint);
        write!(console, "{gap}[{}/{}] {headline}", index + 1, pending.len())?;
        let alike = pending[index..].partition_point(|other| other.change.sort == change.sort);
        let choice = if wholesale == Some(change.sort) {
            Choice::Accept
        } else {
            ask(console, &headline, change, alike)?
        };
        let (written, count) = match choice {
            Choice::Accept | Choice::AcceptSort => (
                proposal.accept(),
                if change.sort == Sort::Gone { &mut removed } else { &mut accepted },
            ),
            Choice::Reject => (slot.reject(), &mut rejected),
            Choice::Skip => continue,
            Choice::Quit => break,
        };
        written.map_err(|error| {
            Stop::With(Exit::Bad, snapshots::not_written(console, &slot.accepted, &error))
        })?;
        *count += 1;
        if let Choice::AcceptSort = choice {
            wholesale = Some(change.sort);
        }
    }
    let left = pending.len() - accepted - removed - rejected;
    match snapshots::tally(&[
        (accepted, "accepted"),
        (removed, "removed"),
        (rejected, "rejected"),
        (left, "still pending"),
    ]) {
        tally if tally.is_empty() => {
            writeln!(console, "Nothing to review. `pourchase test` finds the changes.")?
        }
        tally => writeln!(console, "\n{tally}")?,
    }
    Ok(exit)
}

/// The changes to go through, those that matter most first, and the puzzles' own exit code.
fn pending(args: &Args, console: &Console) -> Result<(Vec<Proposal>, Exit), Stop> {
    let (mut inputs, mut orphans) = snapshots::gather(&args.paths, console)?;
    inputs.retain(|input| {
        let slot = Slot::of(&input.path);
        let may_be_renamed = !orphans.is_empty() && !slot.is_locked();
        slot.pending.exists() || may_be_renamed || !input.path.is_file()
    });
    let (mut pending, memory) = (Vec::new(), args.workers.limits.budget().memory / 8);
    let work =
        |input: &Input, budget: &Budget, _: &mut dyn Write| Ok(refresh(input, budget, console));
    let exit = batch::run(&inputs, &args.workers, console, work, |done: Compared| {
        if let (Exit::Answered, Some(Some(mut proposal))) = (done.exit, done.value) {
            orphans.recognise(&mut proposal, memory);
            pending.push(proposal);
        }
    })?;
    pending.extend(orphans.rest());
    pending.sort_by_key(|proposal| proposal.change.sort);
    Ok((pending, exit))
}

/// Solves a puzzle again, so that what is shown and accepted is what it gives now.
fn refresh(input: &Input, budget: &Budget, console: &Console) -> Compared {
    let (mut done, slot) = (snapshots::compare(input, budget, console), Slot::of(&input.path));
    let Some(proposal) = &mut done.value else { return done };
    proposal.take_if(|proposal| proposal.change.sort == Sort::Layout);
    let Ok(Some(stored)) = Slot::read(&slot.pending, budget.memory / 4) else { return done };
    let (written, note) = match proposal.as_ref().map(|proposal| &proposal.change.new) {
        None => (slot.reject(), "it matches its snapshot again, so the pending one is dropped"),
        Some(new) if Change::to_update(Some(&stored), new.clone()).is_none() => return done,
        Some(new) => (slot.propose(new), "its pending snapshot was out of date, and is refreshed"),
    };
    match written {
        Ok(()) => done.notes += &format!("note: {}: {note}\n", Clean(&input.name())),
        Err(error) => {
            done.exit = Exit::Bad;
            done.notes += &snapshots::not_written(console, &slot.pending, &error);
        }
    }
    done
}

/// Shows the diff and waits for a key. `alike` changes of its sort are left, this one included.
fn ask(mut console: &Console, headline: &str, change: &Change, alike: usize) -> io::Result<Choice> {
    if change.sort != Sort::Renamed {
        let (diff, (rows, _)) = (change.diff(console.paint), Term::stdout().size());
        let hides_headline = diff.lines().count() + 2 > rows.into();
        write!(console, "{diff}{}", if hides_headline { headline } else { "" })?;
    }
    let is_gone = change.sort == Sort::Gone;
    let (accept, accepted) = if is_gone { ("remove", "removed") } else { ("accept", "accepted") };
    let all = format!("{accept} all {alike} {}", plural(change.sort));
    let keys = [
        Some(("a", accept)),
        (!is_gone).then_some(("r", "reject")),
        Some(("s", "skip")),
        Some(("q", "quit")),
        (alike > 1).then_some(("A", &*all)),
    ];
    let paint = console.paint;
    let keys = keys
        .iter()
        .flatten()
        .map(|(key, does)| format!("{} {does}", paint.with(Tone::Strong, key)));
    write!(console, "{} > ", keys.format("  "))?;
    console.flush()?;
    let (choice, word) = loop {
        break match Term::stdout().read_key_raw()? {
            Key::Char('a') => (Choice::Accept, accepted),
            Key::Char('A') => (Choice::AcceptSort, accepted),
            Key::Char('r' | 'R') if !is_gone => (Choice::Reject, "rejected"),
            Key::Char('s' | 'S' | 'r' | 'R') => (Choice::Skip, "skipped"),
            Key::Char('q' | 'Q' | '\u{4}') | Key::Escape | Key::CtrlC => (Choice::Quit, "quit"),
            _ if !io::stdout().is_terminal() => return Err(io::ErrorKind::UnexpectedEof.into()),
            _ => continue,
        };
    };
    writeln!(console, "{word}")?;
    Ok(choice)
}

fn plural(sort: Sort) -> &'static str {
    match sort {
        Sort::Answer => "changed answers",
        Sort::Gone => "without a puzzle",
        Sort::Damaged => "damaged ones",
        Sort::Puzzle => "changed puzzles",
        Sort::Trace => "changed traces",
        Sort::Wording | Sort::Layout => "changes of wording",
        Sort::Renamed => "renamed ones",
        Sort::New => "new ones",
    }
}
