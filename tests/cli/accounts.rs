//! Every snapshot under the paths is accounted for, and other people's files are left alone.

use crate::snapshots::jugs;
use crate::{CHASE, CUPS, Desk, pouring};

const RUST_SNAPSHOT: &str = "---\nsource: tests/it.rs\nexpression: x\n---\nstatus: fine\n";

/// `d/x.toml` and `other.toml`, both locked.
pub fn locked() -> Desk {
    let desk = Desk::with(&[("d/x.toml", CUPS), ("other.toml", CHASE)]);
    desk.run("pourchase test --accept").exits(0).says("2 puzzles: 2 accepted\n");
    desk
}

#[test]
fn a_locked_puzzle_is_checked_even_if_it_is_ignored() {
    for rule in ["x.toml", "d/", "*"] {
        let desk = locked();
        desk.write(".gitignore", rule);
        desk.write("d/x.toml", jugs("3, 5", 4));
        desk.run("pourchase test").exits(1).says("./d/x.toml: answer changed: 7 → 6");
        desk.run("pourchase test --accept && pourchase test").exits(0).says("2 puzzles: 2 passed");
        desk.run("rm d/x.toml; pourchase test").exits(1).says("x.snap: its puzzle is gone");
    }
}

#[test]
fn a_locked_puzzle_is_checked_whatever_its_extension() {
    let desk = locked();
    desk.run("cp other.toml a.txt; cp other.toml b; pourchase test --accept a.txt b").exits(0);
    desk.run("pourchase test").exits(0).says("4 puzzles: 4 passed");
    desk.run("pourchase test d/snapshots d ./d/../d/x.toml").exits(0).says("1 puzzle: 1 passed");
    desk.run("pourchase test other.toml snapshots/none.snap").exits(2).complains("none.snap");
}

#[test]
fn a_locked_file_that_is_no_longer_a_puzzle_is_an_error() {
    let commented: String = CUPS.lines().map(|line| format!("# {line}\n")).collect();
    for text in ["", &commented, &format!("[puzzle]\n{CUPS}")] {
        let desk = locked();
        desk.write("d/x.toml", text);
        for command in ["test", "test --accept", "check ."] {
            desk.run(&format!("pourchase {command}")).exits(2).complains("./d/x.toml");
        }
        assert!(desk.has("d/snapshots/x.snap"));
    }
}

#[test]
fn a_run_that_checks_nothing_is_an_error() {
    let desk = Desk::with(&[("Cargo.toml", "[package]"), ("snapshots/Cargo.snap", RUST_SNAPSHOT)]);
    for command in ["test", "test --accept", "check ."] {
        desk.run(&format!("pourchase {command}")).exits(2).complains("nothing was checked");
    }
}

#[test]
fn a_snapshot_without_a_puzzle_fails_until_it_is_removed() {
    let desk = locked();
    desk.run("mv d/x.toml d/x.toml.txt; pourchase test")
        .exits(1)
        .says("./d/snapshots/x.snap: its puzzle is gone (there is no x.toml)\n")
        .says("1 puzzle: 1 passed; 1 snapshot without a puzzle; next");
    desk.run("pourchase test d").exits(1).says("its puzzle is gone");
    desk.run("pourchase test --accept").exits(0).says("; removed\n").says("1 snapshot removed\n");
    desk.run("ls -A d/snapshots; pourchase test").exits(0).prints("1 puzzle: 1 passed\n");
}

#[test]
fn a_renamed_puzzle_takes_its_snapshot_along() {
    let desk = locked();
    desk.run("mv d/x.toml y.toml; pourchase test")
        .exits(1)
        .says("./y.toml: renamed from ./d/x.toml\n2 puzzles: 1 passed, 1 renamed; next");
    desk.write("y.toml", format!("{CUPS}[expect]\nmoves = 1"));
    desk.run("pourchase test --accept").exits(1).says("; kept");
    assert!(desk.has("d/snapshots/x.snap"));
    desk.write("y.toml", format!("title = 'Y'\n{CUPS}"));
    desk.run("pourchase test").says("./d/x.toml; only the wording changed\n").says("\n+Y\n");
    desk.run("pourchase test --accept").exits(0).says("renamed from");
    desk.run("find . -name '*.snap*' | sort")
        .prints("./snapshots/other.snap\n./snapshots/y.snap\n");
}

