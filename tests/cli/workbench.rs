//! `new`, `explore`, `generate`, `verify`, `schema` and `completions`.

use serde_json::json;

use crate::{CHASE, CUPS, Desk, ENDLESS, pouring, solve};

#[test]
fn a_starter_solves_as_it_is_and_with_each_option() {
    for kind in ["pouring", "chase", "maze"] {
        let desk = Desk::with(&[]);
        desk.run(&format!("pourchase new {kind} p.toml && pourchase solve p.toml")).exits(0);
        let starter = desk.run(&format!("pourchase new {kind}")).prints(&desk.read("p.toml")).out;
        let is_option = |line: &&str| line.split(' ').nth(2) == Some("=") && line.starts_with("# ");
        for option in starter.lines().filter(is_option).filter(|line| !line.contains("split")) {
            let mut changed = starter.replace(option, &option[2..]);
            if ["# total", "# levels", "# amounts"].iter().any(|key| option.starts_with(key)) {
                changed = changed.replace("\nmeasure", "\n# measure");
            }
            solve(changed, "").exits(0);
        }
        desk.run(&format!("echo mine > p.toml; pourchase new {kind} p.toml"))
            .exits(2)
            .complains("already exists");
        desk.run("ls -A; cat p.toml").prints("p.toml\nmine\n");
    }
}

#[test]
fn explore_needs_no_goal_and_narrows_with_where() {
    let desk = Desk::with(&[
        ("milk.toml", &pouring("jugs = [8, 9, { capacity = 10, start = 10 }]")),
        ("chase.toml", "kind = 'chase'\nmap = 'A.B#C'"),
    ]);
    assert_eq!(
        desk.run("pourchase explore milk.toml --where a=0 -f json").json()["levels"]["C"],
        json!([1, 2, 8, 9, 10])
    );
    let narrow = desk.run("pourchase explore milk.toml --where A=0 --where 'B = 9' -f json").json();
    assert_eq!(
        [&narrow["states"], &narrow["depth"], &narrow["amounts"][1]],
        [&json!(1), &json!(1), &json!({ "amount": 1, "moves": 1 })]
    );
    desk.run("pourchase explore milk.toml --where A=7").exits(0).says("No such state");
    desk.run("pourchase explore milk.toml --where D=0").exits(2).complains("no jug is called `D`");
    desk.run("pourchase explore chase.toml --where A=0").exits(2).complains("is a chase");
    let chase = desk.run("pourchase explore chase.toml -f json").json();
    assert_eq!(chase["walkers"]["C"], json!({ "lead_in": 0, "period": 4, "visited": 1 }));
    assert_eq!(chase["pairs"][1], json!({ "walkers": ["A", "C"], "ticks": null }));
}

#[test]
fn explore_as_text() {
    let desk = Desk::with(&[
        ("chase.toml", CHASE),
        (
            "gaps.toml",
            &pouring(
                "jugs = [{ capacity = 40, start = 40 }, 6, { capacity = 14, name = 'big \"one\"' }]; rules.max_moves = 5",
            ),
        ),
        ("long.toml", &pouring("jugs = [100, 101]; rules.tap = true")),
    ]);
    let text = desk.run("pourchase explore .").exits(0).out;
    insta::assert_snapshot!(text);
    // Every goal that it offers takes the moves that it says.
    let goals = desk.run("pourchase explore gaps.toml").out;
    for (goal, moves) in
        goals.lines().filter_map(|line| line.strip_suffix(" moves")?.split_once("  # "))
    {
        solve(format!("{}[goal]\n{goal}\n[expect]\nmoves = {moves}", desk.read("gaps.toml")), "")
            .exits(0);
    }
}

fn verify(puzzle: &str, plan: &str) -> crate::Ran {
    Desk::with(&[("p.toml", puzzle), ("plan", plan)])
        .run("pourchase verify p.toml plan --max-memory 16MiB")
}

#[test]
fn verify_takes_plans_as_people_type_them() {
    let puzzle = pouring(
        "jugs = [3, { capacity = 5, name = 'big jug' }]; rules.tap = true; goal.measure = 4",
    );
    let typed = "# mine\n\nStep 1: FILL \"Big Jug\"\n2) 'big jug'->a  // why not\n3.Empty A.\n- pour from “big jug” into A\n(5) fill 'big jug'\n6 pour \"big jug\" → A\n";
    verify(&puzzle, typed).exits(0).prints("The plan works: 6 moves, which is optimal.\n");
    verify(&puzzle, &format!("fill A\nempty A\n{typed}")).exits(0).says("8 moves; 6 is the best");
    verify(&puzzle, "fill big pail\nfil A\n\npour A C\n")
        .exits(2)
        .complains("did you mean `fill`?")
        .complains("plan:4:8");
}

#[test]
fn verify_names_the_rule_that_is_broken() {
    let rules = "rules = { tap = true, drain = false, max_moves = 3, forbid = [{ A = 0, B = 5 }] }";
    let puzzle = pouring(&format!(
        "jugs = [3, 5, {{ capacity = 4, receive_only = true }}]; {rules}; goal.measure = 1"
    ));
    for (plan, ruling) in [
        (
            "fill A\n\nfill A",
            "Move 2 on line 3, fill A, is illegal: A is already full.\nBefore it, A = 3, B = 0 and C = 0.",
        ),
        ("fill A\r\rfill A", "Move 2 on line 3"),
        ("fill B", "this state is forbidden"),
        ("empty A", "there is no drain"),
        ("A -> B", "A is already empty"),
        ("A -> A", "into itself"),
        ("fill C", "C is receive-only"),
        ("fill A\nfill B\nB -> C", "takes only a whole jug that fits"),
        ("fill A\nA -> C\nC -> A", "nothing leaves it"),
        ("fill A\nA -> B\nfill A\nA -> B", "max_moves allows only 3 moves"),
        ("fill A", "The goal is not reached: after 1 move, A = 3"),
        ("", "The goal is not reached"),
    ] {
        verify(&puzzle, plan).exits(1).says(ruling);
    }
    verify(CHASE, "").exits(2).complains("has no player");
    Desk::with(&[("p.toml", CUPS)]).run("pourchase verify - - < p.toml").exits(2).complains("both");
}

#[test]
fn verify_judges_volume_closeness_and_an_unknown_best() {
    let near = pouring(
        "jugs = [4, 6]; rules.tap = true; goal = { measure = 5, closest = 'nearest', minimize = 'volume' }",
    );
    verify(&near, "fill B\nB -> A").exits(0).says("a volume of 10 in 2 moves; 4 is the best");
    verify(&near, "fill B").exits(1).says("not reached");
    let rounds = "fill B\nB -> A\nempty A\nB -> A\nempty A\nB -> C\n".repeat(100);
    verify(&ENDLESS.replace("A = 1, B = 2, C = 3, D = 4", "A = 0, B = 0, C = 300, D = 0"), &rounds)
        .exits(0)
        .says("600 moves; best unknown");
    let undecided = ENDLESS.replace("goal.levels", "rules.forbid = [{ A = 7 }, { B = 7 }, { C = 7 }, { D = 7 }, { E = 7 }]\ngoal = { measure = 7, closest = 'below' }\n#");
    verify(&undecided, "fill A").exits(3).says("unknown");
}

#[test]
fn editors_and_shells_get_their_files() {
    let desk = Desk::with(&[]);
    desk.run("pourchase schema").prints(&pourchase::schema());
    for shell in ["bash", "zsh", "fish"] {
        desk.run(&format!("pourchase completions {shell}")).exits(0).says("max-memory");
    }
}
