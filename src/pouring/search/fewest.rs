//! The fewest moves: a forward search from the start, taking turns with a partner at the goal.
//!
//! A partner takes a step only when that costs about as much as the forward search's own, so one that
//! does not help does little harm. While the backward search takes a long step on a second thread, the forward search
//! does as much work. That work is counted and not timed, so every run needs the same memory.

use super::backward::Backward;
use super::forward::Forward;
use super::idastar::{IdaStar, Progress};
use super::space::{Key, Space};
use super::{Aim, Partner};
use crate::budget::{Known, Limit, Meter};
use crate::pouring::Move;

/// The forward search's cost, in moves probed, of one fact looked up by IDA*.
const IDASTAR_COST: u64 = 6;
/// The same for two states looked at by the backward search.
const BACKWARD_COST: u64 = 5;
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
    let mut idastar = (share > 0).then(|| IdaStar::new(rules, aim.target, meter)).flatten();
    let mut backward = (share > 0 && idastar.is_none())
        .then(|| Backward::<N, K>::new(space, aim.target))
        .flatten();
    let (mut forward, mut backward_claim) =
        (Forward::<N, K>::new(space, meter, true)?, meter.claim());
    let mut closest = aim.second_best(&rules.start()).map(|miss| (miss, 0));
    let probes = |states: usize| (states * jugs * jugs) as u64 * share;
    let backward_cost =
        |backward: &Backward<N, K>| backward.cost().saturating_mul(BACKWARD_COST) / 2;
    let is_allowed = |moves: u64| rules.max_moves.is_none_or(|most| moves <= most);

    loop {
        let ruled_out = forward.depth() + backward.as_ref().and_then(Backward::depth).unwrap_or(0);
        let guided = idastar.as_ref().map_or(0, IdaStar::ruled_out);
        meter.learn(Known::NoneWithinMoves(guided.max(ruled_out)));
        let is_over =
            !is_allowed(ruled_out + 1) || backward.as_ref().is_some_and(Backward::is_spent);
        if is_over || !forward.can_advance() {
            return Ok(closest.map(|(_, state)| forward.route_to(state)));
        }
        let (expanded, count) = (forward.expanded(), forward.count());

        if let Some(active) =
            idastar.as_mut().filter(|idastar| idastar.cost() * IDASTAR_COST < probes(count))
        {
            match active.advance()? {
                Progress::Found(moves) => return Ok(Some(moves)),
                Progress::Impossible if aim.goal.closest.is_none() => return Ok(None),
                Progress::Impossible => idastar = None,
                Progress::Unfinished => {}
            }
            continue;
        }

        // The backward search leaves out states with no empty or full jug, so the forward search has to leave the
        // start, which may be one, before they can meet.
        if let Some(backward) = backward.as_mut().filter(|backward| {
            forward.depth() > 0 && backward_cost(backward) < probes(count - expanded) * 3 / 2
        }) {
            let cost = backward_cost(backward);
            let is_long = cost >= THREAD_COST || partner == Partner::Abreast;
            let is_shared = is_long && meter.is_roomy();
            backward_claim.set(0)?;
            if is_shared {
                let states = cost as usize / (jugs * jugs);
                meter
                    .side_by_side(|| forward.advance_by(states), |meter| backward.advance(meter))?;
            } else {
                backward.advance(meter)?;
            }
            backward_claim.set(backward.bytes_for(0))?;
            if forward.visited.first_among(backward.layer()).is_some() {
                let route = meeting(&forward, expanded, backward);
                return Ok(route.filter(|route| is_allowed(route.len() as u64)));
            }
            continue;
        }

        forward.advance()?;
        let found = forward.since(count);
        let route = match backward.as_ref().filter(|backward| backward.depth().is_some()) {
            Some(backward) => meeting(&forward, count, backward),
            None => found
                .iter()
                .position(|key| aim.target.holds(&key.unpack(space)[..jugs]))
                .map(|index| forward.route_to(count + index)),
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

/// The route through the forward search's first state that the backward search knows, given that this is none before
/// number `first`. The backward search does not know its parent, so it lies in the backward search's last layer.
fn meeting<const N: usize, K: Key<N>>(
    forward: &Forward<N, K>,
    first: usize,
    backward: &Backward<N, K>,
) -> Option<Vec<Move>> {
    let states = forward.since(first);
    let index = backward.visited.first_among(states)?;
    let mut route = forward.route_to(first + index);
    route.extend(backward.finish(states[index]));
    Some(route)
}
