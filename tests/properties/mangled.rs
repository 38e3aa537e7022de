//! The fuzz targets on seeded damage to good inputs.

use std::path::Path;

use crate::{cases, pick, targets};

const SCRAPS: [&str; 24] = [
    "\"",
    "\"\"\"",
    "'",
    "\\",
    "\\u001b",
    "\r",
    "\n",
    "\r\n",
    "\u{1b}",
    "\u{feff}",
    "\u{a0}",
    "é",
    "\u{202e}",
    "[",
    "]",
    "{",
    "=",
    ",",
    "#",
    "->",
    "0",
    "-1",
    "1000000000000000000",
    "---\n",
];

fn files(folder: &Path, is_wanted: &dyn Fn(&str) -> bool) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| match path.file_name().unwrap().to_str().unwrap() {
        _ if path.is_dir() => files(path, is_wanted),
        name => Vec::from_iter(is_wanted(name).then(|| std::fs::read(path).unwrap())),
    };
    paths.iter().flat_map(|path| read(path)).collect()
}

#[test]
fn damaged_inputs_break_nothing() {
    for (name, target) in targets::ALL {
        let seeds = match name {
            "puzzle" => ["puzzles", "tests/invalid"]
                .map(|folder| files(folder.as_ref(), &|file| file.ends_with(".toml")))
                .concat(),
            "snapshot" => files("puzzles".as_ref(), &|file| file.ends_with(".snap")),
            _ => files("tests/fuzz/seeds".as_ref(), &|file| file.starts_with(name)),
        };
        seeds.iter().for_each(|seed| targets::run(target, seed));
        for mut rng in cases(1500) {
            let mut bytes = seeds[rng.usize(..seeds.len())].clone();
            for _ in 0..rng.u8(1..4) {
                let at = rng.usize(..=bytes.len());
                let end = bytes.len().min(at + pick(&mut rng, &[0, 0, 1, 1, 3, 20]));
                let scrap = if rng.u8(..4) == 0 { "" } else { pick(&mut rng, &SCRAPS) };
                bytes.splice(at..end, scrap.bytes());
            }
            targets::run(target, &bytes);
        }
    }
}
