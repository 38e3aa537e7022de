//! What the views of all kinds draw with: lines of text, JSON, and a canvas.

pub(crate) mod json;
mod style;
pub(crate) mod svg;
pub(crate) mod text;

pub(crate) use style::aside;
pub use style::{Advice, Style};
