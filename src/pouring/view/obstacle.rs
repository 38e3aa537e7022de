//! Why there is no solution, in words that a student can check.

use std::fmt;

use crate::pouring::Obstacle;
use crate::pouring::search::FEW_STATES;
use crate::text::{Clean, count, list};

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Obstacle::Indivisible { water, ways } => {
                write!(f, "{water} does not split into {ways} equal whole amounts")
            }
            Obstacle::NoJugFits { amount, jugs: 1 } => write!(f, "no jug holds {amount}"),
            Obstacle::NoJugFits { amount, jugs } => {
                write!(f, "fewer than {jugs} jugs are large enough to hold {amount}")
            }
            Obstacle::OverCapacity { jug: Some(jug), capacity, amount } => {
                write!(f, "{} holds only {capacity}, not {amount}", Clean(jug))
            }
            Obstacle::OverCapacity { jug: None, capacity, amount } => {
                write!(f, "all the jugs together hold only {capacity}, not {amount}")
            }
            Obstacle::TooLittleWater { needed, water } => {
                write!(f, "the goal needs {needed}, but there is only {water} and no tap")
            }
            Obstacle::TooMuchWater { room, water } => {
                write!(
                    f,
                    "the goal leaves room for only {room} of the {water}, and there is no drain"
                )
            }
            Obstacle::Keeps { jug, start } => {
                write!(f, "{} starts with {start}, and nothing ever leaves it", Clean(jug))
            }
            Obstacle::Remainder { amount, stride, remainders } => match (stride, &remainders[..]) {
                (0, _) => write!(
                    f,
                    "no pour is ever cut short, and no starting amounts add up to {amount}"
                ),
                (_, [0]) => {
                    write!(f, "every amount is a multiple of {stride}, and {amount} is not")
                }
                (_, few) if few.len() <= 8 => write!(
                    f,
                    "every amount leaves {} when divided by {stride}, and {amount} leaves {}",
                    list(few, "or"),
                    amount % stride
                ),
                _ => write!(
                    f,
                    "every amount differs by a multiple of {stride} from a sum of starting amounts, and {amount} does not"
                ),
            },
            Obstacle::NoRim => {
                f.write_str("every move leaves a jug empty or full, and the goal has no such jug")
            }
            Obstacle::Forbidden => f.write_str("the goal is a forbidden state"),
            Obstacle::MaxMoves(most) => {
                write!(f, "the goal cannot be reached within {} (max_moves)", count(*most, "move"))
            }
            Obstacle::Exhausted { states: Some(1) } => {
                f.write_str("no move is possible, and the start does not meet the goal")
            }
            Obstacle::Exhausted { states: Some(states) } => {
                write!(f, "all {states} reachable states were tried, and none meets the goal")
            }
            Obstacle::Exhausted { states: None } => write!(
                f,
                "a complete search shows that none of the more than {FEW_STATES} reachable states meets the goal"
            ),
        }
    }
}
