//! Files that appear whole or not at all: each is written beside its place, synced, and renamed.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Writes a file whether or not it exists. A link stays a link, and a file keeps its permissions.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    put(path, bytes, File::sync_all)
}

/// The same without waiting for the disk, for a file that is made again if a power cut takes it.
pub(crate) fn replace_scratch(path: &Path, bytes: &[u8]) -> io::Result<()> {
    put(path, bytes, |_| Ok(()))
}

fn put(path: &Path, bytes: &[u8], sync: fn(&File) -> io::Result<()>) -> io::Result<()> {
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_file() => Some(old.permissions()),
        // A device or a pipe is written to, and a folder is refused.
        Ok(_) => return fs::write(path, bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = behind_links(path);
    let draft = draft(&path, bytes, permissions)?;
    sync(draft.as_file())?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Writes a new file, or fails with [`io::ErrorKind::AlreadyExists`].
pub(crate) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = draft(path, bytes, None)?;
    draft.as_file().sync_all()?;
    draft.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// Where a chain of links ends. Unlike [`fs::canonicalize`], it needs no file there.
fn behind_links(path: &Path) -> PathBuf {
    fs::read_link(path).map_or(path.into(), |target| behind_links(&path.with_file_name(target)))
}

fn draft(path: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // Unlike a plain temporary file, this one gets the permissions of any new file.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    let file = draft.as_file_mut();
    permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
    file.write_all(bytes)?;
    Ok(draft)
}
