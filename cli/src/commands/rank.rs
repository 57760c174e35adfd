use std::path::PathBuf;

use anyhow::Result;
use rankbeat::rank::SampledRank;
use rankbeat::read::{self, Source};
use rankbeat::{Grid, write};

use crate::flags::Degree;
use crate::output::Output;

/// Sample the rank function of a diagram on a grid
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat rank diagram.csv --grid 600:1100:11")]
pub struct Args {
    /// A saved diagram, or - for standard input
    diagram: PathBuf,
    /// N equally spaced levels, both ends included
    #[arg(long, value_name = "LO:HI:N", allow_hyphen_values = true)]
    grid: Grid,
    #[command(flatten)]
    degree: Degree,
    /// Keep only the values whose levels lie more than DELTA apart
    #[arg(long, value_name = "DELTA")]
    truncate: Option<f64>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let diagram = read::diagram(Source::open(&self.diagram)?)?;
        let mut rank = SampledRank::of(self.degree.of(&diagram)?, self.grid);
        if let Some(delta) = self.truncate {
            rank.truncate(delta);
        }
        self.output.whole(|out| Ok(write::rank(out, &rank, self.output.format())?))
    }
}
