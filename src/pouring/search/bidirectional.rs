//! Breadth-first search from the start and, where the goal fixes several levels, from the goal.
//!
//! The backward search takes a step only when that costs about as much as the forward one's, so
//! where it does not help it does little harm. While it takes a long step on a second thread,
//! the forward search does as much work.

use super::backward::Backward;
use super::descent::Progress;
use super::fewest::Search;
use super::forward::Forward;
use super::space::{Key, Space};
use crate::budget::{Claim, Limit, Meter};
use crate::pouring::engine::{Path, Strategy};
use crate::pouring::goal::{Aim, Miss};

/// The cost, in moves filtered forward, of two states looked at backward.
const BACKWARD_COST: u64 = 5;
/// The cost of a step that is worth handing to another thread.
const THREAD_COST: u64 = 30_000;

pub(super) struct Bidirectional<'a, const N: usize, K> {
    space: &'a Space<'a, N>,
    aim: Aim<'a>,
    meter: &'a Meter<'a>,
    forward: Forward<'a, N, K>,
    backward: Option<Backward<'a, N, K>>,
    backward_claim: Claim<'a>,
    /// The least miss so far, and the number of the first state with it.
    closest: Option<(Miss, usize)>,
}

impl<'a, const N: usize, K: Key<N>> Bidirectional<'a, N, K> {
    pub fn new(space: &'a Space<N>, aim: Aim<'a>, meter: &'a Meter) -> Result<Self, Limit> {
        let is_two_sided =
            matches!(space.engine.strategy, None | Some(Strategy::Backward | Strategy::Parallel));
        Ok(Bidirectional {
            space,
            aim,
            meter,
            forward: Forward::new(space, meter, true)?,
            backward: Backward::new(space, aim.target).filter(|_| is_two_sided),
            backward_claim: meter.claim(),
            closest: aim.miss(&space.rules.start()).map(|miss| (miss, 0)),
        })
    }

    fn is_allowed(&self, moves: u64) -> bool {
        self.space.rules.max_moves.is_none_or(|most| moves <= most)
    }

    /// `None` if it is not the turn of the backward search.
    fn step_backward(&mut self) -> Result<Option<Progress>, Limit> {
        let Bidirectional { space, meter, forward, .. } = self;
        let Some(backward) = &mut self.backward else { return Ok(None) };
        let (expanded, moves) = (forward.expanded(), space.jugs() * space.jugs());
        let share = if space.engine.strategy.is_some() { 1000 } else { 1 };
        let cost = backward.cost().saturating_mul(BACKWARD_COST) / 2;
        // Where layers grow fast, the last step is most of the work, and only forward can it end early.
        let states = ((forward.count() - expanded) * 3 / 2).min(2 * expanded);
        // The backward search leaves out states with no empty or full jug, so the forward one has
        // to leave the start, which may be one, before they can meet.
        if forward.depth() == 0 || cost >= (states * moves * share) as u64 {
            return Ok(None);
        }
        let is_long = cost >= THREAD_COST || space.engine.strategy == Some(Strategy::Parallel);
        let is_shared = is_long && meter.is_roomy();
        self.backward_claim.set(0)?;
        if is_shared {
            space.engine.report(Path::Parallel);
            meter.side_by_side(
                || forward.advance_by(cost as usize / moves),
                |meter| backward.advance(meter),
            )?;
        } else {
            backward.advance(meter)?;
        }
        self.backward_claim.set(backward.bytes_for(0))?;
        let have_met = backward.meets(&forward.visited);
        Ok(Some(if have_met { self.meeting(expanded) } else { Progress::Unfinished }))
    }

    fn step_forward(&mut self) -> Result<Progress, Limit> {
        let (space, first) = (self.space, self.forward.count());
        self.forward.advance()?;
        if self.backward.as_ref().is_some_and(|backward| backward.depth().is_some()) {
            return Ok(self.meeting(first));
        }
        let states = self.forward.since(first).iter().zip(first..);
        let rated = states.filter_map(|(key, state)| {
            Some((self.aim.miss(&key.unpack(space)[..space.jugs()])?, state))
        });
        self.closest = rated.chain(self.closest).min();
        Ok(if matches!(self.closest, Some((0, _))) { self.best() } else { Progress::Unfinished })
    }

    fn best(&self) -> Progress {
        self.closest.map_or(Progress::Impossible, |(_, state)| {
            self.space.engine.report(Path::Forward);
            Progress::Found(self.forward.route_to(state))
        })
    }

    /// The route through the first forward state that the backward search knows, given that this
    /// is none before number `first`. Its parent is not known, so it lies in the last layer.
    fn meeting(&self, first: usize) -> Progress {
        let states = self.forward.since(first);
        let Some((backward, index)) = self
            .backward
            .as_ref()
            .and_then(|backward| Some((backward, backward.visited.first_among(states)?)))
        else {
            return Progress::Unfinished;
        };
        self.space.engine.report(Path::Bidirectional);
        let mut route = self.forward.route_to(first + index);
        route.extend(backward.finish(states[index], backward.depth().unwrap_or(0)));
        if self.is_allowed(route.len() as u64) {
            Progress::Found(route)
        } else {
            Progress::Impossible
        }
    }
}

impl<const N: usize, K: Key<N>> Search for Bidirectional<'_, N, K> {
    fn advance(&mut self) -> Result<Progress, Limit> {
        let is_spent = self.backward.as_ref().is_some_and(Backward::is_spent);
        if is_spent || !self.is_allowed(self.ruled_out() + 1) || !self.forward.can_advance() {
            return Ok(self.best());
        }
        self.step_backward()?.map_or_else(|| self.step_forward(), Ok)
    }

    fn ruled_out(&self) -> u64 {
        self.forward.depth() + self.backward.as_ref().and_then(Backward::depth).unwrap_or(0)
    }
}
