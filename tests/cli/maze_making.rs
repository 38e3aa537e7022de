//! What an author of mazes uses: `explore` and `generate`.

use itertools::Itertools;

use crate::Desk;

fn moves(desk: &Desk, file: &str) -> u64 {
    desk.run(&format!("pourchase solve {file} -f answer")).exits(0).out.trim().parse().unwrap()
}

fn map(file: &str) -> &str {
    file.split("\"\"\"").nth(1).unwrap().trim()
}

/// A hall with many pillars, behind which the hunter sticks.
fn hall(side: usize) -> String {
    let cell = |row: usize, column: usize| match (row, column) {
        (0, 0) => 'T',
        (1, 1) => 'E',
        _ if row + column == 2 * side - 2 => 'M',
        _ if (row * row + 3 * column).is_multiple_of(7) => '#',
        _ => '.',
    };
    let map = (0..side).map(|row| (0..side).map(|at| cell(row, at)).join("")).join("\n");
    format!(
        "kind = 'chase'\nmap = '''\n{map}\n'''\nwalkers = {{ T.role = 'player', M.role = 'hunter' }}"
    )
}

#[test]
fn explore_rates_a_maze_and_its_other_starts() {
    let explore = |name| format!("pourchase explore puzzles/maze/{name}.toml");
    let (first, none) = (explore("stand-still"), explore("no-way-out"));
    let line = format!("cd $REPO; {first}; {first} -f json; {none}; {none} -f json");
    insta::assert_snapshot!(Desk::with(&[]).run(&line).exits(0).out);
}

#[test]
fn a_large_maze_is_counted_and_only_rated_on_request() {
    let desk = Desk::with(&[("hall.toml", &hall(54))]);
    desk.run("pourchase explore hall.toml").exits(0).says("left out (--thorough finds them)");
    let quick = desk.run("pourchase explore hall.toml -f json").json();
    let full = desk.run("pourchase explore hall.toml -f json --thorough").json();
    assert!(quick["dead_ends"].is_null() && quick["hardest"].is_null(), "{quick}");
    assert!(full["dead_ends"].is_u64() && full["hardest"].is_array(), "{full}");
    assert_eq!((&quick["states"], &quick["moves"]), (&full["states"], &2.into()));
    desk.run("pourchase explore hall.toml --thorough --max-memory 16MiB")
        .exits(3)
        .complains("the memory budget ran out (at least");
}

#[test]
fn a_generated_maze_is_true_repeatable_and_needs_its_hunters() {
    let desk = Desk::with(&[]);
    for (size, hunters, least) in [
        ("6x6", 1, 1),
        ("6x6", 1, 50),
        ("8x9", 1, 100),
        ("13x15", 1, 60),
        ("20x20", 1, 40),
        ("3x70", 1, 20),
        ("6x6", 2, 25),
        ("8x8", 9, 8),
        ("5x5", 0, 12),
    ] {
        let recipe = format!("chase --size {size} --hunters {hunters} --min-moves {least}");
        desk.run(&format!("pourchase generate {recipe} --seed 3 --timeout 600 > m.toml")).exits(0);
        let (file, found) = (desk.read("m.toml"), moves(&desk, "m.toml"));
        assert!(found >= least && file.ends_with(&format!("moves = {found}\n")), "{file}");
        assert_eq!(file.matches("role = \"hunter\", steps = 2").count(), hunters, "{file}");
        desk.run(&format!("{} --timeout 600", &file.lines().next().unwrap()[2..])).prints(&file);

        let empty = map(&file).replace(|c: char| c.is_alphabetic() && !"TE".contains(c), ".");
        desk.write(
            "e.toml",
            format!("kind = 'chase'\nwalkers.T.role = 'player'\nmap = '''{empty}'''"),
        );
        assert_eq!(moves(&desk, "e.toml") < found, hunters > 0, "{file}");
    }
}

/// This one takes rounds that are long enough for a second thread.
#[test]
fn a_seed_gives_one_maze() {
    let line = "pourchase generate chase --size 6x6 --min-moves 95 --seed 1 --timeout 600";
    insta::assert_snapshot!(Desk::with(&[]).run(line).exits(0).out);
}

/// All eight ways to turn and reflect a map, with every wall drawn alike.
fn views(map: &str) -> Vec<Vec<String>> {
    let turn = |rows: &Vec<String>| {
        let column = |at| rows.iter().rev().map(|row| char::from(row.as_bytes()[at])).collect();
        Some((0..rows[0].len()).map(column).collect())
    };
    let rows = map.replace('|', "-").lines().map(String::from).collect_vec();
    let flipped = rows.iter().rev().cloned().collect();
    [rows, flipped]
        .into_iter()
        .flat_map(|rows| std::iter::successors(Some(rows), turn).take(4))
        .collect()
}

#[test]
fn a_set_of_mazes_is_spread_unique_and_different() {
    let desk = Desk::with(&[]);
    let recipe = "chase --size 5x5 --min-moves 8 --max-moves 17 --unique --count 10";
    desk.run(&format!("pourchase generate {recipe} --out set --seed 1")).exits(0).keeps_quiet();
    let answers = (8..=17).map(|moves| format!("{moves} 1\n")).join("");
    desk.run("pourchase solve set --count -f answer").exits(0).prints(&answers);

    // So small a board has few mazes, and each of them in up to eight views.
    let recipe = "chase --size 2x2 --hunters 0 --min-moves 1 --max-moves 3 --count 12";
    desk.run(&format!("pourchase generate {recipe} --out . --seed 1")).exits(0);
    let files = (1..=12).map(|number| desk.read(&format!("chase-{number:02}.toml")));
    assert!(files.map(|file| views(map(&file)).into_iter().min()).all_unique());
}

#[test]
fn out_of_time_it_writes_the_hardest_maze_that_it_found() {
    let desk = Desk::with(&[]);
    let ran =
        desk.run("pourchase generate chase --size 4x4 --min-moves 999 --timeout 0.5 > m.toml");
    ran.exits(3).complains(&format!("the best so far takes {} moves", moves(&desk, "m.toml")));
}

#[test]
fn a_maze_that_makes_no_sense_is_refused() {
    for (request, complaint) in [
        ("--size 1x9 --min-moves 5", "at least 2 rows"),
        ("--size 101x100 --min-moves 5", "at most 10,000 cells"),
        ("--size 2x2 --min-moves 5 --hunters 4", "a cell for each hunter"),
        ("--size 9x9 --min-moves 5 --hunters 23", "at most 22 hunters"),
        ("--size 5x5 --min-moves 1 --max-moves 2", "no hunter matters"),
        ("--size 5x5 --min-moves 5 --walkers 3", "cannot be used with"),
        ("--size 5x5 --min-ticks 5 --hunters 1", "cannot be used with"),
        ("--size 5x5 --hunters 1", "--min-moves"),
    ] {
        let line = format!("pourchase generate chase {request}");
        Desk::with(&[]).run(&line).exits(2).complains(complaint);
    }
}
