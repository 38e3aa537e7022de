use fastrand::Rng;
use pourchase::chase::maze::{self, Axis, Obstacle, Role};
use pourchase::chase::{Board, Cell, Edge, Facing, Mark, Setup, Side, Walker};
use pourchase::view::{self, Style};
use pourchase::{Budget, Detail, Figure, Game, Puzzle, Ruling, Status, Verdict, snapshot};
use serde_json::{Value, json};

use crate::plain_maze::{Habit, MOVES, Plain, Reply, State};
use crate::{cases, pick};

fn load(plain: &Plain, rng: &mut Rng) -> (Puzzle, String) {
    let text = plain.toml(rng);
    (pourchase::load(&text).unwrap_or_else(|error| panic!("{error}\n{text}")), text)
}

fn walkers(plain: &Plain, state: &State) -> Value {
    let others = plain.others.iter().zip(&state.others).filter_map(|(&(letter, habit), other)| {
        let (cell, facing) = (*other)?;
        Some(match habit {
            Habit::Hunter(..) => (letter, json!({ "cell": cell })),
            Habit::Patrol(_) => (letter, json!({ "cell": cell, "facing": MOVES[facing] })),
        })
    });
    others.chain([(plain.player, json!({ "cell": state.player }))]).collect()
}

#[test]
fn the_escape_is_the_first_of_the_shortest() {
    let (mut long, mut walled_in, mut exhausted, mut collided, mut switched) = (0, 0, 0, 0, 0);
    for mut rng in cases(4000) {
        let plain = Plain::random(&mut rng);
        let ((puzzle, text), (best, solutions, states)) = (load(&plain, &mut rng), plain.solve());
        let outcome = puzzle.solve_and_count(&Budget::default());
        assert_eq!(outcome.figure(Figure::Solutions), Some(solutions), "{text}");
        let Detail::Maze(detail) = &outcome.detail else { panic!("{text}") };
        let Some(best) = best else {
            match detail.verdict {
                Verdict::Unsolvable(Obstacle::WalledIn) => walled_in += 1,
                Verdict::Unsolvable(Obstacle::Exhausted(tried)) if tried == states as u64 => {
                    exhausted += 1;
                }
                ref verdict => panic!("{verdict:?}\n{text}"),
            }
            continue;
        };
        let (mut state, mut trace) = (plain.start.clone(), Vec::new());
        for &way in &best {
            let (Reply::On(next) | Reply::Won(next)) = plain.play(&state, way) else { panic!() };
            trace.push(json!({ "move": MOVES[way], "walkers": walkers(&plain, &next) }));
            state = next;
        }
        let mut written = Vec::new();
        view::json(&mut written, "-", &outcome, &Style::default()).unwrap();
        let found: Value = serde_json::from_slice(&written).unwrap();
        let found = [&found["moves"], &found["trace"], &found["final"]];
        assert_eq!(found, [&json!(best.len()), &json!(trace), &walkers(&plain, &state)], "{text}");
        long += usize::from(best.len() >= 10);
        collided += usize::from(state.others.contains(&None));
        switched += usize::from(state.is_switched);
    }
    let seen = [long, walled_in, exhausted, collided, switched];
    assert!(seen.iter().all(|&cases| cases >= 20), "{seen:?}");
}

#[test]
fn any_walk_is_judged_by_the_rules() {
    for mut rng in cases(2000) {
        let plain = Plain::random(&mut rng);
        let (puzzle, text) = load(&plain, &mut rng);
        let (mut state, mut plan) = (plain.start.clone(), String::new());
        let (ending, moves) = loop {
            // Mostly moves that go on, so that the walks get somewhere.
            let goes_on = |&way: &usize| matches!(plain.play(&state, way), Reply::On(_));
            let tries = [(); 6].map(|()| rng.usize(..5));
            let (way, made) =
                (tries.into_iter().find(goes_on).unwrap_or(tries[0]), plan.lines().count());
            plan += &format!("{}\n", MOVES[way]);
            match plain.play(&state, way) {
                _ if plain.starts_on_exit() => break ("escaped already", 0),
                Reply::Illegal => break ("is illegal", made),
                Reply::Caught => break ("catches", made),
                Reply::Won(_) => break ("The plan works", made + 1),
                Reply::On(_) if made == 30 => break ("not reached", made + 1),
                Reply::On(next) => state = next,
            }
        };
        let judgement = puzzle.solve(&Budget::default()).judge(&plan).unwrap();
        assert!(judgement.reason.contains(ending), "{ending}: {judgement:?}\n{plan}{text}");
        assert_eq!(judgement.moves, Some(moves as u64), "{plan}{text}");
        assert_ne!(judgement.ruling, Ruling::Unreadable, "{plan}{text}");
    }
}

