//! `publish`, as far as its file shows. `tests/browser` plays the page.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::{CHASE, CUPS, Desk, ENDLESS, pouring, solve};

fn page_of(puzzle: &str, options: &str) -> String {
    let desk = Desk::with(&[("p.toml", puzzle)]);
    desk.run(&format!("pourchase publish p.toml --out p.html {options}")).exits(0).prints("");
    desk.read("p.html")
}

/// Every stretch of a page between two marks.
fn between<'a>(page: &'a str, open: &str, close: &str) -> Vec<&'a str> {
    page.split(open).skip(1).map(|rest| rest.split_once(close).unwrap().0).collect()
}

/// What the script gets of the first puzzle.
fn data(page: &str) -> Value {
    let packed = BASE64_STANDARD.decode(between(page, "octet-stream\">", "<")[0]).unwrap();
    let json = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
    serde_json::from_slice(&json).unwrap()
}

#[test]
fn the_collection_fits_one_file_that_loads_nothing_else() {
    let desk = Desk::with(&[]);
    desk.run("pourchase publish $REPO/puzzles --out all.html").exits(0).complains("Published ");
    desk.run("pourchase publish $REPO/puzzles --out - --jobs 1 > again.html").exits(0);
    let page = desk.read("all.html");
    assert!(page.len() < 2_000_000, "{} bytes", page.len());
    assert!(page == desk.read("again.html"));
    let mut links = between(&page, "href=\"", "\"").into_iter().chain(between(&page, "url(", ")"));
    assert_eq!(links.find(|link| !link.starts_with('#') && *link != "data:,"), None);
    assert!(!page.contains("src=") && !page.contains("@import"));
}

#[test]
fn puzzles_keep_their_order_and_get_links_of_their_own() {
    let titled = |title: &str| format!("title = \"{title}\"\n{CUPS}");
    let (milk, other) = (titled("Mother's milk"), titled("Puzzle 2"));
    let desk = Desk::with(&[("a.toml", &milk), ("b.toml", CHASE), ("c.toml", &other)]);
    desk.run("pourchase publish a.toml - a.toml c.toml -o p.html --title 'Week 3' < b.toml")
        .exits(0)
        .complains("Published 4 puzzles in p.html.");
    let page = desk.read("p.html");
    assert_eq!(between(&page, "<title>", "<")[0], "Week 3");
    let anchors = between(&page, "class=\"puzzle\" id=\"", "\"");
    assert_eq!(anchors, ["mothers-milk", "puzzle-2", "mothers-milk.2", "puzzle-2.2"]);
}

#[test]
fn a_bad_puzzle_leaves_the_earlier_page_whole() {
    let wrong = format!("{CUPS}[expect]\nmoves = 6\n");
    let files = [("good.toml", CUPS), ("bad.toml", "kind = 'pouring'"), ("wrong.toml", &wrong)];
    let desk = Desk::with(&files);
    desk.write("endless.toml", ENDLESS);
    desk.write("miscounted.toml", format!("{CUPS}[expect]\nsolutions = 5\n"));
    desk.run("pourchase publish good.toml --out p.html").exits(0);
    let earlier = desk.read("p.html");
    for (rest, code) in [
        ("bad.toml", 2),
        ("missing.toml", 2),
        ("wrong.toml", 1),
        ("miscounted.toml", 1),
        ("wrong.toml --no-answers", 1),
        ("endless.toml --max-memory 16MiB", 3),
    ] {
        let ran = desk.run(&format!("pourchase publish --title New --out p.html good.toml {rest}"));
        ran.exits(code).complains("p.html was not written");
        assert!(desk.read("p.html") == earlier, "{rest}");
    }
    desk.run("pourchase publish good.toml --out p.html --title New").exits(0);
    assert!(desk.read("p.html").contains("<title>New</title>"));
}

#[test]
fn only_a_web_page_is_replaced() {
    let desk = Desk::with(&[("p.toml", CUPS), ("notes.html", "my notes"), ("x/y.toml", "a = 1")]);
    desk.write("p.svg", "<svg/>");
    for out in ["p.toml", "notes.html", "p.svg"] {
        let ran = desk.run(&format!("pourchase publish p.toml --out {out}"));
        ran.exits(2).complains("is not an HTML file");
    }
    assert_eq!([desk.read("p.toml"), desk.read("notes.html")], [CUPS, "my notes"]);
    for old in ["", "\u{feff}\n <!doctype HTML><p>", "<h1>Week 2</h1>"] {
        desk.write("old.html", old);
        desk.run("pourchase publish p.toml --out old.html").exits(0);
    }
    desk.run("pourchase publish p.toml --out x").exits(2).complains("cannot write x");
    desk.run("pourchase publish p.toml --out no/p.html").exits(2).complains("cannot write no/");
    desk.run("pourchase publish x --out p.html").exits(2);
    assert!(!desk.has("p.html"));
}

