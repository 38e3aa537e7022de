//! The fewest moves: a flood from the start, taking turns with a partner at the goal.
//!
//! A partner takes a step only when that costs about as much as the flood's own, so one that
//! does not help does little harm. While the ebb takes a long step on a second thread, the flood
//! does as much work. That work is counted and not timed, so every run needs the same memory.

use super::ebb::Ebb;
use super::flood::Flood;
use super::guide::{Guide, Progress};
use super::space::{Key, Space};
use super::{Aim, Partner};
use crate::budget::{Known, Limit, Meter};
use crate::pouring::Move;

/// The flood's cost, in moves probed, of one fact looked up by the guide.
const GUIDE_COST: u64 = 6;
/// The same for two states looked at by the ebb.
const EBB_COST: u64 = 5;
/// The cost of a step that is worth handing to another thread.
const THREAD_COST: u64 = 30_000;

pub(super) fn search<const N: usize, K: Key<N>>(
    space: &Space<N>,
    aim: Aim,
    meter: &Meter,
    partner: Partner,
) -> Result<Option<Vec<Move>>, Limit> {
    let (rules, jugs) = (space.rules, space.jugs());
    let share = match partner {
        Partner::Eager | Partner::Abreast => 1000,
        // Along a line of states, nothing is gained by coming from both ends.
        Partner::Balanced if space.dimensions() > 1 => 1,
        _ => 0,
    };
    let mut guide = (share > 0).then(|| Guide::new(rules, aim.target, meter)).flatten();
    let mut ebb =
        (share > 0 && guide.is_none()).then(|| Ebb::<N, K>::new(space, aim.target)).flatten();
    let (mut flood, mut ebb_claim) = (Flood::<N, K>::new(space, meter, true)?, meter.claim());
    let mut closest = aim.second_best(&rules.start()).map(|miss| (miss, 0));
    let probes = |states: usize| (states * jugs * jugs) as u64 * share;
    let ebb_cost = |ebb: &Ebb<N, K>| ebb.cost().saturating_mul(EBB_COST) / 2;
    let is_allowed = |moves: u64| rules.max_moves.is_none_or(|most| moves <= most);

    loop {
        let ruled_out = flood.depth() + ebb.as_ref().and_then(Ebb::depth).unwrap_or(0);
        let guided = guide.as_ref().map_or(0, Guide::ruled_out);
        meter.learn(Known::NoneWithinMoves(guided.max(ruled_out)));
        let is_over = !is_allowed(ruled_out + 1) || ebb.as_ref().is_some_and(Ebb::is_spent);
        if is_over || !flood.can_advance() {
            return Ok(closest.map(|(_, state)| flood.route_to(state)));
        }
        let (expanded, count) = (flood.expanded(), flood.count());

        if let Some(active) =
            guide.as_mut().filter(|guide| guide.cost() * GUIDE_COST < probes(count))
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
        if let Some(ebb) = ebb
            .as_mut()
            .filter(|ebb| flood.depth() > 0 && ebb_cost(ebb) < probes(count - expanded) * 3 / 2)
        {
            let cost = ebb_cost(ebb);
            let is_long = cost >= THREAD_COST || partner == Partner::Abreast;
            let is_shared = is_long && meter.is_roomy();
            ebb_claim.set(0)?;
            if is_shared {
                let states = cost as usize / (jugs * jugs);
                meter.side_by_side(|| flood.advance_by(states), |meter| ebb.advance(meter))?;
            } else {
                ebb.advance(meter)?;
            }
            ebb_claim.set(ebb.bytes_for(0))?;
            if flood.seen.first_among(ebb.layer()).is_some() {
                let route = meeting(&flood, expanded, ebb);
                return Ok(route.filter(|route| is_allowed(route.len() as u64)));
            }
            continue;
        }

        flood.advance()?;
        let found = flood.since(count);
        let route = match ebb.as_ref().filter(|ebb| ebb.depth().is_some()) {
            Some(ebb) => meeting(&flood, count, ebb),
            None => found
                .iter()
                .position(|key| aim.target.holds(&key.unpack(space)[..jugs]))
                .map(|index| flood.route_to(count + index)),
        };
        if route.is_some() {
            return Ok(route);
        }
        if aim.goal.closest.is_some() {
            let rated = found.iter().zip(count..).filter_map(|(key, state)| {
                Some((aim.second_best(&key.unpack(space)[..jugs])?, state))
            });
            closest = rated.chain(closest).min();
        }
    }
}

/// The route through the flood's first state that the ebb knows, given that this is none before
/// number `first`. The ebb does not know its parent, so it lies in the ebb's last layer.
fn meeting<const N: usize, K: Key<N>>(
    flood: &Flood<N, K>,
    first: usize,
    ebb: &Ebb<N, K>,
) -> Option<Vec<Move>> {
    let states = flood.since(first);
    let index = ebb.seen.first_among(states)?;
    let mut route = flood.route_to(first + index);
    route.extend(ebb.finish(states[index]));
    Some(route)
}
