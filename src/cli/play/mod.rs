//! `pourchase play`: the terminal, and the loop that feeds keys and time to the player.

mod board;
mod hand;
mod player;
#[cfg(test)]
mod tests;
mod tiles;
mod timeline;
mod vessels;

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use crate::budget::{Budget, Known};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};

use super::console::Console;
use super::input::Input;
use super::options::Limits;
use super::{Exit, Stop, solve};
use player::Player;

/// The longest wait for a key, and so the time between two frames of a run.
const FRAME: Duration = Duration::from_millis(40);
/// How long a hint may take, unless `--timeout` says.
const HINT_TIME: Duration = Duration::from_secs(5);

/// Step through a puzzle in the terminal, or try it yourself
#[derive(clap::Args)]
#[command(after_help = "The keys are shown on the screen.\n\nExample:\n  pourchase play jugs.toml")]
pub struct Args {
    /// The puzzle file, or - for standard input
    path: PathBuf,
    /// Open on your own moves, and keep the answer back until you ask for it
    #[arg(long = "try")]
    tries: bool,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let input = Input::named(&args.path);
    if !super::console::can_redraw(&io::stdout())
        || !(io::stdin().is_terminal() || input.is_stdin())
    {
        return Err(
            console.bad_usage("play needs a terminal; `pourchase solve` writes the trace as text")
        );
    }
    let (puzzle, budget) = input
        .load(&args.limits.budget(), crate::puzzle::load)
        .map_err(|failure| console.stop(&input.name(), failure))?;
    if args.tries {
        super::game_of(&puzzle, &input.name(), "--try", console)?;
    }
    let progress = |known: Known| {
        console.tick(|| if args.tries { "thinking".into() } else { known.to_string() })
    };
    let outcome = puzzle.solve(&Budget { progress: Some(&progress), ..budget });
    io::Write::flush(&mut { console })?;

    let budget = Budget { time: budget.time.or(Some(HINT_TIME)), ..budget };
    let mut player = Player::new(&outcome, budget, args.tries);
    let played = ratatui::try_init().and_then(|terminal| {
        // Dropping it would panic if the terminal is gone.
        let mut terminal = ManuallyDrop::new(terminal);
        serve(&mut terminal, &mut player).and(terminal.show_cursor())
    });
    played
        .and(ratatui::try_restore())
        .map_err(|error| console.bad_usage(format!("cannot use the terminal: {error}")))?;
    let done = solve::judge::<()>(&input, &outcome, console);
    console.note(&done.notes);
    Ok(done.exit)
}

fn serve(terminal: &mut DefaultTerminal, player: &mut Player) -> io::Result<()> {
    // A signal to end ends the loop, so that the terminal is restored.
    let is_ended = Arc::new(AtomicBool::new(false));
    for &signal in signal_hook::consts::TERM_SIGNALS {
        signal_hook::flag::register(signal, Arc::clone(&is_ended))?;
    }
    // Reading never returns once the terminal is gone, so it has a thread of its own.
    let (sender, events) = mpsc::channel();
    std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;

    let (mut last_frame, mut is_stale) = (Instant::now(), true);
    while !is_ended.load(Ordering::Relaxed) && io::stdout().is_terminal() {
        if is_stale {
            terminal.draw(|frame| player.draw(frame))?;
        }
        is_stale = player.think();
        if !is_stale && let Ok(event) = events.recv_timeout(FRAME) {
            is_stale = true;
            if let Event::Key(key) = event?
                && key.kind != KeyEventKind::Release
            {
                let is_interrupt =
                    key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char('c');
                if is_interrupt || player.press(key.code).is_break() {
                    break;
                }
            }
        }
        is_stale |= player.wait(std::mem::replace(&mut last_frame, Instant::now()).elapsed());
    }
    Ok(())
}
