//! `solve --input`, and `import` as the way to it.

use std::path::Path;

use crate::{CHASE, CUPS, Desk, ENDLESS, Ran, pouring};

fn cups() -> String {
    let columns = "[['A.capacity', 'A.start'], 'B.capacity', 'C.capacity']";
    format!(
        "{CUPS}[input]\ncolumns = {columns}\nend = [0, 0, 0]\nunsolvable = 'NO'\n[expect]\nmoves = 7\n"
    )
}

fn pots(columns: &str) -> String {
    pouring(&format!(
        "jugs = [3, 5]; rules.tap = true; goal.measure = 4; input.columns = {columns}"
    ))
}

fn answers(puzzle: &str, cases: &str, options: &str) -> Ran {
    let desk = Desk::with(&[("p.toml", puzzle), ("in", cases)]);
    desk.run(&format!("pourchase solve p.toml --input in {options}"))
}

fn objects(ran: &Ran) -> Vec<serde_json::Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_sample_input_in_the_collection_gives_its_output() {
    let folders = Path::new("puzzles").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let files = folders.filter_map(|folder| folder.read_dir().ok()).flatten();
    let inputs = files
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension() == Some("in".as_ref()));
    let check = |input: &std::path::PathBuf| {
        let [puzzle, cases, output] = ["toml", "in", "out"]
            .map(|it| std::fs::read_to_string(input.with_extension(it)).unwrap());
        answers(&puzzle, &cases, "").exits(0).prints(&output).keeps_quiet();
    };
    assert!(inputs.inspect(check).count() >= 6);
}

#[test]
fn the_layout_of_numbers_changes_nothing() {
    for cases in [
        "8 5 3\n7 4 3\n4 1 3",
        "3\n8 5 3\n7 4 3\n4 1 3\n",
        "3 8 5 3 7 4 3 4 1 3",
        "3\n8\n5\n3\n7\n4\n3\n4\n1\n3\n0\n0\n0\n",
        "8\n5\n3\n7\n4\n3\n4\n1\n3\n",
        "8 5\n3 7 4\n3 4 1 3\n",
        "\u{feff}3\r\n\r\n8,5,3  \r\n7, 4, 3,\r\n\r\n4\t1\u{a0}3\r\n0,0,0\r\n\u{1a}",
        "8 5 3\r\u{feff}7 4 3\r4.0 1 3\r",
    ] {
        answers(&cups(), cases, "").exits(0).prints("7\nNO\n3\n").keeps_quiet();
    }
    answers(&cups(), "8 5 3\n0 0 0\n4 1 3\n", "")
        .exits(0)
        .prints("7\n")
        .complains("from line 3 on");
    answers(&cups(), "\n", "").exits(0).prints("").complains("no case");
}

#[test]
fn a_bad_case_has_its_one_line_and_shifts_no_other() {
    for (bad, cause) in [
        ("4 1", "found 2 numbers"),
        ("4 1 3 9", "found 4 numbers"),
        ("4 one 3", "not `one`"),
        ("4 1 3 done", "not `done`"),
        ("4 -1 3", "0 or more"),
        ("0 1 3", "no jug starts with water"),
        ("4 1 2000000000000000000", "at most 10^18"),
    ] {
        for count in ["\n", "3\n"] {
            let ran = answers(&cups(), &format!("{count}8 5 3\n{bad}\n7 4 3\n"), "");
            ran.exits(2).prints("7\ninvalid\nNO\n").complains(cause).complains("in:3:");
        }
    }
    // The two mistakes cancel in the count of numbers.
    let good = "8 5 3\n".repeat(5);
    answers(&cups(), &format!("4 1\n{good}4 1 3 9\n{good}"), "")
        .exits(2)
        .prints(&format!("invalid\n{}", "7\n".repeat(5)).repeat(2));
    answers(&cups(), "8\n5\n3\n4\n1\n", "").exits(2).prints("7\ninvalid\n").complains("in:4:1");
    answers(&cups(), "8 5 3 4 x 3 7 4 3", "")
        .exits(2)
        .prints("7\ninvalid\nNO\n")
        .complains("in:1:9");
}

