//! Why there is no solution, in words that a student can check.

use super::words::jug_name;
use crate::pouring::search::FEW_STATES;
use crate::pouring::{Obstacle, Rules};
use crate::text::{count, list};

/// The most remainders that are spelt out.
const MOST_REMAINDERS: usize = 8;

/// An obstacle as a clause.
pub(super) fn tell(rules: &Rules, obstacle: &Obstacle) -> String {
    let show = |amount: u64| rules.decimal(amount);
    match *obstacle {
        Obstacle::Indivisible { water, ways } if rules.places == 0 => {
            format!("{water} does not split into {ways} equal whole amounts")
        }
        Obstacle::Indivisible { water, ways } => {
            format!(
                "every amount is a multiple of {}, and {} does not split into {ways} equal ones",
                show(1),
                show(water)
            )
        }
        Obstacle::NoJugFits { amount, jugs: 1 } => {
            format!("no jug is large enough to hold {}", show(amount))
        }
        Obstacle::NoJugFits { amount, jugs } => {
            format!("fewer than {jugs} jugs are large enough to hold {}", show(amount))
        }
        Obstacle::OverCapacity { ref jug, capacity, amount } => {
            let owner = jug.as_ref().map_or("all the jugs together".into(), |jug| jug_name(jug));
            format!(
                "the capacity of {owner} is {}, too little for {}",
                show(capacity),
                show(amount)
            )
        }
        Obstacle::TooLittleWater { needed, water } => {
            format!("the goal needs {}, but there is only {} and no tap", show(needed), show(water))
        }
        Obstacle::TooMuchWater { room, water } => {
            format!(
                "the goal leaves room for only {} of the {}, and there is no drain",
                show(room),
                show(water)
            )
        }
        Obstacle::Keeps { ref jug, start } => {
            format!("{} starts with {}, and nothing ever leaves it", jug_name(jug), show(start))
        }
        Obstacle::Remainder { amount, stride, ref remainders } => {
            remainder(rules, amount, stride, remainders)
        }
        Obstacle::NoRim => {
            "every move leaves a jug empty or full, and the goal has no such jug".into()
        }
        Obstacle::Forbidden => "the goal is a forbidden state".into(),
        Obstacle::MaxMoves(most) => {
            format!("the goal cannot be reached within {} (max_moves)", count(most, "move"))
        }
        Obstacle::Exhausted { states: Some(1) } => {
            "no move is possible, and the start does not meet the goal".into()
        }
        Obstacle::Exhausted { states: Some(states) } => {
            format!("all {states} reachable states were tried, and none meets the goal")
        }
        Obstacle::Exhausted { states: None } => {
            format!(
                "a complete search shows that none of the more than {FEW_STATES} reachable states meets the goal"
            )
        }
    }
}

fn remainder(rules: &Rules, units: u64, stride: u64, remainders: &[u64]) -> String {
    let (amount, divisor) = (rules.decimal(units), rules.decimal(stride));
    match (stride, remainders) {
        (0, _) => format!("no pour is ever cut short, and no starting amounts add up to {amount}"),
        (_, [0]) => format!("every amount is a multiple of {divisor}, and {amount} is not"),
        (_, few) if few.len() <= MOST_REMAINDERS => format!(
            "every amount leaves {} when divided by {divisor}, and {amount} leaves {}",
            list(few.iter().map(|&rest| rules.decimal(rest)), "or"),
            rules.decimal(units % stride)
        ),
        _ => format!(
            "every amount differs by a multiple of {divisor} from a sum of starting amounts, and {amount} does not"
        ),
    }
}
