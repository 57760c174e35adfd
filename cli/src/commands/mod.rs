//! One module per command.

mod completions;
mod diagram;
mod intervals;
mod monitor;
mod plot;
mod rank;
mod report;
mod simulate;
mod stream;
mod summary;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Stream(stream::Args),
    Simulate(simulate::Args),
    Monitor(monitor::Args),
    Intervals(intervals::Args),
    Summary(summary::Args),
    Report(report::Args),
    Diagram(diagram::Args),
    Rank(rank::Args),
    Plot(plot::Args),
    Completions(completions::Args),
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
            Self::Summary(args) => args.run(),
            Self::Report(args) => args.run(),
            Self::Plot(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}
