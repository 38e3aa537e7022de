//! Someone's own moves, read as people type them.
//!
//! ```text
//! 1. Fill B            # step numbers, bullets and comments are skipped
//! 2) B -> A
//! - pour "big jug" into A
//! ```

use std::borrow::Cow;

use super::validate::unknown_jug;
use super::{Move, Rules};
use crate::game::Trial;
use crate::read::report::{Report, nearest};
use crate::read::{Invalid, with_lf};
use crate::text::Quote;

const FORMS: &str = "write one move a line: `fill A`, `empty A`, or `pour A B` (also `A -> B`); put a name with spaces in quotes";
const ARROWS: [&str; 5] = ["-->", "->", "=>", "→", ">"];
/// No move has more words than this, so a longer line is not read to its end.
const MOST_WORDS: usize = 12;

#[derive(PartialEq)]
enum Form {
    Bare,
    Quoted,
    Arrow,
}

struct Word<'a> {
    /// As it stands in the plan.
    source: &'a str,
    text: Cow<'a, str>,
    form: Form,
}

impl Word<'_> {
    fn is(&self, keywords: &[&str]) -> bool {
        self.form == Form::Bare
            && keywords.iter().any(|keyword| self.text.eq_ignore_ascii_case(keyword))
    }

    fn is_link(&self) -> bool {
        self.form == Form::Arrow || self.is(&["to", "into"])
    }

    /// "3", "3.", "(3)", "Step", or a bullet.
    fn is_label(&self) -> bool {
        let digits = self.text.trim_start_matches('(').trim_end_matches(['.', ')', ':']);
        let is_number = !digits.is_empty() && digits.chars().all(char::is_numeric);
        self.is(&["-", "*", "•", "step", "move"]) || (self.form == Form::Bare && is_number)
    }
}

/// Reads a plan for these jugs, and makes its moves.
pub(super) fn read(text: &str, rules: &Rules, trial: &mut Trial) -> Result<(), Invalid> {
    let text = with_lf(text);
    let (mut report, mut words) = (Report::new(&text), Vec::new());
    let lines = (1..).zip(report.text().lines());
    for (number, line) in lines.filter(|(_, line)| !line.trim_start().starts_with("```")) {
        match split(line, &mut words).and_then(|()| parse(&words, rules)) {
            Ok(Some(action)) => trial.make(number, action.into(), true),
            Ok(None) => {}
            Err((spot, message, hint)) => report.error(report.span_of(spot), message, hint),
        }
    }
    report.finish(())
}

/// The spot, a message and a hint.
type Complaint<'a> = (&'a str, String, String);

fn split<'a>(line: &'a str, words: &mut Vec<Word<'a>>) -> Result<(), Complaint<'a>> {
    words.clear();
    let arrow =
        |text: &str| ARROWS.iter().find(|arrow| text.starts_with(**arrow)).map(|arrow| arrow.len());
    let is_comment = |text: &str| text.starts_with('#') || text.starts_with("//");
    let mut rest = line.trim();
    while let Some(first) =
        rest.chars().next().filter(|_| !is_comment(rest) && words.len() <= MOST_WORDS)
    {
        let unclosed =
            || (rest, "this quote is not closed, or has a bad escape".into(), FORMS.into());
        let closing =
            [('\'', '\''), ('“', '”'), ('‘', '’')].into_iter().find(|pair| pair.0 == first);
        let (length, text, form) = if first == '"' {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            let text = strings.next().and_then(Result::ok).ok_or_else(unclosed)?;
            (strings.byte_offset(), Some(text.into()), Form::Quoted)
        } else if let Some((open, close)) = closing {
            let (text, _) = rest[open.len_utf8()..].split_once(close).ok_or_else(unclosed)?;
            (open.len_utf8() + text.len() + close.len_utf8(), Some(text.into()), Form::Quoted)
        } else if let Some(length) = arrow(rest) {
            (length, None, Form::Arrow)
        } else {
            let ends = |&(at, c): &(usize, char)| {
                // A step number may touch its move, as in "3.fill".
                let follows_number = words.is_empty()
                    && c.is_alphabetic()
                    && rest[..at].ends_with(['.', ')', ':'])
                    && first.is_ascii_digit();
                c.is_whitespace()
                    || follows_number
                    || (!c.is_alphanumeric()
                        && (arrow(&rest[at..]).is_some() || is_comment(&rest[at..])))
            };
            (rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at), None, Form::Bare)
        };
        let source = &rest[..length];
        words.push(Word { source, text: text.unwrap_or(source.into()), form });
        rest = rest[length..].trim_start();
    }
    Ok(())
}

fn parse<'a>(mut words: &[Word<'a>], rules: &Rules) -> Result<Option<Move>, Complaint<'a>> {
    let jug = |word: &Word<'a>| {
        let unpunctuated = || rules.jug_named(word.text.trim_end_matches(['.', ',', ';']));
        rules.jug_named(&word.text).or_else(unpunctuated).map(|jug| jug as u8).ok_or_else(|| {
            let (message, hint) = unknown_jug(&rules.jugs, &word.text);
            (word.source, message, hint)
        })
    };
    let pour = |from, to| Ok(Move::Pour(jug(from)?, jug(to)?));
    // Shapes are tried before labels are dropped, because a jug may be called "5" or "step".
    let action = loop {
        match words {
            [] => return Ok(None),
            [verb, name] if verb.is(&["fill"]) => break jug(name).map(Move::Fill),
            [verb, name] if verb.is(&["empty", "drain"]) => break jug(name).map(Move::Empty),
            [from, link, to] if link.form == Form::Arrow => break pour(from, to),
            [verb, from, to] if verb.is(&["pour"]) => break pour(from, to),
            [verb, from, link, to] if verb.is(&["pour"]) && link.is_link() => break pour(from, to),
            [verb, word, from, link, to]
                if verb.is(&["pour"]) && word.is(&["from"]) && link.is_link() =>
            {
                break pour(from, to);
            }
            [label, rest @ ..] if label.is_label() && !rest.is_empty() => words = rest,
            [rest @ .., end] if end.is(&[".", ",", ";"]) => words = rest,
            [first, ..] => break Err(not_a_move(first)),
        }
    };
    action.map(Some)
}

fn not_a_move<'a>(first: &Word<'a>) -> Complaint<'a> {
    let (message, hint) = match nearest(&first.text, ["fill", "empty", "pour"].into_iter()) {
        Some(verb) if first.is(&[verb]) => (
            format!("`{verb}` takes {}", if verb == "pour" { "two jugs" } else { "one jug" }),
            FORMS.into(),
        ),
        Some(verb) => {
            (format!("unknown move {}", Quote(&first.text)), format!("did you mean `{verb}`?"))
        }
        None => (format!("no move starts with {}", Quote(&first.text)), FORMS.into()),
    };
    (first.source, message, hint)
}
