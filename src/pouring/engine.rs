//! The choices among the solver's paths, which differ in speed alone.
//!
//! The solver makes them by itself. Tests force each, and learn from a report that it ran.

/// Which paths to take.
#[derive(Clone, Copy)]
pub(super) struct Engine<'a> {
    /// After how many moves the run of a billiard ball leaps. `None` leaves its puzzle to a search.
    pub patience: Option<u64>,
    /// How states are kept, if not by the best fit.
    pub store: Option<Store>,
    /// How the fewest moves are searched for, if not by all that apply.
    pub strategy: Option<Strategy>,
    pub listener: Option<&'a (dyn Fn(Path) + Sync)>,
}

impl Engine<'_> {
    pub const BEST: Self =
        Engine { patience: Some(1000), store: None, strategy: None, listener: None };

    #[inline(always)]
    pub fn report(&self, path: Path) {
        self.listener.inspect(|listener| listener(path));
    }
}

/// A way to keep states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(test), allow(dead_code, reason = "only tests force one"))]
pub(super) enum Store {
    /// One bit each.
    Ranked,
    /// Hashed for a few states, then one bit each.
    Switching,
    /// Hashed, in keys of at least so many words.
    Hashed(u32),
    /// Hashed, one for all that differ only by swapping equal jugs.
    Orbits,
}

/// A way to find the fewest moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(test), allow(dead_code, reason = "only tests force one"))]
pub(super) enum Strategy {
    /// From the start alone.
    Forward,
    /// Nearly all from the goal.
    Backward,
    /// From both ends, on two threads at every step.
    Parallel,
    /// Nearly all by IDA* with the bound from facts.
    Facts,
    /// Nearly all by IDA* with the bound from counting.
    Counting,
    /// Forward over the orbits of the jugs that start alike.
    Quotient,
}

/// Something that the solver has done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Path {
    /// It has used the closed form for two jugs.
    Euclid,
    /// It has searched a polygon.
    Billiard,
    /// A ball has leapt so many moves.
    Leap(u64),
    /// It has searched states, in keys of so many bytes.
    Keys(usize),
    /// It has moved them to a bitset.
    Ranked,
    /// It has kept one for all that differ only by swapping equal jugs.
    Orbits,
    /// It has used a second thread.
    Parallel,
    /// The search from the start has found the goal by itself.
    Forward,
    /// The searches from both ends have met.
    Bidirectional,
    /// IDA* has found the goal with the bound from facts.
    Facts,
    /// IDA* has found the goal with the bound from counting.
    Counting,
    /// The search over the orbits of the jugs that start alike has found it.
    Quotient,
    /// It has settled states in order of volume.
    Dijkstra,
    /// It has done so with a bound on the volume that is left.
    AStar,
}
