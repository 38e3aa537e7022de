//! Words, numbers and users' text on their way out.

mod chars;
mod decimal;
mod paint;
mod quoting;
mod words;

pub(crate) use chars::{Clean, Quote, describe, fold, is_invisible, is_unsafe, plain_form};
pub use decimal::Decimal;
pub use paint::Paint;
pub(crate) use paint::Tone;
pub(crate) use quoting::{Harmless, quoted};
pub(crate) use words::{count, list, sentence};
