//! Locked output. Adding a file to `puzzles` or `tests/invalid` adds a test.

use std::fs;
use std::path::Path;

use pourchase::view::{self, Advice, Paint, Style};
use pourchase::{Budget, Puzzle, snapshot};

fn load(path: impl AsRef<Path>) -> Puzzle {
    pourchase::load(&fs::read_to_string(path).unwrap()).unwrap()
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Compares with `snapshots/x.snap` beside the input `x.toml`.
fn assert_beside(input: &Path, body: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(input.with_file_name("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.remove_snapshot_suffix();
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(input.file_stem().unwrap().to_str().unwrap(), body));
}

#[test]
fn puzzles() {
    insta::glob!("../puzzles", "**/*.toml", |path| {
        let puzzle = load(path);
        let outcome = puzzle.solve(&Budget::default());
        assert_eq!((outcome.limit(), outcome.wrong_claims()), (None, vec![]), "{}", path.display());
        assert_beside(path, &snapshot::body(&outcome));
    });
}

#[test]
fn every_puzzle_is_described_and_makes_a_claim() {
    insta::glob!("../puzzles", "**/*.toml", |path| {
        let Puzzle { about, expect, .. } = load(path);
        assert!(
            about.title.is_some() && about.description.is_some() && about.source.is_some(),
            "{}",
            path.display()
        );
        assert_ne!(expect, Default::default(), "{}", path.display());
    });
}

#[test]
fn invalid_files() {
    insta::glob!("invalid/*.toml", |path| {
        let invalid = pourchase::load(&fs::read_to_string(path).unwrap()).unwrap_err();
        assert_beside(
            path,
            &invalid.render(path.file_name().unwrap().to_str().unwrap(), Paint::OFF),
        );
    });
}

#[test]
fn json_for_each_status() {
    let advice = Advice { memory: Some("raise --max-memory"), ..Advice::default() };
    let style = Style { steps: 3, advice, ..Style::default() };
    let json = |name: &str, memory| {
        let puzzle = load(format!("puzzles/{name}.toml"));
        written(|out| {
            view::json(out, name, &puzzle.solve(&Budget { memory, ..Budget::default() }), &style)
        })
    };
    let plenty = Budget::default().memory;
    insta::assert_snapshot!(
        "solved",
        json("pouring/four-from-three-and-five", plenty) + &json("chase/corridor", plenty)
    );
    insta::assert_snapshot!("least_volume", json("pouring/least-water", plenty));
    insta::assert_snapshot!("closest", json("pouring/milk-pails", plenty));
    insta::assert_snapshot!(
        "unsolvable",
        json("pouring/three-cups-odd", plenty) + &json("chase/out-of-step", plenty)
    );
    insta::assert_snapshot!("limit", json("pouring/four-jugs", 0) + &json("chase/corridor", 0));
    let invalid = pourchase::load(include_str!("invalid/misspelt-keys.toml")).unwrap_err();
    insta::assert_snapshot!(
        "invalid",
        written(|out| view::json_failure(out, "misspelt-keys", &invalid.into(), &style))
    );
}

/// Each reason that arithmetic gives, beside the puzzle that has it.
#[test]
fn reasons() {
    let puzzles = [
        "jugs = [5, 7]; rules.tap = true; goal.measure = 9",
        "jugs = [{ capacity = 8, start = 8 }, 3, 3]; goal.split = 2",
        "jugs = [5, 7]; rules.tap = true; goal.levels = { A = 6 }",
        "jugs = [5, 7]; rules.tap = true; goal.levels = { A = 2, B = 3 }",
        "jugs = [5, 7]; rules = { tap = true, forbid = [{ A = 2 }] }; goal.levels = { A = 2, B = 0 }",
        "jugs = [{ capacity = 9, start = 4 }, 3]; goal.measure = 5",
        "jugs = [{ capacity = 9, start = 4 }, 3]; goal.total = 3",
        "jugs = [{ capacity = 9, start = 8 }, 3]; goal.levels = { A = 4 }",
        "jugs = [{ capacity = 9, start = 8 }, { capacity = 3, start = 3 }]; goal.measure = 1",
        "jugs = [{ capacity = 9, start = 4, receive_only = true }, 3]; rules.tap = true; goal.levels = { A = 1 }",
        "jugs = [{ capacity = 31, start = 31 }, 20, 10]; goal.measure = 7",
        "jugs = [{ capacity = 9, start = 2 }, { capacity = 9, start = 4 }]; goal.measure = 3",
        "jugs = [{ capacity = 99, start = 1 }, { capacity = 99, start = 2 }, { capacity = 99, start = 4 }, { capacity = 99, start = 48 }, 50]; goal.measure = 9",
        "jugs = [{ capacity = 5, start = 5 }, { capacity = 4, start = 3 }]; goal.measure = 2",
        "jugs = [{ capacity = 9, start = 9 }, 6, { capacity = 4, receive_only = true }]; goal.measure = 1",
        "jugs = [3, 5]; rules = { tap = true, max_moves = 5 }; goal.measure = 4",
        "jugs = [{ capacity = 5, start = 5 }, 2]; rules.forbid = [{ B = 2 }]; goal.measure = 3",
        "jugs = [6000, 7001]; rules = { tap = true, forbid = [{ A = 1 }, { B = 1 }] }; goal.measure = 1",
        "jugs = [{ capacity = 9, start = 4 }, 3]; goal = { total = 3, closest = 'below' }",
    ];
    let told = puzzles.map(|text| {
        let puzzle =
            pourchase::load(&format!("kind = 'pouring'\n{}", text.replace("; ", "\n"))).unwrap();
        format!("{text}\n  {}\n", puzzle.solve(&Budget::default()).reason().unwrap())
    });
    insta::assert_snapshot!(told.concat());
}

fn picture(name: &str) -> String {
    written(|out| {
        view::svg(
            out,
            &load(format!("puzzles/{name}.toml"))
                .solve(&Budget::default())
                .illustrated(&Budget::default()),
            &Style::default(),
        )
    })
}

#[test]
fn pictures() {
    for name in [
        "pouring/no-way-to-halve",
        "pouring/milk-pails",
        "chase/doughnut",
        "chase/out-of-step",
        "maze/tomb",
        "maze/first-lesson",
    ] {
        insta::assert_snapshot!(name.replace('/', "_"), picture(name));
    }
}

#[test]
fn shipped_files_are_current() {
    let shipped =
        |name| fs::read_to_string(Path::new("docs").join(name)).unwrap().replace("\r\n", "\n");
    assert!(shipped("puzzle.schema.json") == pourchase::schema(), "see docs/development.md");
    assert!(shipped("three-cups.svg") == picture("pouring/three-cups"), "see docs/development.md");
    assert!(
        shipped("cat-and-mouse.svg") == picture("chase/cat-and-mouse"),
        "see docs/development.md"
    );
    assert!(shipped("portcullis.svg") == picture("maze/portcullis"), "see docs/development.md");
}

#[test]
fn the_schema_describes_every_key() {
    fn keys(schema: &serde_json::Value) -> usize {
        let own = schema["properties"].as_object().into_iter().flatten();
        let own = own
            .inspect(|(key, property)| assert!(property["description"].is_string(), "{key}"))
            .count();
        let inner = schema.as_object().into_iter().flat_map(|object| object.values());
        own + inner.chain(schema.as_array().into_iter().flatten()).map(keys).sum::<usize>()
    }
    assert!(keys(&serde_json::from_str(&pourchase::schema()).unwrap()) > 40);
}
