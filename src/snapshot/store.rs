//! Where snapshots are kept. Nothing here replaces or removes a file that is not the puzzle's own.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::header::{self, has_extension};
use crate::disk;
use crate::read::{Failure, Invalid};

/// Enough of a file to tell whose it is.
const HEAD_BYTES: u64 = 4096;

/// The snapshot files of one puzzle: for `dir/x.toml`, `dir/snapshots/x.snap` and a pending
/// `x.snap.new` beside it.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The accepted snapshot.
    pub accepted: PathBuf,
    /// The one that waits for review.
    pub pending: PathBuf,
    pub(super) puzzle: PathBuf,
}

impl Slot {
    /// The slot of the puzzle file at `path`.
    pub fn of(path: &Path) -> Slot {
        let stem = path.file_stem().filter(|_| has_extension(path, "toml"));
        let name = stem.or(path.file_name()).unwrap_or_default();
        let accepted = path.with_file_name("snapshots").join(name).with_added_extension("snap");
        Slot { pending: accepted.with_added_extension("new"), accepted, puzzle: path.into() }
    }

    /// The text of one of its files, or `None` if that does not exist.
    ///
    /// # Errors
    /// As for [`read`](crate::read).
    pub fn read(file: &Path, memory: u64) -> Result<Option<String>, Failure> {
        let file = if_found(File::open(file)).map_err(Invalid::from)?;
        file.map(|file| crate::read::read(file, None, memory)).transpose()
    }

    /// The text of the accepted snapshot, unless something else has taken this puzzle's place.
    pub(crate) fn stored(&self, memory: u64) -> Result<Option<String>, Failure> {
        let stored = Slot::read(&self.accepted, memory)?;
        let taken = match &stored {
            Some(text) => self.stranger(text).map(|whose| format!("it is {whose}")),
            None => (self.stranger_at(&self.pending).map_err(Invalid::from)?)
                .map(|whose| format!("{} is {whose}", self.pending.display())),
        };
        let hint = || format!("give {} another name or another folder", self.puzzle.display());
        taken.map_or(Ok(stored), |message| Err(Invalid::new(message, hint()).into()))
    }

    /// Whether its puzzle has an accepted snapshot.
    pub(crate) fn is_locked(&self) -> bool {
        head(&self.accepted).is_ok_and(|head| head.is_some_and(|head| header::is_ours(&head)))
    }

    /// Leaves `body` for review.
    ///
    /// # Errors
    /// If writing fails, or the file there is another program's or another puzzle's.
    pub fn propose(&self, body: &str) -> io::Result<()> {
        disk::replace_scratch(self.vacant(&self.pending)?, self.file(body).as_bytes())
    }

    /// Makes `body` the snapshot.
    ///
    /// # Errors
    /// As for [`propose`](Self::propose).
    pub fn accept(&self, body: &str) -> io::Result<()> {
        disk::replace(self.vacant(&self.accepted)?, self.file(body).as_bytes())?;
        self.reject()
    }

    /// Drops the pending snapshot, if there is one.
    pub fn reject(&self) -> io::Result<()> {
        self.delete(&self.pending)
    }

    /// Drops both snapshots.
    pub(crate) fn remove(&self) -> io::Result<()> {
        self.delete(&self.accepted)?;
        self.reject()
    }

    /// The name of the puzzle's file.
    pub(super) fn source(&self) -> Cow<'_, str> {
        self.puzzle.file_name().unwrap_or_default().to_string_lossy()
    }

    fn delete(&self, file: &Path) -> io::Result<()> {
        match head(file)? {
            Some(head) if self.stranger(&head).is_none() => fs::remove_file(file),
            _ => Ok(()),
        }
    }

    fn file(&self, body: &str) -> String {
        header::file(&self.source(), body)
    }

    /// One of its files, once that may be written.
    fn vacant<'a>(&self, file: &'a Path) -> io::Result<&'a Path> {
        if let Some(whose) = self.stranger_at(file)? {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, format!("it is {whose}")));
        }
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        Ok(file)
    }

    fn stranger_at(&self, file: &Path) -> io::Result<Option<String>> {
        Ok(head(file)?.and_then(|head| self.stranger(&head)))
    }

    /// What a file with this text is, if not this puzzle's snapshot.
    fn stranger(&self, text: &str) -> Option<String> {
        if !header::is_ours(text) && !header::is_void(text) {
            return Some("another program's file, not a puzzle's snapshot".into());
        }
        let other = self.puzzle.with_file_name(header::source(text)?);
        // Where letter case makes no difference, both names lead to one file.
        let is_rival = other != self.puzzle
            && Slot::of(&other).accepted == self.accepted
            && other.canonicalize().ok()? != self.puzzle.canonicalize().ok()?;
        is_rival.then(|| format!("the snapshot of {}", other.display()))
    }
}

/// The start of a file in any encoding, or `None` if that does not exist.
pub(super) fn head(file: &Path) -> io::Result<Option<String>> {
    let Some(file) = if_found(File::open(file))? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(HEAD_BYTES).read_to_end(&mut bytes)?;
    Ok(Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
}

fn if_found<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
