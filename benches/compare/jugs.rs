//! The pouring work: six fixed puzzles, and families of random ones.

use fastrand::Rng;
use itertools::Itertools;

pub type Pattern = Vec<(usize, u32)>;

#[derive(Clone)]
pub enum Goal {
    Levels(Vec<u32>),
    Measure(u32),
    Total(u32),
    Split(u32),
}

#[derive(Clone)]
pub struct Jugs {
    pub name: String,
    pub capacities: Vec<u32>,
    pub starts: Vec<u32>,
    /// Whether there are a tap and a drain.
    pub is_open: bool,
    pub goal: Goal,
    pub forbid: Vec<Pattern>,
    pub by_volume: bool,
    pub nearest: bool,
}

impl Jugs {
    /// Open jugs start empty, and closed ones with the first full.
    pub fn new(name: &str, is_open: bool, capacities: &[u32], goal: Goal) -> Jugs {
        let name = format!("{} {name}", if is_open { "open" } else { "closed" });
        Jugs {
            name,
            capacities: capacities.into(),
            starts: (0..capacities.len())
                .map(|jug| if jug == 0 && !is_open { capacities[0] } else { 0 })
                .collect(),
            is_open,
            goal,
            forbid: Vec::new(),
            by_volume: false,
            nearest: false,
        }
    }

    pub fn toml(&self) -> String {
        let table = |pattern: &Pattern| {
            let entries = pattern
                .iter()
                .map(|&(jug, level)| format!("{} = {level}", char::from(b'A' + jug as u8)));
            format!("{{ {} }}", entries.format(", "))
        };
        let jugs = self.capacities.iter().zip(&self.starts).map(|(capacity, start)| match start {
            0 => capacity.to_string(),
            _ => format!("{{ capacity = {capacity}, start = {start} }}"),
        });
        let mut text = format!("kind = \"pouring\"\njugs = [{}]\n", jugs.format(", "));
        text += &format!("\n[rules]\ntap = {}\n", self.is_open);
        if !self.forbid.is_empty() {
            text += &format!("forbid = [{}]\n", self.forbid.iter().map(table).format(", "));
        }
        text += &match &self.goal {
            Goal::Levels(levels) => format!(
                "\n[goal]\nlevels = {}\n",
                table(&levels.iter().copied().enumerate().collect())
            ),
            Goal::Measure(amount) => format!("\n[goal]\nmeasure = {amount}\n"),
            Goal::Total(amount) => format!("\n[goal]\ntotal = {amount}\n"),
            Goal::Split(ways) => format!("\n[goal]\nsplit = {ways}\n"),
        };
        text.extend(self.by_volume.then_some("minimize = \"volume\"\n"));
        text.extend(self.nearest.then_some("closest = \"nearest\"\n"));
        text
    }
}

fn fixed() -> Vec<Jugs> {
    let levels = |is_open, capacities: &[u32], levels: &[u32]| {
        let name = format!("{} to {}", capacities.iter().format(" "), levels.iter().format(" "));
        Jugs::new(&name, is_open, capacities, Goal::Levels(levels.into()))
    };
    let measure = |is_open, capacities: &[u32], amount| {
        let name = format!("{}, measure {amount}", capacities.iter().format(" "));
        Jugs::new(&name, is_open, capacities, Goal::Measure(amount))
    };
    let first = levels(false, &[2000, 701, 659, 641], &[1000, 500, 500, 0]);
    vec![
        first.clone(),
        levels(true, &[89, 97, 101, 103], &[44, 0, 50, 51]),
        levels(false, &[400, 139, 127, 113, 101], &[200, 100, 100, 0, 0]),
        measure(true, &[3001, 3003, 3005], 1500),
        measure(false, &[3001, 1001, 1000, 999], 1500),
        Jugs { name: "the first row, least volume".into(), by_volume: true, ..first },
    ]
}

pub const FAMILIES: [&str; 12] = [
    "levels",
    "forbid",
    "split",
    "measure",
    "total",
    "closest",
    "unsolvable",
    "volume",
    "pair",
    "equal",
    "many",
    "billiard",
];

