//! The fewest moves: the searches that suit the goal take turns until one has the answer.
//!
//! Each is exact by itself, and none knows of the others. Which is quickest shows only as they
//! go, so each pays a price for its work, and the one that has paid least goes next. That work
//! is counted and not timed, so every run needs the same memory.

use super::counting::Counting;
use super::descent::Progress;
use super::facts::Facts;
use super::idastar::IdaStar;
use super::symmetry::Symmetry;
use crate::budget::{Known, Limit, Meter};
use crate::pouring::engine::{Engine, Path, Strategy};
use crate::pouring::goal::Aim;
use crate::pouring::{Move, Rules, Target};

/// The price of a unit of the breadth-first search's work.
const PAR: u64 = 1 << 10;
/// With fewer jugs, so little can be wrong that counting it tells nothing.
const MANY_JUGS: usize = 6;

/// Among more states than these, only a heuristic gets far.
const VAST: f64 = 1e10;

/// A search for the fewest moves that works a stretch at a time.
pub(super) trait Search {
    fn advance(&mut self) -> Result<Progress, Limit>;
    /// No solution has this many moves or fewer.
    fn ruled_out(&self) -> u64;
    /// How often its guess at the answer has been too low.
    fn failures(&self) -> u32 {
        0
    }
}

struct Rival<'a> {
    search: Box<dyn Search + 'a>,
    path: Path,
    paid: u64,
}

impl Rival<'_> {
    /// For a unit of work, where the breadth-first search has ruled out so many moves.
    fn price(&self, engine: Engine, ruled_out: u64, is_vast: bool) -> u64 {
        match self.path {
            _ if engine.strategy.is_some() => PAR / 32,
            // The longer the facts have been wrong, the less likely they are to help.
            Path::Facts => (PAR / 4) << (2 * self.search.failures()).min(7),
            // Counting is always wrong at first, and helps for as long as it stays ahead.
            _ => {
                let lead = self.search.ruled_out().saturating_sub(ruled_out);
                (PAR * 32) >> (2 * lead).min(if is_vast { 9 } else { 4 })
            }
        }
    }
}

/// `breadth` is the breadth-first search, which alone can tell the closest amount. It takes up
/// to `order` states for one.
pub(super) fn search(
    breadth: &mut dyn Search,
    order: u64,
    rules: &Rules,
    aim: Aim,
    symmetry: Option<&Symmetry>,
    meter: &Meter,
    engine: Engine,
) -> Result<Option<Vec<Move>>, Limit> {
    let is_wanted =
        |strategy, by_default| engine.strategy.map_or(by_default, |forced| forced == strategy);
    let (mut rivals, mut paid, target) = (Vec::new(), 0u64, aim.target);
    let facts =
        is_wanted(Strategy::Facts, true).then(|| Facts::new(rules, target, meter)).flatten();
    let has_many_parts = facts.is_none() || matches!(target, Target::Total(_));
    if let Some(facts) = facts {
        let search = Box::new(IdaStar::new(facts, rules, target, symmetry, meter));
        rivals.push(Rival { search, path: Path::Facts, paid });
    }
    if is_wanted(Strategy::Counting, has_many_parts && rules.jugs.len() >= MANY_JUGS) {
        let search =
            Box::new(IdaStar::new(Counting::new(rules, target), rules, target, symmetry, meter));
        rivals.push(Rival { search, path: Path::Counting, paid });
    }
    let states: f64 = rules.tops().iter().map(|&top| top as f64 + 1.0).product();
    let is_vast = states / order as f64 > VAST;
    loop {
        let ruled_out = rivals.iter().map(|rival| rival.search.ruled_out()).max().unwrap_or(0);
        meter.learn(Known::NoneWithinMoves(ruled_out.max(breadth.ruled_out())));
        let before = meter.spent();
        let next =
            rivals.iter_mut().min_by_key(|rival| rival.paid).filter(|rival| rival.paid < paid);
        let Some(rival) = next else {
            match breadth.advance()? {
                Progress::Found(route) => return Ok(Some(route)),
                Progress::Impossible => return Ok(None),
                Progress::Unfinished => paid += (meter.spent() - before) * PAR,
            }
            continue;
        };
        match rival.search.advance()? {
            Progress::Found(route) => {
                engine.report(rival.path);
                return Ok(Some(route));
            }
            Progress::Impossible if aim.goal.closest.is_none() => return Ok(None),
            Progress::Impossible => rivals.clear(),
            Progress::Unfinished => {
                rival.paid +=
                    (meter.spent() - before) * rival.price(engine, breadth.ruled_out(), is_vast);
            }
        }
    }
}
