//! What a snapshot locks, and that it outlasts releases.

use crate::{Desk, pouring};

/// Puzzles with the snapshots that the first release wrote for them. Those are kept as `.txt`, so
/// that no tool brings them up to date.
fn released() -> Desk {
    let desk = Desk::with(&[]);
    desk.run("cp $REPO/tests/released/* . && mkdir snapshots").exits(0);
    desk.run("for file in *.txt; do mv $file snapshots/${file%.txt}; done").exits(0);
    desk
}

#[test]
fn snapshots_of_the_first_release_pass_while_their_opening_lines_hold() {
    let desk = released();
    desk.run("pourchase test && ls snapshots | grep -c -v new").exits(0).prints(
        "6 snapshots in an earlier layout: --accept brings them up to date\n6 puzzles: 6 passed\n6\n",
    );
    let stored = desk.read("snapshots/corridor.snap");
    for (key, headline) in [("answer: ", "answer changed"), ("xxh64 ", "another trace")] {
        desk.write("snapshots/corridor.snap", stored.replace(key, &format!("{key}1")));
        desk.run("pourchase test .").exits(1).says(headline).says("5 passed, 1 changed");
    }
}

#[test]
fn accepting_brings_them_up_to_date_and_follows_a_rename() {
    let desk = released();
    let before = desk.read("snapshots/three-cups.snap");
    desk.run("mv corridor.toml hall.toml; pourchase test --accept")
        .exits(0)
        .says("./hall.toml: renamed from ./corridor.toml\n")
        .says("./three-cups.toml: brought up to date\n");
    let after = desk.read("snapshots/three-cups.snap");
    assert!(after.starts_with(&format!("{}\npuzzle: ", before.split("\n\n").next().unwrap())));
    desk.run("pourchase test").exits(0).prints("6 puzzles: 6 passed\n");
}

#[test]
fn a_later_layout_passes_and_is_kept_but_half_an_opening_is_damage() {
    let desk = crate::accounts::locked();
    let stored = desk.read("d/snapshots/x.snap");
    let layout = format!("layout: {}\n", pourchase::snapshot::LAYOUT);
    let later = stored.replace(&layout, "layout: 99\nmore: 1\n") + "New words.\n";
    desk.write("d/snapshots/x.snap", &later);
    desk.run("pourchase test --accept").exits(0).prints("2 puzzles: 2 passed\n");
    assert_eq!(desk.read("d/snapshots/x.snap"), later);
    desk.write("d/snapshots/x.snap", later.replace("puzzle: xxh64 ", "puzzle: xxh64 0"));
    desk.run("pourchase test").exits(1).says("the puzzle changed");
    desk.write("d/snapshots/x.snap", stored.replace(&layout, ""));
    desk.run("pourchase test").exits(1).says("the snapshot is damaged");
}

fn digest(puzzle: &str) -> String {
    let puzzle = pourchase::load(puzzle).unwrap_or_else(|invalid| panic!("{invalid}"));
    let body = pourchase::snapshot::body(&puzzle.solve(&Default::default()));
    body.lines().find_map(|line| line.strip_prefix("puzzle: xxh64 ")).unwrap().into()
}

fn chase(map: &str, keys: &str) -> String {
    format!(
        "kind = 'chase'\nmap = '''\n{}'''\n{}",
        map.replace('/', "\n"),
        keys.replace("; ", "\n")
    )
}

