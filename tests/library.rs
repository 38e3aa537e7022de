//! The library without TOML, and with values that do not belong together. No call may panic.

use pourchase::chase::{self, Board, Cell, Facing, Pose, Turn, maze};
use pourchase::pouring::{Closest, Goal, Illegal, Jug, Minimize, Move, Pattern, Setup, Target};
use pourchase::{Budget, Game, Request};

fn jugs(capacities: &[u64]) -> Setup {
    Setup {
        jugs: capacities.iter().map(|&capacity| Jug::new(capacity)).collect(),
        tap: true,
        ..Setup::default()
    }
}

fn pattern(jug: usize, level: u64) -> Pattern {
    [(jug, level)].into_iter().collect()
}

#[test]
fn code_is_refused_for_what_a_file_is() {
    let named = |name: &str| Jug { name: name.into(), ..Jug::new(3) };
    let volume = Goal { minimize: Minimize::Volume, ..Target::Measure(1).into() };
    let closest = Goal { closest: Some(Closest::Below), ..Target::Amounts(vec![1]).into() };
    let one = || Goal::from(Target::Measure(1));
    for (setup, goal, complaint) in [
        (jugs(&[]), one(), "no jugs"),
        (jugs(&[1; 17]), one(), "the limit is 16"),
        (jugs(&[u64::MAX; 2]), one(), "at most 10^18"),
        (Setup { tap: false, ..jugs(&[3]) }, one(), "no tap"),
        (Setup { places: 200, ..jugs(&[3]) }, one(), "decimal places"),
        (
            Setup { jugs: vec![Jug { start: 4, ..Jug::new(3) }], ..jugs(&[]) },
            one(),
            "its capacity is 3",
        ),
        (Setup { jugs: vec![Jug::new(3), named("a")], ..jugs(&[]) }, one(), "both called"),
        (Setup { forbid: vec![pattern(9, 1)], ..jugs(&[3]) }, one(), "no jug at position 9"),
        (Setup { forbid: vec![pattern(0, 0)], ..jugs(&[3]) }, one(), "starts in"),
        (Setup { max_moves: Some(3), ..jugs(&[3]) }, volume, "does not go with"),
        (jugs(&[3]), closest, "does not go with"),
        (jugs(&[3]), Target::Levels(pattern(1, 1)).into(), "no jug at position 1"),
        (jugs(&[3, 3]), Target::Split { jugs: 0, water: 0 }.into(), "2 or more"),
    ] {
        let invalid = setup.puzzle(goal).unwrap_err().to_string();
        assert!(invalid.contains(complaint), "no {complaint:?} in {invalid}");
    }
}

#[test]
fn foreign_jugs_and_levels_are_no_states() {
    let rules = jugs(&[3, 5]).rules().unwrap();
    for (levels, step) in
        [(&[3, 0][..], Move::Pour(0, 9)), (&[3], Move::Fill(0)), (&[4, 0], Move::Fill(0))]
    {
        assert_eq!(rules.apply(&mut levels.to_vec(), step), Err(Illegal::Foreign));
    }
    for rules in [rules, jugs(&[2; 9]).rules().unwrap()] {
        assert_eq!(rules.explore(pattern(99, 0), &Budget::default()).unwrap().states, 0);
    }
    for target in
        [Target::Split { jugs: 3, water: 9 }, Target::Total(9), Target::Levels(pattern(9, 0))]
    {
        assert!(!target.holds(&[u64::MAX; 2]));
    }
    let huge = jugs(&[3, 5]).puzzle(Target::Amounts(vec![u64::MAX; 2])).unwrap();
    assert!(
        huge.resumed(&[9; 20], u64::MAX).solve(&Budget::default()).verdict.solution().is_none()
    );
}

#[test]
fn foreign_cells_and_walkers_are_off_the_board() {
    let load = |name| {
        pourchase::load(&std::fs::read_to_string(format!("puzzles/{name}.toml")).unwrap())
            .unwrap()
            .game
    };
    let [Game::Chase(watched), Game::Maze(small), Game::Maze(large)] =
        ["chase/doughnut", "maze/first-lesson", "maze/tomb"].map(load)
    else {
        unreachable!()
    };
    let boards: [&Board; 3] = [watched.rules().board(), small.board(), large.board()];
    for cell in [Cell { row: 900, column: 0 }, Cell { row: u32::MAX - 1, column: u32::MAX - 1 }] {
        for (board, facing) in itertools::iproduct!(boards, Facing::CLOCKWISE) {
            assert_eq!((board.mark(cell), board.step(cell, facing, true)), (None, None), "{cell}");
            let _ = (
                board.is_wall(cell),
                board.side(cell, facing),
                watched.rules().step(Pose { cell, facing }, Turn::Left),
            );
        }
    }
    assert!(!watched.rules().meets(&[0, 9], &[], &[]) && !watched.rules().meets(&[], &[], &[]));
    for (one, other) in [(&small, &large), (&large, &small)] {
        assert_eq!(one.opening().cell(99), None);
        let _ = (one.is_won(&other.opening()), one.turn(&mut other.opening(), maze::Move::Wait));
    }
    let recipe = chase::Recipe { rows: 0, columns: u32::MAX, walkers: 2 };
    assert!(recipe.generate(&Request::default(), &Budget::default()).is_err());
}
