//! Every stated limit at its edge, under a cap on memory.

use std::fs::File;

use crate::{CUPS, Desk, pouring};

const MOST: u64 = 10u64.pow(18);

fn solve(puzzle: impl AsRef<[u8]>, options: &str) -> crate::Ran {
    crate::solve(puzzle, &format!("--max-memory 64MiB {options}"))
}

fn chase(map: &str, rest: &str) -> String {
    format!("kind = 'chase'\nmap = '''\n{map}\n'''\n{rest}\n")
}

#[test]
fn file_size() {
    let desk =
        Desk::with(&[("p.toml", &format!("{CUPS}#{}", " ".repeat((128 << 20) - CUPS.len() - 1)))]);
    desk.run("pourchase solve p.toml -f answer --max-memory 200MiB").exits(0).prints("7\n");
    desk.run("pourchase solve p.toml -f answer --max-memory 64MiB").exits(3).prints("limit\n");
    File::options()
        .write(true)
        .open(desk.path("p.toml"))
        .unwrap()
        .set_len((128 << 20) + 1)
        .unwrap();
    desk.run("pourchase solve p.toml --max-memory 8MiB").exits(2).complains("larger than 128 MiB");
    desk.run("pourchase import chase < /dev/zero").exits(2).complains("larger than 128 MiB");
}

#[test]
fn jugs_and_capacities() {
    let puzzle = |jugs: &[u64], goal: &str| {
        pouring(&format!("jugs = {jugs:?}; rules.tap = true; goal = {{ {goal} }}"))
    };
    solve(puzzle(&[MOST; 16], &format!("total = {}", 16 * MOST)), "-f answer").prints("16\n");
    solve(puzzle(&[MOST; 16], &format!("total = {}, closest = 'nearest'", u64::MAX)), "-f answer")
        .prints(&format!("16 {}\n", 16 * MOST));
    let uneven: Vec<_> = (0..16).map(|jug| MOST - jug * jug).collect();
    solve(puzzle(&uneven, "measure = 225"), "-f answer").prints("2\n");
    solve(puzzle(&uneven, &format!("measure = {}", u64::MAX)), "-f answer").prints("-1\n");
    solve(puzzle(&[1; 17], "measure = 1"), "").exits(2).complains("the limit is 16");
    solve(puzzle(&[MOST + 1], "measure = 1"), "").exits(2).complains("at most 10^18");
    solve(puzzle(&[1], "measure = 18446744073709551616"), "").exits(2).complains("too large");
}

#[test]
fn a_volume_may_pass_64_bits() {
    let keys = format!(
        "jugs = [{MOST}, {}]; rules.tap = true; goal = {{ measure = 20, minimize = 'volume' }}",
        MOST - 1
    );
    // Twenty fills of the large jug, and every unit of them poured on; 19 small jugs are emptied.
    let most = u128::from(MOST);
    let volume = 20 * most + (20 * most - 20) + 19 * (most - 1);
    solve(pouring(&format!("{keys}; expect.volume = {volume}")), "-f json")
        .exits(0)
        .says(&format!("\"volume\":{volume},"));
}

#[test]
fn names() {
    let named = |length| {
        pouring(&format!(
            "jugs = [{{ capacity = 1, name = '{}' }}]; rules.tap = true; goal.measure = 1",
            "字".repeat(length)
        ))
    };
    solve(named(100), "").exits(0);
    solve(named(101), "").exits(2).complains("1 to 100 characters");
}

#[test]
fn twenty_six_walkers_in_one_group() {
    let letters: Vec<char> = ('A'..='Z').collect();
    let everyone = format!("goal.meet = {letters:?}");
    solve(chase(&String::from_iter(&letters), &everyone), "")
        .exits(0)
        .says("never at the same tick");
    let desk = Desk::with(&[]);
    desk.run("pourchase generate chase --size 10x10 --walkers 26 --min-ticks 20 --seed 1 | pourchase solve -").exits(0).says("Y and Z meet in");
}

