//! Works on many inputs at once, and lets their results out in input order.
//!
//! Each worker has a share of the memory. An input that overflows its share is run again
//! alone with all of it and all of its time, so no result depends on what ran beside it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, RwLock};
use std::thread;

use crate::budget::{Budget, Known, Limit, Resource};
use crate::read::Failure;
use crate::text::Clean;

use super::console::Console;
use super::input::Input;
use super::options::Workers;
use super::{Exit, Stop};

const MOST_WORKERS: u64 = 256;
/// A thread's stack and heap are not counted, so each worker needs this much of the budget.
const WORKER_MEMORY: u64 = 2 << 20;
/// The most output of one input that waits for its turn. Longer output streams in a run alone.
const MOST_HELD: u64 = 16 << 20;

pub const NOTHING_CHECKED: &str = "no puzzle was found, so nothing was checked";

/// An input: a file, or some of the cases in one.
pub trait Job: Sync + Sized {
    fn name(&self) -> Cow<'_, str>;

    /// Whether it can be worked on a second time.
    fn is_repeatable(&self) -> bool {
        true
    }

    /// How far the work has come when some, but not all, are done.
    fn tally(all: &[Self], done: usize) -> String;
}

impl Job for Input {
    fn name(&self) -> Cow<'_, str> {
        Input::name(self)
    }

    fn is_repeatable(&self) -> bool {
        self.is_rereadable()
    }

    fn tally(all: &[Input], done: usize) -> String {
        format!("{done} of {} files", all.len())
    }
}

/// How the work on one input went.
pub struct Done<T> {
    pub exit: Exit,
    /// For standard error.
    pub notes: String,
    pub limit: Option<Limit>,
    pub value: Option<T>,
}

impl<T> Done<T> {
    pub fn with(value: T) -> Done<T> {
        Done { exit: Exit::Answered, notes: String::new(), limit: None, value: Some(value) }
    }

    /// For an input that has no outcome.
    pub fn failed(input: &Input, failure: &Failure, console: &Console) -> Done<T> {
        let (exit, notes) = match input.is_passed_over(failure) {
            true => (
                Exit::Answered,
                format!("note: {} is not a puzzle; passed over\n", Clean(&input.name())),
            ),
            false => console.failure(&input.name(), failure),
        };
        let limit = if let Failure::Limit(limit) = failure { Some(*limit) } else { None };
        Done { exit, notes, limit, value: None }
    }
}

/// Runs `work` on each input and gives its result to `collect`, in order. What `work` writes
/// goes to standard output, also in order. Returns the highest exit code.
pub fn run<T: Send>(
    inputs: &[Input],
    workers: &Workers,
    console: &Console,
    work: impl Fn(&Input, &Budget, &mut dyn Write) -> Result<Done<T>, Stop> + Sync,
    collect: impl FnMut(Done<T>) + Send,
) -> Result<Exit, Stop> {
    run_within(inputs, workers.jobs, workers.limits.budget(), console, work, collect)
}

/// The same for inputs of any sort, which share the memory of `budget`.
pub fn run_within<J: Job, T: Send>(
    inputs: &[J],
    jobs: Option<NonZeroUsize>,
    budget: Budget<'static>,
    console: &Console,
    work: impl Fn(&J, &Budget, &mut dyn Write) -> Result<Done<T>, Stop> + Sync,
    collect: impl FnMut(Done<T>) + Send,
) -> Result<Exit, Stop> {
    let cores = || thread::available_parallelism().ok();
    let most = (budget.memory / WORKER_MEMORY).clamp(1, MOST_WORKERS) as usize;
    let threads = match inputs.len() {
        ..=1 => 1,
        inputs => jobs.or_else(cores).map_or(1, usize::from).min(inputs).min(most),
    };
    let turns =
        Turns { next: 0, waiting: BTreeMap::new(), held: 0, exit: Ok(Exit::Answered), collect };
    let batch = Batch {
        inputs,
        console,
        work,
        budget,
        threads: threads as u64,
        taken: AtomicUsize::new(0),
        floor: RwLock::new(()),
        turns: Mutex::new(turns),
        has_room: Condvar::new(),
    };
    console.begin();
    thread::scope(|scope| {
        // Where the system grants fewer threads, the others do their work.
        (1..threads)
            .for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, || batch.serve())));
        batch.serve();
    });
    batch.turns.into_inner().expect("no worker panics").exit
}

/// What waits for an input's turn.
enum Waiting<T> {
    Ready(Done<T>, Vec<u8>),
    /// It has to run alone.
    Alone,
}

impl<T> Waiting<T> {
    fn bytes(&self) -> u64 {
        let text = if let Waiting::Ready(done, output) = self {
            done.notes.len() + output.capacity()
        } else {
            0
        };
        (2 * size_of::<Self>() + text) as u64
    }
}

struct Turns<T, C> {
    next: usize,
    waiting: BTreeMap<usize, Waiting<T>>,
    held: u64,
    exit: Result<Exit, Stop>,
    collect: C,
}

