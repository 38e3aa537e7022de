//! From a snapshot back to its puzzle, which may be gone or have another name by now.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use itertools::{Itertools, iproduct};

use super::opening::Opening;
use super::{Change, Slot, Sort, header, store};
use crate::text::Clean;

/// A change that waits to be accepted.
pub(crate) struct Proposal {
    pub slot: Slot,
    pub change: Change,
    /// For a renamed puzzle: its slot under the old name.
    former: Option<Slot>,
}

impl Proposal {
    pub fn new(slot: Slot, change: Change) -> Proposal {
        Proposal { slot, change, former: None }
    }

    /// The file that it is about.
    pub fn subject(&self) -> &Path {
        if self.change.sort == Sort::Gone { &self.slot.accepted } else { &self.slot.puzzle }
    }

    pub fn accept(&self) -> io::Result<()> {
        match self.change.sort {
            Sort::Gone => self.slot.remove(),
            _ => self.slot.accept(&self.change.new).and_then(|()| self.remove_former()),
        }
    }

    /// The rest of [`accept`](Self::accept), for one whose new body is already in place.
    pub fn remove_former(&self) -> io::Result<()> {
        self.former.as_ref().map_or(Ok(()), Slot::remove)
    }
}

/// The snapshots whose puzzles are gone, by the digest that would tell each under a new name.
#[derive(Default)]
pub(crate) struct Orphans(BTreeMap<Option<String>, Vec<Slot>>);

impl Orphans {
    pub fn is_snapshot(file: &Path) -> bool {
        file.extension().is_some_and(|extension| extension == "snap")
            && file.parent().is_some_and(|folder| folder.ends_with("snapshots"))
    }

    pub fn is_empty(&self) -> bool {
        self.0.values().all(Vec::is_empty)
    }

    /// The puzzle file of a [snapshot](Self::is_snapshot). If that is gone, the snapshot is kept
    /// here. Other programs' files are left alone.
    pub fn puzzle_of(&mut self, snapshot: &Path) -> io::Result<Option<PathBuf>> {
        let head = store::head(snapshot)?.filter(|head| header::is_ours(head));
        let (Some(head), Some(folder), Some(stem)) =
            (head, snapshot.parent(), snapshot.file_stem())
        else {
            return Ok(None);
        };
        let bare = folder.with_file_name(stem);
        let named = header::source(&head).map(|source| bare.with_file_name(source));
        let named = named.filter(|named| Slot::of(named).accepted == snapshot);
        let cased = iproduct!(["t", "T"], ["o", "O"], ["m", "M"], ["l", "L"])
            .map(|letters| bare.with_added_extension(<[_; 4]>::from(letters).concat()));
        // A link that leads nowhere is a puzzle that cannot be read, not one that is gone.
        let is_there = |path: &PathBuf| path.is_file() || (path.is_symlink() && !path.exists());
        let puzzle = named.clone().into_iter().chain(cased).find(is_there);
        if puzzle.is_none() && header::is_of_a_file(&head) {
            let body = header::body_of(&head).unwrap_or_default();
            let digest = Opening::of(&body).and_then(|opening| opening.digests().next());
            let slot = Slot::of(&named.unwrap_or_else(|| bare.with_added_extension("toml")));
            self.0.entry(digest.map(Into::into)).or_default().push(slot);
        }
        Ok(puzzle)
    }

    /// If a new puzzle is that of an orphan, makes its proposal one to move that snapshot.
    pub fn recognise(&mut self, proposal: &mut Proposal, memory: u64) {
        let Proposal { change, former, .. } = proposal;
        let opening = Opening::of(&change.new).filter(|_| change.sort == Sort::New);
        let mut digests = opening.into_iter().flat_map(|opening| opening.digests());
        *former = digests.find_map(|digest| self.0.get_mut(&Some(digest.into()))?.pop());
        drop(digests);
        let Some(former) = former else { return };
        let stored = Slot::read(&former.accepted, memory).ok().flatten().unwrap_or_default();
        let renamed = format!("renamed from {}", Clean(&former.puzzle.to_string_lossy()));
        match Change::between(Some(&stored), change.new.clone()) {
            Some(more) => *change = more.after(&renamed),
            None => (change.sort, change.summary) = (Sort::Renamed, renamed),
        }
    }

    /// For each that no new puzzle was recognised as, the proposal to remove it.
    pub fn rest(self) -> impl Iterator<Item = Proposal> {
        let slots = self.0.into_values().flatten().sorted_by(|a, b| a.accepted.cmp(&b.accepted));
        slots.map(|slot| {
            let head = store::head(&slot.accepted).ok().flatten().unwrap_or_default();
            let change = Change::gone(&head, &slot.source());
            Proposal::new(slot, change)
        })
    }
}