/// The fixed puzzles, or one random puzzle of a family for each of some numbers of jugs.
pub fn family(family: &str, seed: u64) -> Vec<Jugs> {
    let rng = &mut Rng::with_seed(
        family.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte)),
    );
    let sizes: &[usize] = match family {
        "fixed" => return fixed(),
        "split" | "pair" => &[3, 4, 5, 6, 7, 8, 12],
        "equal" => &[6, 7, 8, 9, 10, 12, 14, 16],
        "many" => &[9, 9, 10, 10, 12, 12, 14, 14, 16, 16],
        "billiard" => &[2, 2, 2, 3, 3, 3],
        _ => &[2, 3, 4, 5, 6, 7, 8, 12, 16],
    };
    let puzzle = |&jugs: &usize| {
        let mut puzzle = match family {
            "equal" => equal(rng, jugs),
            "many" => many(rng, jugs),
            "billiard" => billiard(rng, jugs),
            _ => random(rng, family, jugs),
        };
        let is_part_full = puzzle.starts[1..].iter().any(|&start| start > 0);
        puzzle.name = match jugs {
            ..=6 => format!("{}{}", puzzle.name, puzzle.capacities.iter().format(" ")),
            _ => format!("{}{jugs} jugs", puzzle.name),
        } + if is_part_full { ", part full" } else { "" };
        puzzle
    };
    sizes.iter().map(puzzle).collect()
}

/// A capacity at which so many open jugs have about a million states. Closed ones have about as
/// many with one jug more.
fn scale(jugs: usize) -> u32 {
    [600_000, 500, 55, 18, 9, 6, 4].get(jugs - 2).copied().unwrap_or(if jugs < 13 { 2 } else { 1 })
}

/// Capacities in ascending order, so that equal ones are side by side.
fn around(rng: &mut Rng, scale: u32, jugs: usize) -> Vec<u32> {
    (0..jugs).map(|_| rng.u32((scale * 2).div_ceil(3)..=(scale * 4).div_ceil(3))).sorted().collect()
}

/// In one puzzle of three, some of the water starts in the other jugs.
fn spread(rng: &mut Rng, puzzle: &mut Jugs) {
    for jug in (1..puzzle.starts.len()).take(if rng.u8(..3) == 0 { usize::MAX } else { 0 }) {
        let most = if puzzle.is_open { u32::MAX } else { puzzle.starts[0] };
        puzzle.starts[jug] = rng.u32(0..=puzzle.capacities[jug].min(most));
        puzzle.starts[0] -= if puzzle.is_open { 0 } else { puzzle.starts[jug] };
    }
}

/// Any levels with an empty jug that hold the water.
fn any_levels(rng: &mut Rng, puzzle: &Jugs) -> Goal {
    let first = usize::from(!puzzle.is_open);
    let mut levels =
        puzzle.capacities.iter().map(|&capacity| rng.u32(1..capacity.max(2))).collect_vec();
    levels[rng.usize(first..puzzle.capacities.len())] = 0;
    if !puzzle.is_open {
        levels[0] = puzzle.capacities[0] - levels[1..].iter().sum::<u32>();
    }
    Goal::Levels(levels)
}

/// Without a tap, a first jug brings the water.
fn jugs_with(mut capacities: Vec<u32>, water: Option<u32>) -> Jugs {
    capacities.splice(..0, water);
    Jugs::new("", water.is_none(), &capacities, Goal::Total(0))
}