/// Ten walkers on ten loops through the middle of a board, each set back along its loop so
/// that it is in the middle at `tick`. The loops take far longer than 10^36 ticks to line up again.
fn chase_that_ends_at(tick: u128) -> String {
    const MIDDLE: [isize; 2] = [20, 50_000];
    const FACINGS: [(&str, [isize; 2]); 4] =
        [("north", [-1, 0]), ("east", [0, 1]), ("south", [1, 0]), ("west", [0, -1])];
    let mut map = vec![vec![b'.'; 2 * MIDDLE[1] as usize + 1]; 2 * MIDDLE[0] as usize + 1];
    let (mut starts, mut tables) = (Vec::new(), String::new());
    for (index, letter) in (0..10).zip('A'..) {
        let (mut facing, (word, turn)) =
            (index % 4, [("right", 1), ("left", 3), ("back", 2)][index / 4]);
        // Every rectangle has an even row and column to itself, so walls on odd ones stop no other.
        let own = [2 + 2 * index as isize, 48_998 + 10 * index as isize];
        let (out, back, aside) = (MIDDLE[facing % 2], own[facing % 2], own[1 - facing % 2]);
        let legs = match word {
            "back" => vec![out, 2 * out, out],
            _ => vec![out, aside, out + back, aside, back],
        };
        let (mut cell, mut poses) = (MIDDLE, Vec::new());
        for (leg, &length) in legs.iter().enumerate() {
            let ahead = |cell: [isize; 2]| [0, 1].map(|axis| cell[axis] + FACINGS[facing].1[axis]);
            for _ in 0..length {
                poses.push((cell, facing));
                cell = ahead(cell);
            }
            if leg + 1 < legs.len() {
                let [row, column] = ahead(cell).map(|place| place as usize);
                map.get_mut(row)
                    .and_then(|row| row.get_mut(column))
                    .into_iter()
                    .for_each(|wall| *wall = b'#');
                poses.push((cell, facing));
                facing = (facing + turn) % 4;
            }
        }
        let (cell, facing) =
            poses[(poses.len() - (tick % poses.len() as u128) as usize) % poses.len()];
        starts.push((cell, letter));
        tables += &format!(
            "walkers.{letter} = {{ facing = '{}', turn = '{word}' }}\n",
            FACINGS[facing].0
        );
    }
    starts
        .iter()
        .for_each(|&([row, column], letter)| map[row as usize][column as usize] = letter as u8);
    let everyone: Vec<_> = starts.iter().map(|start| start.1).collect();
    chase(
        &String::from_utf8(map.join(&b'\n')).unwrap(),
        &format!("{tables}goal.meet = {everyone:?}"),
    )
}

#[test]
fn ticks() {
    let most = 10u128.pow(36);
    solve(chase_that_ends_at(most), "-f answer").exits(0).prints(&format!("{most}\n"));
    solve(chase_that_ends_at(most + 1), "-f answer")
        .exits(3)
        .prints("limit\n")
        .complains(&format!("no meeting within {most} ticks"));
}

#[test]
fn a_million_bad_cells_give_a_short_report() {
    let ran = solve(chase(&format!("CM{}\n", "?".repeat(1_000_000)), ""), "")
        .exits(2)
        .complains("999995 more");
    assert!(ran.err.len() < 4000);
    let keys: String = (0..200).map(|key| format!("key{key} = 1\n")).collect();
    solve(keys + CUPS, "").exits(2).complains("150 more mistakes");
}

#[test]
fn a_column_is_true_in_a_long_line() {
    solve(chase(&format!("CM{}?", ".".repeat(5000)), ""), "").complains("p.toml:3:5003\n");
}

#[test]
fn huge_pictures_stay_small_and_say_what_they_leave_out() {
    let mut rng = fastrand::Rng::with_seed(1);
    let row = |_| {
        (0..1500)
            .map(|_| if rng.u8(..4) == 0 { '#' } else { '.' })
            .chain(['\n'])
            .collect::<String>()
    };
    let map = format!("CM{}", &(0..1500).map(row).collect::<String>()[2..]);
    let long = pouring("jugs = [999979, 999983]; rules.tap = true; goal.measure = 123455");
    for puzzle in [chase(&map, ""), long] {
        let picture = solve(puzzle, "-f svg").exits(0).says("left out").out;
        assert!(picture.len() < 2_000_000 && roxmltree::Document::parse(&picture).is_ok());
    }
}

#[test]
fn a_reason_tells_of_ten_groups_and_counts_the_rest() {
    let reason = |groups: usize| {
        let meet = "['A', 'B'],".repeat(groups);
        let puzzle = format!("kind = 'chase'\nmap = 'A*B'\ngoal.meet = [{meet}]");
        solve(puzzle, "-f json").exits(0).json()["reason"].as_str().unwrap().to_owned()
    };
    let ten = ["A and B never meet: their loops share no cell"; 10].join("; ");
    assert_eq!(reason(10), ten);
    assert_eq!(reason(11), format!("{ten}; and so on for 1 more group"));
    assert_eq!(reason(12), format!("{ten}; and so on for 2 more groups"));
}
