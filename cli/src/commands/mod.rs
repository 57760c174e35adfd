//! One module per command.

mod diagram;
mod rank;
mod simulate;
mod stream;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Stream(stream::Args),
    Simulate(simulate::Args),
    Diagram(diagram::Args),
    Rank(rank::Args),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Stream(args) => args.run(),
            Self::Simulate(args) => args.run(),
            Self::Diagram(args) => args.run(),
            Self::Rank(args) => args.run(),
        }
    }
}
