//! Someone's own plan for a maze, read as people write it.
//!
//! ```text
//! 1. go north, then east twice     words, with counts
//! ↑ ↑ → wait                       arrows
//! NNESW    UURDLW                  letters of the compass, or of a screen
//! ```
//!
//! Two things depend on the whole plan: whether `W` is west or wait, and whether "3 north" is
//! the third move or three moves. Where the plan does not settle that, it is unreadable.

mod line;
mod tokens;

use std::cell::LazyCell;

use itertools::Itertools;

use super::{Move, Puzzle};
use crate::game::Trial;
use crate::game::prose::{self, Likeness, Reading};
use crate::grid::Facing;
use crate::read::{Flaw, Invalid};
use line::{Step, Trouble};
use tokens::{COMPASS, SCREEN};

const WEST: Move = Move::Step(Facing::West);

/// Reads a plan for this maze, and makes its moves.
pub(super) fn read(text: &str, puzzle: &Puzzle, trial: &mut Trial) -> Result<(), Invalid> {
    let usage = LazyCell::new(|| Usage::of(text, puzzle));
    let is_our_text = text.contains("\nMoves    north") && text.contains("\nGoal     ");
    // Our own text has the board between its answer and its trace.
    let mut is_before_trace = is_our_text;
    prose::read(text, trial, |entry, trial| {
        let line = &entry.text[..];
        let words = line.split_whitespace();
        let first = words.clone().next();
        // The commonest line by far is the bare name, and in our trace the cells follow it.
        if let Some(choice) = named(line).or(first.filter(|_| is_our_text).and_then(named)) {
            trial.make(entry.line, choice.into(), true);
            return Reading::Steps;
        }
        let is_start =
            (first == Some("start") && line.contains('[')) || words.take(2).eq(["0", "start"]);
        if is_start || (is_before_trace && !line.starts_with("No escape")) {
            is_before_trace &= !is_start;
            return Reading::Nothing;
        }
        let moves = line::steps(line, puzzle).and_then(|steps| {
            steps.iter().map(|step| resolve(step, &usage, puzzle)).try_collect::<_, Vec<_>, _>()
        });
        match moves {
            Ok(moves) if moves.is_empty() => Reading::Nothing,
            Err((spot, flaw, likeness)) => Reading::Unread(spot, flaw, likeness),
            Ok(moves) => {
                for (choice, times, is_plain) in moves {
                    (0..times).for_each(|_| trial.make(entry.line, choice.into(), is_plain));
                }
                Reading::Steps
            }
        }
    })
}

fn named(word: &str) -> Option<Move> {
    Move::ALL.into_iter().find(|choice| choice.word() == word)
}

/// How a whole plan writes its moves.
#[derive(Default)]
struct Usage {
    /// Whether it has a letter other than `W` of each set.
    has_compass: bool,
    has_screen: bool,
    /// Whether it has a word or an arrow for each.
    has_west: bool,
    has_wait: bool,
    /// How many steps follow a bare number, the last such number, and how many are one more
    /// than the number before.
    numbered: u32,
    last: u32,
    in_order: u32,
}

impl Usage {
    fn of(text: &str, puzzle: &Puzzle) -> Usage {
        let mut usage = Usage::default();
        prose::each_entry(text, |entry| {
            line::steps(&entry.text, puzzle).iter().flatten().for_each(|step| usage.note(step));
        });
        usage
    }

    fn note(&mut self, step: &Step) {
        let letter = letter(step).filter(|&letter| letter != 'W');
        self.has_compass |= letter.is_some_and(|letter| COMPASS.contains(letter));
        self.has_screen |= letter.is_some_and(|letter| SCREEN.contains(letter));
        self.has_west |= step.choice == Some(WEST);
        self.has_wait |= step.choice == Some(Move::Wait);
        if let Some(number) = step.times.filter(|_| step.is_numbered) {
            self.in_order += u32::from(number == self.last + 1);
            (self.numbered, self.last) = (self.numbered + 1, number);
        }
    }

    /// Whether bare numbers number the steps, rather than count moves, if that is clear.
    fn is_list(&self) -> Option<bool> {
        match self.numbered {
            2..=3 if self.in_order == self.numbered => None,
            ..=3 => Some(false),
            all if 4 * self.in_order >= 3 * all => Some(true),
            all => (2 * self.in_order <= all).then_some(false),
        }
    }
}

fn letter(step: &Step) -> Option<char> {
    step.text.chars().next().filter(|_| step.choice.is_none()).map(|c| c.to_ascii_uppercase())
}

/// With both sets of letters, `D` might be a delay and `S` a stay.
fn mixed() -> Flaw {
    let hint = "keep to N, E, S, W with the word `wait`, or to U, R, D, L with W for wait";
    Flaw::new("the plan mixes the letters of the compass with those of a screen", hint)
}

/// The move of a step, how often it is made, and whether that is plain to see.
fn resolve<'t>(
    step: &Step<'t>,
    usage: &LazyCell<Usage, impl FnOnce() -> Usage>,
    puzzle: &Puzzle,
) -> Result<(Move, u32, bool), Trouble<'t>> {
    let unclear = |message, hint| (step.text, Flaw::new(message, hint), Likeness::Strong);
    let choice = match (step.choice, letter(step).unwrap_or_default()) {
        (Some(choice), _) => choice,
        _ if usage.has_compass && usage.has_screen => {
            return Err((step.text, mixed(), Likeness::Strong));
        }
        (_, 'W') if usage.has_screen => Move::Wait,
        (_, 'W') if usage.has_compass || !puzzle.rules.wait => WEST,
        (_, 'W') if usage.has_west != usage.has_wait => {
            if usage.has_west {
                Move::Wait
            } else {
                WEST
            }
        }
        (_, 'W') => return Err(unclear("W may be west or wait", "write the word")),
        (_, letter) => Move::ALL[COMPASS.find(letter).or(SCREEN.find(letter)).unwrap_or_default()],
    };
    let times = match step.times {
        Some(2..) if step.is_numbered && usage.is_list().is_none() => {
            let message = "the number before this move may count it, or number it";
            return Err(unclear(message, "write `2. north` in a list, or `north x2` for a count"));
        }
        Some(_) if step.is_numbered && usage.is_list() == Some(true) => 1,
        times => times.unwrap_or(1),
    };
    Ok((choice, times, times == 1 && letter(step) != Some('W')))
}
