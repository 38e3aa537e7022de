//! What `test` and `review` share: holding puzzles against their snapshots.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::budget::Budget;
use crate::snapshot::{self, Change, Slot, Sort};
use crate::text::{Clean, Paint, Tone};

use super::batch::Done;
use super::console::Console;
use super::input::{self, Input};
use super::{Exit, Stop, solve};

/// A puzzle that has an answer.
pub struct Compared {
    pub name: String,
    pub slot: Slot,
    /// `None` if its snapshot matches.
    pub change: Option<Change>,
}

/// The puzzles in `paths`, each once.
pub fn inputs(paths: &[PathBuf], console: &Console) -> Result<Vec<Input>, Stop> {
    let (mut inputs, mut owners) = (Vec::<Input>::new(), HashMap::new());
    for input in input::expand(paths) {
        if input.is_stdin() {
            return Err(
                console.bad_usage("a snapshot lives beside its file, so standard input has none")
            );
        }
        let owner = *owners.entry(Slot::of(&input.path).accepted).or_insert(inputs.len());
        match inputs.get(owner) {
            None => inputs.push(input),
            Some(same) if same.path == input.path => {}
            Some(other) => inputs.push(input.refused(
                format!("it would share its snapshot with {}", other.name()),
                "rename one of them",
            )),
        }
    }
    Ok(inputs)
}

/// Solves a puzzle and compares it. The exit code is the puzzle's own: its snapshot may be
/// accepted only if that is [`Exit::Answered`].
pub fn compare(input: &Input, budget: &Budget, console: &Console) -> Done<Compared> {
    let (puzzle, budget) = match input.load(budget, crate::puzzle::load) {
        Ok(loaded) => loaded,
        Err(failure) => return Done::failed(input, &failure, console),
    };
    let outcome = puzzle.solve(&budget);
    let done = solve::judge(input, &outcome, console);
    if done.limit.is_some() {
        return done;
    }
    let slot = Slot::of(&input.path);
    match Slot::read(&slot.accepted, budget.memory / 4) {
        Ok(stored) => {
            let change = Change::between(stored.as_deref(), snapshot::body(&outcome));
            Done { value: Some(Compared { name: input.name().into(), slot, change }), ..done }
        }
        Err(failure) => Done::failed(&Input::named(&slot.accepted), &failure, console),
    }
}

/// A line with a file's name and what its change means.
pub fn headline(name: &str, change: &Change, paint: Paint) -> String {
    let tone = if change.sort <= Sort::Damaged { Tone::Bad } else { Tone::Notable };
    format!("{}: {}\n", paint.with(Tone::Strong, Clean(name)), paint.with(tone, &change.summary))
}

/// The note for a write that failed; the file is then as it was.
pub fn not_written(console: &Console, path: &Path, error: &io::Error) -> (Exit, String) {
    (Exit::Bad, console.error(format!("cannot write {}: {error}", path.display())))
}

/// "3 passed, 1 changed", with the counts that are 0 left out.
pub fn tally(counts: &[(usize, &str)]) -> String {
    let parts: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect();
    parts.join(", ")
}
