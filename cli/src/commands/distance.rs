use std::path::PathBuf;

use anyhow::{Result, bail};
use rankbeat::metric::{self, Metric};
use rankbeat::write;

use crate::flags::{BarFlags, MetricFlags, Usage};
use crate::output::Output;
use crate::progress;

/// Measure how far apart saved diagrams are; more than two give a matrix
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat distance a.csv b.csv --metric wasserstein --p 2")]
pub struct Args {
    /// Saved diagrams
    #[arg(required = true, num_args = 2..)]
    diagrams: Vec<PathBuf>,
    #[command(flatten)]
    bars: BarFlags,
    /// List which bar goes with which, for bottleneck and wasserstein
    #[arg(long, conflicts_with = "gram")]
    matching: bool,
    /// Give the inner products of the rank functions instead
    #[arg(long)]
    gram: bool,
    #[command(flatten)]
    metric: MetricFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (metric, format) = (self.metric.metric()?, self.output.format());
        let bars = self.bars.read(&self.diagrams, self.metric.essential())?;
        let method = write::Method { metric, degree: bars.degree, essential: bars.essential };
        if self.matching {
            let (a, b, matching) = match (metric, &bars.barcodes[..]) {
                (Metric::Bottleneck, [a, b]) => (a, b, metric::bottleneck(a, b)?),
                (Metric::Wasserstein(wasserstein), [a, b]) => (a, b, wasserstein.matching(a, b)?),
                _ => bail!(Usage(
                    "--matching needs two diagrams, and --metric bottleneck or wasserstein".into()
                )),
            };
            eprintln!("{} ({method})", matching.distance);
            return self.output.whole(|out| Ok(write::matching(out, a, b, &matching, format)?));
        }
        let (key, matrix) = match metric {
            Metric::Rank { p: 2.0, measure } if self.gram => {
                ("gram", metric::gram(&bars.barcodes, &measure, progress::bar("Comparing"))?)
            }
            _ if self.gram => bail!(Usage("--gram needs --metric rank and --p 2".into())),
            _ => ("distances", metric.matrix(&bars.barcodes, progress::bar("Comparing"))?),
        };
        let names: Vec<_> = self.diagrams.iter().map(|path| path.display().to_string()).collect();
        self.output.whole(|out| match &matrix[..] {
            [first, _] if !self.gram => Ok(write::distance(out, first[1], &method, format)?),
            _ => Ok(write::matrix(out, key, &names, &matrix, &method, format)?),
        })
    }
}
