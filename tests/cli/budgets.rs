//! Running out of memory or time.

use crate::{CUPS, Desk, ENDLESS, pouring, solve};

#[test]
fn a_limit_says_what_is_known_and_what_to_raise() {
    for (options, flag) in [("--max-memory 16MiB", "--max-memory"), ("--timeout 0.05", "--timeout")]
    {
        let result = solve(ENDLESS, &format!("-f json {options}")).exits(3).complains(flag).json();
        assert_eq!(result["status"], "limit");
        assert!(result["reason"].as_str().unwrap().contains("no solution within"), "{result}");
    }
    solve(format!("{ENDLESS}goal.minimize = 'volume'"), "--max-memory 16MiB")
        .exits(3)
        .says("no solution with a volume below");
    let desk = Desk::with(&[("p.toml", ENDLESS)]);
    desk.run("pourchase explore p.toml -f json --max-memory 16MiB")
        .exits(3)
        .says("\"status\":\"limit\"")
        .complains("at least");
}

#[test]
fn a_chase_counts_the_cells_of_each_walker() {
    let letters: String = ('A'..='Z').collect();
    let row = |start: &str| format!("{start:.<2000}\n");
    let map = row(&letters) + &row("").repeat(1999);
    let chase = format!("kind = 'chase'\ngoal.meet = ['A', 'B']\nmap = '''\n{map}'''");
    solve(&chase, "-f answer --max-memory 20MiB")
        .exits(3)
        .prints("limit\n")
        .complains("--max-memory");
    // A catches up while B turns in the corner.
    solve(&chase, "-f answer --max-memory 40MiB").exits(0).prints("2000\n");
}

#[test]
fn a_shallow_goal_among_huge_jugs_needs_little() {
    let jugs = "jugs = [1_000_000_000_000_037, 700_000_000_000_003, 200_000_000_000_027, 99_999_999_999_973]; rules.tap = true";
    solve(
        pouring(&format!("{jugs}; goal.measure = 100_000_000_000_007")),
        "-f answer --max-memory 8MiB",
    )
    .prints("3\n");
    solve(
        pouring(&format!("{jugs}; goal.levels = {{ A = 100_000_000_000_007, B = 0 }}")),
        "-f answer --max-memory 8MiB",
    )
    .prints("4\n");
}

#[test]
fn a_file_that_overflows_its_share_runs_again_alone() {
    let large = pouring(
        "jugs = [89, 97, 101, 103]; rules.tap = true; goal.levels = { A = 44, B = 0, C = 50, D = 51 }",
    );
    let desk = Desk::with(&[("1.toml", &large), ("2.toml", CUPS), ("3.toml", &large)]);
    desk.run("pourchase solve 1.toml -f answer --max-memory 10MiB").exits(3);
    desk.run("pourchase solve . -f answer --max-memory 20MiB --jobs 3")
        .exits(0)
        .prints("32\n7\n32\n")
        .keeps_quiet();
}

#[cfg(target_os = "linux")]
#[test]
fn the_process_stays_within_a_quarter_over_its_memory() {
    let many = format!(
        "jugs = [3, 5]; rules.tap = true; rules.forbid = [{}]; goal.measure = 4",
        "{ A = 1 },".repeat(200_000)
    );
    let volume = format!("{ENDLESS}goal.minimize = 'volume'");
    let measure = pouring(
        "jugs = [100000007, 200000033, 300000007, 400000009]; rules.tap = true; goal.measure = 55555555",
    );
    // Its route takes as much memory as its search. Its name keeps it out of `solve .`.
    let long = pouring(
        "jugs = [100003, 75011, 0]; rules = { tap = true, forbid = [{ A = 0, B = 75011 }] }; goal = { measure = 1, minimize = 'volume' }",
    );
    let desk = Desk::with(&[
        ("long.txt", &long),
        ("1.toml", ENDLESS),
        ("2.toml", &volume),
        ("3.toml", &pouring(&many)),
        ("4.toml", &measure),
    ]);
    for (line, code) in [("solve .", 3), ("explore 1.toml", 3), ("solve long.txt", 0)] {
        let mut command =
            desk.command(&format!("exec pourchase {line} --max-memory 48MiB > /dev/null 2>&1"));
        let (mut child, mut peak) = (command.spawn().unwrap(), 0);
        while child.try_wait().unwrap().is_none() {
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let kibibytes = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok()
            });
            peak = kibibytes.unwrap_or(peak);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        assert_eq!(child.wait().unwrap().code(), Some(code), "{line}");
        assert!((8 << 10..60 << 10).contains(&peak), "{line}: {peak} KiB");
    }
}
