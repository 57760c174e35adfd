//! One module per command.

mod diagram;
mod intervals;
mod monitor;
mod rank;
mod simulate;
mod stream;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Stream(stream::Args),
    Simulate(simulate::Args),
    Monitor(monitor::Args),
    Intervals(intervals::Args),
    Diagram(diagram::Args),
    Rank(rank::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Stream(args) => args.run(),
            Self::Simulate(args) => args.run(),
            Self::Monitor(args) => args.run(),
            Self::Intervals(args) => args.run(),
            Self::Diagram(args) => args.run(),
            Self::Rank(args) => args.run(),
        }
    }
}
