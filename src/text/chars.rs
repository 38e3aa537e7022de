//! Users' text on its way out: it stays text, and what cannot be seen gets a name.

use std::fmt::{self, Write};

use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_normalization::UnicodeNormalization;

/// Whether `c` would steer a terminal, reorder the text around it, or break an XML file.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Whether `c` leaves no mark, and is no plain space either.
pub(crate) fn is_invisible(c: char) -> bool {
    c != ' '
        && (is_unsafe(c) || c.is_whitespace() || get_general_category(c) == GeneralCategory::Format)
}

/// The ASCII character that a web page or a word processor replaced with `c`.
pub(crate) fn plain_form(c: char) -> Option<char> {
    match c {
        _ if c.is_ascii() => None,
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '·' | '。' | '…' => Some('.'),
        _ => c.nfkc().next().filter(|plain| plain.is_ascii() && c.nfkc().count() == 1),
    }
}

/// A character as a message names it.
pub(crate) fn describe(c: char) -> String {
    let name = match c {
        ' ' => return "a space".into(),
        '\t' => return "a tab".into(),
        '\0' => "a null character",
        '\r' => "a lone carriage return",
        '\u{1b}' => "an escape character",
        '\u{a0}' | '\u{202f}' => "a no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' => "a zero-width space",
        '\u{200c}' => "a zero-width non-joiner",
        '\u{200d}' => "a zero-width joiner",
        '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => "a text-direction mark",
        '\u{2060}' => "a word joiner",
        '\u{3000}' => "a full-width space",
        '\u{feff}' => "a byte-order mark",
        _ if c.is_control() => "a control character",
        _ if c.is_whitespace() => "a special space",
        _ if is_invisible(c) => "an invisible character",
        _ if c.is_ascii() => return format!("`{c}`"),
        '\u{ff01}'..='\u{ff5e}' => &format!("the full-width `{c}`"),
        _ => &format!("`{c}`"),
    };
    format!("{name} (U+{:04X})", c as u32)
}

/// The form in which names are compared: letter case and the composition of accents aside.
pub(crate) fn fold(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    name.to_uppercase().to_lowercase().nfc().collect()
}

/// Displays text on one line, with anything that could steer a terminal written as an escape.
#[derive(Clone, Copy)]
pub struct Clean<'a>(pub &'a str);

impl fmt::Display for Clean<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.0.contains(is_unsafe) {
            return f.write_str(self.0);
        }
        self.0.chars().try_for_each(|c| match c {
            '\t' => f.write_char(' '),
            _ if is_unsafe(c) => write!(f, "{}", c.escape_default()),
            _ => f.write_char(c),
        })
    }
}

/// Displays the start of a word that a message complains of, and names what is hidden in it.
pub(crate) struct Quote<'a>(pub &'a str);

impl fmt::Display for Quote<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let start = &self.0[..self.0.floor_char_boundary(100)];
        let more = if start.len() < self.0.len() { "…" } else { "" };
        write!(f, "`{}{more}`", Clean(start))?;
        match start.chars().find(|&c| is_invisible(c) || plain_form(c).is_some()) {
            Some(odd) => write!(f, ", which contains {}", describe(odd)),
            None => Ok(()),
        }
    }
}
