//! Chases as people and programs read them.

mod json;
mod picture;
mod survey;
mod text;

use std::convert::Infallible;
use std::io::{self, Write};

pub use survey::{survey_json, survey_text};
pub use text::{answer, walker_label};

use super::Outcome;
use crate::kind::Figure;
use crate::kind::Show;
use crate::render::json::Object;
use crate::render::svg::Canvas;
use crate::text::Paint;

impl Show for Outcome<'_> {
    fn asked(&self) -> &'static [Figure] {
        &[Figure::Ticks]
    }

    fn text(&self, out: &mut dyn Write, steps: u64, paint: Paint) -> io::Result<()> {
        text::write(out, self, steps, paint)
    }

    fn json(&self, object: &mut Object, steps: u64) -> io::Result<()> {
        json::write(object, self, steps)
    }

    fn draw(&self, canvas: &mut Canvas) {
        picture::draw(canvas, self);
    }

    fn numbers(&self, steps: u64, sink: &mut dyn FnMut(&[u64])) {
        let Ok(()) = self.trace::<Infallible>(steps, |_, poses| {
            for pose in poses {
                sink(&[
                    (pose.cell.row + 1).into(),
                    (pose.cell.column + 1).into(),
                    pose.facing as u64,
                ]);
            }
            Ok(())
        });
    }
}
