//! Pouring by brute force, straight from the format's definition. It shares no code with the crate.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use fastrand::Rng;
use pourchase::pouring::Move;

use super::pick;

pub type State = Vec<u64>;
type Pattern = Vec<(usize, u64)>;

#[derive(Clone, Debug)]
pub enum Goal {
    Split(u64),
    Measure(u64),
    Total(u64),
    Levels(Pattern),
    Amounts(Vec<u64>),
}

#[derive(Clone, Debug)]
pub struct Plain {
    pub capacity: State,
    pub start: State,
    pub receive_only: Vec<bool>,
    pub tap: bool,
    pub drain: bool,
    pub forbid: Vec<Pattern>,
    pub max_moves: Option<usize>,
    pub goal: Goal,
    pub by_volume: bool,
    pub closest: Option<&'static str>,
}

/// A state with its best route.
#[derive(Clone, Debug, PartialEq)]
pub struct Reached {
    pub state: State,
    pub route: Vec<Move>,
    pub volume: u128,
}

fn matches(pattern: &Pattern, state: &State) -> bool {
    pattern.iter().all(|&(jug, level)| state[jug] == level)
}

impl Plain {
    pub fn new(capacity: State, start: State, tap: bool, goal: Goal) -> Plain {
        let receive_only = vec![false; capacity.len()];
        Plain {
            capacity,
            start,
            receive_only,
            tap,
            drain: tap,
            forbid: vec![],
            max_moves: None,
            goal,
            by_volume: false,
            closest: None,
        }
    }

    pub fn successors(&self, state: &State) -> Vec<(Move, State, u64)> {
        let jugs = || 0..state.len();
        let mut all = Vec::new();
        let mut add = |action, from: Option<usize>, to: Option<usize>, amount| {
            let mut next = state.clone();
            from.inspect(|&jug| next[jug] -= amount);
            to.inspect(|&jug| next[jug] += amount);
            if amount > 0 && !self.forbid.iter().any(|pattern| matches(pattern, &next)) {
                all.push((action, next, amount));
            }
        };
        for jug in jugs().filter(|&jug| self.tap && !self.receive_only[jug]) {
            add(Move::Fill(jug as u8), None, Some(jug), self.capacity[jug] - state[jug]);
        }
        for jug in jugs().filter(|&jug| self.drain && !self.receive_only[jug]) {
            add(Move::Empty(jug as u8), Some(jug), None, state[jug]);
        }
        for from in jugs().filter(|&jug| !self.receive_only[jug]) {
            for to in jugs().filter(|&to| to != from) {
                let room = self.capacity[to] - state[to];
                if !self.receive_only[to] || state[from] <= room {
                    add(
                        Move::Pour(from as u8, to as u8),
                        Some(from),
                        Some(to),
                        state[from].min(room),
                    );
                }
            }
        }
        all
    }

    /// Every reachable state, best route first. Whole routes are compared, as the format says.
    pub fn reachable(&self) -> Vec<Reached> {
        let mut queue = BinaryHeap::from([Reverse((0, 0, vec![], self.start.clone(), 0))]);
        let (mut done, mut all) = (HashSet::new(), Vec::new());
        while let Some(Reverse((_, moves, route, state, volume))) = queue.pop() {
            if !done.insert(state.clone()) {
                continue;
            }
            for (action, next, amount) in self.successors(&state) {
                if self.max_moves != Some(moves) && !done.contains(&next) {
                    let volume = volume + u128::from(amount);
                    let cost = if self.by_volume { volume } else { 0 };
                    queue.push(Reverse((
                        cost,
                        moves + 1,
                        [&route[..], &[action]].concat(),
                        next,
                        volume,
                    )));
                }
            }
            all.push(Reached { state, route, volume });
        }
        all
    }

    pub fn holds(&self, goal: &Goal, state: &State) -> bool {
        let water: u64 = self.start.iter().sum();
        match *goal {
            Goal::Split(ways) => {
                water.is_multiple_of(ways)
                    && state.iter().filter(|&&level| level == water / ways).count() >= ways as usize
            }
            Goal::Measure(amount) => state.contains(&amount),
            Goal::Total(amount) => state.iter().sum::<u64>() == amount,
            Goal::Levels(ref pattern) => matches(pattern, state),
            Goal::Amounts(ref amounts) => {
                let mut left = state.clone();
                let mut take = |amount| {
                    left.iter().position(|level| level == amount).map(|jug| left.swap_remove(jug))
                };
                amounts.iter().all(|amount| take(amount).is_some())
            }
        }
    }

