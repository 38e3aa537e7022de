//! Written plans and their rulings. Adding a plan to `plans.txt` adds a test.

use pourchase::view::{self, Style};
use pourchase::{Budget, Figure, Ruling};

#[test]
fn each_plan_gets_its_ruling_however_its_lines_end() {
    let mut wrong = Vec::new();
    for section in include_str!("plans.txt").split("\n=== ").skip(1) {
        let mut parts = section.split("\n--- ");
        let keys = parts.next().unwrap().replace("; ", "\n");
        let kind = if keys.starts_with("map") { "chase" } else { "pouring" };
        let puzzle = pourchase::load(&format!("kind = '{kind}'\n{keys}")).unwrap();
        let outcome = puzzle.solve(&Budget::default());
        for (expected, plan) in parts.map(|part| part.split_once('\n').unwrap()) {
            for end in ["\n", " \r\n", "\r"] {
                let judgement = outcome.judge(&plan.replace('\n', end)).unwrap();
                let number = match judgement.ruling {
                    Ruling::Illegal | Ruling::Unreadable => judgement.line.map(|line| line as u64),
                    _ => judgement.moves,
                };
                if format!("{} {}", judgement.ruling, number.unwrap()) != expected {
                    wrong.push(format!("{plan}\nis not {expected}: {judgement:?}\n"));
                    break;
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn every_output_that_lists_moves_reads_back() {
    insta::glob!("../puzzles", "**/*.toml", |path| {
        let puzzle = pourchase::load(&std::fs::read_to_string(path).unwrap()).unwrap();
        let outcome = puzzle.solve(&Budget::default());
        let moves = outcome.figure(Figure::Moves).unwrap_or(0);
        if outcome.judge("").is_none() || moves > 1000 {
            return;
        }
        let (style, mut outputs) =
            (Style { steps: u64::MAX, ..Style::default() }, [const { Vec::new() }; 4]);
        view::text(&mut outputs[0], &outcome, &style).unwrap();
        view::json(&mut outputs[1], "-", &outcome, &style).unwrap();
        view::plan(&mut outputs[2], &outcome).unwrap();
        outputs[3] = outcome
            .plans(&Budget::default())
            .unwrap()
            .take(3)
            .collect::<Vec<_>>()
            .join("\n")
            .into();
        for output in outputs
            .map(|bytes| String::from_utf8(bytes).unwrap())
            .iter()
            .filter(|text| !text.is_empty())
        {
            let judgement = outcome.judge(output).unwrap();
            assert_eq!(
                (judgement.ruling, judgement.moves),
                (Ruling::Optimal, Some(moves as u64)),
                "{output}\n{judgement:?}"
            );
        }
    });
}
