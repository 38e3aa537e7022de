//! The textbook puzzle in closed form: two empty jugs, a tap, a drain, and an amount to measure.
//!
//! Contests ask it by the million, and the general way takes five times as long. One jug is
//! filled x times and the other becomes full y times, where x a - y b is the amount, and the
//! extended Euclidean algorithm gives the least such pair for both directions.

use num_integer::{ExtendedGcd, Integer};

use super::Choices;
use crate::pouring::solution::{Route, Solution};
use crate::pouring::{Goal, Levels, Minimize, Rules, Target};

/// Up to this capacity all products fit in 64 bits.
const LARGEST: u64 = 1 << 30;

/// `None` for any other puzzle, and for one that takes fewer than two moves or has no solution.
#[inline]
pub(in crate::pouring) fn solve<'a>(rules: &'a Rules, goal: &Goal) -> Option<Solution<'a>> {
    let ([a, b], Target::Measure(amount), Minimize::Moves) =
        (&rules.jugs[..], &goal.target, goal.minimize)
    else {
        return None;
    };
    let is_textbook = super::is_free(rules) && rules.max_moves.is_none() && a.start + b.start == 0;
    let (a, b, amount) = (a.capacity, b.capacity, *amount);
    if !is_textbook
        || a.max(b) > LARGEST
        || a.min(b).min(amount) == 0
        || amount >= a.max(b)
        || amount == a.min(b)
    {
        return None;
    }
    let ExtendedGcd { gcd, x: factor, .. } = (a as i32).extended_gcd(&(b as i32));
    let (divisor, factor) = (gcd as u64, i64::from(factor));
    if amount % divisor != 0 {
        return None;
    }
    let x = (factor * (amount / divisor) as i64 - 1).rem_euclid((b / divisor) as i64) as u64 + 1;
    let y = (x * a - amount) / b;
    // The source has the amount as soon as the sink is full, and else the sink two moves later.
    let moves = |source: u64, x: u64, y: u64| 2 * (x + y - u64::from(amount < source));
    let (back_x, back_y) = (a / divisor - y, b / divisor - x);
    let is_back = moves(b, back_x, back_y) < moves(a, x, y);
    let (source, sink, x, y) = if is_back { (b, a, back_x, back_y) } else { (a, b, x, y) };
    let (volume, mut end) = match amount < source {
        true => (x * source + (2 * y - 1) * sink, [amount, sink]),
        false => (2 * x * source + y * sink, [0, amount]),
    };
    end.swap(0, usize::from(is_back));
    // Fill the source and pour it: the first or second of the six moves, and the fifth or sixth.
    let route =
        Route::Billiard(Choices::default().and(is_back.into()).and(4 + usize::from(is_back)));
    Some(Solution {
        rules,
        route,
        moves: moves(source, x, y),
        volume: volume.into(),
        end: Levels::from(&end[..]),
    })
}
