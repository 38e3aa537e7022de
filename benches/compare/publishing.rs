//! `publish` against its targets. It has no peer.

use std::path::Path;
use std::process::Command;

use crate::measure::{Run, outside, side_by_side};

pub fn measure() {
    let folder = tempfile::tempdir().expect("there is room");
    let page = folder.path().join("page.html");
    // The answer is the size of the page.
    let publish = |puzzles: &Path| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pourchase"));
        command.arg("publish").arg(puzzles).arg("--out").arg(&page);
        let run = outside(command);
        let bytes = page.metadata().expect("it was written").len();
        Run { answer: format!("{:.2} MB", bytes as f64 / 1e6), ..run }
    };
    let row = |name: &str, Run { answer, seconds, .. }: &Run| {
        println!("{name:<56} {answer:>14} {:>10} {:>10.2}", "", seconds * 1e3);
    };
    let collection = || publish(&Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles"));
    row(
        "publish the collection (targets: 2 MB, 1000 ms)",
        &side_by_side([&collection, &collection])[0],
    );

    let [few, many] = [100, 1000].map(crate::small_puzzles);
    let [few, many] = side_by_side([&|| publish(few.path()), &|| publish(many.path())]);
    row("publish 100 small puzzles", &few);
    row("publish 1000 small puzzles", &many);
    println!("it takes {:.1} times as long (target: 10)\n", many.seconds / few.seconds);
}
