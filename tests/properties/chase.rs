use std::collections::HashSet;

use pourchase::chase::{Edge, Obstacle, Pose, Puzzle};
use pourchase::{Budget, Game, Verdict};

use crate::cases;
use crate::plain_chase::{self, GONE, Plain};

fn load(plain: &Plain) -> Puzzle {
    match pourchase::load(&plain.toml())
        .unwrap_or_else(|error| panic!("{error}\n{}", plain.toml()))
        .game
    {
        Game::Chase(puzzle) => puzzle,
        _ => unreachable!(),
    }
}

fn plain_poses(puzzle: &Puzzle, poses: &[Pose]) -> Vec<plain_chase::Pose> {
    poses
        .iter()
        .map(|&pose| match puzzle.rules().is_gone(pose) {
            true => GONE,
            false => (pose.cell.row as i32, pose.cell.column as i32, pose.facing as usize),
        })
        .collect()
}

fn cells(poses: &[plain_chase::Pose]) -> HashSet<(i32, i32)> {
    poses.iter().filter(|&&pose| pose != GONE).map(|&(row, column, _)| (row, column)).collect()
}

fn obstacle(plain: &Plain, group: &[usize]) -> Obstacle {
    let leaves = |&walker: &usize| {
        Some((plain.orbit(walker).0.iter().position(|&pose| pose == GONE)?, walker))
    };
    if let Some((tick, walker)) = group.iter().filter_map(leaves).min() {
        return Obstacle::Leaves((b'A' + walker as u8).into(), tick as u32);
    }
    let loops = group
        .iter()
        .map(|&walker| plain.orbit(walker))
        .map(|(poses, lead_in)| cells(&poses[lead_in..]));
    match loops.reduce(|shared, cells| &shared & &cells).unwrap().len() {
        0 => Obstacle::NoSharedCell,
        shared => Obstacle::OutOfStep(shared as u64),
    }
}

#[test]
fn congruences_agree_with_stepping() {
    let (mut late, mut swaps, mut never) = (0, 0, 0);
    for mut rng in cases(6000) {
        let plain = Plain::random(&mut rng);
        let puzzle = load(&plain);
        let outcome = puzzle.solve(&Budget::default());
        for (walker, orbit) in outcome.orbits.iter().enumerate() {
            let (poses, lead_in) = plain.orbit(walker);
            let found = (orbit.lead_in as usize, orbit.period as usize, orbit.visited());
            assert_eq!(
                found,
                (lead_in, poses.len() - lead_in, cells(&poses).len()),
                "{}",
                plain.toml()
            );
        }
        match (&outcome.verdict, plain.solve(&plain.groups)) {
            (Verdict::Solved(solution), Some((trace, group))) => {
                assert_eq!(
                    (solution.ticks as usize, &solution.group),
                    (trace.len() - 1, group),
                    "{}",
                    plain.toml()
                );
                assert_eq!(
                    Some(&plain_poses(&puzzle, &solution.end)),
                    trace.last(),
                    "{}",
                    plain.toml()
                );
                let mut found = Vec::new();
                outcome
                    .trace::<()>(u64::MAX, |_, poses| {
                        found.push(plain_poses(&puzzle, poses));
                        Ok(())
                    })
                    .unwrap();
                assert_eq!(found, trace, "{}", plain.toml());
                late += u32::from(
                    outcome
                        .orbits
                        .iter()
                        .all(|orbit| solution.ticks > (orbit.lead_in + orbit.period).into()),
                );
                let end = &trace[trace.len() - 1];
                let is_swap = cells(&[end[group[0]], end[group[1]]]).len() == 2;
                assert_eq!(solution.is_swap(), is_swap, "{}", plain.toml());
                swaps += u32::from(is_swap);
            }
            (Verdict::Unsolvable(obstacles), None) => {
                let expected: Vec<_> =
                    plain.groups.iter().map(|group| obstacle(&plain, group)).collect();
                assert_eq!(obstacles, &expected, "{}", plain.toml());
                never += 1;
            }
            (verdict, expected) => {
                panic!("expected {expected:?}, got {verdict:?}\n{}", plain.toml())
            }
        }
    }
    assert!(
        late > 200 && swaps > 200 && never > 200,
        "too few of a sort: {late}, {swaps}, {never}"
    );
}

#[test]
fn the_library_shows_the_rules_as_they_were_written() {
    for mut rng in cases(100) {
        let plain = Plain::random(&mut rng);
        let puzzle = load(&plain);
        let (rules, board) = (puzzle.rules(), puzzle.rules().board());
        assert_eq!(
            (board.rows() as usize, board.columns() as usize),
            (plain.walls.len(), plain.walls[0].len())
        );
        assert_eq!(
            (rules.edge() == Edge::Wrap, rules.swap_meets()),
            (plain.edge == "wrap", plain.swap_meets)
        );
    }
}

#[test]
fn a_survey_has_the_first_meeting_of_every_pair() {
    for mut rng in cases(500) {
        let plain = Plain::random(&mut rng);
        let puzzle = load(&plain);
        let pairs = puzzle.rules().explore(&Budget::default()).unwrap().pairs;
        assert_eq!(pairs.len(), plain.starts.len() * (plain.starts.len() - 1) / 2);
        for (pair, meeting) in pairs {
            let ticks = plain.solve(&[pair.into()]).map(|(trace, _)| trace.len() as u128 - 1);
            assert_eq!(meeting.ok(), ticks, "{pair:?}\n{}", plain.toml());
        }
    }
}
