//! JSON output: one value a line, written as it is made so that long traces stream.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use crate::text::Harmless;

/// Writes a value and a line end.
pub(crate) fn line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // Serializing makes many small writes.
    let mut out = BufWriter::with_capacity(1024, out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Harmless))?;
    out.write_all(b"\n")?;
    out.into_inner().map(drop).map_err(|failure| failure.into_error())
}

/// Serializes as a list whose items are made while it is written.
pub(crate) struct Lazy<F>(pub F);

impl<I: IntoIterator<Item: Serialize>, F: Fn() -> I> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Serializes pairs as an object, in their order.
#[derive(Default)]
pub(crate) struct Pairs<I>(pub I);

impl<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)> + Clone> Serialize for Pairs<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}