#[test]
fn a_count_is_never_guessed_in_silence() {
    for cases in ["3\n8 5 3\n7 4 3\n", "1\n8\n5\n3\n7\n4\n3\n"] {
        answers(&cups(), cases, "")
            .exits(2)
            .prints("7\nNO\n")
            .complains("but has 2")
            .complains("in:1:1");
    }
    answers(&cups(), "2\n8 5 3\n7 4\n", "").exits(2).prints("7\ninvalid\n");
    answers(&cups(), "2\n1\n1\n8\n5\n3\n", "")
        .exits(0)
        .prints("1\n7\n")
        .complains("taken as part of a case");
    answers(&cups(), "4\n8 5 3\n4 1\n7 4 3\n", "")
        .exits(2)
        .prints("7\ninvalid\nNO\n")
        .complains("but has 3");
    let one = pots("['measure']");
    answers(&one, "2\n4\n3\n", "").exits(0).prints("6\n1\n").complains("taken as a count");
    answers(&one, "2\n4 3\n", "").exits(0).prints("6\n1\n").keeps_quiet();
    answers(&one, "4\n3\n", "").exits(0).prints("6\n1\n").keeps_quiet();
}

#[test]
fn columns_set_starts_levels_moves_and_decimals() {
    let levels = pouring(
        "jugs = [{ capacity = 3, name = 'St. Ives' }, 5]; rules.tap = true; goal.levels = { B = 4 }",
    );
    answers(
        &format!("{levels}input.columns = ['st. ives.start', 'B.goal', 'max_moves']"),
        "0 4 6\n0 4 5\n2 2 1\n4 2 1\n0 4 1.5",
        "",
    )
    .prints("6\n-1\n1\ninvalid\ninvalid\n")
    .complains("starts with 4")
    .complains("whole number");
    // The other jug keeps its 5, whatever the places of a case and of the one before it.
    let cases = "1000000000000000000 5\n2.5 2.5\n0.25 4.75\n3 4\n999999999999999999.5 1\n3 4\n";
    answers(&pots("['A.capacity', 'measure']"), cases, "").prints("1\n1\n2\n6\ninvalid\n6\n");
    answers(&pots("[[], 'measure']"), "9 4\n8 3\n", "").exits(0).prints("6\n1\n");
}

#[test]
fn maps_are_cases_with_or_without_their_size() {
    let (sample, other) = ("*....\nM....\n.C.*.\n", "c*m\n***\n...\n");
    let answer = crate::solve(CHASE, "-f answer").out;
    let both = format!("{answer}-1\n{answer}");
    for cases in [
        format!("{sample}{other}{sample}"),
        format!("3\n\n{sample}\n{other}\n{sample}").replace('\n', " \r\n"),
        format!("{sample}1 3\nC*M\n{sample}0 0\n"),
        format!("3\n3 5\n{sample}1,2\n+-+-+\n|C|M|\n+-+-+\n{sample}").replace('\n', "\n\n"),
    ] {
        answers(CHASE, &cases, "").exits(0).prints(&both).keeps_quiet();
    }
    for (bad, cause) in [
        ("C.M\n...\n", "has 2 rows"),
        ("C.M\n...\n...\n...\n", "has 4 rows"),
        ("C..\n...\n...\n", "has no M"),
        ("C.M\n.D.\n...\n", "no walker D"),
        ("C.M\n.?.\n...\n", "in:6:2"),
        ("1 4\nC.M\n", "1 row by 3 columns"),
    ] {
        let ran = answers(CHASE, &format!("{sample}\n{bad}\n{sample}"), "");
        ran.exits(2).prints(&both.replace("\n-1\n", "\ninvalid\n")).complains(cause);
    }
}

#[test]
fn a_maze_takes_maps_too() {
    let maze = "kind = 'chase'\nmap = 'T.E'\ninput.unsolvable = 'trapped'\n\
                walkers = { T.role = 'player', M = { role = 'hunter', start = [1, 3] } }";
    answers(maze, "ET...\nT.E\nM*T..E\nT..\nTE\n", "--count")
        .exits(2)
        .prints("1 1\ntrapped 0\n3 1\ninvalid\ninvalid\n")
        .complains("no exit")
        .complains("outside the board");
}

