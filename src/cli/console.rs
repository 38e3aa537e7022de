//! Standard output and standard error, shared by all threads, with a line of progress.

use std::env;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::read::Failure;
use crate::render::{Advice, Style};
use crate::text::{Clean, Paint, Tone};
use anstream::{AutoStream, ColorChoice};

use super::{Exit, Stop};

/// How long work goes on before progress shows, and how often it is redrawn.
const PATIENCE: Duration = Duration::from_secs(1);
const FRAME: Duration = Duration::from_millis(100);

/// The options that get a reader more, for the library to name.
pub const ADVICE: Advice = Advice {
    memory: Some("raise --max-memory"),
    time: Some("raise --timeout"),
    steps: Some("--steps all shows them"),
    rows: Some("--format json lists them"),
    figures: Some("--thorough finds them"),
};

/// Whether a stream is a terminal that obeys escape codes.
pub fn can_redraw(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && !is_dumb()
}

fn is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Writing to a `&Console` writes to standard output.
pub(super) struct Console {
    /// For standard output.
    pub paint: Paint,
    /// For standard error.
    error_paint: Paint,
    shows_progress: bool,
    state: Mutex<State>,
}

struct State {
    out: BufWriter<Stdout>,
    began: Instant,
    next_frame: Instant,
    has_progress_line: bool,
}

impl State {
    fn clear_progress(&mut self) {
        if std::mem::take(&mut self.has_progress_line) {
            let _ = ::console::Term::stderr().clear_line();
        }
    }
}

impl Console {
    pub fn new() -> Console {
        // `anstream` would colour even a dumb terminal where `CI` or `CLICOLOR` is set.
        let is_plain = is_dumb() && env::var_os("CLICOLOR_FORCE").is_none();
        let paint =
            |choice| if is_plain || choice == ColorChoice::Never { Paint::OFF } else { Paint::ON };
        let (out, now) = (BufWriter::with_capacity(1 << 16, io::stdout()), Instant::now());
        Console {
            paint: paint(AutoStream::choice(&io::stdout())),
            error_paint: paint(AutoStream::choice(&io::stderr())),
            shows_progress: can_redraw(&io::stderr()),
            state: Mutex::new(State {
                out,
                began: now,
                next_frame: now + FRAME,
                has_progress_line: false,
            }),
        }
    }

    /// For standard output.
    pub fn style(&self) -> Style {
        Style { paint: self.paint, advice: ADVICE, ..Style::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes to standard error, after the results so far. A failure to do so has no better
    /// place to be reported.
    pub fn note(&self, text: &str) {
        if !text.is_empty() {
            let mut state = self.state();
            state.clear_progress();
            let _ = state.out.flush();
            let _ = io::stderr().write_all(text.as_bytes());
        }
    }

    /// Ends a command whose whole job is to write `bytes`.
    pub fn print(mut self: &Self, bytes: &[u8]) -> Result<Exit, Stop> {
        Ok(self.write_all(bytes).map(|()| Exit::Answered)?)
    }

    /// Starts the clock of the progress line anew.
    pub fn begin(&self) {
        self.state().began = Instant::now();
    }

    /// Called often during work. Now and then it lets finished results out, and shows `status`.
    pub fn tick(&self, status: impl FnOnce() -> String) {
        let (mut state, now) = (self.state(), Instant::now());
        if now < state.next_frame {
            return;
        }
        state.next_frame = now + FRAME;
        // A failure stays in the buffer, and the next write or flush reports it.
        let _ = state.out.flush();
        if self.shows_progress && now - state.began >= PATIENCE {
            let term = ::console::Term::stderr();
            let line = format!("{:.1} s  {}", (now - state.began).as_secs_f64(), Clean(&status()));
            state.clear_progress();
            let _ = term.write_str(&::console::truncate_str(
                &line,
                usize::from(term.size().1).saturating_sub(1),
                "…",
            ));
            state.has_progress_line = true;
        }
    }

    /// Lets `write` write one of several texts, under a line with its file's name. If it writes
    /// nothing, neither does this.
    pub fn headed<T>(
        &self,
        out: &mut dyn Write,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        struct Headed<'a>(&'a mut dyn Write, Option<String>);
        impl Write for Headed<'_> {
            fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
                self.1.take().map_or(Ok(()), |heading| self.0.write_all(heading.as_bytes()))?;
                self.0.write(bytes)
            }

            fn flush(&mut self) -> io::Result<()> {
                self.0.flush()
            }
        }
        let heading =
            format!("{}\n", self.paint.with(Tone::Faint, format_args!("==> {} <==", Clean(name))));
        let mut headed = Headed(out, Some(heading));
        let value = write(&mut headed)?;
        if headed.1.is_none() {
            writeln!(out)?;
        }
        Ok(value)
    }

    /// A line for standard error.
    pub fn error(&self, message: impl Display) -> String {
        format!("{}: {}\n", self.error_paint.with(Tone::Bad, "error"), Clean(&message.to_string()))
    }

    pub fn bad_usage(&self, message: impl Display) -> Stop {
        Stop::With(Exit::Bad, self.error(message))
    }

    /// The exit code and the report for an input that has no outcome.
    pub fn failure(&self, name: &str, failure: &Failure) -> (Exit, String) {
        match failure {
            Failure::Invalid(invalid) => (Exit::Bad, invalid.render(name, self.error_paint)),
            Failure::Limit(limit) => {
                (Exit::OutOfBudget, self.error(format!("{name}: {}", ADVICE.on(*limit))))
            }
        }
    }

    /// The same, for a command that has nothing else to do.
    pub fn stop(&self, name: &str, failure: impl Into<Failure>) -> Stop {
        let (exit, message) = self.failure(name, &failure.into());
        Stop::With(exit, message)
    }
}

impl Write for &Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.state();
        state.clear_progress();
        state.out.write_all(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut state = self.state();
        state.clear_progress();
        state.out.flush()
    }
}
