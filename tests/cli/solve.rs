//! `solve`, `check` and `import`.

use serde_json::json;

use crate::{CHASE, CUPS, Desk, ENDLESS, pouring, solve};

#[test]
fn contest_input_is_answered() {
    let desk = Desk::with(&[("grid.txt", " *....\r\n m....  \r\n .c.#.\r\n")]);
    let answer = "pourchase solve - --format answer";
    desk.run(&format!("echo 8 5 3 | pourchase import pouring | {answer}")).exits(0).prints("7\n");
    desk.run(&format!("printf '7 4 3\\n0 0 0' | pourchase import pouring | {answer}"))
        .exits(0)
        .prints("-1\n");
    desk.run(&format!("pourchase import chase grid.txt | {answer}"))
        .prints(&solve(CHASE, "-f answer").out);
    desk.run("echo A.B.C | pourchase import chase").says("meet = [\"A\", \"B\", \"C\"]");
}

/// Each of these has been reported against some other solver.
#[test]
fn common_mistakes_are_not_made() {
    for (keys, answer) in [
        (
            "jugs = [2, 3]; rules = { tap = true, forbid = [{ A = 0, B = 3 }] }; goal.measure = 3",
            "2\n",
        ),
        ("jugs = [6, 7]; rules.tap = true; goal.total = 20", "-1\n"),
        ("jugs = [2, 0]; rules.tap = true; goal.total = 2", "1\n"),
        ("jugs = [999979, 999983]; rules.tap = true; goal.measure = 123455", "876524\n"),
        ("jugs = [{ capacity = 4, start = 4 }]; goal.measure = 4", "0\n"),
    ] {
        solve(pouring(keys), "-f answer").exits(0).prints(answer);
    }
}

#[test]
fn a_folder_comes_out_in_order_with_the_highest_exit_code() {
    let files = [
        ("b.toml", CUPS),
        ("a/z.TOML", &CUPS.replace('8', "7")),
        ("a.toml", "kind = 'chase'"),
        ("c 字.toml", CHASE),
        ("Cargo.toml", "[package]"),
        ("._b.toml", "\0"),
        ("notes.txt", "?"),
        ("old/x.toml", "?"),
        (".gitignore", "old/"),
    ];
    let desk = Desk::with(&files);
    let chase = solve(CHASE, "-f answer").out;
    for jobs in [1, 2, 7] {
        let ran = desk.run(&format!("pourchase solve . --format answer --jobs {jobs}"));
        ran.exits(2)
            .prints(&format!("-1\ninvalid\n7\n{chase}"))
            .complains("./Cargo.toml is not a puzzle")
            .complains("./a.toml:1:8");
    }
    desk.run("pourchase solve Cargo.toml").exits(2).complains("`kind`");
    desk.run("pourchase solve a b.toml")
        .exits(0)
        .says("==> a/z.TOML <==\nJugs")
        .says("\n\n==> b.toml <==");
    desk.write("d.toml", ENDLESS);
    desk.run("pourchase solve d.toml - a.toml -f answer --max-memory 8MiB < b.toml")
        .exits(3)
        .prints("limit\n7\ninvalid\n");
    desk.run("pourchase check b.toml d.toml").exits(0).says("d.toml: a valid pouring puzzle");
    desk.run("pourchase check a.toml b.toml").exits(2).says("b.toml: a valid");
    desk.run("mkdir empty; pourchase check empty").exits(2).complains("no puzzle files");
}

#[test]
fn long_output_keeps_its_place_among_short() {
    let long = pouring("jugs = [99979, 99983]; rules.tap = true; goal.measure = 12345");
    let desk = Desk::with(&[("1.toml", CUPS), ("2.toml", &long), ("3.toml", CHASE)]);
    let run = |jobs| {
        desk.run(&format!("pourchase solve . -f json --steps all --max-memory 16MiB -j {jobs}"))
            .exits(0)
            .out
    };
    let (alone, together) = (run(1), run(3));
    assert!(alone.len() > 1_000_000 && alone == together);
}