/// A bare answer to a small chase takes a shorter way than its JSON.
#[test]
fn answers_to_small_chases_agree_with_their_outcomes() {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut map = |_| {
        let (rows, columns) = (rng.usize(1..20), [2, 3, 5, 10, 70][rng.usize(..5)]);
        let mut cells: Vec<_> =
            (2..rows * columns).map(|_| b"*....."[rng.usize(..6)]).chain(*b"CM").collect();
        rng.shuffle(&mut cells);
        let grid = cells.chunks(columns).collect::<Vec<_>>().join(&b'\n');
        format!("{rows} {columns}\n{}\n", String::from_utf8(grid).unwrap())
    };
    let cases: String = (0..1500).map(&mut map).collect();
    for rules in
        ["edge = 'wall'", "swap_meets = true", "edge = 'wrap', swap_meets = true", "edge = 'open'"]
    {
        let puzzle = format!("{CHASE}rules = {{ {rules} }}\nwalkers.M.turn = 'left'");
        let outcomes = objects(&answers(&puzzle, &cases, "-f json --steps 0").exits(0));
        let ticks: Vec<_> = outcomes.iter().map(|it| it["ticks"].as_i64().unwrap_or(-1)).collect();
        assert!(ticks.iter().filter(|&&tick| tick > 0).count() > 30, "{rules}");
        answers(&puzzle, &cases, "")
            .prints(&ticks.iter().map(|tick| format!("{tick}\n")).collect::<String>());
    }
}

#[test]
fn other_formats_number_the_cases() {
    let cases = "2 1 1\n7 4 3\n4 x 3\n";
    let found = objects(&answers(&cups(), cases, "-f json").exits(2));
    let found: Vec<_> = found
        .iter()
        .map(|it| format!("{} {} {}", it["case"], it["status"], it["errors"][0]["line"]))
        .collect();
    assert_eq!(found, ["1 \"solved\" null", "2 \"unsolvable\" null", "3 \"invalid\" 3"]);
    answers(&cups(), cases, "-f plan")
        .says("==> case 1 <==\npour A")
        .says("==> case 2 <==\nUnsolvable")
        .says("==> case 3 <==\ninvalid");
    answers(&cups(), cases, "-f text").says("==> case 2 <==");
    answers(&cups(), cases, "--count").prints("1 2\nNO 0\ninvalid\n");
    answers(&cups(), cases, "-f svg").exits(2).complains("draws one puzzle");
    answers(CUPS, cases, "").exits(2).prints("").complains("`[input]`");
    crate::solve(cups().replace('8', "9"), "-f answer").prints("-1\n");
}

#[test]
fn many_cases_keep_their_order_and_many_bad_ones_give_a_short_report() {
    let cases: String =
        (1..=5000).map(|half| format!("{} {} 1\n", 2 * half, 2 * half - 1)).collect();
    let moves: String = (1..=5000).map(|half| format!("{}\n", 2 * half - 1)).collect();
    for jobs in ["--jobs 1", "--jobs 5"] {
        answers(&cups(), &cases, jobs).exits(0).prints(&moves);
    }
    let ran =
        answers(&cups(), &"8 x 3 ".repeat(100_000), "").exits(2).complains("99990 more cases");
    assert!(ran.err.len() < 4000 && ran.out == "invalid\n".repeat(100_000));
}

#[test]
fn each_case_has_the_whole_time_and_may_have_the_whole_memory() {
    let endless = format!("{ENDLESS}input.columns = ['A.goal', 'B.goal', 'C.goal', 'D.goal']");
    for options in ["--timeout 0.1", "--max-memory 16MiB"] {
        answers(&endless, "1 2 3 4\n0 0 0 0\n1 2 3 4\n100003 0 0 0\n", options)
            .exits(3)
            .prints("limit\n0\nlimit\n1\n")
            .complains("in: case 3: the");
    }
    let large = pouring(
        "jugs = [89, 97, 101, 103]; rules.tap = true; input.columns = ['A.goal']; goal.levels = { A = 44, B = 0, C = 50, D = 51 }",
    );
    answers(&large, "44 44 44", "--max-memory 20MiB --jobs 3").exits(0).prints("32\n32\n32\n");
}

#[test]
fn what_import_writes_answers_a_whole_file() {
    let desk = Desk::with(&[("cups", "1\n8\n5\n3\n"), ("grid", "1\n2 2\nC.\n.M\n")]);
    desk.run("pourchase import pouring cups > p.toml").exits(0).complains("three cups");
    desk.run("echo 4 1 3 7 4 3 0 0 0 | pourchase solve p.toml --input -")
        .exits(0)
        .prints("3\n-1\n");
    desk.run("pourchase import chase grid | pourchase solve - --input grid").exits(0).keeps_quiet();
    desk.run("pourchase solve - --input - < p.toml").exits(2).complains("both");
}
