//! The rulings of `verify` as sentences, a table, JSON or CSV.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::console::Console;
use super::input::Input;
use crate::game::{Judgement, Ruling};
use crate::render::json;
use crate::render::text::Line;
use crate::text::{Clean, Tone, count};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// Sentences for one plan, and a table with a summary for several
    #[default]
    Text,
    /// One object a plan
    Json,
    /// One row a plan, for a spreadsheet
    Csv,
}

#[derive(Serialize)]
struct Mark<'a> {
    file: &'a str,
    ruling: String,
    moves: Option<u64>,
    best: Option<u64>,
    line: Option<usize>,
    reason: &'a str,
    readings: Vec<Reading<'a>>,
}

#[derive(Serialize)]
struct Reading<'a> {
    line: usize,
    r#move: &'a str,
}

pub struct Sheet<'a> {
    format: Format,
    console: &'a Console,
    /// For a table: the width of its names.
    width: Option<usize>,
    tally: BTreeMap<Ruling, u64>,
    best: Option<u64>,
}

impl<'a> Sheet<'a> {
    /// Writes what comes before the first ruling.
    pub fn new(
        format: Format,
        plans: &[Input],
        is_alone: bool,
        mut console: &'a Console,
    ) -> io::Result<Self> {
        let widths = plans.iter().map(|plan| Clean(&plan.name()).to_string().width());
        let width = widths.chain(["plan".len()]).max().filter(|_| !is_alone);
        match (format, width) {
            (Format::Csv, _) => console.write_all(b"file,ruling,moves,best,line,reason\r\n")?,
            (Format::Text, Some(width)) => Line::new(console.paint)
                .toned(Some(Tone::Faint), |line| {
                    line.left("plan", width).push("  ruling      moves  line  fault")
                })
                .end(&mut console)?,
            _ => {}
        }
        Ok(Sheet { format, console, width, tally: BTreeMap::new(), best: None })
    }

    /// Says at once that a lone plan works, while a long search for a better one goes on.
    pub fn foretell(&mut self, success: &str) -> io::Result<()> {
        if self.format == Format::Text && self.width.is_none() {
            writeln!(self.console, "{}", self.console.paint.with(Tone::Good, success))?;
            self.console.flush()?;
        }
        Ok(())
    }

    pub fn add(&mut self, file: &str, judgement: &Judgement) -> io::Result<()> {
        let Judgement { ruling, moves, best, line, ref reason, ref readings } = *judgement;
        *self.tally.entry(ruling).or_default() += 1;
        self.best = self.best.or(best);
        let (out, paint) = (&mut { self.console }, self.console.paint);
        let tone = match ruling {
            Ruling::Optimal | Ruling::Longer | Ruling::Works => Tone::Good,
            Ruling::Illegal | Ruling::Incomplete => Tone::Bad,
            Ruling::Unreadable | Ruling::Undecided => Tone::Notable,
        };
        let shown =
            |number: Option<u64>| number.map(|number| number.to_string()).unwrap_or_default();
        let [moves_text, best_text, line_text] =
            [moves, best, line.map(|line| line as u64)].map(shown);
        match (self.format, self.width) {
            (Format::Json, _) => {
                let readings = readings
                    .iter()
                    .map(|(line, label)| Reading { line: *line, r#move: label })
                    .collect();
                json::line(
                    out,
                    &Mark { file, ruling: ruling.to_string(), moves, best, line, reason, readings },
                )
            }
            (Format::Csv, _) => {
                let (file, reason) = (cell(file), cell(&reason.replace('\n', " ")));
                write!(out, "{file},{ruling},{moves_text},{best_text},{line_text},{reason}\r\n")
            }
            (Format::Text, Some(width)) => {
                let fault = reason.lines().next().filter(|_| ruling > Ruling::Works).unwrap_or("");
                let mut row = Line::new(paint);
                row.left(&Clean(file).to_string(), width + 2)
                    .toned(Some(tone), |row| row.left(&ruling.to_string(), 10));
                row.right(&moves_text, 7).right(&line_text, 6).spaces(2).push(fault).end(out)
            }
            // Its diagnostics have gone to standard error.
            (Format::Text, None) if moves.is_none() => Ok(()),
            (Format::Text, None) => {
                writeln!(out, "{}", paint.with(tone, reason))?;
                if !readings.is_empty() {
                    writeln!(out, "\n{}", paint.with(Tone::Faint, "  line  read as"))?;
                }
                readings.iter().try_for_each(|(line, label)| writeln!(out, "{line:>6}  {label}"))
            }
        }
    }

    /// Writes what comes after the last ruling.
    pub fn finish(mut self) -> io::Result<()> {
        if self.format != Format::Text || self.width.is_none() {
            return Ok(());
        }
        let plans = count(self.tally.values().sum::<u64>(), "plan");
        let rulings =
            self.tally.iter().map(|(ruling, plans)| format!("{plans} {ruling}")).join(", ");
        let best = self.best.map(|best| format!(" The best takes {}.", count(best, "move")));
        writeln!(self.console, "\n{plans}: {rulings}.{}", best.unwrap_or_default())
    }
}

/// Text as a cell of CSV. A spreadsheet would take some texts for a formula, a number or a date
/// even in quotes, so those get the apostrophe that marks text.
fn cell(text: &str) -> String {
    let text = Clean(text).to_string();
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && text != "-";
    let is_value = text.contains(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || " .,:/-+%$eE".contains(c));
    let is_truth = ["true", "false"].iter().any(|word| text.eq_ignore_ascii_case(word));
    format!(
        "\"{}{}\"",
        if is_formula || is_value || is_truth { "'" } else { "" },
        text.replace('"', "\"\"")
    )
}
