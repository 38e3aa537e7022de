//! `pourchase new`

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::puzzle::Kind;
use crate::text::Clean;

use super::console::Console;
use super::{Exit, Stop};

/// Write a commented puzzle to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pourchase new chase maze.toml")]
pub struct Args {
    /// The kind of puzzle
    #[arg(value_enum, ignore_case = true)]
    kind: Kind,
    /// The file to create, which must not exist, or - for standard output
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let starter = args.kind.starter();
    let name = args.file.to_string_lossy();
    if name == "-" {
        return console.print(starter.as_bytes());
    }
    create(&args.file, starter).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            console.bad_usage(format!("{name} already exists; choose another name"))
        }
        kind => console.bad_usage(format!("cannot create {name}: {kind}")),
    })?;
    console.note(&format!("Created {0}. Try: pourchase solve {0}\n", Clean(&name)));
    Ok(Exit::Answered)
}

/// The file appears whole or not at all.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}
