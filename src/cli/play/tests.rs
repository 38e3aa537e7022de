//! The player's screens, on ratatui's test back end.

use std::time::Duration;

use crate::budget::Budget;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::player::Player;

const CUPS: &str =
    "kind = 'pouring'\ntitle = 'Cups'\njugs = [{ capacity = 8, start = 8 }, 5, 3]\ngoal.split = 2";
const TAP: &str =
    "kind = 'pouring'\njugs = [3, 5]\nrules = { tap = true, drain = false }\ngoal.measure = 1";
const CHASE: &str = "kind = 'chase'\nmap = \"*....\\nM....\\n.C.*.\"\nwalkers.C.name = 'cat'";
const MAZE: &str = include_str!("../../../puzzles/maze/portcullis.toml");

/// The screen after some keys. `<` and `>` are the arrows, `$` is End, and `~` waits a second.
fn screen(puzzle: &str, keys: &str, (width, height): (u16, u16)) -> String {
    let puzzle = crate::puzzle::load(puzzle).unwrap();
    let outcome = puzzle.solve(&Budget::default());
    let mut player = Player::new(&outcome, Budget::default(), false);
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    for key in keys.chars() {
        let key = match key {
            '~' => {
                player.wait(Duration::from_secs(1));
                continue;
            }
            '<' => KeyCode::Left,
            '>' => KeyCode::Right,
            '↑' => KeyCode::Up,
            '↓' => KeyCode::Down,
            '$' => KeyCode::End,
            '\n' => KeyCode::Enter,
            key => KeyCode::Char(key),
        };
        assert!(player.press(key).is_continue());
        player.think();
    }
    terminal.draw(|frame| player.draw(frame)).unwrap();
    terminal.backend().to_string()
}

#[track_caller]
fn shows(puzzle: &str, keys: &str, expected: &str) {
    let screen = screen(puzzle, keys, (100, 24));
    assert!(screen.contains(expected), "after {keys:?}, no {expected:?} in\n{screen}");
}

#[test]
fn screens() {
    insta::assert_snapshot!("watching", screen(CUPS, ">>>><", (80, 20)));
    insta::assert_snapshot!("trying", screen(CUPS, "t122", (80, 20)));
    insta::assert_snapshot!("small_window", screen(CUPS, ">", (36, 11)));
    insta::assert_snapshot!("chase", screen(CHASE, ">>>", (70, 16)));
    insta::assert_snapshot!("maze", screen(MAZE, "t<↓↓~~", (70, 19)));
    insta::assert_snapshot!("maze_escaped", screen(MAZE, "$", (70, 19)));
}

#[test]
fn time_runs_at_the_chosen_speed_and_stops_at_the_end() {
    shows(CUPS, " ~", "Move 2 of 7");
    shows(CUPS, " ~ ~~", "Move 2 of 7");
    shows(CUPS, "+ ~", "Move 4 of 7");
    shows(CUPS, "-- ~", "Move 1 of 7");
    shows(CUPS, " ~~~~~", "Move 7 of 7: pour C → A (3). Done.");
    shows(CUPS, "$>> ~", "Move 2 of 7");
    shows(CHASE, "++++++ ~", "they meet");
}

#[test]
fn any_step_is_one_jump_away() {
    shows(CUPS, "g5\n", "Move 5 of 7");
    shows(CHASE, "g1e9\n", "Tick 1000000000, after");
    shows(CHASE, "g10^99\n>", &format!("Tick {}", 10u128.pow(36)));
    let huge = "kind = 'pouring'\njugs = [999_999_999_999_999_999, 1]\nrules.tap = true\ngoal.measure = 400_000_000_000_000_000";
    shows(huge, "$", "400000000000000000/999999999999999999");
}

#[test]
fn own_moves_are_judged_undone_and_compared() {
    shows(CUPS, "t21", "Cannot pour B → A: B is already empty.");
    shows(CUPS, "tf", "there is no tap");
    shows(CUPS, "t1223u", "Your move 1: pour A → B.");
    shows(CUPS, "t\n>>\n", "Your move 1: pour A → C.");
    shows(CUPS, "t12233123122331", "You reached the goal: 7 moves, which is optimal.");
    shows(CUPS, "t1332133221321332", "You reached the goal: 8 moves; 7 is the best.");
}

#[test]
fn trying_first_keeps_the_answer_back_until_it_is_asked_for() {
    let puzzle = crate::puzzle::load(CUPS).unwrap();
    let outcome = puzzle.solve(&Budget::default());
    let mut player = Player::new(&outcome, Budget::default(), true);
    let mut terminal = Terminal::new(TestBackend::new(100, 24)).unwrap();
    for (key, shows_answer) in [('1', false), ('2', false), ('t', true)] {
        assert!(player.press(KeyCode::Char(key)).is_continue());
        terminal.draw(|frame| player.draw(frame)).unwrap();
        assert_eq!(terminal.backend().to_string().contains('7'), shows_answer, "after {key}");
    }
}

#[test]
fn hints_start_from_where_the_user_is() {
    shows(CUPS, "th", "Hint: pour A → B (7 moves to go).");
    shows(CUPS, "t1332h", "Hint: pour A → C (6 moves to go).");
    shows(TAP, "t1f2fh", "The goal can no longer be reached");
    shows(&CUPS.replace('8', "7"), "h", "The goal cannot be reached.");
}

#[test]
fn the_view_follows_a_walker_across_a_large_map() {
    let open = format!("{}\\n", ".".repeat(300)).repeat(298);
    let map = format!("kind = 'chase'\nmap = \"M{0}\\n{open}{0}C\"", ".".repeat(299));
    shows(&map, "", "C↑");
    shows(&map, "g150\n", "C↑");
    shows(&map, "g150\nf", "M→");
}

#[test]
fn every_window_size_shows_how_to_quit() {
    let many = format!(
        "kind = 'pouring'\njugs = {:?}\nrules.tap = true\ngoal.measure = 1",
        [10u64.pow(18); 16]
    );
    for (puzzle, keys) in [(CUPS, ">"), (CUPS, "t1"), (CHASE, ">"), (&many, "<f")] {
        for size in itertools::iproduct!([1, 12, 24, 31, 56, 200], [0, 1, 4, 9, 12, 16, 70]) {
            let screen = screen(puzzle, keys, size);
            assert!(size.0 < 12 || size.1 < 4 || screen.contains("quit"), "{screen}");
        }
    }
}

#[test]
fn a_maze_says_what_stops_a_move_and_scrolls() {
    shows(MAZE, "t>", "Cannot go east: there is a wall east of [3, 4].");
    shows(MAZE, "t↑~~", "Mummy (M) catches explorer (T) in [2, 4]. Undo a move.");
    shows(MAZE, "t↑~~uh", "Hint: go west (28 moves to go).");
    assert!(screen(MAZE, "$", (36, 11)).contains("from ["));
}
