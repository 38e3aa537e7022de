//! Limits on memory and time, and the meter that solvers hold their work against.
//!
//! Memory is counted, not measured: a solver claims the bytes it is about to use. The count
//! depends on the puzzle alone, so a puzzle that fits once fits always.

use std::cell::{Cell, OnceCell};
use std::fmt;
use std::time::{Duration, Instant};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::text::count;

/// What one piece of work may use.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// Bytes of working memory.
    pub memory: u64,
    /// Wall-clock time from the start of the call, or `None` for as long as it takes.
    pub time: Option<Duration>,
    /// Called many times a second while work goes on.
    pub progress: Option<&'a (dyn Fn(Known) + Sync)>,
}

impl Default for Budget<'_> {
    /// 2 GiB and no time limit.
    fn default() -> Self {
        Budget { memory: 2 << 30, time: None, progress: None }
    }
}

impl Budget<'_> {
    /// What is left after work that began at `began` and still holds `bytes`.
    pub fn less(self, began: Instant, bytes: u64) -> Self {
        Budget {
            memory: self.memory.saturating_sub(bytes),
            time: self.time.map(|time| time.saturating_sub(began.elapsed())),
            ..self
        }
    }
}

/// What unfinished work has established.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Known {
    /// Nothing yet.
    #[default]
    Nothing,
    /// No solution has this many moves or fewer.
    NoneWithinMoves(u64),
    /// No solution moves less water than this.
    NoneBelowVolume(u128),
    /// No group meets up to and including this tick.
    NoneByTick(u128),
    /// At least this many states can be reached.
    States(u64),
    /// The best solutions take this many moves, and are being counted.
    Uncounted(u64),
    /// This many of the puzzles asked for have been generated.
    Puzzles(u64),
    /// The hardest puzzle generated so far takes this many moves.
    HardestMoves(u64),
    /// The hardest puzzle generated so far takes this many ticks.
    HardestTicks(u128),
}

impl fmt::Display for Known {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Known::Nothing => f.write_str("nothing is known yet"),
            Known::NoneWithinMoves(n) => write!(f, "no solution within {}", count(n, "move")),
            Known::NoneBelowVolume(n) => write!(f, "no solution with a volume below {n}"),
            Known::NoneByTick(n) => write!(f, "no meeting within {}", count(n, "tick")),
            Known::States(n) => write!(f, "at least {} can be reached", count(n, "state")),
            Known::Uncounted(n) => {
                write!(f, "the solutions of {} are not yet counted", count(n, "move"))
            }
            Known::Puzzles(n) => write!(f, "{} found so far", count(n, "puzzle")),
            Known::HardestMoves(n) => write!(f, "the best so far takes {}", count(n, "move")),
            Known::HardestTicks(n) => write!(f, "the best so far takes {}", count(n, "tick")),
        }
    }
}

/// What ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    /// [`Budget::memory`].
    Memory,
    /// [`Budget::time`].
    Time,
    /// The range of a counter: 10^36 ticks of a chase or solutions, or 2^32 states of a search.
    Range,
}

/// Work stopped before it had an answer. This never means that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// What ran out.
    pub resource: Resource,
    /// What was established by then.
    pub known: Known,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cause = match self.resource {
            Resource::Memory => "the memory budget ran out",
            Resource::Time => "the time budget ran out",
            Resource::Range => "the answer lies beyond what pourchase can count",
        };
        match self.known {
            Known::Nothing => f.write_str(cause),
            known => write!(f, "{cause} ({known})"),
        }
    }
}

impl std::error::Error for Limit {}

/// Units of work, a nanosecond or a few each, between two looks at the clock.
const WORK_PER_LOOK: u64 = 1 << 15;

/// A budget in use.
pub(crate) struct Meter<'a> {
    budget: Budget<'a>,
    /// The first look at the clock. A short piece of work ends before it.
    began: OnceCell<Instant>,
    claimed: Cell<u64>,
    work: Cell<u64>,
    next_look: Cell<u64>,
    /// The work at which an [allowance](Self::with_allowance) ends.
    allowed: Cell<u64>,
    known: Cell<Known>,
    is_insisting: Cell<bool>,
    /// A second thread, once one is needed, unless the system grants none.
    helper: OnceCell<Option<ThreadPool>>,
}

impl<'a> Meter<'a> {
    #[inline]
    pub fn new(budget: &Budget<'a>) -> Self {
        Meter {
            budget: *budget,
            began: OnceCell::new(),
            claimed: Cell::new(0),
            work: Cell::new(0),
            next_look: Cell::new(WORK_PER_LOOK),
            allowed: Cell::new(u64::MAX),
            known: Cell::default(),
            is_insisting: Cell::new(false),
            helper: OnceCell::new(),
        }
    }

    /// Records what a [`Limit`] would report from now on.
    #[inline]
    pub fn learn(&self, known: Known) {
        if !self.is_insisting.get() {
            self.known.set(known);
        }
    }

    /// The same for work made of many searches, which then no longer report their own.
    pub fn insist(&self, known: Known) {
        self.known.set(known);
        self.is_insisting.set(true);
    }

    pub fn out_of(&self, resource: Resource) -> Limit {
        Limit { resource, known: self.known.get() }
    }

    /// Counts work, and fails once the time is up.
    #[inline]
    pub fn spend(&self, work: usize) -> Result<(), Limit> {
        self.work.set(self.work.get().saturating_add(work as u64));
        if self.work.get() < self.next_look.get() { Ok(()) } else { self.look_at_clock() }
    }

