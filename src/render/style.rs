//! The choices that a caller has about output.

use crate::budget::{Limit, Resource};
use crate::text::Paint;

/// How an outcome is written.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// How many steps of a trace are shown.
    pub steps: u64,
    /// Whether text is coloured.
    pub paint: Paint,
    /// What to tell a reader who wants more.
    pub advice: Advice,
}

impl Default for Style {
    /// 200 steps, with no colour and no advice.
    fn default() -> Style {
        Style { steps: 200, paint: Paint::OFF, advice: Advice::default() }
    }
}

/// How a reader gets more than was shown. Only the calling program knows its own options, so
/// it supplies these clauses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Advice {
    /// For when the memory ran out.
    pub memory: Option<&'static str>,
    /// For when the time ran out.
    pub time: Option<&'static str>,
    /// For a trace that is cut short.
    pub steps: Option<&'static str>,
    /// For a table that is cut short.
    pub rows: Option<&'static str>,
    /// For figures that are left out because they are slow to find.
    pub figures: Option<&'static str>,
}

impl Advice {
    /// What ran out, and what to do about it.
    pub(crate) fn on(&self, limit: Limit) -> String {
        let advice = match limit.resource {
            Resource::Memory => self.memory,
            Resource::Time => self.time,
            Resource::Range => None,
        };
        advice.map_or_else(|| limit.to_string(), |advice| format!("{limit}; {advice}"))
    }
}

/// Advice in brackets, to follow other words.
pub(crate) fn aside(advice: Option<&str>) -> String {
    advice.map(|advice| format!(" ({advice})")).unwrap_or_default()
}
