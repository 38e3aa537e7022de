//! What `test` and `review` share: holding puzzles against their snapshots.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::budget::Budget;
use crate::read::Invalid;
use crate::snapshot::{self, Change, Orphans, Proposal, Slot, Sort};
use crate::text::{Clean, Paint, Tone};

use super::batch::Done;
use super::console::Console;
use super::input::{self, Input, Search};
use super::{Stop, solve};

/// A puzzle that has an answer, with the change to its snapshot unless that matches.
pub type Compared = Done<Option<Proposal>>;

/// The puzzles in `paths` and those of the snapshots there, each once; and the snapshots that have
/// none.
pub fn gather(paths: &[PathBuf], console: &Console) -> Result<(Vec<Input>, Orphans), Stop> {
    let (mut puzzles, mut snapshots) = (Puzzles::default(), Vec::new());
    for input in input::search(paths, Search::PuzzlesAndSnapshots) {
        if input.is_stdin() {
            let message = "a snapshot lives beside its file, so standard input has none";
            return Err(console.bad_usage(message));
        }
        match !input.is_named() && Orphans::is_snapshot(&input.path) {
            true => snapshots.push(input),
            false => puzzles.add(input),
        }
    }
    let (mut orphans, mut seen) = (Orphans::default(), HashSet::new());
    for snapshot in snapshots {
        let place = puzzles.place_of(&snapshot.path);
        if puzzles.owners.contains_key(&place) || !seen.insert(place) {
            continue;
        }
        match orphans.puzzle_of(&snapshot.path) {
            Ok(puzzle) => puzzle.into_iter().for_each(|puzzle| puzzles.add(Input::named(&puzzle))),
            Err(error) => puzzles.inputs.push(snapshot.refused(error.into())),
        }
    }
    Ok((puzzles.inputs, orphans))
}

#[derive(Default)]
struct Puzzles {
    inputs: Vec<Input>,
    /// Which input has the snapshot at each [place](Self::place_of).
    owners: HashMap<PathBuf, usize>,
    real_folders: HashMap<PathBuf, PathBuf>,
}

impl Puzzles {
    fn add(&mut self, input: Input) {
        let place = self.place_of(&Slot::of(&input.path).accepted);
        let owner = *self.owners.entry(place).or_insert(self.inputs.len());
        let real = |input: &Input| input.path.canonicalize().unwrap_or(input.path.clone());
        let input = match self.inputs.get(owner) {
            None => input,
            Some(same) if real(same) == real(&input) => return,
            Some(other) => {
                let message = format!("it would share its snapshot with {}", other.name());
                input.refused(Invalid::new(message, "rename one of them"))
            }
        };
        self.inputs.push(input);
    }

    /// One path for a snapshot, however its folder was reached.
    fn place_of(&mut self, snapshot: &Path) -> PathBuf {
        let folder = snapshot.parent().unwrap_or(snapshot);
        let real = self.real_folders.entry(folder.into()).or_insert_with(|| {
            let yet_to_make =
                |_| folder.with_file_name(".").canonicalize().map(|it| it.join("snapshots"));
            folder.canonicalize().or_else(yet_to_make).unwrap_or_else(|_| folder.into())
        });
        real.join(snapshot.file_name().unwrap_or_default())
    }
}

/// Solves a puzzle and compares it. The exit code is the puzzle's own: its snapshot may be
/// accepted only if that is `Answered`.
pub fn compare(input: &Input, budget: &Budget, console: &Console) -> Compared {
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
    match slot.stored(budget.memory / 4) {
        Ok(stored) => {
            let change = Change::to_update(stored.as_deref(), snapshot::body(&outcome));
            Done { value: Some(change.map(|change| Proposal::new(slot, change))), ..done }
        }
        Err(failure) => Done::failed(&Input::named(&slot.accepted), &failure, console),
    }
}

/// A line with a file's name and what its change means.
pub fn headline(proposal: &Proposal, paint: Paint) -> String {
    let (name, Change { sort, summary, .. }) =
        (proposal.subject().to_string_lossy(), &proposal.change);
    let tone = if *sort <= Sort::Damaged { Tone::Bad } else { Tone::Notable };
    format!("{}: {}\n", paint.with(Tone::Strong, Clean(&name)), paint.with(tone, summary))
}

/// The note for a write that failed; the file is then as it was.
pub fn not_written(console: &Console, path: &Path, error: &io::Error) -> String {
    console.error(format!("cannot write {}: {error}", path.display()))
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
