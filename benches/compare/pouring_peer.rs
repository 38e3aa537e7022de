//! What a good programmer would write for a pouring puzzle on the `pathfinding` crate.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Either::{Left, Right};
use pathfinding::prelude::{astar, bfs, bfs_bidirectional, dijkstra};

use crate::jugs::{Goal, Jugs};

/// The routines that suit a puzzle, the likeliest first. `plain` is `bfs`, or `dijkstra` for the
/// least volume, and `sorted` is the same with equal jugs kept sorted.
pub fn routines(puzzle: &Jugs) -> Vec<&'static str> {
    let (is_levels, is_total) =
        (matches!(puzzle.goal, Goal::Levels(_)), matches!(puzzle.goal, Goal::Total(_)));
    let is_sorted = !twins(puzzle).is_empty();
    let has_two_ends = is_levels && !puzzle.by_volume;
    // Among few jugs a goal is many moves away, and the count of wrong ones bounds nothing.
    let has_bound = (is_levels || is_total || puzzle.by_volume) && puzzle.capacities.len() > 4;
    let mut routines = [
        ("bidirectional", has_two_ends),
        ("astar", has_bound),
        ("sorted", is_sorted),
        ("plain", !is_sorted && !has_two_ends && (!has_bound || puzzle.capacities.len() < 9)),
    ];
    if puzzle.capacities.len() > 8 {
        routines.swap(0, 1);
    }
    routines.into_iter().filter_map(|(name, suits)| suits.then_some(name)).collect()
}

/// The runs of jugs that can be kept sorted with no change to the answer.
fn twins(puzzle: &Jugs) -> Vec<Range<usize>> {
    let is_named = |jug| {
        puzzle
            .forbid
            .iter()
            .any(|pattern| pattern.len() > 1 && pattern.iter().any(|entry| entry.0 == jug))
    };
    // The way to any order of given levels is as long, as long as the jugs start alike.
    let start = |jug: usize| matches!(puzzle.goal, Goal::Levels(_)).then_some(puzzle.starts[jug]);
    let kind = |jug: usize| (puzzle.capacities[jug], start(jug), is_named(jug).then_some(jug));
    let jugs: Vec<_> = (0..puzzle.capacities.len()).collect();
    let runs = jugs.chunk_by(|&a, &b| kind(a) == kind(b)).filter(|run| run.len() > 1);
    runs.map(|run| run[0]..run[0] + run.len()).collect()
}

/// The fewest moves or the least volume.
pub fn solve(puzzle: &Jugs, routine: &str) -> Option<u128> {
    macro_rules! sized {
        ($($jugs:literal)*) => {
            match puzzle.capacities.len() {
                $($jugs => Peer::<$jugs>::new(puzzle, routine).solve(routine),)*
                jugs => panic!("the peer is not compiled for {jugs} jugs"),
            }
        };
    }
    sized!(2 3 4 5 6 7 8 9 10 12 14 16).map(u128::from)
}

struct Peer<'a, const N: usize> {
    puzzle: &'a Jugs,
    capacity: [u32; N],
    largest: u32,
    /// From and to, where `N` is the tap or the drain.
    moves: Vec<(usize, usize)>,
    twins: Vec<Range<usize>>,
}

impl<'a, const N: usize> Peer<'a, N> {
    fn new(puzzle: &'a Jugs, routine: &str) -> Self {
        let ends = || 0..N + usize::from(puzzle.is_open);
        let moves = itertools::iproduct!(ends(), ends()).filter(|(from, to)| from != to).collect();
        let capacity: [u32; N] = std::array::from_fn(|jug| puzzle.capacities[jug]);
        let twins = if routine == "sorted" { twins(puzzle) } else { Vec::new() };
        Peer { puzzle, capacity, largest: capacity.into_iter().fold(0, u32::max), moves, twins }
    }

