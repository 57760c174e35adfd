use std::path::PathBuf;

use anyhow::Result;
use rankbeat::read::{self, Source};
use rankbeat::{Direction, signal, write};

use crate::output::Output;

/// Compute the persistence diagram of a signal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat diagram signal.txt -o diagram.csv")]
pub struct Args {
    /// A column of numbers, or - for standard input
    file: PathBuf,
    /// Whether low or high values come first
    #[arg(long, default_value = "sublevel")]
    filtration: Filtration,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Filtration {
    Sublevel,
    Superlevel,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let direction = match self.filtration {
            Filtration::Sublevel => Direction::Sublevel,
            Filtration::Superlevel => Direction::Superlevel,
        };
        let mut diagram =
            signal::persistence(&read::signal(Source::open(&self.file)?)?, direction)?;
        diagram.sort();
        self.output.whole(|out| Ok(write::diagram(out, &diagram, self.output.format())?))
    }
}
