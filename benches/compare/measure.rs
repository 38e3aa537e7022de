//! Runs each side of a comparison in a process of its own, for an honest peak of memory.

use std::process::Command;
use std::time::{Duration, Instant};

/// The answer of a side that was stopped.
pub const GAVE_UP: &str = "stopped";
/// After how many seconds that happens, unless this variable says otherwise.
const PATIENCE: (f64, &str) = (10.0, "PATIENCE");
/// Runs of each side, taken in turns. The fastest counts.
const RUNS: usize = 3;
/// A side that has taken this many seconds in all is not run again.
const ENOUGH: f64 = 3.0;

#[derive(Clone, Debug)]
pub struct Run {
    pub answer: String,
    pub seconds: f64,
    /// Peak resident memory, where the system tells it.
    pub megabytes: f64,
}

/// In the child: does the work, and prints its [`Run`].
pub fn report(work: impl FnOnce() -> Option<u128>) {
    let patience =
        std::env::var(PATIENCE.1).map_or(PATIENCE.0, |text| text.parse().expect("seconds"));
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_secs_f64(patience));
        print_run(GAVE_UP, patience);
        std::process::exit(0);
    });
    let began = Instant::now();
    let answer = work().map_or("none".into(), |answer| answer.to_string());
    print_run(&answer, began.elapsed().as_secs_f64());
}

fn print_run(answer: &str, seconds: f64) {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    println!("{answer} {seconds} {}", peak.map_or(f64::NAN, |kibibytes| kibibytes * 1024e-6));
}

/// This program again, to do one side of one piece of work.
pub fn child(arguments: &[&str]) -> Command {
    let mut command = Command::new(std::env::current_exe().expect("it is running"));
    command.arg("child").args(arguments);
    command
}

/// The same, stopped after so many seconds.
pub fn hurried_child(arguments: &[&str], seconds: f64) -> Command {
    let mut command = child(arguments);
    command.env(PATIENCE.1, seconds.min(PATIENCE.0).to_string());
    command
}

/// As the child reports it.
pub fn inside(mut command: Command) -> Run {
    let output = command.output().expect("it starts");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8_lossy(&output.stdout);
    let words: Vec<_> = text.split_whitespace().collect();
    let number = |index: usize| words[index].parse().expect("it is a number");
    Run { answer: words[0].into(), seconds: number(1), megabytes: number(2) }
}

/// From start to exit, with the output read from a pipe. The answer is its count of lines.
pub fn outside(mut command: Command) -> Run {
    let began = Instant::now();
    let output = command.output().expect("it starts");
    let seconds = began.elapsed().as_secs_f64();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Run {
        answer: String::from_utf8_lossy(&output.stdout).lines().count().to_string(),
        seconds,
        megabytes: f64::NAN,
    }
}

/// The best run of each of two sides.
pub fn side_by_side(sides: [&dyn Fn() -> Run; 2]) -> [Run; 2] {
    let mut best = sides.map(|side| side());
    for round in 1..RUNS {
        for (best, side) in
            best.iter_mut().zip(sides).filter(|(best, _)| best.seconds * (round as f64) < ENOUGH)
        {
            *best = std::cmp::min_by(best.clone(), side(), |a, b| a.seconds.total_cmp(&b.seconds));
        }
    }
    best
}

/// Prints a row, and returns how many times as fast pourchase is.
pub fn row(name: &str, [peer, ours]: &[Run; 2]) -> f64 {
    let ratio = peer.seconds / ours.seconds;
    let times = format!("{:>10.2} {:>10.2} {ratio:>7.2}x", peer.seconds * 1e3, ours.seconds * 1e3);
    println!(
        "{name:<56} {:>14} {times} {:>8.0} {:>8.0}",
        ours.answer, peer.megabytes, ours.megabytes
    );
    ratio
}
