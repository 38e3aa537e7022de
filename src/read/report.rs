//! Collects the mistakes in one input, and reads fields while it checks them.

use std::ops::Range;

use super::diagnostic::{Diagnostic, Excerpt, Invalid};
use super::field::{Expected, Field, Word, Words};
use super::flaw::{Flaw, LONGEST_NAME, check_name};
use super::table::{Place, Table};
use crate::text::{Quote, count, list, plain_form};

/// The most diagnostics shown for one input.
const MOST: usize = 50;

/// A mistake, located by its bytes in the text.
pub(crate) struct Mistake {
    pub span: Range<usize>,
    pub message: String,
    pub hint: String,
}

pub(crate) struct Report<'a> {
    text: &'a str,
    mistakes: Vec<Mistake>,
    unlisted: usize,
    /// The tables of this kind of file, for "belongs under" hints.
    pub places: &'static [Place],
    /// Keys that the author meant to give but misspelt or misplaced.
    meant: Vec<&'static str>,
}

impl<'a> Report<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Report { text, mistakes: Vec::new(), unlisted: 0, places: &[], meant: Vec::new() }
    }

    /// The text that spans refer to.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Where `part`, a slice of the text, stands in it.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        span_in(self.text, part)
    }

    pub fn is_clean(&self) -> bool {
        self.mistakes.is_empty()
    }

    /// A mistake that has no place of its own is put at the start of the input.
    pub fn error(
        &mut self,
        span: Range<usize>,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) {
        if self.mistakes.len() < MOST {
            self.mistakes.push(Mistake { span, message: message.into(), hint: hint.into() });
        } else {
            self.unlisted += 1;
        }
    }

    /// Whether one of `keys` is missing only through a mistake that is already reported.
    pub fn was_meant(&self, keys: &[&str]) -> bool {
        keys.iter().any(|key| self.meant.contains(key))
    }

    /// The value of a field, if it has one of the right type. For an item of a list, `key` is a
    /// phrase such as "a jug".
    pub fn get<'f, T: Expected>(&mut self, key: &str, field: &'f Field<T>) -> Option<&'f T> {
        if field.is_mistyped() {
            let hint = type_hint(self.text.get(field.at()).unwrap_or(""), T::WHAT);
            let subject = if key.contains(' ') { key.into() } else { format!("`{key}`") };
            self.error(field.at(), format!("{subject} must be {}", T::WHAT), hint);
        }
        field.value.as_ref()
    }

    /// A switch that is off unless the field says otherwise.
    pub fn flag(&mut self, key: &str, field: &Field<bool>) -> bool {
        self.get(key, field) == Some(&true)
    }

    pub fn word<T: Words>(&mut self, key: &str, field: &Field<Word<T>>) -> Option<T> {
        let text = self.get(key, field)?.text.trim();
        let found = T::ALL.iter().find(|(word, _)| word.eq_ignore_ascii_case(text));
        if found.is_none() {
            let words = T::ALL.iter().map(|&(word, _)| word);
            let hint = match nearest(text, words.clone()) {
                Some(word) => format!("did you mean \"{word}\"?"),
                None => format!("use {}", list(words.map(|word| format!("\"{word}\"")), "or")),
            };
            self.error(field.at(), format!("`{key}` cannot be {}", Quote(text)), hint);
        }
        found.map(|&(_, choice)| choice)
    }

    /// The name of a jug or a walker, without the white space around it.
    pub fn name(&mut self, field: &Field<String>) -> Option<String> {
        let name = self.get("name", field)?;
        self.check(field.at(), check_name("name", name))
    }

    /// What a check gives, or `None` with its flaw reported at `span`.
    pub fn check<T>(&mut self, span: Range<usize>, checked: Result<T, Flaw>) -> Option<T> {
        checked.map_err(|Flaw { message, hint }| self.error(span, message, hint)).ok()
    }

    /// The known keys of a table, with the unknown ones reported.
    pub fn table<'f, T>(&mut self, key: &str, field: &'f Field<Table<T>>) -> Option<&'f T> {
        self.get(key, field).map(|table| self.known(table))
    }

    pub fn known<'f, T>(&mut self, table: &'f Table<T>) -> &'f T {
        for key in &table.unknown {
            let (meant, hint) = self.key_hint(key.get_ref(), table);
            self.meant.extend(meant.filter(|meant| !self.was_meant(&[meant])));
            self.error(key.span(), format!("unknown key {}", Quote(key.get_ref())), hint);
        }
        &table.known
    }

    fn key_hint<T>(&self, key: &str, table: &Table<T>) -> (Option<&'static str>, String) {
        let elsewhere = self.places.iter().flat_map(|(_, keys)| keys());
        let Some(meant) = nearest(key, table.keys.iter().chain(elsewhere).copied()) else {
            let keys = table.keys.iter().map(|key| format!("`{key}`"));
            return (None, format!("the keys here are {}", list(keys, "and")));
        };
        let home = self.places.iter().find(|(_, keys)| keys().contains(&meant));
        let hint = match home.filter(|_| !table.keys.contains(&meant)) {
            Some((place, _)) if meant == key => format!("`{meant}` belongs {place}"),
            Some((place, _)) => format!("did you mean `{meant}`? It belongs {place}"),
            None => format!("did you mean `{meant}`?"),
        };
        (Some(meant), hint)
    }

    /// `value` if nothing was reported.
    pub fn finish<T>(self, value: T) -> Result<T, Invalid> {
        if self.is_clean() { Ok(value) } else { Err(self.into_invalid()) }
    }

    pub fn into_invalid(mut self) -> Invalid {
        self.mistakes.sort_by_key(|mistake| mistake.span.start);
        let text = self.text;
        let (mut line, mut counted) = (1, 0);
        let locate = |Mistake { span, message, hint }| {
            let at = text.floor_char_boundary(span.start);
            line += text[counted..at].matches('\n').count();
            counted = at;
            let before = text[..at].rsplit('\n').next().unwrap_or("");
            let rest = text[at..].lines().next().unwrap_or("");
            let (spot, after) = rest.split_at(rest.ceil_char_boundary(span.len()));
            let excerpt = (!text.is_empty()).then(|| Excerpt::new(before, spot, after));
            Diagnostic { message, hint, line, column: before.chars().count() + 1, excerpt }
        };
        let mut diagnostics: Vec<_> = self.mistakes.into_iter().map(locate).collect();
        if self.unlisted > 0 {
            let message = format!("{} not listed", count(self.unlisted as u64, "more mistake"));
            diagnostics.extend(Invalid::new(message, "mend these, then run it again").diagnostics);
        }
        diagnostics.into()
    }
}