    fn sorted(&self, mut state: [u32; N]) -> [u32; N] {
        self.twins.iter().for_each(|run| state[run.clone()].sort_unstable());
        state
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
            (amount > 0 && self.is_allowed(&next)).then(|| (self.sorted(next), amount.into()))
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

    /// From the jugs that are wrong and the water that is missing.
    fn bound(&self, state: &[u32; N]) -> u64 {
        let water: u32 = state.iter().sum();
        let bound = match (&self.puzzle.goal, self.puzzle.by_volume) {
            (Goal::Levels(levels), by_volume) => {
                let size = |amount: u32| if by_volume { amount } else { amount.min(1) };
                let (gains, losses) =
                    state.iter().zip(levels).fold((0, 0), |(gains, losses), (&now, &end)| {
                        (
                            gains + size(end.saturating_sub(now)),
                            losses + size(now.saturating_sub(end)),
                        )
                    });
                gains
                    .max(losses)
                    .max(levels.iter().sum::<u32>().abs_diff(water).div_ceil(self.largest))
            }
            (&Goal::Total(total), true) => total.abs_diff(water),
            (&Goal::Total(total), false) => {
                let mut rooms: [u32; N] =
                    std::array::from_fn(|jug| self.capacity[jug] - state[jug]);
                rooms.sort_unstable_by_key(|&room| Reverse(room));
                let sums =
                    rooms.iter().scan(water, |sum, room| Some(std::mem::replace(sum, *sum + room)));
                sums.take_while(|&sum| sum < total).count() as u32 + u32::from(water > total)
            }
            (&Goal::Measure(amount), true) => {
                let fitting = (0..N).filter(|&jug| self.capacity[jug] >= amount);
                fitting.map(|jug| state[jug].abs_diff(amount)).min().unwrap_or(0)
            }
            _ => 0,
        };
        bound.into()
    }

    fn solve(&self, routine: &str) -> Option<u64> {
        let start = self.sorted(std::array::from_fn(|jug| self.puzzle.starts[jug]));
        match self.puzzle.goal {
            Goal::Levels(ref levels) => {
                let goal = self.sorted(std::array::from_fn(|jug| levels[jug]));
                if !self.is_allowed(&goal) {
                    return None;
                } else if routine != "bidirectional" {
                    return self.search(routine, start, &mut |state| *state == goal);
                }
                let ahead = |&state: &_| Left(self.successors(state).map(|(next, _)| next));
                let path = bfs_bidirectional(&start, &goal, ahead, |&state: &_| {
                    Right(self.predecessors(state))
                });
                path.map(|path| path.len() as u64 - 1)
            }
            Goal::Measure(wanted) if self.puzzle.nearest => {
                let mut best = start[0];
                let exact = self.search(routine, start, &mut |state| {
                    let levels = state.iter().copied().chain([best]);
                    best =
                        levels.min_by_key(|level| (level.abs_diff(wanted), *level)).unwrap_or(best);
                    best == wanted
                });
                exact.or_else(|| self.search(routine, start, &mut |state| state.contains(&best)))
            }
            Goal::Measure(wanted) => {
                self.search(routine, start, &mut |state| state.contains(&wanted))
            }
            Goal::Total(wanted) => {
                self.search(routine, start, &mut |state| state.iter().sum::<u32>() == wanted)
            }
            Goal::Split(ways) => {
                let share = start.iter().sum::<u32>() / ways;
                self.search(routine, start, &mut |state| {
                    state.iter().filter(|&&level| level == share).count() == ways as usize
                })
            }
        }
    }

    fn search(
        &self,
        routine: &str,
        start: [u32; N],
        is_goal: &mut dyn FnMut(&[u32; N]) -> bool,
    ) -> Option<u64> {
        let by_volume = self.puzzle.by_volume;
        let priced = |&state: &_| {
            self.successors(state)
                .map(move |(next, amount)| (next, if by_volume { amount } else { 1 }))
        };
        match (routine, by_volume) {
            ("astar", _) => {
                astar(&start, priced, |state| self.bound(state), is_goal).map(|(_, cost)| cost)
            }
            (_, true) => dijkstra(&start, priced, is_goal).map(|(_, cost)| cost),
            _ => {
                let path =
                    bfs(&start, |&state| self.successors(state).map(|(next, _)| next), is_goal);
                path.map(|path| path.len() as u64 - 1)
            }
        }
    }
}
