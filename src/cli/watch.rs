//! `pourchase solve --watch`
//!
//! Events only say when to look. Whether anything changed is told by the files that would be
//! solved, so it does not matter how they were saved, or what else is busy in their folders.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant, SystemTime};

use notify_debouncer_mini::new_debouncer;
use notify_debouncer_mini::notify::{RecursiveMode, Watcher};
use same_file::Handle;

use super::console::{self, Console};
use super::input::{self, Input};
use super::{Exit, Stop};

/// One save is often several events. It is over when this long has passed without one.
const QUIET: Duration = Duration::from_millis(60);
/// How soon it looks without an event. A folder that was made anew sends none, nor does a share.
const PATIENCE: Duration = Duration::from_millis(500);

/// Runs `solve` now and after every change to `paths`, until it is interrupted.
pub fn run(
    paths: &[PathBuf],
    mut console: &Console,
    solve: impl Fn() -> Result<Exit, Stop>,
) -> Result<Exit, Stop> {
    for path in paths {
        if Input::named(path).is_stdin() {
            return Err(console.bad_usage("--watch needs files, not standard input"));
        }
        let refusal =
            |error| console.bad_usage(format!("cannot watch {}: {error}", path.display()));
        path.metadata().map_err(refusal)?;
    }
    let (sender, events) = mpsc::channel();
    let mut debouncer = new_debouncer(QUIET, sender)
        .map_err(|error| console.bad_usage(format!("cannot watch files: {error}")))?;
    let outputs: Vec<_> = [Handle::stdout(), Handle::stderr()].into_iter().flatten().collect();
    let outputs: Vec<_> = outputs.iter().filter_map(is_file).collect();
    let mut solved = None;
    loop {
        let began = Instant::now();
        let stamps: Vec<_> =
            input::expand(paths).into_iter().map(|it| Stamp::of(it.path, &outputs)).collect();
        // Among very many files, looking takes no more than a twentieth of the time.
        let patience = PATIENCE.max(20 * began.elapsed());
        if solved.as_ref() != Some(&stamps) {
            watch_folders(debouncer.watcher(), &stamps);
            if console::can_redraw(&io::stdout()) {
                ::console::Term::stdout().clear_screen()?;
            }
            match solve() {
                Err(Stop::With(_, message)) if !message.is_empty() => console.note(&message),
                solved => drop(solved?),
            }
            console.flush()?;
            console.note("\nWatching for changes. Ctrl-C ends it.\n");
            solved = Some(stamps);
        }
        let _ = events.recv_timeout(patience);
        events.try_iter().for_each(drop);
    }
}

fn is_file(handle: &Handle) -> Option<&Handle> {
    handle.as_file().metadata().ok()?.is_file().then_some(handle)
}

/// What differs once a file has been saved, replaced, or linked to another.
#[derive(PartialEq)]
struct Stamp {
    path: PathBuf,
    link: Option<PathBuf>,
    state: Option<(u64, Option<SystemTime>, Option<SystemTime>, std::fs::Permissions)>,
}

impl Stamp {
    fn of(path: PathBuf, outputs: &[&Handle]) -> Stamp {
        // Our own output may be among the files, and is no reason to write more of it.
        let is_output = |path| Handle::from_path(path).is_ok_and(|file| outputs.contains(&&file));
        let file = path.metadata().ok().filter(|file| file.is_file());
        let file = file.filter(|_| outputs.is_empty() || !is_output(&path));
        let state =
            file.map(|it| (it.len(), it.modified().ok(), it.created().ok(), it.permissions()));
        let link = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
        Stamp { path, link, state }
    }
}

/// Many editors save by renaming a new file, which would end a watch on the file itself.
fn watch_folders(watcher: &mut dyn Watcher, stamps: &[Stamp]) {
    let files = stamps.iter().flat_map(|stamp| stamp.link.iter().chain([&stamp.path]));
    for folder in files.filter_map(|file| file.parent()).collect::<HashSet<_>>() {
        // Where the system refuses a watch, a save shows after `PATIENCE`.
        let _ = watcher.watch(&Path::new(".").join(folder), RecursiveMode::NonRecursive);
    }
}
