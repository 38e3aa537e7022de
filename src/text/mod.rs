//! Words, numbers and users' text on their way out.

mod chars;
mod paint;
mod quoting;
mod words;

pub use chars::Clean;
pub(crate) use chars::{Quote, describe, fold, is_invisible, is_unsafe, plain_form};
pub use paint::{Paint, Tone};
pub(crate) use quoting::{Harmless, quoted};
pub use words::count;
pub(crate) use words::{list, sentence};
