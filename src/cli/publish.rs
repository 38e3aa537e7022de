//! `pourchase publish`

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::batch::{self, Done};
use super::console::Console;
use super::input::{self, Input};
use super::options::Workers;
use super::{Exit, Stop, solve};
use crate::budget::Budget;
use crate::disk;
use crate::publish::{Sheet, page};
use crate::text::{Clean, count};

const EXAMPLES: &str = "\
Examples:
  pourchase publish puzzles --out puzzles.html
  pourchase publish week-3 --out homework.html --title 'Week 3' --no-answers";

/// Write one web page that plays puzzles, and prints as a worksheet
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Puzzle files, folders of them, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The page to write, or - for standard output; an earlier page is replaced
    #[arg(long, short, value_name = "FILE.html")]
    out: PathBuf,
    /// The heading of the page
    #[arg(long, value_name = "TEXT", default_value = "Puzzles", value_parser = title)]
    title: String,
    /// Leave out every answer, solution and hint
    #[arg(long)]
    no_answers: bool,
    #[command(flatten)]
    workers: Workers,
}

fn title(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("give some words") } else { Ok(text.into()) }
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let name = args.out.display();
    let cannot_write = |error| console.bad_usage(format!("cannot write {name}: {error}"));
    let is_printed = args.out == Path::new("-");
    if !is_printed && !may_replace(&args.out).map_err(cannot_write)? {
        let message = format!("{name} is not an HTML file, so it stays; give another --out");
        return Err(console.bad_usage(message));
    }
    let work = |input: &Input, budget: &Budget, _: &mut dyn Write| {
        Ok(sheet(input, budget, !args.no_answers, console))
    };
    let mut sheets = Vec::new();
    let collect = |done: Done<Sheet>| sheets.extend(done.value);
    let exit = batch::run(&input::expand(&args.paths), &args.workers, console, work, collect)?;
    if exit != Exit::Answered {
        return Err(Stop::With(exit, console.error(format!("{name} was not written"))));
    } else if sheets.is_empty() {
        return Err(console.bad_usage("there is no puzzle to publish"));
    }
    let puzzles = count(sheets.len() as u64, "puzzle");
    let page = page(&args.title, sheets);
    if is_printed {
        return console.print(page.as_bytes());
    }
    disk::replace(&args.out, page.as_bytes()).map_err(cannot_write)?;
    console.note(&format!("Published {puzzles} in {}.\n", Clean(&name.to_string())));
    Ok(exit)
}

/// Whether nothing would be lost there but a web page.
fn may_replace(path: &Path) -> io::Result<bool> {
    if !path.is_file() {
        return Ok(true);
    }
    let mut opening = Vec::new();
    File::open(path)?.take(1024).read_to_end(&mut opening)?;
    let is_empty = opening.is_empty();
    let opening = encoding_rs::UTF_8.decode(&opening).0.trim_start().to_ascii_lowercase();
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_named_so = extension == "html" || extension == "htm";
    let marks = if is_named_so { &["<"][..] } else { &["<!doctype html", "<html"] };
    Ok(is_empty || marks.iter().any(|mark| opening.starts_with(mark)))
}

fn sheet(input: &Input, budget: &Budget, answers: bool, console: &Console) -> Done<Sheet> {
    let (puzzle, budget) = match input.load(budget, crate::puzzle::load) {
        Ok(loaded) => loaded,
        Err(failure) => return Done::failed(input, &failure, console),
    };
    let began = Instant::now();
    let outcome = puzzle.solve(&budget);
    let judged = solve::judge(input, &outcome, console);
    if judged.exit != Exit::Answered {
        return judged;
    }
    match Sheet::of(&outcome, answers, &budget.less(began, 0)) {
        Ok(sheet) => {
            let gets = if answers { "its statement and a replay" } else { "its statement" };
            let note = |why| format!("note: {} {why}; it gets {gets}\n", Clean(&input.name()));
            Done { notes: sheet.shortfall().map(note).unwrap_or_default(), ..Done::with(sheet) }
        }
        Err(limit) => Done::failed(input, &limit.into(), console),
    }
}
