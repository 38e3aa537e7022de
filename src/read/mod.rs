//! Reading what people wrote: bytes to text, TOML to fields, and mistakes to diagnostics.

mod diagnostic;
pub(crate) mod field;
mod flaw;
mod input;
pub(crate) mod number;
pub(crate) mod report;
#[cfg(feature = "schema")]
pub(crate) mod schema;
pub(crate) mod syntax;
pub(crate) mod table;

pub use diagnostic::{Diagnostic, Invalid};
pub(crate) use flaw::{Flaw, check_name, ensure};
pub(crate) use input::with_lf;
pub use input::{Failure, MAX_INPUT_BYTES, read};
pub(crate) use syntax::source_offset;
