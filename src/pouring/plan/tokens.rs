//! A line of a plan becomes tokens, with the names of jugs picked out.

use std::borrow::Cow;

use super::vocabulary::{Part, part_of};
use crate::pouring::Rules;
use crate::pouring::view::singular;
use crate::read::report::span_in;
use crate::text::{Decimal, fold};

const ARROWS: [&str; 9] = ["-->", "->", "==>", "=>", "→", "⇒", "⟶", "➔", ">"];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];
/// No name in quotes has more bytes than this, escapes and all.
const LONGEST_QUOTE: usize = 1300;

#[derive(Clone, Debug)]
pub(super) struct Token<'t> {
    /// As it stands in the line.
    pub source: &'t str,
    /// The same, as names are compared.
    pub word: Cow<'t, str>,
    pub part: Part,
    /// The jug that has it for a name. It keeps its part too, as a jug may be called "to".
    pub jug: Option<u8>,
}

pub(super) struct Lexer<'a> {
    rules: &'a Rules,
    /// Each jug with the words of its name, the longest name first.
    names: Vec<(u8, Vec<String>)>,
    units: Vec<String>,
}

impl<'a> Lexer<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let units = rules.unit_name.iter().flat_map(|unit| [fold(unit), fold(singular(unit))]);
        let mut lexer = Lexer { rules, names: Vec::new(), units: units.collect() };
        let words = |name| lexer.split(name, false).into_iter().map(|token| token.word.into());
        let mut names: Vec<(u8, Vec<_>)> =
            (0..).zip(&rules.jugs).map(|(at, jug)| (at, words(&jug.name).collect())).collect();
        // Names that differ only in their punctuation go in quotes.
        let all = names.clone();
        names.retain(|(_, words)| {
            !words.is_empty() && all.iter().filter(|other| other.1 == *words).count() == 1
        });
        names.sort_by_key(|(_, words)| std::cmp::Reverse(words.len()));
        lexer.names = names;
        lexer
    }

    pub fn tokens<'t>(&self, line: &'t str) -> Vec<Token<'t>> {
        // Markdown makes a heading of a step as readily as of a title.
        let heading = line.strip_prefix("##").map(|rest| rest.trim_start_matches(['#', ' ', '*']));
        let step = heading
            .filter(|rest| rest.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("step ")));
        let mut tokens = self.split(step.unwrap_or(line), true);
        let (mut read, mut written) = (0, 0);
        while read < tokens.len() {
            let rest = &tokens[read..];
            let is_there = |words: &[String]| {
                rest[0].jug.is_none()
                    && words.len() <= rest.len()
                    && words.iter().zip(rest).all(|(word, token)| *word == token.word)
            };
            let name = self.names.iter().find(|(_, words)| is_there(words));
            let length = name.map_or(1, |(_, words)| words.len());
            let end = span_in(line, rest[length - 1].source).end;
            tokens.swap(written, read);
            let token = &mut tokens[written];
            token.jug = token.jug.or(name.map(|&(jug, _)| jug));
            if length > 1 {
                (token.source, token.part) =
                    (&line[span_in(line, token.source).start..end], Part::Unknown);
            }
            (read, written) = (read + length, written + 1);
        }
        tokens.truncate(written);
        tokens
    }

    /// Words, numbers and the marks that matter. In a `is_line`, comments and quotes count.
    fn split<'t>(&self, text: &'t str, is_line: bool) -> Vec<Token<'t>> {
        let (mut tokens, mut rest) = (Vec::<Token>::with_capacity(8), text);
        let is_one_row = !text.contains([' ', ',']);
        while let Some(first) = rest.chars().next() {
            let follows_noun = tokens.last().is_some_and(|last| last.part == Part::Noun);
            let is_number_sign =
                follows_noun && rest[first.len_utf8()..].starts_with(char::is_numeric);
            let is_comment = rest.starts_with("//") || (first == '#' && !is_number_sign);
            if is_line && is_comment && !text.starts_with('|') {
                break;
            }
            let quoted =
                is_line.then(|| self.quoted_name(rest).or_else(|| self.coded_name(rest))).flatten();
            let (length, mark) = quoted
                .map_or_else(|| measure(rest, first), |(length, _)| (length, Some(Part::Unknown)));
            // A bullet, and the separator of some spreadsheets
            let mark = match first {
                '+' if tokens.is_empty() => None,
                ';' if is_one_row => Some(Part::Comma),
                _ => mark,
            };
            let source;
            (source, rest) = rest.split_at(length);
            let is_word = first.is_alphanumeric();
            // A hyphen joins words, as in "7-litre".
            let is_hyphen = first == '-'
                && mark == Some(Part::Gap)
                && rest.starts_with(char::is_alphabetic)
                && text[..span_in(text, source).start].ends_with(char::is_alphanumeric);
            if (is_word || mark.is_some()) && !is_hyphen {
                let is_folded =
                    !source.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii());
                let word = if is_folded {
                    source.into()
                } else {
                    Cow::Owned(fold(source).replace('’', "'"))
                };
                let part = mark.unwrap_or_else(|| match Decimal::parse(source) {
                    Some(number) => Part::Number(number),
                    None if self.units.iter().any(|unit| *unit == word) => Part::Unit,
                    None => part_of(&word),
                });
                tokens.push(Token { source, word, part, jug: quoted.map(|(_, jug)| jug) });
            }
        }
        tokens
    }

    /// The length and the jug of a name in quotes. Other quotes, as around the steps of a list,
    /// are passed over.
    fn quoted_name(&self, text: &str) -> Option<(usize, u8)> {
        let &(open, close) = QUOTES.iter().find(|(open, _)| text.starts_with(*open))?;
        let text = &text[..text.floor_char_boundary(LONGEST_QUOTE)];
        let (length, name) = if open == '"' {
            let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
            let name = strings.next()?.ok()?;
            (strings.byte_offset(), name)
        } else {
            let (name, _) = text[open.len_utf8()..].split_once(close)?;
            (open.len_utf8() + name.len() + close.len_utf8(), name.into())
        };
        Some((length, self.rules.jug_named(&name)? as u8))
    }

    /// The same for a name such as `jug_2`, which would otherwise come apart.
    fn coded_name(&self, text: &str) -> Option<(usize, u8)> {
        let end = text
            .char_indices()
            .take(LONGEST_QUOTE)
            .find(|&(_, c)| !c.is_alphanumeric() && c != '_');
        let word = &text[..end.map_or(text.floor_char_boundary(LONGEST_QUOTE), |(at, _)| at)];
        let is_coded = word.contains('_')
            || (word.contains(char::is_numeric) && word.starts_with(char::is_alphabetic));
        Some((word.len(), is_coded.then(|| self.rules.jug_named(word))?? as u8))
    }
}

