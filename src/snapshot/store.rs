//! Where snapshots are kept, and their files' form.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::disk;
use crate::read::{Failure, Invalid};
use crate::text::quoted;

/// The body of a snapshot file as insta compares it: after the header, with LF line ends, and
/// with no white space at its end. `None` if there is no header.
pub fn body_of(file: &str) -> Option<String> {
    let file = file.replace("\r\n", "\n");
    let (_, body) = file.strip_prefix("---")?.split_once("\n---\n")?;
    Some(body.trim_end().into())
}

/// The snapshot files of one puzzle: for `dir/x.toml`, `dir/snapshots/x.snap` and a pending
/// `x.snap.new` beside it.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The accepted snapshot.
    pub accepted: PathBuf,
    /// The one that waits for review.
    pub pending: PathBuf,
    source: String,
}

impl Slot {
    /// The slot of the puzzle file at `path`.
    pub fn of(path: &Path) -> Slot {
        let file_name = path.file_name().unwrap_or_default();
        let is_toml =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let name = path.file_stem().filter(|_| is_toml).unwrap_or(file_name);
        let accepted = path.with_file_name("snapshots").join(name).with_added_extension("snap");
        Slot {
            pending: accepted.with_added_extension("new"),
            accepted,
            source: file_name.to_string_lossy().into(),
        }
    }

    /// The text of one of its files, or `None` if that does not exist.
    ///
    /// # Errors
    /// As for [`read`](crate::read).
    pub fn read(file: &Path, memory: u64) -> Result<Option<String>, Failure> {
        match File::open(file) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            opened => crate::read::read(opened.map_err(Invalid::from)?, None, memory).map(Some),
        }
    }

    /// Leaves `body` for review.
    pub fn propose(&self, body: &str) -> io::Result<()> {
        self.write(&self.pending, body)
    }

    /// Makes `body` the snapshot.
    pub fn accept(&self, body: &str) -> io::Result<()> {
        self.write(&self.accepted, body)?;
        self.reject()
    }

    /// Drops the pending snapshot, if there is one.
    pub fn reject(&self) -> io::Result<()> {
        match fs::remove_file(&self.pending) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    fn write(&self, path: &Path, body: &str) -> io::Result<()> {
        fs::create_dir_all(path.parent().expect("it is in `snapshots`"))?;
        let file = format!("---\nsource: {}\n---\n{}\n", quoted(&self.source), body.trim_end());
        disk::replace(path, file.as_bytes())
    }
}
