//! Paths on the command line become inputs, and inputs become puzzles.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::Instant;

use crate::budget::{Budget, Known, Limit, Resource};
use crate::read::{Failure, Invalid};
use ignore::WalkBuilder;

pub struct Input {
    pub path: PathBuf,
    origin: Origin,
}

enum Origin {
    /// Named on the command line.
    Named,
    /// Found in a folder.
    Found,
    /// A part of a folder that could not be walked.
    Broken(Invalid),
}

impl Input {
    /// A file, or `-` for standard input.
    pub fn named(path: &Path) -> Input {
        Input { path: path.into(), origin: Origin::Named }
    }

    /// The same path, as one that cannot be used.
    pub fn refused(self, message: String, hint: &str) -> Input {
        Input { origin: Origin::Broken(Invalid::new(message, hint)), ..self }
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.path.to_string_lossy()
    }

    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    /// Whether it can be read a second time, unlike a pipe.
    pub fn is_rereadable(&self) -> bool {
        !matches!(self.origin, Origin::Named) || (!self.is_stdin() && self.path.is_file())
    }

    /// Whether a failure only says that this is some other TOML file in a folder.
    pub fn is_passed_over(&self, failure: &Failure) -> bool {
        matches!((&self.origin, failure), (Origin::Found, Failure::Invalid(invalid)) if !invalid.is_puzzle)
    }

    /// Its text, if that fits in `memory`.
    pub fn read(&self, memory: u64) -> Result<String, Failure> {
        match &self.origin {
            Origin::Broken(invalid) => Err(invalid.clone().into()),
            _ if self.is_stdin() => crate::read::read(io::stdin().lock(), None, memory),
            _ => {
                let file = File::open(&self.path).map_err(Invalid::from)?;
                let size = file.metadata().map_err(Invalid::from)?.len();
                crate::read::read(file, Some(size), memory)
            }
        }
    }

    /// What `parse` makes of its text, and what is left of the budget after that.
    pub fn load<'b, T>(
        &self,
        budget: &Budget<'b>,
        parse: impl FnOnce(&str) -> Result<T, Invalid>,
    ) -> Result<(T, Budget<'b>), Failure> {
        let began = Instant::now();
        let text = self.read(budget.memory)?;
        let memory = crate::read::memory_to_load(&text);
        if memory > budget.memory {
            return Err(Limit { resource: Resource::Memory, known: Known::Nothing }.into());
        }
        // The text goes back to the system, but what parsing took may stay with the allocator.
        Ok((parse(&text)?, budget.less(began, memory - text.len() as u64)))
    }
}

pub fn is_one_file(paths: &[PathBuf]) -> bool {
    matches!(paths, [path] if !path.is_dir())
}

/// The inputs that `paths` stand for, in order.
pub fn expand(paths: &[PathBuf]) -> Vec<Input> {
    let mut inputs = Vec::new();
    for path in paths {
        let input = Input::named(path);
        if input.is_stdin() || !path.is_dir() {
            inputs.push(input);
            continue;
        }
        let found = files_in(path, "toml");
        if found.is_empty() {
            let hint = "puzzle files end in `.toml`; those that a `.gitignore` lists are left out";
            inputs.push(input.refused("this folder has no puzzle files".into(), hint));
        }
        inputs.extend(found);
    }
    inputs
}

/// The files in and below a folder that have an extension, in any letter case, sorted.
pub fn files_in(folder: &Path, extension: &str) -> Vec<Input> {
    let is_wanted =
        |path: &Path| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    let mut walk = WalkBuilder::new(folder);
    walk.standard_filters(false)
        .git_ignore(true)
        .parents(true)
        .require_git(false)
        .follow_links(true);
    // Git's own folder, and what macOS and Emacs leave beside a file.
    walk.filter_entry(|entry| {
        !matches!(entry.file_name().as_encoded_bytes(), b".git" | [b'.', b'_' | b'#', ..])
    });
    let input = |entry: Result<ignore::DirEntry, _>| match entry {
        Ok(entry) if entry.file_type()?.is_file() && is_wanted(entry.path()) => {
            Some(Input { path: entry.into_path(), origin: Origin::Found })
        }
        Ok(_) => None,
        Err(error) => {
            let (path, invalid) = explain(&error, folder)?;
            // A link to nothing matters only if it should have been a puzzle.
            let is_dangling =
                error.io_error().is_some_and(|error| error.kind() == io::ErrorKind::NotFound);
            (!is_dangling || is_wanted(path))
                .then(|| Input { path: path.into(), origin: Origin::Broken(invalid) })
        }
    };
    let mut inputs: Vec<_> = walk.build().filter_map(input).collect();
    // As paths compare, one component after another, but without parsing them each time.
    inputs.sort_by_cached_key(|input| {
        let bytes = input.path.as_os_str().as_encoded_bytes().iter();
        bytes
            .map(|&byte| if char::from(byte) == MAIN_SEPARATOR { 0 } else { byte })
            .collect::<Vec<_>>()
    });
    inputs
}

/// Where and why a walk failed. A `.gitignore` line that makes no sense is no failure.
fn explain<'a>(error: &'a ignore::Error, path: &'a Path) -> Option<(&'a Path, Invalid)> {
    match error {
        ignore::Error::WithPath { path, err } => explain(err, path),
        ignore::Error::WithDepth { err, .. } => explain(err, path),
        ignore::Error::Loop { ancestor, child } => {
            let message = format!("this link loops back to {}", ancestor.display());
            Some((child, Invalid::new(message, "remove the link, or name the files one by one")))
        }
        ignore::Error::Io(error) => Some((path, io::Error::from(error.kind()).into())),
        _ => None,
    }
}