#[test]
fn every_drawing_of_a_map_is_the_same_maze_and_is_written_back() {
    for mut rng in cases(2000) {
        let plain = Plain::random(&mut rng);
        let ((one, text), (other, _)) = (load(&plain, &mut rng), load(&plain, &mut rng));
        let again = pourchase::load(&one.to_toml()).unwrap();
        let [Game::Maze(one), Game::Maze(other), Game::Maze(again)] =
            [one, other, again].map(|it| it.game)
        else {
            panic!("{text}")
        };
        assert!(one == other && one == again, "{text}");
    }
}

#[test]
fn what_is_built_in_code_is_refused_or_can_be_written_as_a_file() {
    let (mut mazes, mut chases) = (0, 0);
    for mut rng in cases(6000) {
        let Ok(mut board) = Board::new(rng.u32(..8), rng.u32(..8)) else { continue };
        let (rows, columns) = (board.rows(), board.columns());
        let cell = |rng: &mut Rng| match rng.u8(..30) {
            0 => Cell {
                row: pick(rng, &[0, rows, u32::MAX]),
                column: pick(rng, &[columns, u32::MAX]),
            },
            _ => Cell { row: rng.u32(..rows), column: rng.u32(..columns) },
        };
        for _ in 0..rng.u8(..9) {
            let (at, facing) = (cell(&mut rng), pick(&mut rng, &Facing::CLOCKWISE));
            let sides = [Side::Open, Side::Wall, Side::ClosedGate, Side::OpenGate, Side::Door];
            let marks =
                [None, Some(Mark::Exit), Some(Mark::Exit), Some(Mark::Trap), Some(Mark::Key)];
            let _ = match rng.u8(..3) {
                0 => board.set_block(at, rng.bool()),
                1 => board.set_mark(at, pick(&mut rng, &marks)),
                _ => board.set_side(at, facing, pick(&mut rng, &sides)),
            };
        }
        let letters = ['T', pick(&mut rng, &['m', 'M', 'M', 'M', 'T', 'E', 'é'])];
        let [one, other] = letters.map(|letter| Walker::new(letter, cell(&mut rng)));
        let mut setup = Setup::new(board.clone(), vec![one.clone(), other.clone()]);
        setup.edge = pick(&mut rng, &[Edge::Wall, Edge::Wrap, Edge::Open]);
        let chase = setup.puzzle([pick(&mut rng, &["TM", "mt", "TT", "T", "TE"])]).map(Game::Chase);
        let hunter = Role::Hunter { steps: rng.u8(..=10), prefer: Axis::Vertical };
        let roles = [Role::Player, pick(&mut rng, &[hunter, hunter, Role::Player])];
        let walkers = [one, other].into_iter().zip(roles);
        let walkers = walkers.map(|(walker, role)| maze::Walker { role, ..walker.into() });
        let maze = maze::Puzzle::new(board, walkers.collect(), Default::default()).map(Game::Maze);
        (mazes, chases) = (mazes + u32::from(maze.is_ok()), chases + u32::from(chase.is_ok()));
        for built in [maze, chase].into_iter().flatten().map(Puzzle::from) {
            let text = built.to_toml();
            let loaded = pourchase::load(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            let [built, loaded] =
                [built, loaded].map(|it| snapshot::body(&it.solve(&Budget::default())));
            assert_eq!(built, loaded);
        }
    }
    assert!(mazes >= 200 && chases >= 200, "{mazes} {chases}");
}

#[test]
fn a_lone_walker_that_is_solved_all_the_same_meets_nobody() {
    let puzzle = pourchase::load_setup("kind = 'chase'\nmap = 'G.'\nrules.edge = 'open'").unwrap();
    let outcome = puzzle.solve(&Budget::default());
    assert_eq!(outcome.status(), Status::Unsolvable);
    view::text(&mut Vec::new(), &outcome, &Style::default()).unwrap();
    view::svg(&mut Vec::new(), &outcome, &Style::default()).unwrap();
    assert_eq!(pourchase::load_setup(&puzzle.to_toml()).unwrap().to_toml(), puzzle.to_toml());
}
