//! A bitset that is cheap to start using.
//!
//! A search touches its bits all over at once, and a page fault for every few kilobytes can take
//! a quarter of its time. So the pages are asked for in one go, and as huge ones where they fit.

use memmap2::MmapMut;

const HUGE_PAGE: usize = 2 << 20;

pub(super) struct Bits(MmapMut);

impl Bits {
    /// All clear. `None` if the system will not give so many bytes.
    pub fn new(bytes: usize) -> Option<Bits> {
        // The system aligns a whole number of huge pages. What is never touched takes no memory.
        let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE)).ok()?;
        #[cfg(target_os = "linux")]
        {
            // Advice that is refused costs only time.
            let _ = map.advise_range(memmap2::Advice::HugePage, 0, bytes - bytes % HUGE_PAGE);
            let _ = map.advise_range(memmap2::Advice::PopulateWrite, 0, bytes.min(4 * HUGE_PAGE));
        }
        Some(Bits(map))
    }

    /// A bit past the end is clear.
    #[inline(always)]
    pub fn contains(&self, bit: usize) -> bool {
        self.0.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
    }

    /// Sets a bit, and returns whether it was set before.
    #[inline(always)]
    pub fn put(&mut self, bit: usize) -> bool {
        let (byte, mask) = (&mut self.0[bit / 8], 1 << (bit % 8));
        std::mem::replace(byte, *byte | mask) & mask != 0
    }
}
