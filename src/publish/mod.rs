//! One web page that plays puzzles and prints as a worksheet.
//!
//! Each outcome becomes a [`Sheet`]: its statement, a [`Stage`] with its start, and the data
//! that the page's script walks. [`page`] binds sheets together with the files of `templates/`,
//! `style/` and `script/`. Neither this module nor the script knows a kind of puzzle.

mod data;
mod moves;
mod stage;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;
use itertools::Itertools;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Serde, Value};
use minijinja::{Environment, Error, UndefinedBehavior, context};
use serde::Serialize;
use xxhash_rust::xxh64::xxh64;

use crate::budget::{Budget, Limit, Meter};
use crate::game::{MOST_POSITIONS, MoveTable, Scene};
use crate::kind::{Fact, Findings};
use crate::puzzle::Outcome;
use crate::render::Advice;
use crate::render::svg::card;
use crate::text::{Clean, fold};
use crate::view;
use data::Data;
use stage::{MOST_CELLS, Stage};

const TEMPLATES: [(&str, &str); 5] = [
    ("page.html", include_str!("templates/page.html")),
    ("desk.html", include_str!("templates/desk.html")),
    ("glyphs.html", include_str!("templates/glyphs.html")),
    ("puzzle.html", include_str!("templates/puzzle.html")),
    ("stage.html", include_str!("templates/stage.html")),
];
const STYLE: &str = concat!(
    include_str!("style/page.css"),
    include_str!("style/stage.css"),
    include_str!("style/print.css"),
);
const SCRIPT: &str = concat!(
    include_str!("script/data.js"),
    include_str!("script/walk.js"),
    include_str!("script/vessels.js"),
    include_str!("script/board.js"),
    include_str!("script/play.js"),
    include_str!("script/replay.js"),
    include_str!("script/desk.js"),
    include_str!("script/main.js"),
);

/// The most moves that the key spells out.
const MOST_MOVES_TOLD: u128 = 200;

/// All that a page has of one puzzle.
#[derive(Serialize)]
pub(crate) struct Sheet {
    title: Option<String>,
    paragraphs: Vec<String>,
    source: Option<String>,
    goal: String,
    facts: Vec<Fact>,
    /// What a browser remembers it by. It depends on the rules and the goal alone.
    key: String,
    stage: Stage,
    has_moves: bool,
    is_playable: bool,
    /// Whether the page cannot tell that a player has come as close to the goal as can be.
    is_unjudged: bool,
    data: String,
    solution: Option<Solution>,
}

/// A puzzle's part of the key.
#[derive(Serialize)]
struct Solution {
    sentence: String,
    /// For a picture that does not name them.
    moves: Vec<String>,
    /// A whole SVG element.
    storyboard: Option<String>,
}

impl Sheet {
    /// Without `answers`, only the start is taken from the outcome.
    pub fn of(outcome: &Outcome, answers: bool, budget: &Budget) -> Result<Sheet, Limit> {
        let (about, abilities) = (&outcome.puzzle.about, outcome.puzzle.abilities());
        let start = outcome.findings().scenes(0).pop().expect("a step has a scene");
        let (stage, meter) = (Stage::of(&start), Meter::new(budget));
        let game = abilities.game().filter(|_| stage.is_whole());
        let table = game.map_or(Ok(None), |game| MoveTable::of(game, &meter))?;
        let data = Data::of(outcome, answers, game.zip(table.as_ref()), &meter)?;
        let clean = |text: &Option<String>| {
            text.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(one_line)
        };
        let mut facts = abilities.facts();
        facts.push(Fact::new("Note", abilities.primer()));
        Ok(Sheet {
            title: clean(&about.title),
            paragraphs: about.description.as_deref().map(paragraphs).unwrap_or_default(),
            source: clean(&about.source),
            goal: view::goal(outcome.puzzle),
            facts,
            key: format!("{:016x}", xxh64(abilities.toml().as_bytes(), 0)),
            stage,
            has_moves: abilities.game().is_some(),
            is_playable: table.is_some(),
            is_unjudged: !answers && table.as_ref().is_some_and(MoveTable::may_settle),
            data: data.packed(),
            solution: answers.then(|| Solution::of(outcome, &start)),
        })
    }

    /// Why the page has less of this puzzle than of others, as a clause.
    pub fn shortfall(&self) -> Option<String> {
        if !self.stage.is_whole() {
            return Some(format!("has over {MOST_CELLS} cells, too many to draw its walls"));
        }
        let why = format!("has too many positions to play (at most {MOST_POSITIONS} fit)");
        (self.has_moves && !self.is_playable).then_some(why)
    }
}

impl Solution {
    fn of(outcome: &Outcome, start: &Scene) -> Solution {
        let findings = outcome.findings();
        let is_told = matches!(start, Scene::Board(_)) && findings.end() <= MOST_MOVES_TOLD;
        let game = outcome.puzzle.abilities().game().filter(|_| is_told);
        let moves = game.iter().flat_map(|game| findings.actions(0).map(|it| game.plan_line(it)));
        Solution {
            sentence: view::sentence(outcome, &Advice::default()),
            moves: moves.collect(),
            storyboard: (findings.end() > 0).then(|| storyboard(findings)),
        }
    }
}

fn storyboard(findings: &dyn Findings) -> String {
    let mut picture = Vec::new();
    card(&mut picture, None, |canvas| findings.storyboard(canvas)).expect("memory takes it");
    String::from_utf8_lossy(&picture).into()
}

fn one_line(text: &str) -> String {
    text.lines().map(|line| Clean(line.trim())).join(" ")
}

/// Blank lines part them.
fn paragraphs(text: &str) -> Vec<String> {
    let lines = text.lines().map(str::trim).collect_vec();
    let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| one_line(&lines.join("\n"))).collect()
}

/// A different anchor for each sheet, from its title, so that a link outlives a new order. The
/// page's own anchors have a `_`, which these have not.
fn anchors(sheets: &[Sheet]) -> Vec<String> {
    let mut uses = HashMap::new();
    let anchor = |(sheet, number): (&Sheet, usize)| {
        let title = fold(sheet.title.as_deref().unwrap_or_default()).replace(['\'', '’'], "");
        let mut words = title.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let slug = Some(words.by_ref().take(12).join("-")).filter(|slug| !slug.is_empty());
        let slug = slug.unwrap_or_else(|| format!("puzzle-{number}"));
        match *uses.entry(slug.clone()).and_modify(|uses| *uses += 1).or_insert(1) {
            1 => slug,
            uses => format!("{slug}.{uses}"),
        }
    };
    sheets.iter().zip(1..).map(anchor).collect()
}

/// The text of the page.
pub(crate) fn page(title: &str, sheets: Vec<Sheet>) -> String {
    render(title, sheets).expect("the templates fit their data")
}

fn render(title: &str, sheets: Vec<Sheet>) -> Result<String, Error> {
    // Since their names end in `.html`, the templates escape all that is not marked `safe`.
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    TEMPLATES.into_iter().try_for_each(|(name, text)| templates.add_template(name, text))?;
    templates.get_template("page.html")?.render(context! {
        title => one_line(title),
        anchors => anchors(&sheets),
        answers => sheets.iter().any(|sheet| sheet.solution.is_some()),
        // One at a time, so that they are never all there twice.
        sheets => sheets.into_iter().map(|sheet| Value::from(Serde(sheet))).collect_vec(),
        style => STYLE,
        script => SCRIPT,
    })
}
