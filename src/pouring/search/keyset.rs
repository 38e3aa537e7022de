//! A hash set for the successor filter, which asks it about many keys that are mostly there.
//!
//! A key is nearly always in its own small group of slots, so one read and no branch tell that it
//! is in the set. With a general table, those questions took most of a search.

use std::hash::{BuildHasher, Hash};

use hashbrown::DefaultHashBuilder;

use crate::budget::Growing;

const GROUP: usize = 4;

pub(super) struct KeySet<K> {
    /// A power of two of them, or none. A key whose group is full is in the next one with room.
    groups: Vec<[K; GROUP]>,
    /// The first key, which is in the set without a slot, and so can mark the free ones.
    first: Option<K>,
    len: usize,
    hasher: DefaultHashBuilder,
}

impl<K: Copy + Eq + Hash> KeySet<K> {
    pub fn new() -> Self {
        KeySet { groups: Vec::new(), first: None, len: 0, hasher: DefaultHashBuilder::default() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn iter(&self) -> impl Iterator<Item = K> {
        let others = self.groups.as_flattened().iter().copied();
        self.first.into_iter().chain(others.filter(|&key| Some(key) != self.first))
    }

    #[inline(always)]
    fn home(&self, key: K) -> usize {
        self.hasher.hash_one(key) as usize & self.groups.len().wrapping_sub(1)
    }

    /// Now and then `false` for a key that is in the set.
    #[inline(always)]
    pub fn surely_contains(&self, key: K) -> bool {
        let has = |group: &[K; GROUP]| group.iter().fold(false, |has, &other| has | (other == key));
        self.groups.get(self.home(key)).is_some_and(has)
    }

    /// Whether it has a key, or else the free slot for that.
    #[inline(always)]
    fn find(&self, key: K, free: K) -> Result<(), (usize, usize)> {
        let mut index = self.home(key);
        loop {
            let group = &self.groups[index];
            let count =
                |wanted: K| group.iter().map(|&other| usize::from(other == wanted)).sum::<usize>();
            match (count(key), count(free)) {
                (0, 0) if key != free => index = (index + 1) & (self.groups.len() - 1),
                (0, room @ 1..) => return Err((index, GROUP - room)),
                _ => return Ok(()),
            }
        }
    }

    #[inline(always)]
    pub fn contains(&self, key: K) -> bool {
        self.first.is_some_and(|free| self.find(key, free).is_ok())
    }

    /// Returns whether the key is new.
    #[inline(always)]
    pub fn insert(&mut self, key: K) -> bool {
        if self.bytes_and_room().1 == 0 {
            self.grow(key);
            if self.len == 0 {
                self.len = 1;
                return true;
            }
        }
        let slot = self.first.and_then(|free| self.find(key, free).err());
        slot.inspect(|&(group, slot)| {
            self.groups[group][slot % GROUP] = key;
            self.len += 1;
        })
        .is_some()
    }

    #[cold]
    fn grow(&mut self, key: K) {
        let free = *self.first.get_or_insert(key);
        let groups = vec![[free; GROUP]; (2 * self.groups.len()).max(8)];
        for &key in std::mem::replace(&mut self.groups, groups).as_flattened() {
            if key != free
                && let Err((group, slot)) = self.find(key, free)
            {
                self.groups[group][slot % GROUP] = key;
            }
        }
    }
}

impl<K> Growing for KeySet<K> {
    #[inline(always)]
    fn bytes_and_room(&self) -> (usize, usize) {
        (size_of_val(&self.groups[..]), self.groups.len() * GROUP * 2 / 3 - self.len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_plain_set_holds() {
        let (mut rng, mut set, mut plain) =
            (fastrand::Rng::with_seed(0), KeySet::new(), std::collections::BTreeSet::new());
        for key in std::iter::repeat_with(|| rng.u64(..5000)).take(20_000) {
            assert_eq!(set.contains(key), plain.contains(&key));
            assert!(plain.contains(&key) || !set.surely_contains(key));
            assert_eq!(set.insert(key), plain.insert(key));
        }
        assert!(
            itertools::sorted(set.iter()).eq(plain.iter().copied()) && set.len() == plain.len()
        );
    }
}
