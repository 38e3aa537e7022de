//! The steps of one line: what is left without its numbering and its remarks, with each count
//! tied to its move.

use itertools::Itertools;

use super::tokens::{self, Meaning, Token};
use crate::chase::maze::{Move, Puzzle};
use crate::game::prose::{Likeness, is_closing};
use crate::grid::Facing;
use crate::read::Flaw;
use crate::text::Quote;

/// The largest count of a move.
const MOST_TIMES: u32 = 99;
/// Words in a label that moves may follow, as in "My answer: NNE".
const LABELS: [&str; 11] = [
    "solution", "answer", "plan", "route", "path", "way", "move", "moves", "step", "steps", "turn",
];

pub(super) type Trouble<'t> = (&'t str, Flaw, Likeness);

#[derive(Clone, Copy)]
pub(super) struct Step<'t> {
    /// `None` for a letter, whose meaning depends on the whole plan.
    pub choice: Option<Move>,
    pub text: &'t str,
    pub times: Option<u32>,
    /// Whether its count might be its number in a list, as in "3 north".
    pub is_numbered: bool,
}

pub(super) fn steps<'t>(line: &'t str, puzzle: &Puzzle) -> Result<Vec<Step<'t>>, Trouble<'t>> {
    let mut tokens = tokens::of(line, puzzle);
    // A comment, or a rule under the head of a table.
    if tokens.iter().all(|token| token.meaning == Meaning::Joint) {
        return Ok(Vec::new());
    }
    let has_move = tokens.iter().any(Token::is_move);
    drop_label(&mut tokens, puzzle);
    drop_numbering(&mut tokens);
    drop_brackets(&mut tokens)?;
    tokens.retain(|token| token.meaning != Meaning::Filler);
    drop_remark(&mut tokens, has_move)?;
    drop_joining_arrows(&mut tokens)?;
    let is_joint = |token: &Token| {
        matches!(token.meaning, Meaning::Joint | Meaning::Open | Meaning::Close | Meaning::Cell)
    };
    let mut steps = Vec::new();
    if !tokens.iter().any(Token::is_move) {
        let has_cell = tokens.iter().any(|token| token.meaning == Meaning::Cell);
        return Err(no_move(line, if has_cell { Likeness::Some } else { Likeness::None }));
    }
    tokens.split(is_joint).try_for_each(|clause| count(clause, &mut steps))?;
    Ok(steps)
}

fn no_move(spot: &str, likeness: Likeness) -> Trouble<'_> {
    let hint = "write north, east, south, west or wait, or arrows, or letters as in NESW or URDL";
    (spot, Flaw::new(format!("{} is no move", Quote(spot)), hint), likeness)
}

fn unclear<'t>(token: &Token<'t>, doubt: &str, hint: &str) -> Trouble<'t> {
    (token.text, Flaw::new(format!("{} {doubt}", Quote(token.text)), hint), Likeness::Strong)
}

/// "Solution (8 moves):", or "Moves 1 to 4:".
fn drop_label(tokens: &mut Vec<Token>, puzzle: &Puzzle) {
    let Some(colon) = tokens.iter().position(|token| token.text == ":") else { return };
    let label = &tokens[..colon];
    let is_other =
        |token: &Token| tokens::walker(token.text, puzzle).is_some_and(|it| it != puzzle.player);
    if label.iter().any(|token| LABELS.iter().any(|word| word.eq_ignore_ascii_case(token.text)))
        && !label.iter().any(|token| token.is_move() || is_other(token))
    {
        tokens.drain(..=colon);
    }
}

