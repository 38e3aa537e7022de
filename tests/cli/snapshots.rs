//! `test`: locking a collection, and seeing what changed.

use crate::{CHASE, CUPS, Desk, ENDLESS, pouring};

pub fn jugs(jugs: &str, amount: u32) -> String {
    pouring(&format!("jugs = [{jugs}]; rules.tap = true; goal.measure = {amount}"))
}

/// A locked collection in which one puzzle has then changed in each way, and one not at all.
pub fn changed_collection() -> Desk {
    let four = jugs("3, 5", 4);
    let desk = Desk::with(
        &["a", "b", "c", "d", "same"]
            .map(|name| (format!("{name}.toml"), &four))
            .each_ref()
            .map(|(name, text)| (&name[..], &text[..])),
    );
    desk.run("pourchase test --accept .").exits(0).says("5 puzzles: 5 accepted");
    desk.write("a.toml", format!("title = 'Now with a title'\n{four}"));
    desk.write("b.toml", jugs("5, 3", 4));
    desk.write("c.toml", jugs("3, 5", 1));
    desk.write("d.toml", jugs("3, 6", 4));
    desk.write("e.toml", CHASE);
    desk
}

#[test]
fn a_diff_says_what_it_means_and_answers_come_first() {
    let desk = changed_collection();
    insta::assert_snapshot!(desk.run("pourchase test .").exits(1).keeps_quiet().out);
    assert!(
        desk.has("snapshots/e.snap.new")
            && !desk.has("snapshots/e.snap")
            && !desk.has("snapshots/same.snap.new")
    );
    desk.run("pourchase test --accept .").exits(0).says("6 puzzles: 1 passed, 5 accepted\n");
    desk.run("pourchase test . && ls -A snapshots | wc -l").exits(0).says("6 puzzles: 6 passed\n6");
    desk.write("d.toml", jugs("3, 5", 4));
    desk.write("c.toml", jugs("3, 6", 4) + "goal.closest = 'below'");
    desk.run("pourchase test .")
        .says("now solvable: 6 moves (was unsolvable)")
        .says("now only comes closest: 1 move, 3 reached");
}

#[test]
fn a_reader_that_leaves_does_not_turn_a_failure_into_a_pass() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = changed_collection().command("pourchase test .").stdout(writer).status();
    assert_eq!(status.unwrap().code(), Some(1));
    let desk = Desk::with(&[("a.toml", "kind = 3"), ("b.toml", &jugs("99991, 99989", 1))]);
    desk.run("(pourchase solve . --steps all; echo exit $? >&2) | head -1").complains("exit 2");
}

#[test]
fn nothing_is_written_in_ci() {
    let desk = Desk::with(&[("p.toml", CUPS)]);
    desk.run("CI=true pourchase test .").exits(1).says("1 new");
    assert!(!desk.has("snapshots"));
}

#[test]
fn a_change_that_is_taken_back_leaves_nothing_pending() {
    let desk = changed_collection();
    desk.run("pourchase test c.toml").exits(1);
    desk.run("cp same.toml c.toml; pourchase test c.toml c.toml")
        .exits(0)
        .says("1 puzzle: 1 passed");
    assert!(!desk.has("snapshots/c.snap.new"));
}

#[test]
fn what_is_wrong_is_never_accepted() {
    let desk = Desk::with(&[
        ("bad.toml", "kind = 3"),
        ("big.toml", ENDLESS),
        ("good.toml", CUPS),
        ("wrong.toml", &format!("{CUPS}[expect]\nmoves = 1")),
    ]);
    let summary = "4 puzzles: 1 accepted, 1 with a wrong [expect], 1 with errors, 1 out of budget";
    desk.run("pourchase test --accept . --max-memory 12MiB").exits(3).says(summary);
    desk.run("ls snapshots/*.snap").prints("snapshots/good.snap\n");
}

#[test]
fn results_depend_on_neither_folder_nor_line_ends() {
    let desk = Desk::with(&[("deep/er/p.v2.toml", CUPS)]);
    desk.run("cd deep/er; pourchase test --accept p.v2.toml").exits(0);
    let stored = desk.read("deep/er/snapshots/p.v2.snap");
    assert!(stored.starts_with(
        "---\nsource: \"p.v2.toml\"\n---\nstatus: solved\nanswer: 7 moves\ntrace: xxh64 "
    ));
    desk.write(
        "deep/er/snapshots/p.v2.snap",
        stored.replace("source:", "assertion_line: 3\nsource:").replace('\n', "\r\n"),
    );
    desk.run("LANG=tr_TR.UTF-8 CLICOLOR_FORCE=1 pourchase test $PWD").exits(0);
}

#[test]
fn the_digest_is_the_documented_hash() {
    let desk =
        Desk::with(&[("p.toml", &jugs("3, 5", 2)), ("q.toml", "kind = 'chase'\nmap = \"C\\nM\"")]);
    desk.write("r.toml", "kind = 'chase'\nmap = \"T.\\n#E\"\nwalkers.T.role = 'player'");
    desk.run("pourchase test --accept .").exits(0);
    for (name, numbers) in [
        ("p", &[0u64, 0, 0, 5, 3, 2][..]),
        ("q", &[1, 1, 0, 2, 1, 0, 1, 1, 1, 1, 1, 0]),
        ("r", &[1, 2]),
    ] {
        let bytes: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        let line = format!("trace: xxh64 {:016x}\n", xxhash_rust::xxh64::xxh64(&bytes, 0));
        assert!(desk.read(&format!("snapshots/{name}.snap")).contains(&line), "{name}");
    }
}

#[test]
fn orphans_damage_and_clashes_are_reported() {
    let desk = changed_collection();
    desk.write("snapshots/other-tool.snap", "---\nsource: x.rs\n---\nsomething else\n");
    desk.write("snapshots/same.snap", "<<<<<<< HEAD\n");
    let ran = desk
        .run("rm a.toml; pourchase test .")
        .says("./snapshots/a.snap: its puzzle is gone")
        .says("same.toml: the snapshot is damaged");
    assert!(!ran.out.contains("other-tool"));
    if cfg!(target_os = "linux") {
        desk.run("cp b.toml b.TOML; pourchase test .")
            .exits(2)
            .complains("would share its snapshot");
    }
    desk.run("pourchase test - < b.toml").exits(2).complains("standard input");
    desk.run("pourchase review .").exits(2).complains("test --accept");
}

#[test]
fn a_failed_write_leaves_the_old_snapshot_whole() {
    let desk = changed_collection();
    desk.write("c.toml", jugs("97, 101", 50));
    let before = desk.run("ls -A snapshots; cat snapshots/c.snap").out;
    desk.run("trap '' XFSZ; ulimit -f 1; pourchase test --accept c.toml")
        .exits(2)
        .complains("cannot write snapshots/c.snap");
    desk.run("ls -A snapshots; cat snapshots/c.snap").prints(&before);
}
