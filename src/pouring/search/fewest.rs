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
use crate::{Known, Limit, Resource};

/// The flood's cost, in moves probed, of one fact looked up by the guide, with a margin.
const GUIDE_COST: u64 = 4;
/// The same for one state looked at by the ebb.
const EBB_COST: u64 = 3;

/// How the flood came to each state but the start.
#[derive(Default)]
struct Tree {
    parents: Vec<u32>,
    moves: Vec<Move>,
}

impl Tree {
    const BYTES_PER_STATE: usize = size_of::<u32>() + size_of::<Move>();

    fn route_to(&self, mut state: usize) -> Vec<Move> {
        let mut route = Vec::new();
        while let Some(index) = state.checked_sub(1) {
            route.push(self.moves[index]);
            state = self.parents[index] as usize;
        }
        route.reverse();
        route
    }
}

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
    let mut flood = Flood::<N, K>::new(space, meter, Tree::BYTES_PER_STATE)?;
    let mut tree = Tree::default();
    let mut closest = aim.second_best(&rules.start()).map(|miss| (miss, 0));
    let probes = |states: usize| (states * jugs * jugs) as u64 * share;

    loop {
        let behind = ebb.as_ref().and_then(Ebb::depth).unwrap_or(0);
        let ruled_out = guide
            .as_ref()
            .map_or(flood.depth() + behind, |guide| guide.ruled_out().max(flood.depth()));
        meter.learn(Known::NoneWithinMoves(ruled_out));
        let is_over = Some(flood.depth() + behind) == rules.max_moves
            || ebb.as_ref().is_some_and(Ebb::is_spent);
        if is_over || !flood.can_advance() {
            return Ok(closest.map(|(_, state)| tree.route_to(state)));
        }

        if let Some(active) =
            guide.as_mut().filter(|guide| guide.work() * GUIDE_COST < probes(flood.count()))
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
        let is_cheaper = |ebb: &&mut Ebb<N, K>| {
            flood.depth() > 0 && ebb.cost().saturating_mul(EBB_COST) < probes(flood.layer().len())
        };
        if let Some(ebb) = ebb.as_mut().filter(is_cheaper) {
            if ebb.advance(&flood.seen)? {
                let is_shared =
                    |(_, key): &(usize, &K)| ebb.seen.contains(**key, &key.unpack(space));
                let (index, &key) = flood
                    .layer()
                    .iter()
                    .enumerate()
                    .find(is_shared)
                    .expect("they meet in the last layers");
                return Ok(Some(
                    [tree.route_to(flood.first_of_layer() + index), ebb.finish(key)].concat(),
                ));
            }
            continue;
        }

        let goal_side = ebb.as_ref().filter(|ebb| ebb.depth().is_some());
        let mut rest = Vec::new();
        let arrived = flood.advance(|parent, action, key, levels| {
            tree.parents.push(u32::try_from(parent).map_err(|_| meter.out_of(Resource::Range))?);
            tree.moves.push(action);
            if let Some(ebb) = goal_side {
                let meets = ebb.seen.contains(key, levels);
                if meets {
                    rest = ebb.finish(key);
                }
                return Ok(meets);
            }
            if let Some(miss) = aim.second_best(&levels[..jugs])
                && closest.is_none_or(|(least, _)| miss < least)
            {
                closest = Some((miss, tree.moves.len()));
            }
            Ok(aim.target.holds(&levels[..jugs]))
        })?;
        if arrived {
            return Ok(Some([tree.route_to(tree.moves.len()), rest].concat()));
        }
    }
}