/// The length of what `text` opens with, and its part if it is a mark that matters.
fn measure(text: &str, first: char) -> (usize, Option<Part>) {
    let run = |is_inner: &dyn Fn(char, &str) -> bool| {
        let mut chars = text.char_indices();
        chars
            .find(|&(at, c)| !is_inner(c, &text[at + c.len_utf8()..]))
            .map_or(text.len(), |(at, _)| at)
    };
    if first.is_ascii_digit() {
        let is_digit = |c: char| c.is_ascii_digit();
        return (run(&|c, rest| is_digit(c) || (c == '.' && rest.starts_with(is_digit))), None);
    } else if first.is_alphanumeric() {
        let joins =
            |c, rest: &str| matches!(c, '\'' | '’') && rest.starts_with(char::is_alphabetic);
        let is_accent = |c| unicode_normalization::char::is_combining_mark(c);
        return (
            run(&|c, rest| {
                (c.is_alphanumeric() && !c.is_ascii_digit()) || is_accent(c) || joins(c, rest)
            }),
            None,
        );
    } else if let Some(arrow) = ARROWS.iter().find(|arrow| text.starts_with(**arrow)) {
        return (arrow.len(), Some(Part::Arrow));
    } else if first == '<' {
        // A tag around an answer
        let end = run(&|c, _| matches!(c, '<' | '/' | '_') || c.is_ascii_alphabetic());
        if end > 2 && text[end..].starts_with('>') {
            return (end + 1, None);
        }
    }
    let part = match first {
        '.' | ';' | '!' | '?' => Some(Part::Break),
        ',' | '/' => Some(Part::Comma),
        ':' | '=' => Some(Part::Colon),
        '|' | '-' | '–' | '—' => Some(Part::Gap),
        '(' | '[' | '{' => Some(Part::Open),
        ')' | ']' | '}' => Some(Part::Close),
        // Emphasis, bullets, quotes and ticks.
        '*' | '_' | '`' | '•' | '·' | '#' | '"' | '\'' | '“' | '”' | '‘' | '’' | '$' | '✓'
        | '✔' | '✅' => None,
        _ if first.is_whitespace() || first == '\u{feff}' || first == '\u{200b}' => None,
        _ => Some(Part::Unknown),
    };
    (first.len_utf8(), part)
}
