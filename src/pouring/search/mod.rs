//! Searching the states of a pouring puzzle.
//!
//! | for | search | with |
//! | --- | --- | --- |
//! | the [`fewest`] moves | [`bidirectional`] breadth-first search | [`forward`], [`backward`], [`goals`] |
//! | | or that of a [`quotient`] | the same |
//! | | taking turns with [`idastar`] | the heuristics [`facts`] and [`counting`] |
//! | the least volume | [`astar`] | the heuristic [`water`] |
//! | a survey | [`forward`] | |
//!
//! States are packed into keys by their [`space`]. The [`visited`] ones are [`hashed`], with any
//! [`symmetry`] taken out, or [`ranked`] in a bitset, and either set has a successor [`filter`].
//!
//! Among equally good routes, the order of [`Move`] decides. The forward search finds each state
//! by its first route in that order. The others supply only distances or bounds, from which the
//! one [`descent`] picks the moves.

mod astar;
mod backward;
mod bidirectional;
mod bits;
mod buckets;
mod counting;
mod descent;
mod facts;
mod fewest;
mod filter;
mod forward;
mod goals;
mod hashed;
mod idastar;
mod keyset;
mod quotient;
mod ranked;
mod space;
mod symmetry;
#[cfg(test)]
mod tests;
mod visited;
mod water;

pub(super) use symmetry::Symmetry;

use super::engine::{Engine, Path, Store, Strategy};
use super::goal::Aim;
use super::{Minimize, Move, Pattern, Rules, Target};
use crate::budget::{Known, Limit, Meter};
use backward::Backward;
use bidirectional::Bidirectional;
use fewest::Search;
use forward::Forward;
use quotient::Quotient;
use space::{Job, Key, MOST_UNROLLED, Space};

/// Up to this many reachable states are counted in a reason, listed, and drawn in a picture.
pub(super) const FEW_STATES: usize = 10_000;

/// The twins that are worth a reduction. Its hash set is several times as slow as a bitset, but with
/// many jugs there is none.
pub(super) fn symmetry(
    rules: &Rules,
    pattern: &Pattern,
    is_alike: impl Fn(usize, usize) -> bool,
    engine: Engine,
) -> Option<Symmetry> {
    let least = match engine.store {
        Some(Store::Orbits) => 2,
        None if rules.jugs.len() > 8 => 2,
        None if rules.jugs.len() > 3 => 12,
        _ => return None,
    };
    Symmetry::of(rules, pattern, &is_alike, least).inspect(|_| engine.report(Path::Orbits))
}

/// The canonical moves to the target or, failing that, to the closest amount.
pub(super) fn solve(
    rules: &Rules,
    aim: Aim,
    meter: &Meter,
    engine: Engine,
) -> Result<Option<Vec<Move>>, Limit> {
    struct Solve<'a>(Aim<'a>, &'a Meter<'a>, Option<&'a Symmetry>);
    impl Job for Solve<'_> {
        type Output = Result<Option<Vec<Move>>, Limit>;

        fn run<const N: usize, K: Key<N>>(self, space: &Space<N>) -> Self::Output {
            let Solve(aim, meter, at_start) = self;
            if aim.goal.minimize == Minimize::Volume {
                return astar::search::<N, K>(space, aim, meter);
            }
            let orbits =
                at_start.map(|symmetry| Space::new(space.rules, Some(symmetry), space.engine));
            let ends = orbits
                .as_ref()
                .and_then(|orbits| Some((orbits, Backward::new(space, aim.target)?)));
            let breadth: &mut dyn Search = match ends {
                Some((orbits, backward)) if N > MOST_UNROLLED => {
                    &mut Quotient::<N, K>::new(orbits, backward, meter)?
                }
                _ => &mut Bidirectional::<N, K>::new(space, aim, meter)?,
            };
            let order = at_start.or(space.symmetry()).map_or(1, Symmetry::order);
            fewest::search(breadth, order, space.rules, aim, space.symmetry(), meter, space.engine)
        }
    }
    if aim.target.holds(&rules.start()) {
        return Ok(Some(Vec::new()));
    }
    let none = &Pattern::default();
    let named = if let Target::Levels(pattern) = aim.target { pattern } else { none };
    let throughout = symmetry(rules, named, |_, _| true, engine);
    let is_one_state =
        named.entries().len() == rules.jugs.len() && aim.goal.minimize == Minimize::Moves;
    let least = match (engine.strategy, &throughout) {
        (Some(Strategy::Quotient), _) => 2 * throughout.as_ref().map_or(1, Symmetry::order),
        (Some(_), _) => u64::MAX,
        // Only one side gains, and that gives up its bitset and the second thread.
        (None, None) => 24,
        (None, Some(symmetry)) => 4 * symmetry.order(),
    };
    let starts_alike = |a: usize, b: usize| rules.jugs[a].start == rules.jugs[b].start;
    let at_start = is_one_state.then(|| Symmetry::of(rules, none, &starts_alike, least)).flatten();
    // Its orbits must be made of whole orbits of the backward search.
    let throughout =
        if at_start.is_some() { symmetry(rules, named, starts_alike, engine) } else { throughout };
    space::run(
        rules,
        [throughout.as_ref(), at_start.as_ref()],
        engine,
        Solve(aim, meter, at_start.as_ref()),
    )
}

/// Takes states that need exactly so many moves, their levels one after another, in the order of
/// their canonical routes. Returns whether to go on.
pub(super) type Look<'a> = &'a mut dyn FnMut(u64, &[u64]) -> Result<bool, Limit>;

/// Shows the states within `max_moves` of the start to `look`, a batch at a time, until that has
/// had enough. Of each orbit it shows the first.
pub(super) fn survey(
    rules: &Rules,
    symmetry: Option<&Symmetry>,
    meter: &Meter,
    engine: Engine,
    look: Look,
) -> Result<(), Limit> {
    struct Survey<'a, 's>(&'a Meter<'a>, Look<'s>);
    impl Job for Survey<'_, '_> {
        type Output = Result<(), Limit>;

        fn run<const N: usize, K: Key<N>>(self, space: &Space<N>) -> Self::Output {
            let Survey(meter, look) = self;
            let mut forward = Forward::<N, K>::new(space, meter, false)?;
            let (mut moves, mut states) = (0, space.rules.start().to_vec());
            while look(moves, &states)? && forward.can_advance() {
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
    space::run(rules, [symmetry, None], engine, Survey(meter, look))
}

/// The levels of all reachable states, one after another, unless they are more than
/// [`FEW_STATES`].
pub(super) fn few_states(rules: &Rules, meter: &Meter) -> Result<Option<Vec<u64>>, Limit> {
    let (mut levels, most) = (Vec::new(), FEW_STATES * rules.jugs.len());
    survey(rules, None, meter, Engine::BEST, &mut |_, states| {
        levels.extend_from_slice(states);
        Ok(levels.len() <= most)
    })?;
    Ok((levels.len() <= most).then_some(levels))
}
