//! `pourchase new`

use std::io;
use std::path::PathBuf;

use crate::disk;
use crate::puzzle::Starter;
use crate::text::Clean;

use super::console::Console;
use super::{Exit, Stop};

/// Write a commented puzzle to start from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pourchase new maze labyrinth.toml")]
pub struct Args {
    /// The kind of puzzle
    #[arg(value_enum, ignore_case = true)]
    kind: Starter,
    /// The file to create, which must not exist, or - for standard output
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(args: &Args, console: &Console) -> Result<Exit, Stop> {
    let starter = args.kind.text();
    let name = args.file.to_string_lossy();
    if name == "-" {
        return console.print(starter.as_bytes());
    }
    disk::create(&args.file, starter.as_bytes()).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            console.bad_usage(format!("{name} already exists; choose another name"))
        }
        kind => console.bad_usage(format!("cannot create {name}: {kind}")),
    })?;
    console.note(&format!("Created {0}. Try: pourchase solve {0}\n", Clean(&name)));
    Ok(Exit::Answered)
}
