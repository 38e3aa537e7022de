//! `solve --count`, `solve --all` and the claim of a number of solutions.

use crate::{CHASE, CUPS, Desk, pouring, solve};

const TWINS: &str = "jugs = [2, 2, 3]; rules.tap = true; goal.measure = 1";

#[test]
fn every_format_gives_the_count() {
    solve(pouring(TWINS), "--count -f answer").exits(0).prints("2 2\n");
    assert_eq!(solve(pouring(TWINS), "--count -f json").json()["solutions"], 2);
    solve(pouring(TWINS), "--count").says("Solved in 2 moves. It is the first of 2 solutions");
    solve(CUPS, "--count").says("No other solution is as good.");
    solve(CUPS.replace('8', "7"), "--count -f answer").exits(0).prints("-1 0\n");
    solve(CHASE, "--count").exits(2).complains("has no player");
    let desk = Desk::with(&[("a.toml", CHASE), ("b.toml", CUPS)]);
    desk.run("pourchase solve . --count -f answer").exits(0).prints("9\n7 1\n");
}

#[test]
fn the_list_is_lazy_and_the_count_never_enumerates() {
    solve(pouring(TWINS), "--all -f plan").prints("fill C\npour C A\n\nfill C\npour C B\n");
    solve(pouring(TWINS), "--all").exits(2).complains("--format plan");
    // Twelve jugs can be filled in any order.
    let orders = pouring(&format!("jugs = {:?}; rules.tap = true; goal.total = 12", [1; 12]));
    solve(&orders, "--count -f answer").prints("12 479001600\n");
    solve(&orders, "--all -f plan | head -14 | tail -3").prints("fill L\n\nfill A\n");
}

#[test]
fn a_claim_is_counted_without_being_asked() {
    solve(pouring(&format!("{TWINS}; expect.solutions = 2")), "-f answer").exits(0).prints("2\n");
    solve(pouring(&format!("{TWINS}; expect.solutions = 1")), "")
        .exits(1)
        .complains("claims solutions = 1, but the true value is 2");
}

#[test]
fn a_count_that_outgrows_its_budget_is_no_count_and_no_pass() {
    let long = pouring(
        "jugs = [1000000007, 999999937]; rules.tap = true; goal.measure = 500000000; expect.solutions = 1",
    );
    solve(&long, "-f answer --max-memory 16MiB")
        .exits(3)
        .prints("limit\n")
        .complains("not yet counted");
    solve(&long, "--all -f plan --max-memory 16MiB").exits(3).prints("");
}
