//! The JSON output: one object a line, written as it is made so that long traces stream.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Serializer;

use crate::text::Harmless;

/// An object that is being written.
pub(crate) struct Object<'a> {
    out: &'a mut dyn Write,
    /// One value's JSON, gathered so that it takes one write.
    piece: Vec<u8>,
}

impl<'a> Object<'a> {
    /// Opens an object with its `file` and `kind`.
    pub fn about(out: &'a mut dyn Write, file: &str, kind: Option<&str>) -> io::Result<Self> {
        let mut object = Object { out, piece: Vec::with_capacity(256) };
        object.value("{\"file\":", file)?;
        object.field("kind", kind)?;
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
