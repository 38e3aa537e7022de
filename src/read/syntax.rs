//! TOML syntax: parsing, and hints for the ways in which pasted text breaks it.

use itertools::Itertools;
use toml::Spanned;
use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::report::Report;
use crate::text::{describe, is_invisible, plain_form};

/// Syntax errors beyond the first few tend to be echoes of those.
const MOST_ERRORS: usize = 5;

/// The table that the report's text holds, or `None` with its syntax errors reported.
pub(crate) fn parse<'a>(report: &mut Report<'a>) -> Option<Spanned<DeTable<'a>>> {
    let text = report.text();
    let (root, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        return Some(root);
    }
    let mut line_end = None;
    let errors = errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message()));
    let first_of_each_line = errors.sorted_by_key(|(span, _)| span.start).filter_map(|error| {
        let at = text.floor_char_boundary(error.0.start);
        if line_end.is_some_and(|end| at <= end) {
            return None;
        }
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[at..].find('\n').map_or(text.len(), |newline| at + newline);
        line_end = Some(end);
        Some((error, start..end))
    });
    for ((span, message), line) in first_of_each_line.take(MOST_ERRORS) {
        match culprit(&text[line.clone()]) {
            Some((at, message, hint)) => {
                report.error(line.start + at..line.start + at + 1, message, hint);
            }
            None => report.error(span, format!("bad TOML: {message}"), hint(message)),
        }
    }
    None
}

/// Something in a broken line that explains it better than the parser can: its offset, a
/// message and a hint.
fn culprit(line: &str) -> Option<(usize, String, String)> {
    if line.trim_start().starts_with("```") {
        let message = "a Markdown code fence is not part of a puzzle file";
        return Some((line.find('`')?, message.into(), "delete this line".into()));
    }
    let line = line.strip_suffix('\r').unwrap_or(line);
    let (mut in_string, mut in_comment) = (false, false);
    let (at, c) = line.char_indices().find(|&(_, c)| {
        in_string ^= c == '"';
        in_comment |= c == '#' && !in_string;
        let is_odd = is_invisible(c) || plain_form(c).is_some();
        c != '\t' && (c.is_ascii_control() || (is_odd && !in_string && !in_comment))
    })?;
    let hint = match (c, plain_form(c)) {
        ('\0', _) => "this looks like UTF-16 with no byte-order mark: save it as UTF-8".into(),
        ('\r', _) => "save the file with LF or CRLF line ends".into(),
        (_, Some(plain)) => format!("type {} instead", describe(plain)),
        (_, None) => "delete it".into(),
    };
    Some((at, format!("TOML does not allow {} here", describe(c)), hint))
}

fn hint(message: &str) -> &'static str {
    if message.contains("duplicate") {
        "give each key and each [table] once"
    } else if message.contains("must be quoted") || message.contains("boolean") {
        "put words in double quotes, as in `facing = \"north\"`; `true` and `false` go bare, in lower case"
    } else if message.contains("basic string") || message.contains("literal string") {
        "close the quotes; text of several lines, such as a map, goes between \"\"\" and \"\"\""
    } else if message.contains("key") {
        "write `key = value`; a name with spaces or non-ASCII letters needs quotes as a key"
    } else {
        "check the quotes, commas and brackets here"
    }
}

/// About how many bytes it takes to hold `text` and [`load`](crate::load) it, erring high.
///
/// A map is one token and costs little more than its text, but a file of many small values
/// takes a hundred times its size while it is parsed.
pub(crate) fn memory_to_load(text: &str) -> u64 {
    const SHORT: usize = 2048;
    const PER_TOKEN: usize = 128;
    const PER_TABLE: usize = 1536;
    let parsed: usize = if text.len() <= SHORT {
        text.len() * PER_TOKEN
    } else {
        let cost = |token: toml_parser::lexer::Token| match token.kind() {
            TokenKind::LeftCurlyBracket | TokenKind::LeftSquareBracket | TokenKind::Dot => {
                PER_TABLE
            }
            _ => PER_TOKEN,
        };
        toml_parser::Source::new(text).lex().map(cost).fold(0, usize::saturating_add)
    };
    (parsed as u64).saturating_add(text.len() as u64 * 5 / 4)
}

/// Where byte `offset` of a string's value stands in `source`, the string as the file has it:
/// in its quotes, and with its escapes.
pub(crate) fn source_offset(source: &str, offset: usize) -> usize {
    let mut rest = match source.strip_prefix("\"\"\"").or_else(|| source.strip_prefix("'''")) {
        Some(rest) => rest.strip_prefix('\n').or_else(|| rest.strip_prefix("\r\n")).unwrap_or(rest),
        None => &source[1..],
    };
    let mut left = offset;
    while let Some(at) = rest.find('\\').filter(|&at| source.starts_with('"') && at <= left) {
        let escape = &rest[at + 1..];
        let code = |digits: usize| {
            let code = u32::from_str_radix(escape.get(1..=digits)?, 16).ok()?;
            Some((digits + 1, char::from_u32(code)?.len_utf8()))
        };
        // The bytes after the backslash, and the bytes that they stand for.
        let (written, meant) = match escape.bytes().next() {
            Some(b'x') => code(2),
            Some(b'u') => code(4),
            Some(b'U') => code(8),
            Some(b' ' | b'\t' | b'\r' | b'\n') => {
                Some((escape.len() - escape.trim_ascii_start().len(), 0))
            }
            _ => None,
        }
        .unwrap_or((1, 1));
        if at + meant > left {
            break;
        }
        (rest, left) = (&escape[written..], left - at - meant);
    }
    source.len() - rest.len() + left
}
