//! Random numbers for the generators. They are XXH64 hashes of a counter, which its
//! specification fixes, so a seed means the same on every machine.

use xxhash_rust::xxh64::xxh64;

pub(crate) struct Dice {
    seed: u64,
    throws: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice { seed, throws: 0 }
    }

    /// A number from 0 to `end - 1`.
    pub fn below(&mut self, end: u64) -> u64 {
        self.throws += 1;
        ((u128::from(xxh64(&self.throws.to_le_bytes(), self.seed)) * u128::from(end)) >> 64) as u64
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u64) as usize
    }
}
