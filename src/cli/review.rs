//! `pourchase review`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use crate::budget::Budget;
use crate::snapshot::{Change, Slot, Sort};
use crate::text::{Clean, Tone};
use ::console::{Key, Term};

use super::batch::{self, Done};
use super::console::Console;
use super::input::Input;
use super::options::Workers;
use super::snapshots::{self, Compared};
use super::{Exit, Stop};

/// Go through the snapshots that `test` left pending
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pourchase test puzzles || pourchase review puzzles")]
pub struct Args {
    /// Puzzle files, or folders of them
    #[arg(required = true, value_name = "PATH")]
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
    let mut inputs = snapshots::inputs(&args.paths, console)?;
    inputs.retain(|input| Slot::of(&input.path).pending.exists() || !input.path.is_file());
    let mut pending = Vec::new();
    let work =
        |input: &Input, budget: &Budget, _: &mut dyn Write| Ok(refresh(input, budget, console));
    let exit = batch::run(&inputs, &args.workers, console, work, |done: Done<Compared>| {
        let acceptable = done.value.filter(|_| done.exit == Exit::Answered);
        pending.extend(
            acceptable.and_then(|Compared { name, slot, change }| Some((name, slot, change?))),
        );
    })?;
    pending.sort_by_key(|(.., change)| change.sort);

    let (mut accepted, mut rejected, mut wholesale) = (0, 0, None);
    for (index, (name, slot, change)) in pending.iter().enumerate() {
        let gap = if wholesale == Some(change.sort) { "" } else { "\n" };
        let headline = snapshots::headline(name, change, console.paint);
        write!(console, "{gap}[{}/{}] {headline}", index + 1, pending.len())?;
        let alike = pending[index..].partition_point(|(.., other)| other.sort == change.sort);
        let choice = if wholesale == Some(change.sort) {
            Choice::Accept
        } else {
            ask(console, &headline, change, alike)?
        };
        let (written, count) = match choice {
            Choice::Accept | Choice::AcceptSort => (slot.accept(&change.new), &mut accepted),
            Choice::Reject => (slot.reject(), &mut rejected),
            Choice::Skip => continue,
            Choice::Quit => break,
        };
        written.map_err(|error| {
            let (exit, note) = snapshots::not_written(console, &slot.accepted, &error);
            Stop::With(exit, note)
        })?;
        *count += 1;
        if let Choice::AcceptSort = choice {
            wholesale = Some(change.sort);
        }
    }
    let left = pending.len() - accepted - rejected;
    match snapshots::tally(&[
        (accepted, "accepted"),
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

/// Solves a puzzle again, so that what is shown and accepted is what it gives now.
fn refresh(input: &Input, budget: &Budget, console: &Console) -> Done<Compared> {
    let mut done = snapshots::compare(input, budget, console);
    let Some(Compared { name, slot, change }) = &done.value else { return done };
    let stored = Slot::read(&slot.pending, budget.memory / 4).ok().flatten();
    let (written, note) = match change {
        None => (slot.reject(), "it matches its snapshot again, so the pending one is dropped"),
        Some(change) if Change::between(stored.as_deref(), change.new.clone()).is_none() => {
            return done;
        }
        Some(change) => {
            (slot.propose(&change.new), "its pending snapshot was out of date, and is refreshed")
        }
    };
    let (exit, note) = match written {
        Ok(()) => (done.exit, format!("note: {}: {note}\n", Clean(name))),
        Err(error) => snapshots::not_written(console, &slot.pending, &error),
    };
    (done.exit, done.notes) = (exit, done.notes + &note);
    done
}

/// Shows the diff and waits for a key. `alike` changes of its sort are left, this one included.
fn ask(mut console: &Console, headline: &str, change: &Change, alike: usize) -> io::Result<Choice> {
    let (diff, (rows, _)) = (change.diff(console.paint), Term::stdout().size());
    let hides_headline = diff.lines().count() + 2 > rows.into();
    write!(console, "{diff}{}", if hides_headline { headline } else { "" })?;
    let sort = match change.sort {
        Sort::Answer => "changed answers",
        Sort::Damaged => "damaged ones",
        Sort::Puzzle => "changed puzzles",
        Sort::Trace => "changed traces",
        Sort::Wording => "changes of wording",
        Sort::New => "new ones",
        Sort::Layout => "earlier layouts",
    };
    let key = |key| console.paint.with(Tone::Strong, key);
    let rest =
        if alike > 1 { format!("  {} accept all {alike} {sort}", key("A")) } else { String::new() };
    write!(
        console,
        "{} accept  {} reject  {} skip  {} quit{rest} > ",
        key("a"),
        key("r"),
        key("s"),
        key("q")
    )?;
    console.flush()?;
    let (choice, word) = loop {
        break match Term::stdout().read_key_raw()? {
            Key::Char('a') => (Choice::Accept, "accepted"),
            Key::Char('A') => (Choice::AcceptSort, "accepted"),
            Key::Char('r' | 'R') => (Choice::Reject, "rejected"),
            Key::Char('s' | 'S') => (Choice::Skip, "skipped"),
            Key::Char('q' | 'Q' | '\u{4}') | Key::Escape | Key::CtrlC => (Choice::Quit, "quit"),
            _ => continue,
        };
    };
    writeln!(console, "{word}")?;
    Ok(choice)
}
