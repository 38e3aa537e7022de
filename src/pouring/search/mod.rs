//! Searching the states of a pouring puzzle.
//!
//! A breadth-first [`forward`] search spreads from the start over a set of [`visited`] states.
//! For the fewest moves it has a partner that works from the goal: a [`backward`] search where
//! the goal fixes several levels, or [`idastar`] where it fixes one amount. For the least volume,
//! [`dijkstra`] settles the same states in order of cost.
//!
//! Among equally good routes, the order of [`Move`] decides. The forward search finds each state
//! by its first route in that order, and its partners supply only distances, from which the one
//! [`descent`] picks the moves.

mod backward;
mod bits;
mod descent;
mod dijkstra;
mod fewest;
mod filter;
mod forward;
mod idastar;
mod ranked;
mod space;
mod visited;

pub(super) use descent::nearby;

use super::goal::Miss;
use super::{Goal, Minimize, Move, Rules, Target};
use crate::budget::{Known, Limit, Meter};
use forward::Forward;
use space::{Job, Key, Space};

/// Up to this many reachable states are counted in a reason, and drawn in a picture.
pub(super) const FEW_STATES: usize = 10_000;

/// Which of the solver's paths to take. They differ in speed alone.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    /// Whether billiard paths are solved by arithmetic.
    pub billiard: bool,
    /// How states are kept, if not by the best fit.
    pub store: Option<Store>,
    /// How much of the work is done from the goal.
    pub partner: Partner,
}

impl Default for Engine {
    fn default() -> Self {
        Engine { billiard: true, store: None, partner: Partner::Balanced }
    }
}

/// A way to keep states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Store {
    /// One bit each.
    Ranked,
    /// Hashed for a few states, then one bit each.
    Switching,
    /// Hashed, in 64 bits.
    Hashed,
    /// Hashed, in 128 bits.
    Double,
    /// Hashed, in 64 bits a jug.
    Wide,
}

/// The share of the work that is done from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partner {
    /// None.
    Idle,
    /// As much as pays.
    Balanced,
    /// Nearly all.
    Eager,
    /// A step whenever it can, on a second thread while the search from the start goes on.
    Abreast,
}

/// What a search is after.
#[derive(Clone, Copy)]
pub(super) struct Aim<'a> {
    /// The best states that arithmetic allows, in the unit of the search.
    pub target: &'a Target,
    /// The goal as it was asked.
    pub goal: &'a Goal,
    pub unit: u64,
}

impl Aim<'_> {
    /// How well a state would do if the target were out of reach; `None` for not at all.
    #[inline(always)]
    fn second_best(&self, levels: &[u64]) -> Option<Miss> {
        self.goal.closest?;
        self.goal.best_amount(levels, self.unit).map(|(miss, _)| miss)
    }
}

/// The canonical moves to the target or, failing that, to the closest amount.
pub(super) fn solve(
    rules: &Rules,
    aim: Aim,
    meter: &Meter,
    engine: Engine,
) -> Result<Option<Vec<Move>>, Limit> {
    struct Solve<'a>(Aim<'a>, &'a Meter<'a>, Partner);
    impl Job for Solve<'_> {
        type Output = Result<Option<Vec<Move>>, Limit>;

        fn run<const N: usize, K: Key<N>>(self, space: &Space<N>) -> Self::Output {
            let Solve(aim, meter, partner) = self;
            match aim.goal.minimize {
                Minimize::Moves => fewest::search::<N, K>(space, aim, meter, partner),
                Minimize::Volume => dijkstra::search::<N, K>(space, aim, meter),
            }
        }
    }
    if aim.target.holds(&rules.start()) {
        return Ok(Some(Vec::new()));
    }
    space::run(rules, engine.store, Solve(aim, meter, engine.partner))
}

/// Looks at the reachable states, a batch at a time.
pub(super) trait Surveyor {
    /// Takes states that need exactly `moves` moves, their levels one after another, in the
    /// order of their canonical routes. Returns whether to go on.
    fn look(&mut self, moves: u64, states: &[u64]) -> Result<bool, Limit>;
}

/// Shows every state within `max_moves` of the start to `surveyor`, until that has had enough.
pub(super) fn survey(
    rules: &Rules,
    meter: &Meter,
    store: Option<Store>,
    surveyor: &mut dyn Surveyor,
) -> Result<(), Limit> {
    struct Survey<'a, 's>(&'a Meter<'a>, &'s mut dyn Surveyor);
    impl Job for Survey<'_, '_> {
        type Output = Result<(), Limit>;

        fn run<const N: usize, K: Key<N>>(self, space: &Space<N>) -> Self::Output {
            let Survey(meter, surveyor) = self;
            let mut forward = Forward::<N, K>::new(space, meter, false)?;
            let (mut moves, mut states) = (0, space.rules.start().to_vec());
            while surveyor.look(moves, &states)? && forward.can_advance() {
                meter.learn(Known::States(forward.count() as u64));
                let first = forward.count();
                moves = forward.depth() + 1;
                forward.advance()?;
                states.clear();
                for key in forward.since(first) {
                    states.extend_from_slice(&key.unpack(space)[..space.jugs()]);
                }
            }
            Ok(())
        }
    }
    space::run(rules, store, Survey(meter, surveyor))
}

/// The levels of all reachable states, one after another, unless they are more than
/// [`FEW_STATES`].
pub(super) fn few_states(rules: &Rules, meter: &Meter) -> Result<Option<Vec<u64>>, Limit> {
    struct Gatherer(Vec<u64>, usize);
    impl Surveyor for Gatherer {
        fn look(&mut self, _: u64, states: &[u64]) -> Result<bool, Limit> {
            self.0.extend_from_slice(states);
            Ok(self.0.len() <= self.1)
        }
    }
    let mut gatherer = Gatherer(Vec::new(), FEW_STATES * rules.jugs.len());
    survey(rules, meter, None, &mut gatherer)?;
    Ok((gatherer.0.len() <= gatherer.1).then_some(gatherer.0))
}
