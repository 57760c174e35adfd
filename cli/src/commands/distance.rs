use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, bail};
use rankbeat::bifiltration::RankInvariant;
use rankbeat::metric::{self, Metric};
use rankbeat::read::{self, Source};
use rankbeat::write;

use crate::error::Usage;
use crate::flags::{BarFlags, Between, MetricFlags};
use crate::output::Output;
use crate::progress;
use rankbeat::diagram::ComparisonError;

/// Measure how far apart saved diagrams are; more than two give a matrix
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat distance a.csv b.csv --metric wasserstein --p 2")]
pub struct Args {
    /// Saved diagrams, or saved rank invariants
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
    /// Take both axes of rank invariants to run from 0 to 1, for grids that were fitted to each
    #[arg(long)]
    normalise: bool,
    #[command(flatten)]
    metric: MetricFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let are_invariants =
            self.diagrams[0].is_file() && read::is_archive(&mut Source::open(&self.diagrams[0])?)?;
        Usage::unless_all_apply(
            "kind of file",
            [
                ("--normalise", self.normalise, are_invariants),
                ("--matching or --gram", self.matching || self.gram, !are_invariants),
            ],
        )?;
        if are_invariants { self.of_invariants() } else { self.of_diagrams() }
    }

    fn of_invariants(&self) -> Result<()> {
        let open = |path| {
            read::rank_invariant(path)
                .map(|invariant| if self.normalise { invariant.normalised() } else { invariant })
        };
        let (between, invariants) = (
            self.metric.between_invariants()?,
            self.diagrams.iter().map(open).collect::<Result<Vec<_>, _>>()?,
        );
        for (invariant, path) in invariants.iter().zip(&self.diagrams) {
            if (invariant.degree(), invariant.axes())
                != (invariants[0].degree(), invariants[0].axes())
            {
                bail!(
                    "{} and {}: {} with --share-with, or pass --normalise",
                    self.diagrams[0].display(),
                    path.display(),
                    ComparisonError::Grid
                );
            }
        }
        let spans = invariants[0]
            .axes()
            .iter()
            .map(|axis| (axis.values()[axis.values().len() - 1] - axis.values()[0]).abs());
        let (span, worst) = (spans.fold(0.0, f64::max), AtomicU64::new(0));
        let distance = |a: &RankInvariant, b: &RankInvariant| match between {
            Between::Ranks(p) => a.distance(b, p),
            // The bits of numbers from 0 up are in their order.
            Between::Lines(share) => a
                .matching_distance(b, share * span)
                .inspect(|found| _ = worst.fetch_max(found.error.to_bits(), Ordering::Relaxed))
                .map(|found| found.at_least),
        };
        let matrix = metric::symmetric(&invariants, distance, progress::bar("Comparing"))?;
        let method = match between {
            Between::Ranks(p) => write::Method::of_invariants(p, invariants[0].degree()),
            Between::Lines(_) => write::Method::of_matching(
                f64::from_bits(worst.into_inner()),
                invariants[0].degree(),
            ),
        };
        self.write("distances", &matrix, &method)
    }

    fn of_diagrams(&self) -> Result<()> {
        let metric = self.metric.metric()?;
        let bars = self.bars.read(&self.diagrams, self.metric.essential())?;
        let method = write::Method::new(metric, bars.degree, bars.essential);
        if self.matching {
            let (a, b, matching) = match (metric, &bars.barcodes[..]) {
                (Metric::Bottleneck, [a, b]) => (a, b, metric::bottleneck(a, b)?),
                (Metric::Wasserstein(wasserstein), [a, b]) => (a, b, wasserstein.matching(a, b)?),
                _ => bail!(Usage(
                    "--matching needs two diagrams, and --metric bottleneck or wasserstein".into()
                )),
            };
            eprintln!("{} ({method})", matching.distance);
            return self.output.result(|out, format| write::matching(out, a, b, &matching, format));
        }
        let (key, matrix) = match metric {
            Metric::Rank { p: 2.0, measure } if self.gram => {
                ("gram", metric::gram(&bars.barcodes, &measure, progress::bar("Comparing"))?)
            }
            _ if self.gram => bail!(Usage("--gram needs --metric rank and --p 2".into())),
            _ => ("distances", metric.matrix(&bars.barcodes, progress::bar("Comparing"))?),
        };
        self.write(key, &matrix, &method)
    }

    fn write(&self, key: &'static str, matrix: &[Vec<f64>], method: &write::Method) -> Result<()> {
        let names: Vec<_> = self.diagrams.iter().map(|path| path.display().to_string()).collect();
        self.output.result(|out, format| match matrix {
            [first, _] if !self.gram => write::distance(out, first[1], method, format),
            _ => write::matrix(out, key, &names, matrix, method, format),
        })
    }
}