#[test]
fn a_wrong_claim_is_reported_beside_the_truth() {
    let claims = |claims: &str| solve(format!("{CUPS}[expect]\n{claims}"), "-f json");
    claims("moves = 7\nvolume = 22\nsolvable = true").exits(0).keeps_quiet();
    let ran = claims("moves = 6").exits(1).complains("claims moves = 6, but the true value is 7");
    assert_eq!(ran.json()["wrong_claims"], json!([{ "key": "moves", "claim": "6", "truth": "7" }]));
    claims("solvable = false").exits(1).complains("the true value is true");
    let near = "jugs = [2]; rules.tap = true; goal = { measure = 3, closest = 'below' }";
    solve(pouring(&format!("{near}; expect = {{ solvable = false, reached = 2 }}")), "-f answer")
        .exits(0)
        .prints("1 2\n");
    solve(pouring("jugs = [2]; rules.tap = true; goal.measure = 3; expect.moves = 1"), "")
        .exits(1)
        .complains("unsolvable");
}

#[test]
fn steps_limits_the_trace_and_says_so() {
    solve(CUPS, "--steps 2").says("3  2  3\n  … 5 more moves");
    assert!(!solve(CUPS, "--steps 7").out.contains('…'));
    assert_eq!(solve(CHASE, "--steps 2 -f json").json()["trace"][1]["tick"], 2);
    assert_eq!(solve(CUPS, "--steps 0 -f json").json()["trace"], json!([]));
}

#[test]
fn plans_are_for_one_pouring_puzzle() {
    solve(CUPS, "-f plan --steps 1")
        .prints("pour A B\npour B C\npour C A\npour B C\npour A B\npour B C\npour C A\n");
    solve(CUPS.replace('8', "7"), "-f plan").exits(0).prints("").complains("Unsolvable");
    solve(CHASE, "-f plan").exits(2).prints("").complains("has no player");
    solve(CUPS, "p.toml -f svg").exits(2).prints("").complains("one file");
    for options in [
        "--steps -1",
        "--jobs 0",
        "--timeout soon",
        "--timeout 1e400",
        "--max-memory lots",
        "-f xml",
    ] {
        solve(CUPS, options).exits(2).prints("");
    }
}

#[test]
fn a_closed_pipe_ends_quietly_and_a_full_disk_does_not() {
    let endless = pouring(
        "jugs = [999_999_999_999_999_999, 1]; rules.tap = true; goal.measure = 400_000_000_000_000_000",
    );
    solve(&endless, "-f plan | head -n 2").prints("fill B\npour B A\n").keeps_quiet();
    solve(&endless, "p.toml --steps all -f json | head -c 8").prints("{\"file\":").keeps_quiet();
    if cfg!(target_os = "linux") {
        solve(CUPS, "> /dev/full").exits(2).complains("cannot write the output");
    }
}

#[test]
fn unreadable_paths_are_named_and_stop_nothing() {
    let desk = Desk::with(&[("d/p.toml", CUPS)]);
    desk.run("pourchase solve gone.toml d -f answer")
        .exits(2)
        .prints("invalid\n7\n")
        .complains("gone.toml");
    desk.run("ln -s . d/loop; pourchase solve d -f answer")
        .exits(2)
        .prints("invalid\n7\n")
        .complains("loops back");
    desk.run("ln -s self.toml self.toml; pourchase check self.toml")
        .exits(2)
        .complains("cannot read it");
}

#[test]
fn users_text_stays_text() {
    let text = r#"\u001b[2J\u009b\u202e\u007f</text><script>&\""#;
    let puzzle = pouring(&format!(
        "title = \"{text}\"; description = \"{text}\"; jugs = [{{ capacity = 2, name = \"{text}\" }}, 3]; rules.tap = true; goal.measure = 1"
    ));
    let desk = Desk::with(&[("\u{1b}.toml", &puzzle), ("bad/\u{1b}.toml", "kind = \u{1b}[2J")]);
    for line in [
        "solve . -f text",
        "solve . -f json",
        "solve *.toml -f svg",
        "solve *.toml -f plan",
        "explore *.toml",
        "test .",
        "check .",
    ] {
        let ran = desk.run(&format!("pourchase {line}"));
        assert!(
            !ran.out.is_empty()
                && !(ran.out + &ran.err).contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{7f}']),
            "{line}"
        );
    }
    let picture = desk.run("pourchase solve *.toml -f svg").out;
    let picture = roxmltree::Document::parse(&picture).unwrap();
    assert!(picture.descendants().all(|node| !node.has_tag_name("script")));
    assert!(
        picture
            .descendants()
            .any(|node| node.text().is_some_and(|text| text.contains("</text><script>&\"")))
    );
    desk.run("pourchase solve *.toml -f plan | pourchase verify *.toml -").exits(0);
}
