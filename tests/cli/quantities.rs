//! Decimal amounts, units, and numbers at the edge of what TOML holds.

use serde_json::json;

use crate::{CHASE, Desk, pouring, solve};

const LITRES: &str = "unit = 'litres'; jugs = [1.5, 2.50]; rules.tap = true";

#[test]
fn every_view_speaks_the_amounts_of_the_file() {
    let puzzle = pouring(&format!(
        "{LITRES}; goal = {{ measure = 2.0, minimize = 'volume' }}; expect.volume = 9.5"
    ));
    insta::assert_snapshot!(solve(&puzzle, "").exits(0).out);
    solve(&puzzle, "-f answer").prints("9.5\n");
    solve(&puzzle, "-f json").says(r#""volume":9.5,"moves":6,"final":[1.5,2],"#);
    solve(&puzzle, "-f svg").says(">2.5<").says("some jug holds 2 litres");
    let desk = Desk::with(&[("p.toml", &puzzle)]);
    let survey = desk.run("pourchase explore p.toml --where A=1.5 -f json").json();
    assert_eq!(survey["levels"]["B"], json!([0, 0.5, 1, 1.5, 2, 2.5]));
    desk.run("pourchase explore p.toml").says("measure = 2 ").says("no multiple of 0.5");
}

#[test]
fn no_amount_passes_through_a_float() {
    // A float cannot tell these jugs apart, and makes 0.1 + 0.2 more than 0.3.
    let close = "jugs = [999999999999.999999, 999999999999.999998]; rules.tap = true; goal.measure = 0.000001";
    solve(pouring(close), "-f answer").prints("2\n");
    solve(pouring("jugs = [0.1, 0.2]; rules.tap = true; goal.total = 0.3"), "-f answer")
        .prints("2\n");
    solve(pouring(&format!("{LITRES}; goal.measure = 0.75")), "")
        .says("every amount is a multiple of 0.5, and 0.75 is not");
}

#[test]
fn amounts_may_be_in_any_jugs() {
    let jugs = "jugs = [{ capacity = 8, start = 8 }, 5, 3]";
    solve(pouring(&format!("{jugs}; goal.amounts = [2, 6]")), "")
        .says("any 2 jugs hold 2 and 6")
        .says("in 3 moves");
    solve(pouring(&format!("{jugs}; goal.amounts = [1, 1, 1, 1]")), "")
        .exits(2)
        .complains("4 amounts need");
}

#[test]
fn a_number_that_does_not_fit_says_why() {
    for (keys, complaint) in [
        ("jugs = [9223372036854775808]; goal.measure = 1", "a capacity is at most 10^18"),
        ("jugs = [1e3]; goal.measure = 1", "no exponent"),
        ("jugs = [0.1234567]; goal.measure = 1", "at most 6 decimal places"),
        ("jugs = [1000000000001]; goal.measure = 0.000001", "a capacity is at most 10^12"),
        ("jugs = [1.5]; goal.measure = 18446744073709551615", "too large"),
        ("jugs = [-1.5]; goal.measure = 1", "cannot be negative"),
        ("jugs = [6, 6, 6]; goal.levels = [6, 6, 0]", "as in { A = 6, B = 0 }"),
        ("hint = 'Try B'; jugs = [6]; goal.measure = 6", "the keys here are"),
    ] {
        solve(pouring(&format!("{keys}; rules.tap = true")), "").exits(2).complains(complaint);
    }
}

#[test]
fn a_claim_may_be_in_quotes() {
    solve(format!("{CHASE}expect.ticks = '9'"), "").exits(0);
    solve(format!("{CHASE}expect.ticks = '9223372036854775808'"), "")
        .exits(1)
        .complains("true value is 9");
    solve(format!("{CHASE}expect.ticks = 'nine'"), "").exits(2).complains("must be a number");
}

#[test]
fn explore_gives_the_totals_and_can_list_the_states() {
    let desk = Desk::with(&[
        ("p.toml", &pouring("jugs = [0.5, 1]; rules = { tap = true, drain = false }")),
        ("c.toml", CHASE),
    ]);
    let survey = desk.run("pourchase explore p.toml --states -f json").json();
    assert_eq!(survey["totals"][3], json!({ "amount": 1.5, "moves": 2 }));
    assert_eq!(survey["reachable"][2], json!({ "levels": [0, 1], "moves": 1 }));
    desk.run("pourchase explore p.toml --states")
        .says("The jugs together can hold 0 to 1.5 in steps of 0.5.")
        .says("  moves     A    B\n      0     0    0\n      1   0.5    0\n");
    desk.run("pourchase explore c.toml --states").exits(2).complains("--states: it is for pouring");
    desk.write("p.toml", pouring("jugs = [6000, 7001]; rules.tap = true"));
    desk.run("pourchase explore p.toml --states").exits(2).complains("too many to list");
}
