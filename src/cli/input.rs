//! Paths on the command line become inputs, and inputs become puzzles.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::folder::{self, Wanted};
use crate::budget::Budget;
use crate::read::{Failure, Invalid};
use crate::snapshot::{Orphans, Slot, has_extension};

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
    pub fn refused(self, invalid: Invalid) -> Input {
        Input { origin: Origin::Broken(invalid), ..self }
    }

    pub fn name(&self) -> Cow<'_, str> {
        self.path.to_string_lossy()
    }

    pub fn is_stdin(&self) -> bool {
        self.path.as_os_str() == "-"
    }

    pub fn is_named(&self) -> bool {
        matches!(self.origin, Origin::Named)
    }

    /// Whether it can be read a second time, unlike a pipe.
    pub fn is_rereadable(&self) -> bool {
        !self.is_named() || (!self.is_stdin() && self.path.is_file())
    }

    /// Whether a failure only says that this is some other TOML file in a folder. One that has a
    /// snapshot was a puzzle, and is now a broken one.
    pub fn is_passed_over(&self, failure: &Failure) -> bool {
        matches!((&self.origin, failure), (Origin::Found, Failure::Invalid(invalid)) if !invalid.is_puzzle)
            && !Slot::of(&self.path).is_locked()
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
        crate::puzzle::within(budget, |memory| self.read(memory), parse)
    }
}

pub fn is_one_file(paths: &[PathBuf]) -> bool {
    matches!(paths, [path] if !path.is_dir())
}

/// The puzzle files that `paths` stand for, in order.
pub fn expand(paths: &[PathBuf]) -> Vec<Input> {
    search(paths, Search::Puzzles)
}

/// What a folder stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    /// Its `.toml` files, without the ignored ones.
    Puzzles,
    /// Those, and every snapshot whether it is ignored or not.
    PuzzlesAndSnapshots,
    /// Its files of any name, ignored or not, without the hidden ones.
    Visible,
}

impl Wanted for Search {
    fn file(&self, path: &Path, is_ignored: bool) -> bool {
        match self {
            Search::Visible => !is_hidden(path),
            Search::PuzzlesAndSnapshots if Orphans::is_snapshot(path) => true,
            _ => !is_ignored && has_extension(path, "toml"),
        }
    }

    fn folder(&self, path: &Path, is_ignored: bool) -> bool {
        match self {
            Search::Puzzles => !is_ignored,
            Search::PuzzlesAndSnapshots => true,
            Search::Visible => !is_hidden(path),
        }
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

/// The inputs that `paths` stand for, in order. A folder with none is itself a refused input.
pub fn search(paths: &[PathBuf], search: Search) -> Vec<Input> {
    let mut inputs = Vec::new();
    for path in paths {
        let input = Input::named(path);
        if input.is_stdin() || !path.is_dir() {
            inputs.push(input);
            continue;
        }
        let found = folder::walk(path, &search);
        if found.is_empty() {
            inputs.push(input.refused(match search {
                Search::Visible => {
                    Invalid::new("this folder has no files", "hidden ones are left out")
                }
                _ => Invalid::new(
                    "this folder has no puzzle files",
                    "puzzle files end in `.toml`; those that a `.gitignore` lists are left out",
                ),
            }));
        }
        inputs.extend(found.into_iter().map(|(path, trouble)| Input {
            path,
            origin: trouble.map_or(Origin::Found, Origin::Broken),
        }));
    }
    inputs
}