#[test]
fn without_answers_only_the_goal_differs_between_goals() {
    let hidden = |goal: &str| {
        let page =
            page_of(&pouring(&format!("jugs = [6, 22]; rules.tap = true; {goal}")), "--no-answers");
        let mut data = data(&page);
        assert_eq!([&data["answer"], &data["table"]["guide"]], [&Value::Null; 2]);
        assert!(!page.contains("class=\"key\"") && !page.contains("data-do=\"hint\">"));
        let goals = data["table"]["goals"].take();
        data["table"]["maySettle"].take();
        ((data, between(&page, "class=\"blanks\"", "<script")[0].to_owned()), goals)
    };
    let (shape, goals) = hidden("goal.measure = 6");
    assert_ne!(goals, json!([]));
    assert_eq!(hidden("goal.measure = 14").0, shape);
    // What comes closest is an answer too.
    assert_eq!(hidden("goal = { measure = 7, closest = 'below' }"), (shape, json!([])));
}

#[test]
fn without_answers_a_chase_does_not_run() {
    assert_eq!(data(&page_of(CHASE, ""))["answer"]["figure"], "9");
    let nothing = json!({ "amounts": [], "table": null, "answer": null });
    assert_eq!(data(&page_of(CHASE, "--no-answers")), nothing);
}

#[test]
fn past_the_limit_a_puzzle_keeps_its_statement_and_the_ends_of_its_replay() {
    let vast = pouring("jugs = [100003, 100019]; rules.tap = true; goal.measure = 5");
    let desk = Desk::with(&[("p.toml", &vast)]);
    desk.run("pourchase publish p.toml --out p.html")
        .exits(0)
        .complains("note: p.toml has too many positions to play");
    let (page, moves) = (desk.read("p.html"), solve(&vast, "--format answer").out);
    let (data, moves) = (data(&page), moves.trim());
    assert!(page.contains("some jug holds 5") && data["table"].is_null());
    let replay = data["answer"]["replay"].as_array().unwrap();
    let caption = |step: usize| replay[step]["caption"].as_str().unwrap();
    assert!(caption(201).contains("Left out before it"), "{}", caption(201));
    assert!(caption(replay.len() - 1).starts_with(&format!("Move {moves} of {moves}")));

    // Few moves keep even those jugs within it.
    let few = page_of(&format!("{vast}rules.max_moves = 4"), "");
    assert_eq!(self::data(&few)["table"]["allowance"]["moves"], 4);
}

#[test]
fn a_vast_board_is_shown_without_its_walls() {
    let row = |start: &str| format!("{start}{}\n", ".#".repeat(101));
    let map = row("AB") + &row("..").repeat(200);
    let desk = Desk::with(&[("p.toml", &format!("kind = 'chase'\nmap = '''\n{map}'''"))]);
    desk.run("pourchase publish p.toml --out p.html").exits(0).complains("over 40000 cells");
    assert!(!desk.read("p.html").contains("class=\"blocks\""));
}

#[test]
fn a_bare_picture_has_the_goal_and_no_answer() {
    let maze =
        "kind = 'chase'\nmap = 'H#P..E'\nwalkers = { P.role = 'player', H.role = 'hunter' }\n";
    for (puzzle, goal) in [(CUPS, "2 jugs hold 4 each"), (CHASE, "C and M meet"), (maze, "exit")] {
        let bare = solve(puzzle, "--format svg --no-answers").exits(0).says(goal).out;
        roxmltree::Document::parse(&bare).unwrap();
        let answered = solve(puzzle, "--format svg").out;
        let tells = |picture: &str| {
            let words = ["Solved", "1. pour", "At tick", "loop", "ring marks", "Escaped", "way."];
            words.into_iter().filter(|word| picture.contains(word)).count()
        };
        assert!(tells(&answered) >= 2 && tells(&bare) == 0, "{bare}");
        let claim = format!("{puzzle}[expect]\nsolvable = false\n");
        solve(claim, "--format svg --no-answers").exits(1).prints(&bare);
    }
    solve(ENDLESS, "--format svg --no-answers --max-memory 16MiB").exits(0).says("<svg");
    solve(CUPS, "--no-answers").exits(2).complains("needs --format svg");
}