fn random(rng: &mut Rng, family: &str, jugs: usize) -> Jugs {
    let is_open = jugs == 2 || family == "total" || (family != "split" && rng.bool());
    let free = jugs - usize::from(!is_open);
    // One amount takes larger jugs to make a search of some size.
    let scale = if matches!(family, "measure" | "total") && free > 2 { 2000 } else { scale(free) };
    let mut capacities = around(rng, scale, free);
    if family == "pair" && free > 2 {
        capacities[1] = capacities[0];
    }
    let (all, ways): (u32, _) = (capacities.iter().sum(), (jugs as u32 / 2 + 1).max(2));
    let water = if family == "split" {
        ways * rng.u32(scale.div_ceil(2)..=(scale * 2).div_ceil(3))
    } else {
        all + rng.u32(..scale)
    };
    let mut puzzle = jugs_with(capacities, (!is_open).then_some(water));
    spread(rng, &mut puzzle);
    let amount = rng.u32(1..(scale * 2 / 3).max(2));
    puzzle.goal = match family {
        "split" => Goal::Split(ways),
        "total" => Goal::Total(rng.u32(1..all)),
        "measure" => Goal::Measure(amount),
        "closest" | "unsolvable" => return barred(puzzle, family == "closest"),
        _ => any_levels(rng, &puzzle),
    };
    puzzle.by_volume = family == "volume";
    if family == "forbid" {
        let last = puzzle.capacities[jugs - 1];
        puzzle.forbid = vec![vec![(jugs - 2, 0), (jugs - 1, last)]];
        if puzzle.starts[jugs - 2..] == [0, last] {
            return random(rng, family, jugs);
        }
    }
    puzzle
}

/// No jug may hold the amount, which no arithmetic notices: every state has to be seen.
fn barred(mut puzzle: Jugs, nearest: bool) -> Jugs {
    let largest = puzzle.capacities[puzzle.capacities.len() - 1];
    let amount =
        (largest - largest / 3..).find(|amount| !puzzle.starts.contains(amount)).unwrap_or(0);
    puzzle.forbid = (0..puzzle.capacities.len()).map(|jug| vec![(jug, amount)]).collect();
    Jugs { goal: Goal::Measure(amount), nearest, ..puzzle }
}

/// All but two jugs are equal, and one of the others is small.
fn equal(rng: &mut Rng, jugs: usize) -> Jugs {
    let equals = jugs as u32 - 2;
    let size = rng.u32(4..=6) + 120 / (equals * equals) * 3;
    let small = (rng.u32(2..size)..).find(|&small| num_integer::gcd(small, size) == 1).unwrap_or(1);
    let capacities = [vec![size; jugs - 2], vec![small]].concat();
    let share = rng.u32(size / 2..size);
    let mut puzzle = jugs_with(capacities, Some(share * equals));
    match rng.u8(..4) {
        0 => return barred(puzzle, false),
        1 => {
            puzzle =
                jugs_with(puzzle.capacities[1..].iter().copied().chain([size + 1]).collect(), None);
            puzzle.goal = any_levels(rng, &puzzle);
        }
        _ => puzzle.goal = Goal::Split(equals),
    }
    puzzle
}

/// Different jugs, and the levels or the total after as many moves as there are jugs. Each move
/// takes in a jug that none before has, so that few of them are wasted.
fn many(rng: &mut Rng, jugs: usize) -> Jugs {
    let capacities = rng.choose_multiple(3..60, jugs).into_iter().sorted().collect_vec();
    let mut puzzle = jugs_with(capacities.clone(), None);
    let (mut levels, mut order) = (vec![0; jugs], (0..jugs).collect_vec());
    rng.shuffle(&mut order);
    for (made, &to) in order.iter().enumerate() {
        let from = order[rng.usize(..made.max(1))];
        if levels[from] == 0 || rng.bool() {
            levels[to] = capacities[to];
        } else {
            levels[to] = levels[from].min(capacities[to]);
            levels[from] -= levels[to];
        }
    }
    puzzle.goal = match rng.u8(..4) {
        0 => Goal::Total(capacities.iter().sum::<u32>() - rng.u32(..60)),
        _ => Goal::Levels(levels),
    };
    puzzle
}

/// Two open jugs or three closed ones of any sizes, with any start, a forbidden level and either
/// objective.
fn billiard(rng: &mut Rng, jugs: usize) -> Jugs {
    let capacities = around(rng, scale(2), 2);
    let water = rng.u32(capacities[1]..2 * capacities[1] + capacities[0]);
    let mut puzzle = jugs_with(capacities, (jugs == 3).then_some(water));
    spread(rng, &mut puzzle);
    let mut level = || rng.u32(1..puzzle.capacities[1]);
    (puzzle.goal, puzzle.forbid) = (Goal::Measure(level()), vec![vec![(1, level())]]);
    (puzzle.by_volume, puzzle.nearest) = (rng.bool(), rng.bool());
    puzzle
}
