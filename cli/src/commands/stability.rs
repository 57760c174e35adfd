use std::path::PathBuf;

use anyhow::Result;
use rankbeat::diagram::Essential;
use rankbeat::rank::{bottleneck_bound, wasserstein_bound};
use rankbeat::write;

use crate::flags::{BarFlags, amount};
use crate::output::Output;

/// Try the known bounds on the distance of two rank functions
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat stability clean.csv noisy.csv --truncate 2")]
pub struct Args {
    /// The saved diagram that the constants come from
    first: PathBuf,
    /// The other one
    second: PathBuf,
    #[command(flatten)]
    bars: BarFlags,
    /// The truncation of the bottleneck bound; more than 2 makes it apply no more often
    #[arg(long, value_name = "DELTA", default_value_t = 2.0, value_parser = amount)]
    truncate: f64,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let bars = self.bars.read(&[self.first, self.second], Essential::Cap)?;
        let (a, b) = (&bars.barcodes[0], &bars.barcodes[1]);
        let mut rows = Vec::new();
        for p in [1.0, 2.0] {
            rows.push(("bottleneck", p, self.truncate, bottleneck_bound(a, b, self.truncate, p)?));
            rows.push(("wasserstein", p, 0.0, wasserstein_bound(a, b, p)?));
        }
        self.output.result(|out, format| write::bounds(out, &rows, format))
    }
}