#[test]
fn a_change_that_leaves_the_trace_alone_is_a_changed_puzzle() {
    let jugs = |start, more| {
        pouring(&format!(
            "jugs = [{{ capacity = 30, start = {start} }}, 21, 9]; goal.measure = 10; {more}"
        ))
    };
    // No walker comes near the last cell but one.
    let wide =
        |cell| format!("kind = 'chase'\nmap = '''\nC*{:.<300}{cell}.\nM*{:.<302}\n'''", "", "");
    let pairs = [
        [jugs(30, ""), jugs(27, "")],
        [jugs(30, ""), jugs(30, "rules.max_moves = 50")],
        [wide('.'), wide('*')],
    ];
    for [before, after] in pairs {
        let desk = Desk::with(&[("p.toml", &before)]);
        desk.run("pourchase test --accept").exits(0);
        desk.write("p.toml", after);
        desk.run("pourchase test")
            .exits(1)
            .says("p.toml: the puzzle changed, but not its answer\n");
    }
}

#[test]
fn other_programs_snapshots_are_never_touched() {
    for names in [&["x.snap", "x.snap.new"][..], &["x.snap"], &["x.snap.new"]] {
        let desk = Desk::with(&[("x.toml", CUPS)]);
        names.iter().for_each(|name| desk.write(&format!("snapshots/{name}"), RUST_SNAPSHOT));
        let before = desk.run("tail snapshots/*").out;
        for flag in ["", "--accept"] {
            desk.run(&format!("pourchase test {flag}")).exits(2).complains("another program's");
            desk.run("tail snapshots/*").prints(&before);
        }
    }
    // One waits beside ours, one is binary, and one locks a puzzle that a Rust test builds.
    let desk = locked();
    let built = desk.read("snapshots/other.snap").replace("\"other.toml\"", "tests/it.rs");
    desk.write("snapshots/other.snap.new", RUST_SNAPSHOT);
    desk.write("snapshots/binary.snap", [0xff, 0, 1]);
    desk.write("snapshots/it__built.snap", built);
    desk.run("pourchase test --accept && ls snapshots | wc -l | tr -d ' '")
        .prints("2 puzzles: 2 passed\n4\n");
}

#[test]
fn a_snapshot_keeps_its_link_and_its_mode() {
    let desk = locked();
    desk.run("mv d/snapshots/x.snap kept; chmod 640 kept; ln -s ../../kept d/snapshots/x.snap");
    desk.write("d/x.toml", jugs("3, 5", 4));
    desk.run("pourchase test --accept && test -L d/snapshots/x.snap && ls -l kept")
        .exits(0)
        .says("-rw-r-----");
    assert!(desk.read("kept").contains("answer: 6 moves"));
}

#[cfg(target_os = "linux")]
#[test]
fn two_puzzles_never_share_a_snapshot() {
    let desk = locked();
    let before = desk.read("d/snapshots/x.snap");
    desk.write("d/x.TOML", CHASE);
    desk.run("pourchase test --accept d/x.TOML").exits(2).complains("the snapshot of d/x.toml");
    desk.write("e/x.toml", CHASE);
    desk.run("ln -s ../d/snapshots e/; pourchase test --accept d/x.toml e")
        .exits(2)
        .complains("would share");
    assert_eq!(desk.read("d/snapshots/x.snap"), before);
    desk.run("rm -r e d/x.TOML; mv d/x.toml d/x.TOML; pourchase test").exits(0);
}

#[test]
fn rules_above_the_repository_are_not_read() {
    let desk = Desk::with(&[
        (".gitignore", "*.toml"),
        ("repo/.git/HEAD", ""),
        ("repo/.gitignore", "/d/old*\n!older.toml"),
        ("repo/d/a.toml", CUPS),
        ("repo/d/old.toml", CUPS),
        ("repo/d/older.toml", CHASE),
        ("loose/a.toml", CUPS),
    ]);
    let both = "./d/a.toml: a valid pouring puzzle\n./d/older.toml: a valid chase puzzle\n";
    desk.run("cd repo; pourchase check .").prints(both);
    desk.run("cd repo/d; pourchase check .").prints(&both.replace("/d", ""));
    desk.run("pourchase check .").prints(&both.replace("./", "./repo/"));
    desk.run("pourchase check loose").exits(0);
}

#[test]
fn editors_locks_and_ignored_links_are_no_errors() {
    let desk = locked();
    desk.write(".gitignore", "loop\nup/\nlost.toml");
    desk.run(
        "cd d; ln -s me@host.1 .#x.toml; ln -s . loop; ln -s .. up; ln -s no lost.toml; ln -s o o",
    );
    desk.run("pourchase test && pourchase check .").exits(0).keeps_quiet();
    desk.run("ln -s no d/y.toml; pourchase test").exits(2).complains("y.toml");
}
