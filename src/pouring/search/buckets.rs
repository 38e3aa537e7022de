//! A priority queue for many items with few priorities.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

/// The volume so far plus the bound on the rest, and that bound, the highest first.
pub(super) type Priority = (u128, Reverse<u64>);

/// The room in a new bucket. An allocator keeps smaller blocks for itself when they are freed.
const SMALLEST: usize = 8;

pub(super) struct Buckets<T> {
    /// The estimates in a queue are too close together to agree in their lower halves.
    buckets: HashMap<(u64, u64), Vec<T>>,
    priorities: BinaryHeap<Reverse<Priority>>,
    /// Emptied buckets, to be used again.
    spare: Vec<Vec<T>>,
    /// How many items all buckets have room for.
    room: usize,
}

impl<T> Buckets<T> {
    pub fn new() -> Self {
        Buckets {
            buckets: HashMap::new(),
            priorities: BinaryHeap::new(),
            spare: Vec::new(),
            room: 0,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, priority @ (estimate, Reverse(bound)): Priority, item: T) {
        let bucket = self.buckets.entry((estimate as u64, bound)).or_insert_with(|| {
            self.priorities.push(Reverse(priority));
            self.spare.pop().unwrap_or_else(|| {
                self.room += SMALLEST;
                Vec::with_capacity(SMALLEST)
            })
        });
        self.room -= bucket.capacity();
        bucket.push(item);
        self.room += bucket.capacity();
    }

    /// The lowest bucket, which counts towards the memory until it is recycled.
    pub fn pop(&mut self) -> Option<(Priority, Vec<T>)> {
        let Reverse(priority @ (estimate, Reverse(bound))) = self.priorities.pop()?;
        Some((priority, self.buckets.remove(&(estimate as u64, bound))?))
    }

    pub fn recycle(&mut self, mut bucket: Vec<T>) {
        if self.spare.len() < 16 && bucket.capacity() <= 1024 {
            bucket.clear();
            self.spare.push(bucket);
        } else {
            self.room -= bucket.capacity();
        }
    }

    /// With room for the table to grow.
    pub fn bytes(&self) -> usize {
        3 * self.buckets.allocation_size() + 96 * self.priorities.len() + self.room * size_of::<T>()
    }
}
