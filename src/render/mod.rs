//! What the views of all kinds draw with: lines of text, JSON, and a canvas.

pub(crate) mod json;
pub(crate) mod svg;
pub(crate) mod text;
