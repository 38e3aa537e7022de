//! `pourchase solve --watch`
//!
//! Many editors save by writing a new file and renaming it, which would end a watch on the file
//! itself. So a file is watched through its folder.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::console::Console;
use super::input::Input;
use super::{Exit, Stop};

/// One save is often several events. It is over when this long has passed without one.
const QUIET: Duration = Duration::from_millis(60);

/// Runs `solve` now and after every change to `paths`, until it is interrupted.
pub fn run(
    paths: &[PathBuf],
    mut console: &Console,
    solve: impl Fn() -> Result<Exit, Stop>,
) -> Result<Exit, Stop> {
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender)
        .map_err(|error| console.bad_usage(format!("cannot watch files: {error}")))?;
    let mut watched = Vec::new();
    for path in paths {
        if Input::named(path).is_stdin() {
            return Err(console.bad_usage("--watch needs files, not standard input"));
        }
        let places = watch(&mut watcher, path);
        watched.extend(places.map_err(|error| {
            console.bad_usage(format!("cannot watch {}: {error}", path.display()))
        })?);
    }
    let concerns = |changed: &PathBuf| {
        let may_hold_puzzles =
            changed.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("toml"));
        watched
            .iter()
            .any(|path| changed == path || (may_hold_puzzles && changed.starts_with(path)))
    };
    // After an error some events may be lost, so it counts as a change.
    let is_change = |event: &notify::Result<Event>| {
        event.as_ref().map_or(true, |event| {
            event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(concerns))
        })
    };
    loop {
        if io::stdout().is_terminal() {
            ::console::Term::stdout().clear_screen()?;
        }
        match solve() {
            Err(Stop::With(_, message)) => console.note(&message),
            solved => drop(solved?),
        }
        console.flush()?;
        console.note("\nWatching for changes. Ctrl-C ends it.\n");
        if !events.iter().any(|event| is_change(&event)) {
            return Err(console.bad_usage("the system ended the watch"));
        }
        std::thread::sleep(QUIET);
        while events.try_iter().filter(is_change).count() > 0 {
            std::thread::sleep(QUIET);
        }
    }
}

/// Watches a path, and returns what events will call it: for a link, its own name and its target's.
fn watch(watcher: &mut impl Watcher, path: &Path) -> notify::Result<Vec<PathBuf>> {
    let target = path.canonicalize()?;
    if target.is_dir() {
        watcher.watch(&target, RecursiveMode::Recursive)?;
        return Ok(vec![target]);
    }
    let absolute = std::path::absolute(path)?;
    let folder = |file: &Path| file.parent().unwrap_or(file).canonicalize();
    let files = vec![folder(&absolute)?.join(path.file_name().unwrap_or_default()), target];
    for file in &files {
        watcher.watch(&folder(file)?, RecursiveMode::NonRecursive)?;
    }
    Ok(files)
}
