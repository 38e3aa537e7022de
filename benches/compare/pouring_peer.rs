//! What a careful user would write for a pouring puzzle on the `pathfinding` crate.

use itertools::Either::{Left, Right};
use pathfinding::prelude::{bfs, bfs_bidirectional, dijkstra};

use crate::jugs::{Goal, Jugs};

/// The fewest moves or the least volume.
pub fn solve(puzzle: &Jugs) -> Option<u128> {
    match puzzle.capacities.len() {
        2 => Peer::<2>::new(puzzle).solve(),
        3 => Peer::<3>::new(puzzle).solve(),
        4 => Peer::<4>::new(puzzle).solve(),
        5 => Peer::<5>::new(puzzle).solve(),
        6 => Peer::<6>::new(puzzle).solve(),
        7 => Peer::<7>::new(puzzle).solve(),
        _ => Peer::<8>::new(puzzle).solve(),
    }
}

struct Peer<'a, const N: usize> {
    puzzle: &'a Jugs,
    capacity: [u32; N],
    /// From and to, where `N` is the tap or the drain.
    moves: Vec<(usize, usize)>,
}

impl<'a, const N: usize> Peer<'a, N> {
    fn new(puzzle: &'a Jugs) -> Self {
        let ends = || 0..N + usize::from(puzzle.is_open);
        let moves = itertools::iproduct!(ends(), ends()).filter(|(from, to)| from != to).collect();
        Peer { puzzle, capacity: std::array::from_fn(|jug| puzzle.capacities[jug]), moves }
    }

    fn is_allowed(&self, state: &[u32; N]) -> bool {
        !self
            .puzzle
            .forbid
            .iter()
            .any(|pattern| pattern.iter().all(|&(jug, level)| state[jug] == level))
    }

    fn shifted(mut state: [u32; N], from: usize, to: usize, amount: u32) -> [u32; N] {
        if from < N {
            state[from] -= amount;
        }
        if to < N {
            state[to] += amount;
        }
        state
    }

    /// The most that can go from one end to the other.
    fn most(&self, state: &[u32; N], from: usize, to: usize) -> u32 {
        let room = if to < N { self.capacity[to] - state[to] } else { u32::MAX };
        room.min(if from < N { state[from] } else { u32::MAX })
    }

    fn successors(&self, state: [u32; N]) -> impl Iterator<Item = ([u32; N], u64)> {
        self.moves.iter().filter_map(move |&(from, to)| {
            let amount = self.most(&state, from, to);
            let next = Self::shifted(state, from, to, amount);
            (amount > 0 && self.is_allowed(&next)).then_some((next, amount.into()))
        })
    }

    /// Only those with an empty or a full jug.
    fn predecessors(&self, state: [u32; N]) -> impl Iterator<Item = [u32; N]> {
        let at_rim = move |jug: usize| state[jug] == 0 || state[jug] == self.capacity[jug];
        let ended_here =
            self.moves.iter().filter(move |&&(from, to)| self.most(&state, from, to) == 0);
        let lines = ended_here.flat_map(move |&(from, to)| {
            let most = self.most(&state, to, from);
            let least = if (0..N).any(|jug| jug != from && jug != to && at_rim(jug)) {
                1
            } else {
                most.max(1)
            };
            (least..most + 1).map(move |amount| Self::shifted(state, to, from, amount))
        });
        lines.filter(|before| self.is_allowed(before))
    }

    fn solve(&self) -> Option<u128> {
        let mut start = [0; N];
        start[0] = if self.puzzle.is_open { 0 } else { self.capacity[0] };
        let next = |&state: &[u32; N]| self.successors(state).map(|(next, _)| next);
        let path = match self.puzzle.goal {
            Goal::Levels(ref levels) => {
                let goal = std::array::from_fn(|jug| levels[jug]);
                if self.puzzle.by_volume {
                    return dijkstra(
                        &start,
                        |&state| self.successors(state),
                        |state| *state == goal,
                    )
                    .map(|(_, cost)| cost.into());
                }
                let (ahead, behind) =
                    (|state: &_| Left(next(state)), |&state: &_| Right(self.predecessors(state)));
                self.is_allowed(&goal).then(|| bfs_bidirectional(&start, &goal, ahead, behind))?
            }
            Goal::Measure(wanted) if self.puzzle.nearest => {
                let mut best = start[0];
                let exact = bfs(&start, next, |state| {
                    best = state
                        .iter()
                        .copied()
                        .chain([best])
                        .min_by_key(|level| (level.abs_diff(wanted), *level))
                        .unwrap_or(best);
                    best == wanted
                });
                exact.or_else(|| bfs(&start, next, |state| state.contains(&best)))
            }
            Goal::Measure(wanted) => bfs(&start, next, |state| state.contains(&wanted)),
            Goal::Total(wanted) => bfs(&start, next, |state| state.iter().sum::<u32>() == wanted),
            Goal::Split(ways) => {
                let share = start[0] / ways;
                bfs(&start, next, |state| {
                    state.iter().filter(|&&level| level == share).count() == ways as usize
                })
            }
        };
        path.map(|path| path.len() as u128 - 1)
    }
}
