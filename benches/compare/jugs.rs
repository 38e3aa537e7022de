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
    /// Open is all empty, with a tap and a drain. Closed is the first jug full.
    pub is_open: bool,
    pub goal: Goal,
    pub forbid: Vec<Pattern>,
    pub by_volume: bool,
    pub nearest: bool,
}

impl Jugs {
    pub fn new(name: &str, is_open: bool, capacities: &[u32], goal: Goal) -> Jugs {
        let name = format!("{} {name}", if is_open { "open" } else { "closed" });
        Jugs {
            name,
            capacities: capacities.into(),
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
        let (first, rest) = (self.capacities[0], self.capacities[1..].iter().format(", "));
        let start = if self.is_open { 0 } else { first };
        let mut text = format!(
            "kind = \"pouring\"\njugs = [{{ capacity = {first}, start = {start} }}, {rest}]\n"
        );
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

pub fn fixed() -> Vec<Jugs> {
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

/// For 2 to 8 jugs, a capacity at which an open puzzle has a few million states; a closed one
/// has about as many with one jug more.
const FOR_ALL_STATES: [u32; 7] = [900_000, 900, 80, 26, 13, 8, 6];
/// The same, at which one amount takes a search of some size.
const FOR_ONE_AMOUNT: [u32; 7] = [900_000, 2000, 2000, 2000, 2000, 1000, 1000];

pub const FAMILIES: [&str; 9] = [
    "levels",
    "equal jugs",
    "forbid",
    "split",
    "measure",
    "total",
    "closest",
    "unsolvable",
    "volume",
];

/// One puzzle of a family for each number of jugs.
pub fn family(family: &str, seed: u64) -> Vec<Jugs> {
    let mut rng = Rng::with_seed(
        family.bytes().fold(seed, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte)),
    );
    let sizes = if family == "split" { 3..=8 } else { 2..=8 };
    sizes.map(|jugs| random(&mut rng, family, jugs)).collect()
}

fn random(rng: &mut Rng, family: &str, jugs: usize) -> Jugs {
    let is_open = jugs == 2 || family == "total" || (family != "split" && rng.bool());
    let free = jugs - usize::from(!is_open);
    let scale = if matches!(family, "measure" | "total") { FOR_ONE_AMOUNT } else { FOR_ALL_STATES }
        [free - 2];
    let mut capacities = (0..free).map(|_| rng.u32(scale * 2 / 3..=scale * 4 / 3)).collect_vec();
    if family == "equal jugs" && free > 2 {
        capacities[1] = capacities[0];
    }
    let all: u32 = capacities.iter().sum();
    let ways = (jugs as u32 / 2 + 1).max(2);
    let water = if family == "split" {
        ways * rng.u32(scale / 2..scale * 2 / 3 + 1)
    } else {
        all + rng.u32(..scale)
    };
    let mut levels = capacities.iter().map(|&capacity| rng.u32(1..capacity)).collect_vec();
    levels[rng.usize(..free)] = 0;
    if !is_open {
        capacities.insert(0, water);
        levels.insert(0, water - levels.iter().sum::<u32>());
    }
    let amount = rng.u32(1..scale * 2 / 3);
    let goal = match family {
        "split" => Goal::Split(ways),
        "total" => Goal::Total(rng.u32(1..all)),
        "measure" | "closest" | "unsolvable" => Goal::Measure(amount),
        _ => Goal::Levels(levels),
    };
    let mut puzzle = Jugs::new(
        &format!("{}, {family}", capacities.iter().format(" ")),
        is_open,
        &capacities,
        goal,
    );
    (puzzle.by_volume, puzzle.nearest) = (family == "volume", family == "closest");
    puzzle.forbid = match family {
        "forbid" => vec![vec![(jugs - 2, 0), (jugs - 1, capacities[jugs - 1])]],
        // No jug may hold the amount, which no arithmetic notices: every state has to be seen.
        "closest" | "unsolvable" => (0..jugs).map(|jug| vec![(jug, amount)]).collect(),
        _ => Vec::new(),
    };
    puzzle
}
