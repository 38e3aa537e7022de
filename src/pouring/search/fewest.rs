//! The fewest moves: a flood from the start, taking turns with a partner at the goal.
//!
//! Whichever side has the cheaper step goes next, so a partner that does not help costs only a
//! fraction of the flood's own work.

use super::ebb::Ebb;
use super::flood::Flood;
use super::guide::{Guide, Progress};
use super::space::{Key, Space};
use super::{Aim, Partner};
use crate::budget::Meter;
use crate::pouring::Move;
use crate::{Known, Limit};

/// The flood's cost, in moves probed, of one fact looked up by the guide.
const GUIDE_COST: u64 = 6;
/// The same for one state looked at by the ebb.
const EBB_COST: u64 = 4;

pub(super) fn search<const N: usize, K: Key<N>>(
    space: &Space<N>,
    aim: Aim,
    meter: &Meter,
    partner: Partner,
) -> Result<Option<Vec<Move>>, Limit> {
    let (rules, jugs) = (space.rules, space.jugs());
    // Along a line of states, nothing is gained by coming from both ends.
    let share = match partner {
        Partner::Eager => 1000,
        Partner::Balanced if space.dimensions() > 1 => 1,
        _ => 0,
    };
    let mut guide = (share > 0).then(|| Guide::new(rules, aim.target, meter)).flatten();
    let mut ebb = (share > 0 && guide.is_none())
        .then(|| Ebb::<N, K>::new(space, aim.target, meter))
        .flatten();
    let mut flood = Flood::<N, K>::new(space, meter, true)?;
    let mut closest = aim.second_best(&rules.start()).map(|miss| (miss, 0));
    let probes = |states: usize| (states * jugs * jugs) as u64 * share;

    loop {
        let behind = ebb.as_ref().and_then(Ebb::depth).unwrap_or(0);
        let guided = guide.as_ref().map_or(0, Guide::ruled_out);
        meter.learn(Known::NoneWithinMoves(guided.max(flood.depth() + behind)));
        let is_over = Some(flood.depth() + behind) == rules.max_moves
            || ebb.as_ref().is_some_and(Ebb::is_spent);
        if is_over || !flood.can_advance() {
            return Ok(closest.map(|(_, state)| flood.route_to(state)));
        }

        if let Some(active) =
            guide.as_mut().filter(|guide| guide.cost() * GUIDE_COST < probes(flood.count()))
        {
            match active.advance()? {
                Progress::Found(moves) => return Ok(Some(moves)),
                Progress::Impossible if aim.goal.closest.is_none() => return Ok(None),
                Progress::Impossible => guide = None,
                Progress::Unfinished => {}
            }
            continue;
        }

        // The ebb leaves out states with no empty or full jug, so the flood has to leave the
        // start, which may be one, before they can meet.
        let (first, layer) = flood.layer();
        let may_turn = flood.is_between_layers() && flood.depth() > 0;
        if let Some(ebb) = ebb
            .as_mut()
            .filter(|ebb| may_turn && ebb.cost().saturating_mul(EBB_COST) < probes(layer.len()))
        {
            if flood.seen.first_among(ebb.advance()?).is_some() {
                let index =
                    ebb.seen.first_among(layer).expect("they first meet in their last layers");
                return Ok(Some(
                    [flood.route_to(first + index), ebb.finish(layer[index])].concat(),
                ));
            }
            continue;
        }

        let (first, found) = flood.advance()?;
        let arrival = match ebb.as_ref().filter(|ebb| ebb.depth().is_some()) {
            Some(ebb) => ebb.seen.first_among(found).map(|index| (index, ebb.finish(found[index]))),
            None => found
                .iter()
                .position(|key| aim.target.holds(&key.unpack(space)[..jugs]))
                .map(|index| (index, Vec::new())),
        };
        if let Some((index, rest)) = arrival {
            let mut route = flood.route_to(first + index);
            route.extend(rest);
            return Ok(Some(route));
        }
        if aim.goal.closest.is_some() {
            let rated = found.iter().zip(first..).filter_map(|(key, state)| {
                Some((aim.second_best(&key.unpack(space)[..jugs])?, state))
            });
            closest = rated.chain(closest).min();
        }
    }
}
