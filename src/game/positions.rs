//! A set of positions, packed into as few words as they need and numbered in the order found.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

/// Where one number of a position is kept.
#[derive(Clone, Copy)]
struct BitField {
    word: usize,
    shift: u32,
    mask: u64,
}

pub(crate) struct Positions {
    fields: Vec<BitField>,
    /// The packed positions, one after another.
    words: Vec<u64>,
    /// The position that was last looked for, packed.
    key: Vec<u64>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl Positions {
    /// For positions whose numbers are at most `tops`.
    pub fn new(tops: &[u64]) -> Positions {
        let (mut word, mut used) = (0, 0);
        let field = |top: &u64| {
            let bits = (top | 1).ilog2() + 1;
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            BitField { word, shift: used - bits, mask: u64::MAX >> (u64::BITS - bits) }
        };
        Positions {
            fields: tops.iter().map(field).collect(),
            words: Vec::new(),
            key: vec![0; word + 1],
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// What to claim before it takes `more` positions. A table that has to grow holds its old
    /// and its doubled storage at once.
    pub fn bytes_for(&self, more: usize) -> usize {
        let must_grow = self.len() + more > self.numbers.capacity();
        self.numbers.allocation_size() * if must_grow { 3 } else { 1 }
            + size_of_val(&self.words[..])
    }

    /// Writes the position with this number into `position`.
    pub fn get(&self, number: usize, position: &mut [u64]) {
        let key = &self.words[number * self.key.len()..];
        for (slot, field) in position.iter_mut().zip(&self.fields) {
            *slot = key[field.word] >> field.shift & field.mask;
        }
    }

    /// The number of a position, if it has one.
    #[inline]
    pub fn find(&mut self, position: &[u64]) -> Option<usize> {
        let (mut word, mut packed) = (0, 0);
        for (number, field) in position.iter().zip(&self.fields) {
            if field.word != word {
                (self.key[word], word, packed) = (packed, field.word, 0);
            }
            packed |= number << field.shift;
        }
        self.key[word] = packed;
        let is_it = |&number: &u32| {
            self.words[number as usize * self.key.len()..]
                .iter()
                .zip(&self.key)
                .all(|(a, b)| a == b)
        };
        self.numbers.find(hash(&self.hasher, &self.key), is_it).map(|&number| number as usize)
    }

    /// The number of a position. A new one gets the next, which must be below 2^32.
    #[inline]
    pub fn insert(&mut self, position: &[u64]) -> usize {
        self.find(position).unwrap_or_else(|| {
            let (number, width) = (self.len(), self.key.len());
            let Positions { words, key, numbers, hasher, .. } = self;
            words.extend_from_slice(key);
            let rehash = |&number: &u32| hash(hasher, &words[number as usize * width..][..width]);
            numbers.insert_unique(hash(hasher, key), number as u32, rehash);
            number
        })
    }
}

#[inline]
fn hash(hasher: &DefaultHashBuilder, key: &[u64]) -> u64 {
    key.iter().fold(0, |hash, word| hasher.hash_one(hash ^ word))
}