struct Batch<'a, J, T, W, C> {
    inputs: &'a [J],
    console: &'a Console,
    work: W,
    budget: Budget<'static>,
    threads: u64,
    taken: AtomicUsize,
    /// Workers share it, and a run alone has it to itself.
    floor: RwLock<()>,
    turns: Mutex<Turns<T, C>>,
    has_room: Condvar,
}

impl<J: Job, T, W, C> Batch<'_, J, T, W, C>
where
    W: Fn(&J, &Budget, &mut dyn Write) -> Result<Done<T>, Stop>,
    C: FnMut(Done<T>),
{
    fn serve(&self) {
        // Finished results may take this much memory; workers wait while they take more.
        let room = self.budget.memory / 16;
        loop {
            let index = self.taken.fetch_add(1, Ordering::Relaxed);
            let Some(input) = self.inputs.get(index) else { return };
            let result = match self.threads > 1 && input.is_repeatable() {
                true => self.try_shared(index, room),
                false => Waiting::Alone,
            };
            let mut turns = self.turns.lock().expect("no worker panics");
            turns.held += result.bytes();
            turns.waiting.insert(index, result);
            let was_full = turns.held > room;
            self.let_out(&mut turns);
            if was_full || turns.exit.is_err() {
                self.has_room.notify_all();
            }
            let must_wait = |turns: &mut Turns<T, C>| turns.held > room && turns.exit.is_ok();
            if self.has_room.wait_while(turns, must_wait).expect("no worker panics").exit.is_err() {
                return;
            }
        }
    }

    fn try_shared(&self, index: usize, room: u64) -> Waiting<T> {
        let _shared = self.floor.read();
        let mut output = Capped(Vec::with_capacity(1024), (room / self.threads).min(MOST_HELD));
        // Half is held back for waiting results, and for small blocks that the allocator keeps.
        let share = Budget { memory: self.budget.memory / 2 / self.threads, ..self.budget };
        match self.attempt(index, share, &mut output) {
            Ok(done) if done.limit.is_none_or(|limit| limit.resource != Resource::Memory) => {
                Waiting::Ready(done, output.0)
            }
            _ => Waiting::Alone,
        }
    }

    fn attempt(&self, index: usize, budget: Budget, out: &mut dyn Write) -> Result<Done<T>, Stop> {
        let (inputs, console) = (self.inputs, self.console);
        let progress = |known: Known| {
            console.tick(|| {
                let place = format!(" ({} of {})", index + 1, inputs.len());
                format!(
                    "{}{}: {known}",
                    inputs[index].name(),
                    if inputs.len() > 1 { &place } else { "" }
                )
            });
        };
        (self.work)(&inputs[index], &Budget { progress: Some(&progress), ..budget }, out)
    }

    /// Lets out every result whose turn has come.
    fn let_out(&self, turns: &mut Turns<T, C>) {
        let mut console = self.console;
        while let Ok(exit) = turns.exit
            && let Some(result) = turns.waiting.remove(&turns.next)
        {
            turns.held -= result.bytes();
            let done = match result {
                Waiting::Ready(done, output) => {
                    console.write_all(&output).map(|()| done).map_err(Stop::from)
                }
                Waiting::Alone => {
                    let _alone = self.floor.write();
                    self.attempt(turns.next, self.budget, &mut console)
                }
            };
            turns.next += 1;
            turns.exit = match done {
                Ok(done) => {
                    console.note(&done.notes);
                    let exit = exit.max(done.exit);
                    (turns.collect)(done);
                    Ok(exit)
                }
                // A reader that leaves ends the work, but undoes no failure so far.
                Err(Stop::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                    Err(Stop::With(exit, String::new()))
                }
                Err(stop) => Err(stop),
            };
            if turns.next < self.inputs.len() {
                console.tick(|| J::tally(self.inputs, turns.next));
            }
        }
    }
}

/// A buffer that refuses to grow past a size.
struct Capped(Vec<u8>, u64);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.0.len() + bytes.len()) as u64 > self.1 {
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn a_run_alone_has_all_of_the_time() {
        let options = Workers::augment_args(Command::new("test"));
        let options = options.get_matches_from(["test", "--jobs", "2", "--timeout", "6"]);
        let workers = Workers::from_arg_matches(&options).unwrap();
        let whole = workers.limits.budget();
        let work = |_: &Input, budget: &Budget, _: &mut dyn Write| {
            let limit = Limit { resource: Resource::Memory, known: Known::Nothing };
            let limit = (budget.memory < whole.memory).then_some(limit);
            Ok(Done { limit, ..Done::with((budget.memory, budget.time)) })
        };
        let (inputs, mut given) =
            ([file!(); 2].map(|file| Input::named(file.as_ref())), Vec::new());
        run(&inputs, &workers, &Console::new(), work, |done| given.extend(done.value)).unwrap();
        assert_eq!(given, [(whole.memory, whole.time); 2]);
    }
}
