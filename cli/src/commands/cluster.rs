use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use rankbeat::plot::{self, Figure};
use rankbeat::shape::{Dendrogram, Linkage, Tomato};
use rankbeat::space::Points;
use rankbeat::write;

use crate::error::{InFile, Usage};
use crate::flags::{CloudFlags, Filter, amount, filter};
use crate::output::{Destination, Output, picture};

/// Label each point of a cloud with its cluster, from 0
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat cluster points.csv --method tomato --plot peaks.svg")]
pub struct Args {
    /// The method
    #[arg(long, default_value = "tomato")]
    method: Method,
    /// How many clusters [default for tomato: by the widest gap in its diagram]
    #[arg(long, value_name = "N")]
    clusters: Option<NonZeroUsize>,
    /// Instead, the height to cut at; for tomato, the greatest prominence τ that is merged
    #[arg(long, value_name = "T", value_parser = amount, conflicts_with = "clusters")]
    threshold: Option<f64>,
    /// For tomato: the filter whose peaks are the clusters [default: the logarithm of a density from the neighbours]
    #[arg(long, value_parser = filter)]
    by: Option<Filter>,
    /// Draw the dendrogram, or tomato's diagram, to this SVG or PNG file
    #[arg(long, value_name = "FILE", value_parser = picture)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    cloud: CloudFlags,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Method {
    Single,
    Complete,
    Average,
    Ward,
    Tomato,
}

impl Method {
    pub fn linkage(self) -> Option<Linkage> {
        match self {
            Self::Single => Some(Linkage::Single),
            Self::Complete => Some(Linkage::Complete),
            Self::Average => Some(Linkage::Average),
            Self::Ward => Some(Linkage::Ward),
            Self::Tomato => None,
        }
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let points = self.cloud.points()?;
        match self.method.linkage() {
            Some(linkage) => self.by_merges(&points, linkage),
            None => self.by_peaks(&points),
        }
    }

    fn by_peaks(&self, points: &Points) -> Result<()> {
        let density =
            self.by.as_ref().map(|filter| self.cloud.values(points, filter)).transpose()?;
        let tomato = Tomato::new(points, self.cloud.neighbours.into(), density.as_deref())
            .in_file(&self.cloud.file)?;
        let tau = self
            .threshold
            .unwrap_or_else(|| tomato.threshold(self.clusters.map(NonZeroUsize::get)));
        let labels = tomato.labels(tau);
        eprintln!("{} clusters at τ = {tau}", labels.iter().max().map_or(0, |last| last + 1));
        self.write(&labels, || {
            plot::diagram(&tomato.diagram().with_band(tau / 2.0)).titled("Peaks of the density")
        })
    }

    fn by_merges(&self, points: &Points, linkage: Linkage) -> Result<()> {
        if self.by.is_some() || self.clusters.is_none() && self.threshold.is_none() {
            bail!(Usage(
                "a dendrogram is cut by --clusters or --threshold, and takes no --by".into()
            ));
        }
        let dendrogram = Dendrogram::of(points, linkage).in_file(&self.cloud.file)?;
        let clusters = match self.threshold {
            Some(height) => dendrogram.clusters_at(height),
            None => self.clusters.map_or(1, NonZeroUsize::get),
        };
        self.write(&dendrogram.labels(clusters), || plot::dendrogram(&dendrogram))
    }

    fn write(&self, labels: &[usize], figure: impl FnOnce() -> Figure) -> Result<()> {
        self.output.result(|out, format| write::labels(out, labels, format))?;
        self.plot.clone().map_or(Ok(()), |path| Destination::at(path).draw(&figure(), None))
    }
}
