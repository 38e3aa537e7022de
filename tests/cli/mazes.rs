//! Chases with a player, and the maps and keys that came with them.

use crate::{Desk, solve};

const PLAYER: &str = "walkers.T.role = 'player'\n";

fn chase(map: &str, keys: &str) -> String {
    format!("kind = 'chase'\nmap = '''\n{}'''\n{keys}", map.replace('/', "\n"))
}

#[test]
fn no_escape_says_why() {
    solve(chase("T#E", PLAYER), "").says("No escape: no way leads through the walls to an exit.");
    solve(chase("TXE", PLAYER), "").says("through the walls and traps");
    solve(chase("+-+-+/|T=.E/+-+-+", PLAYER), "").says("no way leads through the walls");
    let hunter = format!("{PLAYER}walkers.M.role = 'hunter'");
    solve(chase("T....ME", &hunter), "").says("positions that the player can reach were tried");
}

#[test]
fn a_player_that_starts_on_an_exit_needs_no_move() {
    let maze = chase(".E", &format!("{PLAYER}walkers.T.start = [1, 2]"));
    solve(maze, "--format json").says(r#""moves":0,"final":{"T":{"cell":[1,2]}},"trace":[]"#);
}

#[test]
fn without_a_player_the_marks_are_walkers() {
    solve(chase("E.K", "walkers = { E.facing = 'east', K.facing = 'west' }"), "--format answer")
        .prints("1\n");
}

#[test]
fn only_explore_takes_a_lone_walker() {
    let desk =
        Desk::with(&[("g.toml", &chase(".#/..", "walkers.G.start = [2, 2]\nrules.edge = 'open'"))]);
    desk.run("pourchase explore g.toml --format json").exits(0).says(r#""leaves":2"#);
    desk.run("pourchase solve g.toml").exits(2).complains("G is the only walker");
}

#[test]
fn the_picture_of_a_crowded_maze_is_small_and_says_what_it_leaves_out() {
    let side = 157;
    let walls = |row: usize| {
        (0..side).map(|at| ["+-", "+ ", "+:", "+ "][(row + at) % 4]).collect::<String>()
    };
    let (border, cells) = ("+-".repeat(side), "K|X=".repeat(side / 2));
    let rows: String = (1..side).map(|row| format!("/|{cells}E|/{}+", walls(row))).collect();
    let map = format!("{border}+{rows}/|{cells}TE/{border}+");
    let picture = solve(chase(&map, PLAYER), "--format svg").exits(0).says("of each sort").out;
    assert!(picture.len() < 2_000_000, "{}", picture.len());
}
