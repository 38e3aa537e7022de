//! A puzzle as a set of terms, for a digest that is the same in every release.
//!
//! A term is a tag and some numbers, such as `capacities 8 5 3`. Stored snapshots depend on them:
//!
//! - A released tag keeps its spelling and its numbers. A new rule gets a new tag.
//! - A term with no numbers is left out. So state a rule by where it differs from its default,
//!   and the puzzles that do not use it keep their digests.
//! - Neither the order of terms nor their repetition counts. The order of a term's numbers does.

use std::collections::BTreeSet;

use xxhash_rust::xxh64::Xxh64;

/// The terms of one puzzle, each as its hash.
#[derive(Default)]
pub(crate) struct Terms(BTreeSet<u64>);

impl Terms {
    pub fn add(&mut self, tag: &str, numbers: impl IntoIterator<Item = u64>) {
        let mut numbers = numbers.into_iter().peekable();
        if numbers.peek().is_some() {
            self.0.insert(digest(format!("{tag} ").as_bytes(), |hasher| hasher.extend(numbers)));
        }
    }

    /// Adds a term that only has to be there, if it is so.
    pub fn flag(&mut self, tag: &str, is_so: bool) {
        self.add(tag, is_so.then_some(1));
    }

    /// Adds the positions of those items, such as jugs or walkers, that are so.
    pub fn which<T>(&mut self, tag: &str, items: &[T], is_so: impl Fn(&T) -> bool) {
        self.add(tag, (0..).zip(items).filter(|(_, item)| is_so(item)).map(|(at, _)| at));
    }

    pub fn digest(self) -> u64 {
        digest(&[], |hasher| hasher.extend(self.0))
    }
}

/// XXH64 with seed 0 over `prefix` and the numbers that `feed` gives, each as eight bytes with
/// the lowest first.
pub(crate) fn digest(prefix: &[u8], feed: impl FnOnce(&mut Hasher)) -> u64 {
    let mut hasher = Hasher { state: Xxh64::new(0), bytes: prefix.into() };
    feed(&mut hasher);
    hasher.state.update(&hasher.bytes);
    hasher.state.digest()
}

pub(crate) struct Hasher {
    state: Xxh64,
    /// Hashing is much faster in blocks.
    bytes: Vec<u8>,
}

impl Extend<u64> for Hasher {
    fn extend<I: IntoIterator<Item = u64>>(&mut self, numbers: I) {
        for number in numbers {
            self.bytes.extend_from_slice(&number.to_le_bytes());
            if self.bytes.len() >= 4096 {
                self.state.update(&self.bytes);
                self.bytes.clear();
            }
        }
    }
}
