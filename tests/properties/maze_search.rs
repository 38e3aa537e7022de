//! The fast searches through a maze, and what `explore` finds, against brute force.

use std::collections::HashSet;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use pourchase::chase::Cell;
use pourchase::chase::maze::{Depth, Move, Obstacle, Puzzle, Start, Walker};
use pourchase::{Budget, Game, Resource, Verdict};

use crate::plain_maze::{Plain, Reply, State};
use crate::{cases, pick};

fn load(plain: &Plain, rng: &mut Rng) -> (Puzzle, String) {
    let text = plain.toml(rng);
    let Game::Maze(maze) = pourchase::load(&text).unwrap().game else { panic!("{text}") };
    (maze, text)
}

/// Boards of several squares, on which the search by sets has time to take its turn.
fn wide_hunt(rng: &mut Rng) -> Plain {
    let size = pick(rng, &[(9, 9), (3, 18), (18, 3), (8, 8), (2, 16), (10, 5)]);
    Plain::of_size(rng, size, true)
}

#[test]
fn hunts_across_several_squares_agree_with_brute_force() {
    let (mut escapes, mut long_proofs) = (0, 0);
    for mut rng in cases(250) {
        let plain = wide_hunt(&mut rng);
        let ((maze, text), (best, _, states)) = (load(&plain, &mut rng), plain.solve());
        let best = best.map(|ways| ways.into_iter().map(|way| Move::ALL[way]).collect_vec());
        match maze.solve(&Budget::default()).verdict {
            Verdict::Solved(solution) => assert_eq!(Some(solution.moves), best, "{text}"),
            Verdict::Unsolvable(Obstacle::Exhausted(tried)) => {
                assert_eq!((tried, &best), (states as u64, &None), "{text}");
                long_proofs += usize::from(tried > 100);
            }
            Verdict::Unsolvable(_) => assert_eq!(best, None, "{text}"),
            Verdict::Limit(limit) => panic!("{limit}\n{text}"),
        }
        // Two hunters on a small board would be placed in every way, which is slow.
        if plain.others.len() != 2 || maze.board().rows() == 9 {
            let survey = maze.explore(Depth::Quick, &Budget::default()).unwrap();
            assert_eq!(survey.states, states as u64, "{text}");
        }
        escapes += usize::from(best.is_some());
    }
    assert!(escapes >= 50 && long_proofs >= 3, "{escapes} and {long_proofs}");
}

fn dead_ends(plain: &Plain) -> usize {
    let (mut dead, mut open) = (HashSet::new(), vec![plain.start.clone()]);
    while let Some(state) = open.pop() {
        if dead.insert(state.clone()) {
            open.extend((0..5).filter_map(|way| match plain.play(&state, way) {
                Reply::On(next) => Some(next),
                _ => None,
            }));
        }
    }
    loop {
        let before = dead.clone();
        dead.retain(|state| {
            (0..5).all(|way| match plain.play(state, way) {
                Reply::On(next) => before.contains(&next),
                reply => !matches!(reply, Reply::Won(_)),
            })
        });
        if dead.len() == before.len() {
            return dead.len();
        }
    }
}

/// The moves from these cells, by the walkers' places, if a file could start there and escape.
fn moves_from(plain: &mut Plain, maze: &Puzzle, cells: &[(i32, i32)]) -> Option<u64> {
    let (mut others, before) = (cells.to_vec(), plain.start.clone());
    let player = others.remove(maze.player());
    let is_sound = cells.iter().all_unique() && cells.iter().all(|&it| plain.at(it, None) != '#');
    let placed = before.others.iter().zip(others).map(|(was, cell)| Some((cell, (*was)?.1)));
    let start = State { player, others: placed.collect(), is_switched: false };
    if !is_sound || "XE".contains(plain.at(player, None)) || start == before {
        return None;
    }
    plain.start = start;
    let best = plain.solve().0;
    plain.start = before;
    best.map(|best| best.len() as u64)
}

#[test]
fn a_survey_agrees_with_brute_force() {
    let (mut partly_dead, mut with_waits) = (0, 0);
    for mut rng in cases(600) {
        let size = (rng.i32(1..=3), 4);
        let mut plain = Plain::of_size(&mut rng, size, false);
        let ((maze, text), (best, _, states)) = (load(&plain, &mut rng), plain.solve());
        let survey = maze.explore(Depth::Quick, &Budget::default()).unwrap();
        let dead = if plain.starts_on_exit() { 0 } else { dead_ends(&plain) };
        let waits = best.map(|best| best.iter().filter(|&&way| way == 4).count());
        let found = (survey.states, survey.dead_ends, survey.solution.map(|best| best.waits()));
        assert_eq!(found, (states as u64, Some(dead as u64), waits), "{text}");
        partly_dead += usize::from(0 < dead && dead < states);
        with_waits += usize::from(waits > Some(0));

        let numbers = |cell: Cell| (cell.row as i32 + 1, cell.column as i32 + 1);
        let (hardest, walkers) = (survey.hardest.unwrap(), maze.walkers().len());
        for Start { cells, moves, .. } in &hardest {
            let cells = cells.iter().copied().map(numbers).collect_vec();
            assert_eq!(moves_from(&mut plain, &maze, &cells), Some(*moves), "{text}");
        }
        for moved in (0..walkers).map(Some).chain((walkers == 2).then_some(None)) {
            let cells_of = |walker: usize| match moved.is_none_or(|moved| moved == walker) {
                true => iproduct!(1..=size.0, 1..=size.1).collect(),
                false => vec![numbers(maze.walkers()[walker].start)],
            };
            let is_moved = |(&cell, walker): (&(i32, i32), &Walker)| cell != numbers(walker.start);
            let starts = (0..walkers)
                .map(cells_of)
                .multi_cartesian_product()
                .filter(|cells| moved.is_some() || cells.iter().zip(maze.walkers()).all(is_moved));
            let longest = starts.filter_map(|cells| moves_from(&mut plain, &maze, &cells));
            let found = hardest.iter().filter(|start| start.moved == moved).map(|it| it.moves);
            assert_eq!(found.collect_vec(), longest.k_largest(3).collect_vec(), "{text}");
        }
    }
    assert!(partly_dead >= 20 && with_waits >= 3, "{partly_dead} and {with_waits}");
}

#[test]
fn too_little_memory_is_a_limit_and_never_another_answer() {
    let mut limits = 0;
    for mut rng in cases(300) {
        let (maze, text) = load(&wide_hunt(&mut rng), &mut rng);
        let budget = Budget { memory: 1 << rng.u32(8..15), ..Budget::default() };
        match maze.solve(&budget).verdict {
            Verdict::Limit(limit) => limits += usize::from(limit.resource == Resource::Memory),
            verdict => {
                let full = maze.solve(&Budget::default()).verdict;
                assert_eq!(format!("{verdict:?}"), format!("{full:?}"), "{text}");
            }
        }
    }
    assert!((50..250).contains(&limits), "{limits}");
}
