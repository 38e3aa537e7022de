//! `generate`: single puzzles, and sets.

use itertools::Itertools;

use crate::Desk;

#[test]
fn generated_puzzles_are_hard_true_and_repeatable() {
    let desk = Desk::with(&[]);
    for (recipe, least) in [
        ("pouring --jugs 3 --max-capacity 30 --min-moves 25", 25u64),
        ("pouring --jugs 7 --max-capacity 50 --min-moves 20 --tap", 20),
        ("pouring --jugs 3 --max-capacity 1000000000000 --min-moves 100000000000", 100_000_000_000),
        ("pouring --jugs 16 --max-capacity 60 --min-moves 20", 20),
        ("chase --size 10x10 --min-ticks 500", 500),
        ("chase --size 6x9 --min-ticks 100 --walkers 3", 100),
    ] {
        desk.run(&format!("pourchase generate {recipe} --timeout 600 > p.toml")).exits(0);
        let file = desk.read("p.toml");
        let answer = desk.run("pourchase solve p.toml -f answer").exits(0).out;
        assert!(
            file.ends_with(&format!(" = {answer}"))
                && answer.trim().parse::<u64>().unwrap() >= least,
            "{file}"
        );
        desk.run(&format!("{} --timeout 600", &file.lines().next().unwrap()[2..])).prints(&file);
    }
    let seeded = "pourchase generate pouring --jugs 4 --max-capacity 40 --min-moves 25 --seed 1; pourchase generate pouring --jugs 2 --max-capacity 1000000 --min-moves 1900000 --tap --seed 1; pourchase generate chase --size 5x6 --min-ticks 99 --seed 1";
    insta::assert_snapshot!(desk.run(seeded).out);
}

#[test]
fn a_set_is_different_neat_unique_and_spread() {
    let desk = Desk::with(&[("set/pouring-03.toml", "mine")]);
    let recipe =
        "pouring --jugs 3 --max-capacity 20 --min-moves 3 --max-moves 12 --unique --count 10";
    desk.run(&format!("pourchase generate {recipe} --out set --seed 1")).exits(0).keeps_quiet();
    assert_eq!(desk.read("set/pouring-03.toml"), "mine");
    let answers = (3..=12).map(|moves| format!("{moves} 1\n")).join("");
    desk.run("pourchase solve set/pouring2-* --count -f answer").exits(0).prints(&answers);
    let files =
        (1..=10).map(|number| desk.read(&format!("set/pouring2-{number:02}.toml"))).collect_vec();
    let jugs = |file: &String| {
        let line = file.lines().find(|line| line.starts_with("jugs")).unwrap();
        let numbers =
            line.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok());
        numbers.skip(1).collect::<Vec<u64>>()
    };
    assert!(files.iter().map(jugs).all_unique());
    assert!(files.iter().map(jugs).all(|jugs| jugs.iter().all_unique() && !jugs.contains(&1)));
    for goal in ["measure =", "levels =", "split ="] {
        assert!(files.iter().any(|file| file.contains(goal)), "no {goal}");
    }
}

#[test]
fn every_jug_is_used_in_the_goal_that_was_asked_for() {
    for goal in ["measure", "split", "levels"] {
        let desk = Desk::with(&[]);
        let recipe =
            format!("pouring --jugs 4 --max-capacity 25 --min-moves 4 --max-moves 8 --goal {goal}");
        desk.run(&format!("pourchase generate {recipe} --count 8 --out . --seed 2")).exits(0);
        for file in (1..=8).map(|number| format!("pouring-0{number}.toml")) {
            assert!(desk.read(&file).contains(&format!("\n{goal} = ")));
            let plan = desk.run(&format!("pourchase solve {file} -f plan")).exits(0).out;
            assert!(['A', 'B', 'C', 'D'].iter().all(|&jug| plan.contains(jug)), "{plan}");
        }
    }
}

#[test]
fn where_too_few_exist_it_writes_those_and_says_so() {
    let desk = Desk::with(&[]);
    // Jugs of 2 and 1 measure 1 and 2 in a move, and jugs of 1 and 1 measure 1.
    desk.run("pourchase generate pouring --jugs 2 --max-capacity 2 --tap --goal measure --min-moves 1 --count 9 --out .")
        .exits(0)
        .complains("only 3 of the 9 puzzles exist");
    for capacity in [5, 1_000_000] {
        desk.run(&format!("pourchase generate pouring --jugs 2 --max-capacity {capacity} --min-moves 50000000 --tap"))
            .exits(2)
            .prints("")
            .complains("no such puzzle exists");
    }
}

#[test]
fn out_of_time_it_writes_the_best_that_it_found() {
    let desk = Desk::with(&[]);
    desk.run("pourchase generate chase --size 4x4 --min-ticks 999 --timeout 0.2 > p.toml")
        .exits(3)
        .complains("the best so far");
    desk.run("pourchase solve p.toml").exits(0).says("At tick");
}

#[test]
fn a_request_that_makes_no_sense_is_refused() {
    for (request, complaint) in [
        ("chase --size 1x2 --min-ticks 1 --walkers 3", "a cell for each"),
        ("chase --size 10000x1001 --min-ticks 1", "at most 10,000,000"),
        ("chase --size 5x5 --min-ticks 1 --count 2", "needs --out"),
        ("pouring --jugs 3 --max-capacity 9 --min-moves 5 --max-moves 4", "below the least"),
        ("pouring --jugs 3 --max-capacity 9 --min-moves 5 --tap --goal split", "starting water"),
    ] {
        Desk::with(&[]).run(&format!("pourchase generate {request}")).exits(2).complains(complaint);
    }
}
