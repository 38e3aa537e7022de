//! A priority queue for many items with few priorities.
//!
//! Each bucket is a chain of chunks in one list. With a block of its own for each, the allocator
//! would keep their memory after the search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;

/// The volume so far plus the bound on the rest, and that bound, the highest first.
pub(super) type Priority = (u128, Reverse<u64>);

const CHUNK: usize = 8;

pub(super) struct Buckets<T> {
    /// The last chunk and the length of each. The estimates in a queue are too close together to
    /// agree in their lower halves.
    buckets: HashMap<(u64, u64), (usize, usize)>,
    priorities: BinaryHeap<Reverse<Priority>>,
    /// Each with the chunk before it.
    chunks: Vec<([T; CHUNK], usize)>,
    spare: Vec<usize>,
}

impl<T: Copy> Buckets<T> {
    pub fn new() -> Self {
        Buckets {
            buckets: HashMap::new(),
            priorities: BinaryHeap::new(),
            chunks: Vec::new(),
            spare: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn push(&mut self, priority @ (estimate, Reverse(bound)): Priority, item: T) {
        let (last, length) = self.buckets.entry((estimate as u64, bound)).or_insert_with(|| {
            self.priorities.push(Reverse(priority));
            (0, 0)
        });
        if length.is_multiple_of(CHUNK) {
            let chunk = self.spare.pop().unwrap_or_else(|| {
                self.chunks.push(([item; CHUNK], 0));
                self.chunks.len() - 1
            });
            self.chunks[chunk].1 = std::mem::replace(last, chunk);
        }
        self.chunks[*last].0[*length % CHUNK] = item;
        *length += 1;
    }

    /// Replaces `items` by those of the lowest bucket, in any order.
    pub fn pop(&mut self, items: &mut Vec<T>) -> Option<Priority> {
        let Reverse(priority @ (estimate, Reverse(bound))) = self.priorities.pop()?;
        let (mut chunk, length) = self.buckets.remove(&(estimate as u64, bound))?;
        items.clear();
        while items.len() < length {
            let (held, before) = &self.chunks[chunk];
            items.extend_from_slice(&held[..(length - items.len() - 1) % CHUNK + 1]);
            self.spare.push(std::mem::replace(&mut chunk, *before));
        }
        Some(priority)
    }

    /// With room for the table to grow.
    pub fn bytes(&self) -> usize {
        let lists = size_of_val(&self.chunks[..]) + self.spare.capacity() * size_of::<usize>();
        3 * self.buckets.allocation_size()
            + self.priorities.capacity() * size_of::<Priority>()
            + lists
    }
}
