//! Reading a plan for a maze: the names of its moves.

use super::{Move, Puzzle};
use crate::game::Trial;
use crate::read::Invalid;
use crate::read::report::Report;
use crate::text::Quote;

pub(super) fn read(text: &str, _: &Puzzle, trial: &mut Trial) -> Result<(), Invalid> {
    let mut report = Report::new(text);
    for (line, text) in (1..).zip(report.text().lines()) {
        for word in text.split_whitespace() {
            match Move::ALL.iter().find(|choice| choice.word().eq_ignore_ascii_case(word)) {
                Some(&choice) => trial.make(line, choice.into(), true),
                None => report.error(
                    report.span_of(word),
                    format!("{} is no move", Quote(word)),
                    "write north, east, south, west or wait",
                ),
            }
        }
    }
    report.finish(())
}