/// Where `part`, a slice of `whole`, stands in it.
pub(crate) fn span_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// The first of the choices that is most like `text`, if any is close enough to be a slip.
pub(crate) fn nearest<'c>(text: &str, choices: impl Iterator<Item = &'c str>) -> Option<&'c str> {
    let plain = text.chars().take(LONGEST_NAME).map(|c| plain_form(c).unwrap_or(c));
    let text = plain.collect::<String>().to_lowercase();
    let slips = |choice: &str| strsim::osa_distance(&text, &choice.to_lowercase());
    let is_close = |choice: &&str| {
        let length = choice.chars().count();
        let shares_stem = text.len() >= 3 && length >= 3 && choice.starts_with(&text);
        // Two slips turn one short word into another, such as `hint` into `kind`.
        slips(choice) <= ((length + 1) / 3).max(1).min(length - 1) || shares_stem
    };
    choices.filter(is_close).min_by_key(|choice| slips(choice))
}

/// How to mend `found`, the source of a value that should have been `wanted`.
fn type_hint(found: &str, wanted: &str) -> String {
    let bare = found.trim_matches(['"', '\'']).trim();
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let wants_number = wanted.contains("number");
    let is_quoted_value = match bare {
        "true" | "false" => wanted == bool::WHAT,
        _ => wants_number && is_digits(bare),
    };
    if is_quoted_value && bare != found {
        format!("remove the quotes: {bare}")
    } else if wants_number && is_digits(&found.replace('_', "")) {
        "this number is too large".into()
    } else if wants_number && found.starts_with('-') {
        "it cannot be negative".into()
    } else if wants_number && found.parse::<f64>().is_ok() {
        "write it in digits alone".into()
    } else if found.starts_with('[') && wanted.starts_with("a table of") {
        format!("name each value, as in {}", wanted.rsplit("such as ").next().unwrap_or(""))
    } else if found.starts_with("[[") && wanted == "a table" {
        "use single brackets for this header".into()
    } else if found.starts_with('[') && wanted == String::WHAT {
        "write one string; text of several lines goes between \"\"\" and \"\"\"".into()
    } else {
        format!("write {wanted} here")
    }
}
