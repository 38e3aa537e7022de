//! The fuzz targets under libFuzzer; `tests/fuzz/run` builds and starts it. The variable `FUZZ`
//! names the target. In an ordinary build it replays the files named as arguments.

#![cfg_attr(fuzzing, no_main)]

mod targets;

use std::sync::LazyLock;

static TARGET: LazyLock<targets::Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ").unwrap_or_default();
    let target = targets::ALL.iter().find(|(known, _)| *known == name);
    target.expect("set FUZZ to puzzle, plan, contest or snapshot").1
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| targets::run(*TARGET, bytes));

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    std::env::args()
        .skip(1)
        .try_for_each(|path| std::fs::read(path).map(|bytes| targets::run(*TARGET, &bytes)))
}
