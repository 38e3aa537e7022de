//! What must hold for any input at all, for each thing that pourchase parses.

use std::io;
use std::sync::LazyLock;
use std::time::Duration;

use pourchase::snapshot::{self, Change};
use pourchase::view::{self, Paint, Style};
use pourchase::{Budget, Failure, Figure, Invalid, Kind, Outcome, Puzzle, Ruling};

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
    let style = Style { steps: 9, ..Style::default() };
    written(|out| view::text(out, &outcome, &style));
    let picture = written(|out| view::svg(out, &outcome, &style));
    assert!(
        !picture.contains("=\"NaN") && !picture.contains("MNaN") && !picture.contains(" inf"),
        "{text:?}"
    );
    serde_json::from_str::<serde::de::IgnoredAny>(&written(|out| {
        view::json(out, "-", &outcome, &style)
    }))
    .unwrap();
    if let Some(moves) = outcome.figure(Figure::Moves).filter(|&moves| moves < 500) {
        let judgement = outcome.judge(&written(|out| view::plan(out, &outcome))).unwrap();
        assert_eq!(
            (judgement.ruling, judgement.moves),
            (Ruling::Optimal, Some(moves as u64)),
            "{text:?}"
        );
    }
    let file = puzzle.to_toml();
    let again = pourchase::load(&file).unwrap_or_else(|invalid| panic!("{invalid}\n{text:?}"));
    assert_eq!(again.to_toml(), file, "{text:?}");
}

fn plan(text: &str) {
    static MAZE: LazyLock<Puzzle> = LazyLock::new(|| {
        pourchase::load(include_str!("../../puzzles/maze/first-lesson.toml")).unwrap()
    });
    static BEST: LazyLock<[Outcome; 2]> =
        LazyLock::new(|| [&*AWKWARD, &*MAZE].map(|puzzle| puzzle.solve(&Budget::default())));
    for best in &*BEST {
        let judgement = best.judge(text).unwrap();
        let lines = with_lf(text).split('\n').count();
        assert!(judgement.line.is_none_or(|line| (1..=lines).contains(&line)), "{text:?}");
        harmless(judgement.reason);
    }
}

fn contest(text: &str) {
    for kind in [Kind::Pouring, Kind::Chase] {
        match kind.import(text) {
            Ok(puzzle) => assert_eq!(pourchase::load(&puzzle.to_toml()).err(), None, "{text:?}"),
            Err(invalid) => refusal(&with_lf(text), &invalid),
        }
    }
    static SAMPLES: LazyLock<[Puzzle; 4]> = LazyLock::new(|| {
        let jugs = "kind = 'pouring'\njugs = [{ capacity = 2.5, start = 2 }, 1]\n";
        let columns = "input.columns = [['A.capacity', 'A.start'], 'B.goal', 'max_moves']";
        [
            format!("{jugs}rules.forbid = [{{ B = 2 }}]\ngoal.levels.B = 1\n{columns}\ninput.end = [0, 0, 0]"),
            format!("{jugs}goal.split = 2\ninput.columns = ['B.capacity']"),
            "kind = 'chase'\nmap = \"C.\\n..\"\nwalkers.M.start = [2, 2]\nrules.edge = 'open'".into(),
            "kind = 'chase'\nmap = 'CE'\nwalkers.C.role = 'player'".into(),
        ]
        .map(|file| pourchase::load(&file).unwrap())
    });
    for sample in SAMPLES.iter() {
        // A case that is taken is a puzzle that a file could state, with the same answer.
        let counted = sample.for_each_case(text, |case| match case {
            Ok(case) => {
                let filed =
                    pourchase::load(&case.to_toml()).unwrap_or_else(|e| panic!("{e}\n{text:?}"));
                let [own, other] = [case, &filed].map(|puzzle| puzzle.solve(&SMALL));
                let figures =
                    |outcome: &Outcome| [Figure::Moves, Figure::Ticks].map(|it| outcome.figure(it));
                let is_open = own.limit().or(other.limit()).is_some();
                assert!(is_open || figures(&own) == figures(&other), "{text:?}");
            }
            Err(invalid) => refusal(&with_lf(text), &invalid),
        });
        counted.unwrap_or_else(|invalid| refusal(&with_lf(text), &invalid));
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
        None => {
            let mut locked = BODY.lines().take(3).filter_map(|line| line.split_once(": "));
            assert!(locked.all(|(_, value)| text.contains(value)), "{text:?}");
        }
    }
}