/// "1." at the start and each "2." that follows it, and the first column of a table. A row of a
/// table ends with the column of its move.
fn drop_numbering(tokens: &mut Vec<Token>) {
    let (mut expected, mut has_begun, mut is_row) = (None, false, false);
    for at in 0..tokens.len() {
        let (token, next) = (tokens[at], tokens.get(at + 1).copied());
        is_row |= at == 0 && token.text == "|";
        if is_row && has_begun && (token.text == "|" || token.meaning == Meaning::Cell) {
            return tokens.truncate(at);
        }
        has_begun |= token.is_move();
        let (Meaning::Number(number), Some(next)) = (token.meaning, next) else { continue };
        let is_column = !has_begun && (next.gap.starts_with("  ") || next.gap.contains('\t'));
        let is_marked =
            [".", ")", ":", "|", "-", "–"].contains(&next.text) && at + 2 < tokens.len();
        if (is_column || is_marked) && (expected == Some(number) || !has_begun) {
            (tokens[at].meaning, expected) = (Meaning::Joint, number.checked_add(1));
            is_row |= is_column;
        }
    }
}

/// Remarks in brackets, which may tell what the others do, or sum up as in "(8 moves)".
fn drop_brackets<'t>(tokens: &mut [Token<'t>]) -> Result<(), Trouble<'t>> {
    let (mut open, first_move) = (None, tokens.iter().position(Token::is_move));
    for close in 0..tokens.len() {
        if tokens[close].meaning == Meaning::Open {
            open = Some(close);
        }
        let Some(open) = open.take_if(|_| tokens[close].meaning == Meaning::Close) else {
            continue;
        };
        let inside = &tokens[open + 1..close];
        let has = |meaning| inside.iter().any(|token| token.meaning == meaning);
        let has_move = inside.iter().any(Token::is_move);
        let is_plan = has_move && first_move > Some(open);
        let is_sum = !has_move && inside.iter().any(|token| token.text.starts_with("move"));
        if has(Meaning::Aside) || has(Meaning::Unknown) && !is_plan || is_sum {
            tokens[open..=close].iter_mut().for_each(|token| token.meaning = Meaning::Joint);
        } else if has_move && open > 0 && tokens[open - 1].is_move() {
            let doubt = "may be another move, or explain the one before";
            return Err(unclear(&inside[0], doubt, "write each move once, in no brackets"));
        } else if has(Meaning::Times) {
            (tokens[open].meaning, tokens[close].meaning) = (Meaning::Filler, Meaning::Filler);
        }
    }
    Ok(())
}

/// A remark after the moves. One that names a move might go on with the plan.
fn drop_remark<'t>(tokens: &mut Vec<Token<'t>>, has_move: bool) -> Result<(), Trouble<'t>> {
    let is_strange = |token: &&Token| matches!(token.meaning, Meaning::Unknown | Meaning::Aside);
    let Some((at, &token)) = tokens.iter().find_position(is_strange) else { return Ok(()) };
    let (before, after) = tokens.split_at(at);
    if !before.iter().any(Token::is_move) {
        let is_jumble = token.text.len() > 1 && token.text.chars().all(|c| "NESWURDL".contains(c));
        let trouble = (token.text, super::mixed(), Likeness::Some);
        let likeness = if has_move { Likeness::Some } else { Likeness::None };
        return Err(if is_jumble { trouble } else { no_move(token.text, likeness) });
    }
    let is_closing = is_closing(&token.text.to_lowercase());
    if token.meaning != Meaning::Aside && !is_closing {
        return Err(no_move(token.text, Likeness::Strong));
    } else if let Some(named) = after.iter().find(|token| token.is_move()) {
        let doubt = "may be a move, or part of a remark";
        return Err(unclear(named, doubt, "put remarks in brackets, or after `#`"));
    }
    tokens.truncate(at);
    Ok(())
}