    /// The solution among `all`, and the amount that it settles for if it is only the closest.
    pub fn solve<'a>(&self, all: &'a [Reached]) -> Option<(&'a Reached, Option<u64>)> {
        let first = |goal: &Goal| all.iter().find(|reached| self.holds(goal, &reached.state));
        if let Some(reached) = first(&self.goal) {
            return Some((reached, None));
        }
        let (wanted, amounts, goal): (_, Vec<u64>, fn(u64) -> Goal) = match self.goal {
            Goal::Measure(n) => {
                (n, all.iter().flat_map(|reached| reached.state.clone()).collect(), Goal::Measure)
            }
            Goal::Total(n) => {
                (n, all.iter().map(|reached| reached.state.iter().sum()).collect(), Goal::Total)
            }
            _ => return None,
        };
        let amount = match self.closest? {
            "below" => amounts.into_iter().filter(|&amount| amount < wanted).max()?,
            _ => amounts.into_iter().min_by_key(|&amount| (amount.abs_diff(wanted), amount))?,
        };
        Some((first(&goal(amount))?, Some(amount)))
    }

    pub fn random(rng: &mut Rng) -> Plain {
        let (jugs, largest) = pick(
            rng,
            &[
                (1, 5),
                (2, 30),
                (2, 9),
                (3, 14),
                (3, 14),
                (3, 7),
                (4, 7),
                (4, 7),
                (5, 3),
                (6, 2),
                (7, 1),
                (9, 1),
            ],
        );
        let unit = pick(rng, &[1, 1, 1, 1, 2, 3, 10u64.pow(16)]);
        let mut capacity: State =
            (0..jugs).map(|_| unit * rng.u64(0..=largest).max(rng.u64(0..=largest))).collect();
        let (tap, drain) = pick(
            rng,
            &[
                (true, true),
                (true, true),
                (false, false),
                (false, false),
                (true, false),
                (false, true),
            ],
        );
        // Without a tap, one large jug makes for deep puzzles.
        if !tap && rng.bool() {
            capacity[rng.usize(..jugs)] = unit * rng.u64(largest..=3 * largest);
        }
        let grain = if unit < 10 && rng.u8(..4) == 0 { 1 } else { unit };
        let level = |rng: &mut Rng, jug: usize| grain * rng.u64(0..=capacity[jug] / grain);
        let start = (0..jugs).map(|jug| {
            let any = level(rng, jug);
            pick(rng, &[0, 0, capacity[jug], any])
        });
        let start: State = start.collect();
        let pattern = |rng: &mut Rng, size: usize| -> Pattern {
            rng.choose_multiple(0..jugs, size)
                .into_iter()
                .map(|jug| (jug, level(rng, jug)))
                .collect()
        };
        let mut plain = Plain { drain, ..Plain::new(capacity.clone(), start, tap, Goal::Total(0)) };
        plain.receive_only = (0..jugs).map(|_| rng.u8(..10) == 0).collect();
        plain.forbid = (0..pick(rng, &[0, 0, 0, 1, 2, 6])).map(|_| pattern(rng, 2)).collect();
        plain.forbid.retain(|pattern| !matches(pattern, &plain.start));
        plain.by_volume = rng.u8(..4) == 0;
        plain.max_moves = (!plain.by_volume && rng.u8(..5) == 0).then(|| rng.usize(..7));
        let water: u64 = plain.start.iter().sum();
        // Huge jugs that stay dry have no unit to shrink them by, so no forced bitset holds them.
        let can_fill = (0..jugs).any(|jug| capacity[jug] > 0 && !plain.receive_only[jug]);
        if water == 0 && (!tap || (unit > 10 && !can_fill)) {
            return Plain::random(rng);
        }
        let amount = |rng: &mut Rng, most: u64| {
            grain * rng.u64(0..=most / grain + 1) + u64::from(rng.u8(..20) == 0)
        };
        plain.goal = match rng.u8(..9) {
            0 | 1 => Goal::Measure(amount(rng, *capacity.iter().max().unwrap())),
            2 | 3 => Goal::Total(amount(rng, capacity.iter().sum())),
            4 if jugs > 1 && water > 0 => Goal::Split(rng.u64(2..=jugs.min(4) as u64)),
            5 if rng.bool() => Goal::Levels(pattern(rng, jugs)),
            5 => {
                let size = rng.usize(1..=jugs);
                Goal::Amounts(pattern(rng, size).into_iter().map(|entry| entry.1).collect())
            }
            // Levels of a state that is far away, or would be without `forbid` and `max_moves`.
            _ => {
                let all = Plain { forbid: vec![], max_moves: None, ..plain.clone() }.reachable();
                let far = &all[rng.usize(all.len() / 2..all.len())].state;
                let size = rng.usize(1..=jugs).max(rng.usize(1..=jugs));
                Goal::Levels(
                    pattern(rng, size).into_iter().map(|(jug, _)| (jug, far[jug])).collect(),
                )
            }
        };
        if matches!(plain.goal, Goal::Measure(_) | Goal::Total(_)) {
            plain.closest = pick(rng, &[None, None, Some("below"), Some("nearest")]);
        }
        plain
    }

    pub fn toml(&self) -> String {
        let table = |pattern: &Pattern| {
            let entries: Vec<_> = pattern
                .iter()
                .map(|&(jug, level)| format!("{} = {level}", (b'A' + jug as u8) as char))
                .collect();
            format!("{{ {} }}", entries.join(", "))
        };
        let mut text = String::from("kind = 'pouring'\njugs = [\n");
        for (jug, capacity) in self.capacity.iter().enumerate() {
            text += &format!(
                "{{ capacity = {capacity}, start = {}, receive_only = {} }},\n",
                self.start[jug], self.receive_only[jug]
            );
        }
        let forbid: Vec<_> = self.forbid.iter().map(table).collect();
        text += &format!(
            "]\n[rules]\ntap = {}\ndrain = {}\nforbid = [{}]\n",
            self.tap,
            self.drain,
            forbid.join(", ")
        );
        text.extend(self.max_moves.map(|most| format!("max_moves = {most}\n")));
        text += &match &self.goal {
            Goal::Split(ways) => format!("[goal]\nsplit = {ways}\n"),
            Goal::Measure(amount) => format!("[goal]\nmeasure = {amount}\n"),
            Goal::Total(amount) => format!("[goal]\ntotal = {amount}\n"),
            Goal::Levels(pattern) => format!("[goal]\nlevels = {}\n", table(pattern)),
            Goal::Amounts(amounts) => format!("[goal]\namounts = {amounts:?}\n"),
        };
        text.extend(self.by_volume.then_some("minimize = 'volume'\n"));
        text.extend(self.closest.map(|closest| format!("closest = '{closest}'\n")));
        text
    }
}
