//! `verify` on a class of plans, and what it does besides ruling.

use serde_json::{Value, json};

use crate::{Desk, ENDLESS, pouring};

fn class() -> Desk {
    Desk::with(&[
        ("class/p.toml", &pouring("jugs = [3, 5]; rules.tap = true; goal.measure = 2")),
        ("class/=1+1", "fill the 5\npour it into the 3\n"),
        ("class/.hidden", "nonsense"),
        ("class/b, \"c\".txt", "fill A\nempty A\nfill B\nB -> A\n"),
        ("class/more/d.md", "fill B\nfill B\n"),
        ("class/more/e", "fill B\nwiggle it\npour B A\n"),
        ("class/007", "impossible"),
    ])
}

#[test]
fn a_class_is_one_command_in_every_format() {
    let desk = class();
    let run = |format| {
        desk.run(&format!("cd class; pourchase verify p.toml 007 =1+1 b* more -f {format}"))
            .exits(2)
            .keeps_quiet()
    };
    insta::assert_snapshot!([run("text").out, run("csv").out.replace("\r\n", "\n")].join("\n"));
    let marks: Vec<Value> = run("json").out.lines().map(|line| line.parse().unwrap()).collect();
    let fields = |mark: &Value| {
        json!([mark["file"], mark["ruling"], mark["moves"], mark["best"], mark["line"]])
    };
    assert_eq!(fields(&marks[1]), json!(["=1+1", "optimal", 2, 2, null]));
    assert_eq!(fields(&marks[3]), json!(["more/d.md", "illegal", 1, 2, 2]));
    assert_eq!(marks[1]["readings"][1], json!({ "line": 2, "move": "pour B → A" }));
    // The puzzle and hidden files are no plans.
    desk.run("pourchase verify class/p.toml class").says("5 plans: ");
}

#[test]
fn a_lone_plan_shows_how_it_was_read() {
    class()
        .run("pourchase verify class/p.toml class/=1+1")
        .exits(0)
        .prints("The plan works: 2 moves, which is optimal.\n\n  line  read as\n     1  fill B\n     2  pour B → A\n");
}

#[test]
fn a_ruling_does_not_wait_for_a_best_that_it_does_not_need() {
    let desk = Desk::with(&[("p.toml", ENDLESS)]);
    desk.run("echo empty A | pourchase verify p.toml - --timeout 600")
        .exits(1)
        .says("A is already empty");
    desk.run("echo impossible | pourchase verify p.toml - --timeout 0.1 -f json")
        .exits(3)
        .says("undecided");
}

#[test]
fn verify_and_explore_check_the_claims_too() {
    let desk = Desk::with(&[(
        "p.toml",
        &pouring("jugs = [3, 5]; rules.tap = true; goal.measure = 3; expect.moves = 9"),
    )]);
    for command in [
        "echo fill A | pourchase verify p.toml -",
        "echo x | pourchase verify p.toml - || exit 1",
        "pourchase explore p.toml",
    ] {
        desk.run(command).exits(1).complains("claims moves = 9, but the true value is 1");
    }
    desk.write("p.toml", pouring("jugs = [3, 5]; rules.tap = true; expect.moves = 9"));
    desk.run("pourchase explore p.toml").exits(2).complains("no goal");
}
