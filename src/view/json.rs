//! The JSON output: one object a line, written as it is made so that long traces stream.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::chars::is_unsafe;
use crate::load::field::Words;
use crate::{Failure, Kind, Outcome, Status};

/// Writes an outcome with the first `steps` steps of its trace.
pub fn json(out: &mut dyn Write, file: &str, outcome: &Outcome, steps: u64) -> io::Result<()> {
    let mut object = Object::about(out, file, Some(outcome.puzzle.kind()))?;
    object.field("status", outcome.status().word())?;
    object.optional("title", outcome.puzzle.about.title.as_ref())?;
    object.optional("reason", outcome.reason())?;
    outcome.figures().try_for_each(|(figure, value)| object.field(figure.key(), value))?;
    object.optional("wrong_claims", Some(outcome.wrong_claims()).filter(|all| !all.is_empty()))?;
    outcome.show().json(&mut object, steps)?;
    object.end()
}

/// Writes the object that stands in for the outcome of a file that has none.
pub fn json_failure(out: &mut dyn Write, file: &str, failure: &Failure) -> io::Result<()> {
    match failure {
        Failure::Invalid(invalid) => {
            let mut object = Object::about(out, file, invalid.kind)?;
            object.field("status", "invalid")?;
            object.field("errors", &invalid.diagnostics)?;
            object.end()
        }
        Failure::Limit(limit) => {
            let mut object = Object::about(out, file, None)?;
            object.field("status", Status::Limit.word())?;
            object.field("reason", limit.to_string())?;
            object.end()
        }
    }
}

/// An object that is being written.
pub(crate) struct Object<'a> {
    out: &'a mut dyn Write,
    /// One value's JSON, gathered so that it takes one write.
    piece: Vec<u8>,
}

impl<'a> Object<'a> {
    /// Opens an object with its `file` and `kind`.
    pub fn about(out: &'a mut dyn Write, file: &str, kind: Option<Kind>) -> io::Result<Self> {
        let mut object = Object { out, piece: Vec::with_capacity(256) };
        object.value("{\"file\":", file)?;
        object.field("kind", kind.map(Words::word))?;
        Ok(object)
    }

    fn value(&mut self, lead: &str, value: impl Serialize) -> io::Result<()> {
        self.piece.extend(lead.bytes());
        value.serialize(&mut Serializer::with_formatter(&mut self.piece, Harmless))?;
        self.out.write_all(&self.piece)?;
        self.piece.clear();
        Ok(())
    }

    pub fn field(&mut self, key: &str, value: impl Serialize) -> io::Result<()> {
        self.value(",", key)?;
        self.value(":", value)
    }

    pub fn optional(&mut self, key: &str, value: Option<impl Serialize>) -> io::Result<()> {
        value.map_or(Ok(()), |value| self.field(key, value))
    }

    pub fn list(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut List) -> io::Result<()>,
    ) -> io::Result<()> {
        self.value(",", key)?;
        self.out.write_all(b":[")?;
        fill(&mut List { object: self, separator: "" })?;
        self.out.write_all(b"]")
    }

    pub fn end(self) -> io::Result<()> {
        self.out.write_all(b"}\n")
    }
}

/// A list that is being written.
pub(crate) struct List<'l, 'a> {
    object: &'l mut Object<'a>,
    separator: &'static str,
}

impl List<'_, '_> {
    pub fn item(&mut self, item: impl Serialize) -> io::Result<()> {
        self.object.value(std::mem::replace(&mut self.separator, ","), item)
    }
}

/// Serializes pairs as an object, in their order.
pub(crate) struct Pairs<I>(pub I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Pairs<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// `text` in double quotes with JSON's escapes, which TOML and plans read too.
pub(crate) fn quoted(text: &str) -> String {
    let mut bytes = Vec::new();
    text.serialize(&mut Serializer::with_formatter(&mut bytes, Harmless)).expect("memory takes it");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Also escapes the characters that JSON allows raw but a terminal would act on.
struct Harmless;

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