/// In "north → east" the arrow is no move.
fn drop_joining_arrows<'t>(tokens: &mut [Token<'t>]) -> Result<(), Trouble<'t>> {
    let is_place = |token: &Token| match token.meaning {
        Meaning::Name(choice) => choice != Move::Wait,
        Meaning::Run => !token.text.trim_matches(['W', 'w']).is_empty(),
        meaning => meaning == Meaning::Cell,
    };
    let is_arrow = |token: &Token| matches!(token.meaning, Meaning::Arrow(_));
    let has_word = tokens.iter().any(|token| token.is_move() && is_place(token));
    for at in 0..tokens.len() {
        let token = tokens[at];
        let neighbours = [at.checked_sub(1), Some(at + 1)].map(|at| tokens.get(at?));
        let joins_cells =
            neighbours.iter().all(|it| it.is_some_and(|it| it.meaning == Meaning::Cell));
        if !is_arrow(&token) || !(has_word || joins_cells) {
            continue;
        }
        let is_between = neighbours.iter().all(|it| it.is_some_and(|it| !is_arrow(it)));
        if token.meaning != Meaning::Arrow(Facing::East)
            || !(is_between || at == 0 && token.text.is_ascii())
        {
            let doubt = "may be a move, or only point to one";
            return Err(unclear(&token, doubt, "write a line in arrows or in words, not in both"));
        }
        tokens[at].meaning = Meaning::Joint;
    }
    Ok(())
}

/// Adds the steps of a clause of moves and numbers.
fn count<'t>(clause: &[Token<'t>], steps: &mut Vec<Step<'t>>) -> Result<(), Trouble<'t>> {
    let mut waiting = None;
    for (at, token) in clause.iter().enumerate() {
        let (times, is_numbered) = match token.meaning {
            Meaning::Times => continue,
            Meaning::Number(times @ 1..=MOST_TIMES) => {
                let has_count = steps.last().is_some_and(|step| step.times.is_some());
                let is_listed =
                    clause.get(at + 1).is_some_and(|it| it.is_move() && !it.gap.is_empty());
                match (is_for_next(clause, at, has_count), steps.last_mut()) {
                    (Some(true), _) => waiting = Some((times, is_listed && token.text.len() < 3)),
                    (Some(false), Some(step)) if !has_count => step.times = Some(times),
                    _ => {
                        let doubt = "does not clearly count one move";
                        return Err(unclear(
                            token,
                            doubt,
                            "write counts as in `north x3, east x2`",
                        ));
                    }
                }
                continue;
            }
            Meaning::Number(_) => {
                let doubt = format!("is no count from 1 to {MOST_TIMES}");
                return Err(unclear(token, &doubt, "number steps as in `100. north`"));
            }
            _ => waiting.take().map_or((None, false), |(times, is)| (Some(times), is)),
        };
        let step = Step { choice: None, text: token.text, times, is_numbered };
        match token.meaning {
            Meaning::Name(choice) => steps.push(Step { choice: Some(choice), ..step }),
            Meaning::Arrow(way) => steps.push(Step { choice: Some(Move::Step(way)), ..step }),
            _ => steps.extend((0..token.text.len()).map(|at| Step {
                text: &token.text[at..=at],
                times: times.filter(|_| at == 0),
                ..step
            })),
        }
    }
    Ok(())
}

/// Whether the number at a place counts the move after it or the one before, if that is clear.
/// A count that stands apart from a run might be for all of it, or for one letter.
fn is_for_next(clause: &[Token], at: usize, is_last_counted: bool) -> Option<bool> {
    let is_word = |token: &&Token| token.meaning != Meaning::Times;
    let (number, before, after) = (&clause[at], &clause[..at], &clause[at + 1..]);
    let last = before.iter().rfind(is_word).filter(|token| token.is_move());
    let next = after.iter().find(is_word).filter(|token| token.is_move());
    let is_glued =
        [number.gap.is_empty() && at > 0, after.first().is_some_and(|it| it.gap.is_empty())];
    let is_for_next = match (last, next) {
        (None, None) => return None,
        (None, _) | (_, None) => next.is_some(),
        _ if is_last_counted => true,
        _ if is_glued[0] != is_glued[1] => is_glued[1],
        _ if clause.last().is_some_and(|end| !end.is_move()) => false,
        _ => return None,
    };
    let (counted, is_close) = match is_for_next {
        true => (next?, after[0].is_move() && is_glued[1]),
        false => (last?, before[at - 1].is_move() && is_glued[0]),
    };
    (is_close || counted.meaning != Meaning::Run || counted.text.len() == 1).then_some(is_for_next)
}
