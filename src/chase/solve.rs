//! From a puzzle to its outcome: each walker's orbit, then each group's first meeting.

use itertools::Itertools;

use super::meeting::Wanted;
use super::{Group, MAX_TICKS, Obstacle, Orbit, Pose, Rules, meeting};
use crate::budget::{Budget, Known, Limit, Meter, Resource};
use crate::kind::Verdict;

/// Rules and the groups that are to meet.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) rules: Rules,
    groups: Vec<Group>,
}

/// The first meeting.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The tick at whose end it happens.
    pub ticks: u128,
    /// The first group in the list that meets then.
    pub group: Group,
    /// Every walker's pose then; outside the board for one that [is gone](Rules::is_gone).
    pub end: Vec<Pose>,
}

impl Solution {
    /// Whether the walkers meet by exchanging cells.
    pub fn is_swap(&self) -> bool {
        self.end[self.group[0]].cell != self.end[self.group[1]].cell
    }
}

/// A chase with its answer.
#[derive(Clone, Debug)]
pub struct Outcome<'a> {
    /// The puzzle that was solved.
    pub puzzle: &'a Puzzle,
    /// Each walker's orbit; none if the budget ran out before they were traced.
    pub orbits: Vec<Orbit>,
    /// The first meeting, or for each group why it never meets.
    pub verdict: Verdict<Solution, Vec<Obstacle>>,
}

impl Puzzle {
    pub(crate) fn new(rules: Rules, groups: Vec<Group>) -> Puzzle {
        Puzzle { rules, groups }
    }

    /// The board and its walkers.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The groups, of which any one meeting ends the chase.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Finds the first meeting, or proves that there is none.
    pub fn solve(&self, budget: &Budget) -> Outcome<'_> {
        let meter = Meter::new(budget);
        let mut claim = meter.claim();
        let (verdict, orbits) = match Orbit::of_all(&self.rules, &meter, &mut claim) {
            Ok(orbits) => (self.verdict(&orbits, &meter), orbits),
            Err(limit) => (Err(limit), Vec::new()),
        };
        Outcome { puzzle: self, orbits, verdict: verdict.unwrap_or_else(Verdict::Limit) }
    }

    fn verdict(
        &self,
        orbits: &[Orbit],
        meter: &Meter,
    ) -> Result<Verdict<Solution, Vec<Obstacle>>, Limit> {
        let meetings =
            meeting::of_each(&self.rules, orbits, &self.groups, Wanted::Earliest, meter)?;
        let first = meetings
            .iter()
            .zip(&self.groups)
            .filter_map(|(meeting, group)| Some(((*meeting)?.ok()?, group)));
        Ok(match first.min_by_key(|&(ticks, _)| ticks) {
            Some((ticks @ ..=MAX_TICKS, group)) => {
                let end = orbits.iter().map(|orbit| orbit.pose_at(ticks)).collect();
                Verdict::Solved(Solution { ticks, group: group.clone(), end })
            }
            Some(_) => Verdict::Limit(Limit {
                resource: Resource::Range,
                known: Known::NoneByTick(MAX_TICKS),
            }),
            None => Verdict::Unsolvable(
                meetings.into_iter().filter_map(|meeting| meeting?.err()).collect(),
            ),
        })
    }
}

impl Outcome<'_> {
    /// Calls `each` with the tick and all poses, from tick 0 to the meeting or to `ticks`.
    /// Without a meeting there is no trace.
    pub fn trace<E>(
        &self,
        ticks: u64,
        mut each: impl FnMut(u64, &[Pose]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(solution) = self.verdict.solution() else { return Ok(()) };
        let rules = &self.puzzle.rules;
        let mut poses = rules.walkers.iter().map(|walker| walker.start).collect_vec();
        for tick in 0..=solution.ticks.min(ticks.into()) as u64 {
            each(tick, &poses)?;
            for (pose, walker) in poses.iter_mut().zip(&rules.walkers) {
                *pose = rules.step(*pose, walker.turn);
            }
        }
        Ok(())
    }
}
