//! Contest input: many cases in one text, each of which varies a sample puzzle.
//!
//! ```text
//! text → CaseFile → Lot → Case → numbers or a map → the kind's own checks
//! ```

mod case;
mod cut;
mod file;
mod input;

pub(crate) use case::{Case, Locator};
pub(crate) use cut::Form;
pub(crate) use file::{CaseFile, Lot, plain};
pub(crate) use input::Input;

use crate::read::report::Report;

/// A puzzle that cases can vary.
pub(crate) trait Sample {
    /// What its cases consist of, if its file says so or need not.
    fn form(&self) -> Option<Form<'_>>;

    /// The lines of `[input]` that are particular to its kind.
    fn input_keys(&self) -> Vec<String> {
        Vec::new()
    }

    /// Becomes the puzzle that a case stands for, or reports why there is none. `report` is on
    /// the case's own text. Of an earlier case, good or bad, only finer decimal places remain.
    fn vary(&mut self, case: Case, input: &Input, report: &mut Report);

    /// The figure that it asks for, or that there is none, where that takes next to no time and
    /// memory and its whole outcome takes more.
    fn glance(&self) -> Option<Option<u64>> {
        None
    }
}