/// Users' snapshots hold these digests. Rows may be added, and none may ever change.
#[test]
fn each_rule_has_a_digest_of_its_own_for_good() {
    let jugs = [
        "jugs = [{ capacity = 30, start = 30 }, 21, 9]; goal.measure = 10",
        "jugs = [{ capacity = 30, start = 27 }, 21, 9]; goal.measure = 10",
        "jugs = [{ capacity = 31, start = 30 }, 21, 9]; goal.measure = 10",
        "jugs = [{ capacity = 30, start = 30 }, 9, 21]; goal.measure = 10",
        "jugs = [{ capacity = 30, start = 30 }, 21, 9]; goal.split = 2",
        "jugs = [3, 5]; rules.tap = true; goal.measure = 2",
        "jugs = [3, 5]; rules.tap = true; goal.total = 2",
        "jugs = [3, 5]; rules.tap = true; goal.levels = { A = 2 }",
        "jugs = [3, 5]; rules.tap = true; goal.levels = { B = 2 }",
        "jugs = [3, 5]; rules.tap = true; goal = { measure = 2, minimize = 'volume' }",
        "jugs = [3, 5]; rules.tap = true; goal = { measure = 2, closest = 'below' }",
        "jugs = [3, 5]; rules.tap = true; goal = { measure = 2, closest = 'nearest' }",
        "jugs = [3, 5]; rules = { tap = true, drain = false }; goal.measure = 2",
        "jugs = [3, 5]; rules = { tap = true, max_moves = 9 }; goal.measure = 2",
        "jugs = [3, 5]; rules = { tap = true, forbid = [{ A = 1, B = 1 }] }; goal.measure = 2",
        "jugs = [3, 5]; rules = { tap = true, forbid = [{ A = 1 }, { B = 1 }] }; goal.measure = 2",
        "jugs = [{ capacity = 3, receive_only = true }, 5]; rules.tap = true; goal.measure = 2",
        "jugs = [0.3, 0.5]; rules.tap = true; goal.measure = 0.2",
        "jugs = [3, 5]; rules.tap = true; goal.amounts = [3, 2]",
    ];
    let chases = [
        ("AB/C.", "goal.meet = ['A', 'B']"),
        ("ABC.", "goal.meet = ['A', 'B']"),
        ("AB/C*", "goal.meet = ['A', 'B']"),
        ("AB/.C", "goal.meet = ['A', 'B']"),
        ("AB/C.", "goal.meet = ['A', 'B', 'C']"),
        ("AB/C.", "goal.meet = [['A', 'B'], ['B', 'C']]"),
        ("AB/C.", "goal.meet = ['A', 'B']; walkers.C.facing = 'west'"),
        ("AB/C.", "goal.meet = ['A', 'B']; walkers.C.turn = 'left'"),
        ("AB/C.", "goal.meet = ['A', 'B']; walkers.C.turn = 'back'"),
        ("AB/C.", "goal.meet = ['A', 'B']; rules.edge = 'wrap'"),
        ("AB/C.", "goal.meet = ['A', 'B']; rules.swap_meets = true"),
        ("AB/C.", "goal.meet = ['A', 'B']; rules.edge = 'open'"),
        ("+-+-+/|A|B|/+-+-+", "rules = {}"),
        ("+-+-+/|A B|/+-+-+", "rules = {}"),
        ("T.E", "walkers.T.role = 'player'"),
        ("T.E", "walkers.T.role = 'player'; rules.wait = false"),
        ("T.E", "walkers.T.role = 'player'; rules.safe_exit = true"),
        ("TXE", "walkers.T.role = 'player'"),
        ("TME", "walkers.T.role = 'player'; walkers.M.role = 'hunter'"),
        ("TME", "walkers.T.role = 'player'; walkers.M.role = 'hunter'; walkers.M.steps = 2"),
        (
            "TME",
            "walkers.T.role = 'player'; walkers.M.role = 'hunter'; walkers.M.prefer = 'vertical'",
        ),
        ("TME", "walkers.T.role = 'player'; walkers.M = {}"),
        ("TME", "walkers.T.role = 'player'; walkers.M.turn = 'left'"),
        ("TME", "walkers.T.role = 'player'; walkers.M.facing = 'east'"),
        ("+-+-+/|T .E/+-+-+", "walkers.T.role = 'player'"),
        ("+-+-+/|T=.E/+-+-+", "walkers.T.role = 'player'"),
        ("+-+-+/|T:.E/+-+-+", "walkers.T.role = 'player'"),
        ("+-+-+/|T:KE/+-+-+", "walkers.T.role = 'player'"),
    ];
    let jugs = jugs.iter().map(|keys| (digest(&pouring(keys)), keys.to_string()));
    let chases =
        chases.iter().map(|(map, keys)| (digest(&chase(map, keys)), format!("{map} {keys}")));
    let rows: Vec<_> = jugs.chain(chases).collect();
    let digests: std::collections::HashSet<_> = rows.iter().map(|(digest, _)| digest).collect();
    assert_eq!(digests.len(), rows.len());
    let rows: String = rows.iter().map(|(digest, row)| format!("{digest}  {row}\n")).collect();
    // Not a snapshot, so that it cannot be accepted in passing.
    assert_eq!(rows, include_str!("digests.txt"));
}

#[test]
fn a_digest_leaves_out_names_defaults_and_order() {
    let plain =
        "jugs = [3, 5]; rules = { tap = true, forbid = [{ A = 1 }, { B = 1 }] }; goal.total = 4";
    let dressed = "title = 'T'; unit = 'litres'; source = 'S'; # note; goal = { minimize = 'moves', total = 4 }; \
                   jugs = [{ name = 'x', start = 0, capacity = 3.0 }, 5]; expect.solvable = true; \
                   rules = { forbid = [{ B = 1 }, { x = 1 }, { B = 1 }], drain = true, tap = true }";
    assert_eq!(digest(&pouring(plain)), digest(&pouring(dressed)));
    let dressed =
        "walkers.A = { name = 'cat', turn = 'right' }; goal.meet = [['C', 'B'], ['B', 'A']]";
    assert_eq!(
        digest(&chase("AB/C*", "goal.meet = [['A', 'B'], ['B', 'C']]")),
        digest(&chase("  AB/  C#/", dressed))
    );
    let placed = chase("+---+---+/| A   . |/+---+---+", "walkers.B.start = [1, 2]");
    assert_eq!(digest(&chase("AB", "")), digest(&placed));
}

#[test]
fn the_text_wraps_a_description_and_shows_the_source() {
    let (words, address) =
        ("pour ".repeat(15), format!("https://example.org/{}", "a-b/".repeat(20)));
    let about = format!("description = \"One.\\n  {words}it out\"\nsource = '{address}'\n");
    crate::solve(about + crate::CUPS, "")
        .says(&format!("One.\n  {words}it\n  out\n\nSource:\n{address}\n\nJugs"));
}
