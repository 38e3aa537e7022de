//! Users' text inside JSON's double quotes.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::is_unsafe;

/// `text` in double quotes with JSON's escapes, which TOML and plans read too.
pub(crate) fn quoted(text: &str) -> String {
    let mut bytes = Vec::new();
    text.serialize(&mut Serializer::with_formatter(&mut bytes, Harmless)).expect("memory takes it");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Also escapes the characters that JSON allows raw but a terminal would act on.
pub(crate) struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        if text.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_unsafe(c) {
            true => write!(out, "\\u{:04x}", c as u32),
            false => write!(out, "{c}"),
        })
    }
}
