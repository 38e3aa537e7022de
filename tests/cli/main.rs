//! The real binary, run as its users run it. The commands are lines for `sh`.

#![cfg(unix)]

mod accounts;
mod budgets;
mod contests;
mod counting;
mod docs;
mod generate;
mod inputs;
mod lasting;
mod limits;
mod marking;
mod maze_making;
mod mazes;
mod publish;
mod quantities;
mod snapshots;
mod solve;
mod terminal;
mod workbench;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const CUPS: &str =
    "kind = 'pouring'\njugs = [{ capacity = 8, start = 8 }, 5, 3]\n\n[goal]\nsplit = 2\n";
const CHASE: &str = "kind = 'chase'\nmap = '''\n*....\nM....\n.C.*.\n'''\n";
/// Far more states than any budget here allows, and no way to the goal.
const ENDLESS: &str = "kind = 'pouring'\njugs = [100003, 200009, 300007, 400009, 500009]\nrules.tap = true\n\
                       goal.levels = { A = 1, B = 2, C = 3, D = 4, E = 0 }\n";

/// A folder to work in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    fn command(&self, line: &str) -> Command {
        let binaries = Path::new(env!("CARGO_BIN_EXE_pourchase")).parent().unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(self.0.path()).env_clear().env("TERM", "xterm");
        command
            .env("PATH", format!("{}:{}", binaries.display(), env!("PATH")))
            .env("REPO", env!("CARGO_MANIFEST_DIR"));
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    fn prints(self, expected: &str) -> Ran {
        assert_eq!(self.out, expected, "{}", self.err);
        self
    }

    #[track_caller]
    fn says(self, part: &str) -> Ran {
        assert!(self.out.contains(part), "no {part:?} in\n{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    fn complains(self, part: &str) -> Ran {
        assert!(self.err.contains(part), "no {part:?} in\n{}", self.err);
        self
    }

    #[track_caller]
    fn keeps_quiet(self) -> Ran {
        assert_eq!(self.err, "");
        self
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// Solves one puzzle, given as text.
fn solve(puzzle: impl AsRef<[u8]>, options: &str) -> Ran {
    let desk = Desk::with(&[]);
    desk.write("p.toml", puzzle);
    desk.run(&format!("pourchase solve p.toml {options}"))
}

/// A pouring file from its keys, with `; ` for line ends.
fn pouring(keys: &str) -> String {
    format!("kind = 'pouring'\n{}\n", keys.replace("; ", "\n"))
}
