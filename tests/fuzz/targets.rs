//! What must hold for any input at all, for each thing that pourchase parses.

use std::io;
use std::sync::LazyLock;
use std::time::Duration;

use pourchase::pouring::{self, Plan, Ruling};
use pourchase::snapshot::{self, Change};
use pourchase::view::{self, Paint};
use pourchase::{Budget, Detail, Failure, Game, Invalid, Puzzle, chase};

pub type Target = fn(&str);

pub const ALL: [(&str, Target); 4] =
    [("puzzle", puzzle), ("plan", plan), ("contest", contest), ("snapshot", snapshot)];

const SMALL: Budget =
    Budget { memory: 1 << 17, time: Some(Duration::from_millis(20)), progress: None };

/// Jugs whose names could be taken for other parts of a plan.
static AWKWARD: LazyLock<Puzzle> = LazyLock::new(|| {
    let jugs = "3, 5, { capacity = 2, name = 'big jug' }, { capacity = 1, name = '1' }, { capacity = 4, name = 'to', receive_only = true }";
    pourchase::load(&format!(
        "kind = 'pouring'\njugs = [{jugs}]\nrules.tap = true\ngoal.measure = 2"
    ))
    .unwrap()
});

pub fn run(target: Target, bytes: &[u8]) {
    match pourchase::read(bytes, None, u64::MAX) {
        Ok(text) => target(&text),
        Err(Failure::Invalid(invalid)) => drop(harmless(invalid.to_string())),
        Err(Failure::Limit(limit)) => panic!("{limit}"),
    }
}

fn harmless(text: String) -> String {
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
    text
}

fn written(write: impl FnOnce(&mut dyn io::Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    harmless(String::from_utf8(bytes).unwrap())
}

fn refusal(text: &str, invalid: &Invalid) {
    assert!((1..=51).contains(&invalid.diagnostics.len()), "{text:?}");
    for diagnostic in &invalid.diagnostics {
        let line = text.split('\n').nth(diagnostic.line - 1).unwrap();
        assert!((1..=line.chars().count() + 1).contains(&diagnostic.column), "{text:?}");
        assert!(!diagnostic.message.is_empty() && !diagnostic.hint.is_empty(), "{text:?}");
    }
    harmless(invalid.to_string());
}

/// Outside TOML, a lone CR ends a line too.
fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn puzzle(text: &str) {
    let puzzle = match pourchase::load(text) {
        Ok(puzzle) => puzzle,
        Err(invalid) => return refusal(text, &invalid),
    };
    let outcome = puzzle.solve(&SMALL);
    written(|out| view::text(out, &outcome, 9, Paint::OFF));
    let picture = written(|out| view::svg(out, &outcome));
    assert!(
        !picture.contains("=\"NaN") && !picture.contains("MNaN") && !picture.contains(" inf"),
        "{text:?}"
    );
    serde_json::from_str::<serde::de::IgnoredAny>(&written(|out| {
        view::json(out, "-", &outcome, 9)
    }))
    .unwrap();
    if let Detail::Pouring(outcome) = &outcome.detail
        && let Some(solution) = outcome.verdict.solution().filter(|solution| solution.moves() < 500)
    {
        let rules = outcome.puzzle.rules();
        let plan =
            Plan::read(&written(|out| pouring::view::plan(out, rules, solution)), rules).unwrap();
        assert!(
            plan.moves
                .iter()
                .map(|&(_, action)| action)
                .eq(solution.steps().map(|step| step.action)),
            "{text:?}"
        );
        let ruling = outcome.puzzle.judge(&plan, &SMALL).ruling;
        assert!(matches!(ruling, Ruling::Works(_) | Ruling::Undecided(_)), "{text:?}");
    }
}

fn plan(text: &str) {
    let Game::Pouring(puzzle) = &AWKWARD.game else { unreachable!() };
    match Plan::read(text, puzzle.rules()) {
        Ok(plan) => drop(harmless(pouring::view::ruling(&puzzle.judge(&plan, &SMALL)))),
        Err(invalid) => refusal(&with_lf(text), &invalid),
    }
}

fn contest(text: &str) {
    for import in [pouring::import, chase::import] {
        match import(text) {
            Ok(file) => assert_eq!(pourchase::load(&file).err(), None, "{text:?}"),
            Err(invalid) => refusal(&with_lf(text), &invalid),
        }
    }
}

fn snapshot(text: &str) {
    static BODY: LazyLock<String> =
        LazyLock::new(|| snapshot::body(&AWKWARD.solve(&Budget::default())));
    match Change::between(Some(text), BODY.clone()) {
        Some(change) => {
            harmless(change.summary.clone());
            harmless(change.diff(Paint::OFF));
        }
        None => assert!(text.replace('\r', "").contains(BODY.trim_end()), "{text:?}"),
    }
}
