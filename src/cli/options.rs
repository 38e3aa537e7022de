//! Options that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use crate::budget::Budget;
use bytesize::ByteSize;

/// About what the process takes before it has read anything.
const OWN_MEMORY: u64 = 7 << 20;

#[derive(clap::Args)]
pub struct Memory {
    /// Memory for the whole process, such as 64MiB
    #[arg(long, global = true, value_name = "SIZE", default_value = "2GiB", value_parser = size)]
    max_memory: u64,
}

impl Memory {
    pub fn for_work(&self) -> u64 {
        self.max_memory.saturating_sub(OWN_MEMORY).max(self.max_memory / 4)
    }
}

#[derive(clap::Args)]
pub struct Limits {
    #[command(flatten)]
    memory: Memory,
    /// Time for each file [default: none]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl Limits {
    pub fn budget(&self) -> Budget<'static> {
        Budget { memory: self.memory.for_work(), time: self.timeout, progress: None }
    }
}

#[derive(clap::Args)]
pub struct Workers {
    /// How many files to work on at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub limits: Limits,
}

fn size(text: &str) -> Result<u64, &'static str> {
    text.parse().map(|ByteSize(bytes)| bytes).map_err(|_| "give a size such as 64MiB or 2GiB")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 10 or 0.5")
}