    /// What `work` gives, or `None` if it takes more than `allowance` to find out.
    /// Unlike a time limit, that is the same on every machine.
    pub fn with_allowance<T>(
        &self,
        allowance: u64,
        work: impl FnOnce() -> Result<T, Limit>,
    ) -> Result<Option<T>, Limit> {
        let outer = self.allowed.replace(self.spent().saturating_add(allowance));
        let done = work();
        self.allowed.set(outer);
        match done {
            Err(limit) if limit.resource == Resource::Range => Ok(None),
            done => done.map(Some),
        }
    }

    /// All the work that has been counted.
    pub fn spent(&self) -> u64 {
        self.work.get()
    }

    fn began(&self) -> Instant {
        *self.began.get_or_init(Instant::now)
    }

    #[cold]
    fn look_at_clock(&self) -> Result<(), Limit> {
        self.next_look.set(self.work.get().saturating_add(WORK_PER_LOOK));
        if let Some(progress) = self.budget.progress {
            progress(self.known.get());
        }
        match self.budget.time {
            Some(time) if self.began().elapsed() >= time => Err(self.out_of(Resource::Time)),
            _ if self.spent() > self.allowed.get() => Err(self.out_of(Resource::Range)),
            _ => Ok(()),
        }
    }

    /// Whether so little memory is in use that half of the budget is still plenty.
    pub fn is_roomy(&self) -> bool {
        self.claimed.get() <= self.budget.memory / 8
    }

    /// Does `mine` while a second thread does `other`. That has half of the memory to itself,
    /// so timing never decides whether either runs out.
    pub fn side_by_side(
        &self,
        mine: impl FnOnce() -> Result<(), Limit>,
        other: impl FnOnce(&Meter) -> Result<(), Limit> + Send,
    ) -> Result<(), Limit> {
        let half = self.budget.less(self.began(), self.budget.memory / 2);
        let budget = Budget { progress: None, ..half };
        let mut lent = self.claim();
        lent.set(budget.memory as usize)?;
        let mut theirs = Ok(0);
        let other = || {
            let meter = Meter::new(&budget);
            theirs = other(&meter).map(|()| meter.spent());
        };
        match self.helper.get_or_init(|| ThreadPoolBuilder::new().num_threads(1).build().ok()) {
            Some(helper) => helper.in_place_scope(|scope| {
                scope.spawn(|_| other());
                mine()
            })?,
            None => mine().map(|()| other())?,
        }
        self.spend(theirs.map_err(|limit| self.out_of(limit.resource))? as usize)
    }

    /// An empty claim on memory, to be grown with [`Claim::set`].
    pub fn claim(&self) -> Claim<'_> {
        Claim { claimed: &self.claimed, known: &self.known, most: self.budget.memory, bytes: 0 }
    }
}

/// Memory held against a meter until the claim is dropped.
pub(crate) struct Claim<'a> {
    claimed: &'a Cell<u64>,
    known: &'a Cell<Known>,
    most: u64,
    bytes: u64,
}

impl Claim<'_> {
    /// Changes the claim to `bytes`. Call it before allocating them.
    #[inline]
    pub fn set(&mut self, bytes: usize) -> Result<(), Limit> {
        let total = (self.claimed.get() - self.bytes).saturating_add(bytes as u64);
        if total > self.most {
            return Err(Limit { resource: Resource::Memory, known: self.known.get() });
        }
        self.claimed.set(total);
        self.bytes = bytes as u64;
        Ok(())
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.claimed.set(self.claimed.get() - self.bytes);
    }
}

/// A hash table, which doubles when it is full.
pub(crate) trait Growing {
    /// How large it is, and how many more entries fit.
    fn bytes_and_room(&self) -> (usize, usize);

    /// What to claim before it takes `more` entries. A table that has to grow holds its old and
    /// its doubled storage at once.
    #[inline]
    fn bytes_for(&self, more: usize) -> usize {
        let (bytes, room) = self.bytes_and_room();
        if more <= room { bytes } else { 3 * bytes }
    }
}

impl<K: Eq + std::hash::Hash, V> Growing for hashbrown::HashMap<K, V> {
    fn bytes_and_room(&self) -> (usize, usize) {
        (self.allocation_size(), self.capacity() - self.len())
    }
}

impl<K: Eq + std::hash::Hash> Growing for hashbrown::HashSet<K> {
    fn bytes_and_room(&self) -> (usize, usize) {
        (self.allocation_size(), self.capacity() - self.len())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn claims_add_up_and_are_released() {
        let meter = Meter::new(&Budget { memory: 100, ..Budget::default() });
        let (mut first, mut second) = (meter.claim(), meter.claim());
        first.set(60).unwrap();
        second.set(40).unwrap();
        assert_eq!(second.set(41).unwrap_err().resource, Resource::Memory);
        drop(first);
        second.set(100).unwrap();
    }

    #[test]
    fn each_of_two_threads_has_half_of_the_memory() {
        let meter = Meter::new(&Budget { memory: 100, ..Budget::default() });
        meter.learn(Known::States(7));
        let claim = |mine, theirs| {
            meter.side_by_side(|| meter.claim().set(mine), |meter| meter.claim().set(theirs))
        };
        let limit = Err(Limit { resource: Resource::Memory, known: Known::States(7) });
        assert_eq!([claim(51, 0), claim(0, 51), claim(50, 50)], [limit, limit, Ok(())]);
    }
}
