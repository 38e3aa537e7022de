//! Cuts a line of a plan into words, numbers and arrows, and knows what each can mean.

use crate::chase::maze::{Move, Puzzle};
use crate::grid::Facing;

/// The words for each move, in canonical order.
const NAMES: [&str; 5] = [
    "north up upward upwards northward",
    "east right eastward",
    "south down downward downwards southward",
    "west left westward",
    "wait waits stay stays pass pause skip rest delay",
];
const ARROWS: [&str; 4] = ["↑^⬆⇧⇑▲", "→>➡⇨⇒▶⮕", "↓⬇⇩⇓▼", "←<⬅⇦⇐◀"];
/// Words that change no step.
const FILLERS: &str = "go goes going move moves moving step steps walk walks head heads run runs \
    take takes i i'll you player to the a for by cell cells square squares space spaces turns put \
    still here there in place out through of door exit escape escapes win wins reach";
const JOINTS: &str = "then and next first finally lastly now after that";
/// Words that open a remark.
const ASIDES: &str = "so because since which while as he it she luring";
const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];

/// The letters of the compass and those of a screen. `W` is in both.
pub(super) const COMPASS: &str = "NESW";
pub(super) const SCREEN: &str = "URDLW";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Name(Move),
    Arrow(Facing),
    /// Letters that each stand for a move.
    Run,
    Number(u32),
    /// `x` or `times`.
    Times,
    Filler,
    /// It parts two steps.
    Joint,
    Open,
    Close,
    /// A pair of numbers in brackets.
    Cell,
    /// It opens a remark.
    Aside,
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    pub meaning: Meaning,
    pub text: &'t str,
    /// The white space before it.
    pub gap: &'t str,
}

impl Token<'_> {
    pub fn is_move(&self) -> bool {
        matches!(self.meaning, Meaning::Name(_) | Meaning::Arrow(_) | Meaning::Run)
    }
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|each| each.eq_ignore_ascii_case(word))
}

/// The tokens of a line, up to a comment. A Markdown heading of two or more `#` is none.
pub(super) fn of<'t>(line: &'t str, puzzle: &Puzzle) -> Vec<Token<'t>> {
    let (mut tokens, mut rest) = (
        Vec::<Token>::new(),
        line.strip_prefix("##").map_or(line, |rest| rest.trim_start_matches('#')),
    );
    loop {
        // Markdown's emphasis and quotes are no part of a step, nor is an emoji's selector.
        let is_gap = |c: char| c.is_whitespace() || "*_`\"'“”‘’\u{fe0f}".contains(c);
        let (gap, text) = rest.split_at(rest.len() - rest.trim_start_matches(is_gap).len());
        if text.is_empty() || text.starts_with('#') || text.starts_with("//") {
            return tokens;
        }
        let follows_number =
            matches!(tokens.last(), Some(Token { meaning: Meaning::Number(_), .. }));
        let (length, meaning) = next(text, follows_number && gap.is_empty(), puzzle);
        tokens.push(Token { meaning, text: &text[..length], gap });
        rest = &text[length..];
    }
}

/// The length and the meaning of the token that `text` starts with.
fn next(text: &str, follows_number: bool, puzzle: &Puzzle) -> (usize, Meaning) {
    let run = |is_part: &dyn Fn(char) -> bool| text.len() - text.trim_start_matches(is_part).len();
    let first = text.chars().next().unwrap_or_default();
    if let Some(arrow) = ["-->", "->", "=>", "<-"].iter().find(|&arrow| text.starts_with(arrow)) {
        return (
            arrow.len(),
            Meaning::Arrow(if first == '<' { Facing::West } else { Facing::East }),
        );
    } else if first.is_ascii_digit() {
        let length = run(&|c| c.is_ascii_digit());
        return (length, Meaning::Number(text[..length].parse().unwrap_or(u32::MAX)));
    } else if first == '×' || follows_number && "xX".contains(first) {
        return (first.len_utf8(), Meaning::Times);
    } else if first.is_alphabetic() {
        let word = text[..run(&|c| c.is_alphabetic() || c == '\'')].trim_end_matches('\'');
        let is_counted = text[word.len()..].starts_with(|c: char| c.is_ascii_digit());
        let word = word.strip_suffix('x').filter(|it| is_counted && !it.is_empty()).unwrap_or(word);
        return match word.len() <= 100 && word.bytes().all(|byte| byte == b'v') {
            true => (1, Meaning::Arrow(Facing::South)),
            false => (word.len(), meaning(word, &text[word.len()..], puzzle)),
        };
    }
    let meaning = match (first, ARROWS.iter().position(|arrows| arrows.contains(first))) {
        (_, Some(way)) => Meaning::Arrow(Facing::CLOCKWISE[way]),
        ('(' | '[', _) => return cell(text).map_or((1, Meaning::Open), |it| (it, Meaning::Cell)),
        (')' | ']', _) => Meaning::Close,
        (',' | ';' | '.' | ':' | '!' | '-' | '–' | '—' | '|' | '•' | '/', _) => {
            Meaning::Joint
        }
        _ => Meaning::Unknown,
    };
    (first.len_utf8(), meaning)
}

/// The length of the `[2, 3]` that `text` starts with.
fn cell(text: &str) -> Option<usize> {
    let is_part = |c: char| c.is_ascii_digit() || c == ' ';
    let rest = text[1..].trim_start_matches(is_part).strip_prefix(',')?;
    Some(text.len() - rest.trim_start_matches(is_part).strip_prefix([')', ']'])?.len())
}

fn meaning(word: &str, rest: &str, puzzle: &Puzzle) -> Meaning {
    if let Some(choice) = NAMES.iter().position(|names| is_among(word, names)) {
        return Meaning::Name(Move::ALL[choice]);
    }
    let is_of = |letters: &str| word.chars().all(|c| letters.contains(c.to_ascii_uppercase()));
    let is_upper = word.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_even = is_upper || word.bytes().all(|byte| byte.is_ascii_lowercase());
    let next = rest.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    // In "we go north", it is no west and east.
    let is_we = is_among(word, "we") && (is_among(next, FILLERS) || is_among(next, NAMES[4]));
    match NUMBERS.iter().position(|number| number.eq_ignore_ascii_case(word)) {
        _ if is_we => Meaning::Filler,
        _ if is_even && (is_of(COMPASS) || is_of(SCREEN)) => Meaning::Run,
        Some(less) => Meaning::Number(less as u32 + 1),
        _ if is_among(word, "once") => Meaning::Number(1),
        _ if is_among(word, "twice") => Meaning::Number(2),
        _ if is_among(word, "x times time") => Meaning::Times,
        _ if is_among(word, FILLERS) => Meaning::Filler,
        // "Wait a turn", but not "turn left".
        _ if is_among(word, "turn") && (next.is_empty() || is_among(next, JOINTS)) => {
            Meaning::Filler
        }
        _ if is_among(word, JOINTS) => Meaning::Joint,
        _ if is_among(word, ASIDES) => Meaning::Aside,
        _ => match walker(word, puzzle) {
            Some(walker) if walker == puzzle.player => Meaning::Filler,
            Some(_) => Meaning::Aside,
            None => Meaning::Unknown,
        },
    }
}

/// The walker that a word is the letter of, or a part of the name of.
pub(super) fn walker(word: &str, puzzle: &Puzzle) -> Option<usize> {
    puzzle.walkers.iter().position(|walker| {
        word.chars().eq([walker.letter])
            || walker.name.as_deref().is_some_and(|name| is_among(word, name))
    })
}
