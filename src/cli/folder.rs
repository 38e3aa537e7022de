//! The files in and below a folder, and which of them git would ignore.
//!
//! This is not `ignore`'s own walk, which drops what is ignored and follows a link before it asks
//! whether that is. Snapshots must be found among ignored files too.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use ignore::gitignore::Gitignore;
use itertools::Itertools;

use crate::read::Invalid;

/// Which files are wanted, by their path and by whether they are ignored.
pub trait Wanted {
    fn file(&self, path: &Path, is_ignored: bool) -> bool;

    fn folder(&self, path: &Path, is_ignored: bool) -> bool;
}

/// A wanted file, or a place that could not be walked and why.
pub type Entry = (PathBuf, Option<Invalid>);

/// The wanted files in sorted order. Links are followed, except an ignored one to a folder.
pub fn walk(folder: &Path, wanted: &dyn Wanted) -> Vec<Entry> {
    let mut walk = Walk { wanted, rules: Vec::new(), inside: Vec::new(), found: Vec::new() };
    match folder.canonicalize() {
        Ok(real) => {
            // Git reads no rules from above a repository's root.
            let above = real.ancestors().position(is_repository).unwrap_or(0);
            let above = real.ancestors().skip(1).take(above).collect_vec();
            walk.rules.extend(above.into_iter().rev().map(rules_of));
            walk.enter(folder, &real, real.clone(), false);
        }
        Err(error) => walk.found.push((folder.into(), Some(error.into()))),
    }
    walk.found
}

fn is_repository(folder: &Path) -> bool {
    folder.join(".git").exists()
}

/// A line that makes no sense is left out, as it is by git.
fn rules_of(folder: &Path) -> Gitignore {
    Gitignore::new(folder.join(".gitignore")).0
}

struct Walk<'a> {
    wanted: &'a dyn Wanted,
    /// The outermost first.
    rules: Vec<Gitignore>,
    /// Where each folder on the way here really is.
    inside: Vec<PathBuf>,
    found: Vec<Entry>,
}

impl Walk<'_> {
    /// `shown` is the folder's path as the user would write it, `full` is the same from the root
    /// of the file system, and `real` is that without links.
    fn enter(&mut self, shown: &Path, full: &Path, real: PathBuf, is_ignored: bool) {
        let listed = fs::read_dir(shown).and_then(|entries| {
            let named = |entry: fs::DirEntry| Ok((entry.file_name(), entry.file_type()?));
            entries.map(|entry| named(entry?)).collect::<io::Result<Vec<_>>>()
        });
        let mut entries = match listed {
            Ok(entries) => entries,
            Err(_) if is_ignored && !shown.ends_with("snapshots") => return,
            Err(error) => return self.found.push((shown.into(), Some(error.into()))),
        };
        entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        let has = |wanted: &str| entries.iter().any(|(name, _)| name == wanted);
        let outer = has(".git").then(|| std::mem::take(&mut self.rules));
        let depth = self.rules.len();
        self.rules.extend((has(".gitignore") && !is_ignored).then(|| rules_of(full)));
        self.inside.push(real);
        for (name, file_type) in entries.iter().filter(|(name, _)| name != ".git") {
            self.visit(shown.join(name), full, *file_type, is_ignored);
        }
        self.inside.pop();
        self.rules.truncate(depth);
        self.rules.extend(outer.into_iter().flatten());
    }

    fn visit(&mut self, path: PathBuf, above: &Path, own: fs::FileType, is_in_ignored: bool) {
        let name = path.file_name().unwrap_or_default();
        let target = match own.is_symlink() {
            true => path.metadata().map(|target| target.file_type()),
            false => Ok(own),
        };
        let is_folder = target.as_ref().is_ok_and(fs::FileType::is_dir);
        let ruling = |rules: &Gitignore| {
            let matched = rules.matched(above.join(name), is_folder);
            (!matched.is_none()).then(|| matched.is_ignore())
        };
        // What macOS and Emacs leave beside a file.
        let is_litter = matches!(name.as_encoded_bytes(), [b'.', b'_' | b'#', ..]);
        let is_ignored =
            is_in_ignored || is_litter || self.rules.iter().rev().find_map(ruling) == Some(true);
        match target {
            Ok(_) if is_folder => {
                let is_followed = !(own.is_symlink() && is_ignored) || name == "snapshots";
                if is_followed && self.wanted.folder(&path, is_ignored) {
                    self.descend(&path, &above.join(name), own.is_symlink(), is_ignored);
                }
            }
            Ok(target) if target.is_file() && self.wanted.file(&path, is_ignored) => {
                self.found.push((path, None));
            }
            Ok(_) => {}
            // A link that leads nowhere matters if it is wanted, and a barred one may hide a folder.
            Err(error) => {
                let is_barred = error.kind() == io::ErrorKind::PermissionDenied;
                if !is_ignored && (is_barred || self.wanted.file(&path, false)) {
                    self.found.push((path, Some(error.into())));
                }
            }
        }
    }

    fn descend(&mut self, path: &Path, full: &Path, is_link: bool, is_ignored: bool) {
        let real = match self.inside.last().filter(|_| !is_link) {
            Some(above) => Ok(above.join(path.file_name().unwrap_or_default())),
            None => path.canonicalize(),
        };
        let trouble = match real {
            Ok(real) if is_link && self.inside.iter().any(|folder| folder.starts_with(&real)) => {
                let message = format!("this link loops back to {}", real.display());
                Invalid::new(message, "remove the link, or list it in `.gitignore`")
            }
            Ok(real) => return self.enter(path, full, real, is_ignored),
            Err(error) => error.into(),
        };
        self.found.extend((!is_ignored).then(|| (path.into(), Some(trouble))));
    }
}
