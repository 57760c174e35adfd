//! A point cloud, and functions on it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use rankbeat::read::{self, Array, Options, Source};
use rankbeat::space::{self, Embedding, Points, Space, filter};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PointMetric {
    Euclidean,
    Manhattan,
    Chebyshev,
    Cosine,
    Correlation,
    Hamming,
}

impl From<PointMetric> for space::PointMetric {
    fn from(metric: PointMetric) -> Self {
        match metric {
            PointMetric::Euclidean => Self::Euclidean,
            PointMetric::Manhattan => Self::Manhattan,
            PointMetric::Chebyshev => Self::Chebyshev,
            PointMetric::Cosine => Self::Cosine,
            PointMetric::Correlation => Self::Correlation,
            PointMetric::Hamming => Self::Hamming,
        }
    }
}

/// Reads a point in each row.
pub fn points(
    file: &Path,
    options: &Options,
    metric: Option<PointMetric>,
) -> Result<Points<'static>> {
    let Array { shape, values } = read::array(Source::open(file)?, options)?;
    let points = Points::owning(values, shape.iter().skip(1).product())
        .and_then(|points| points.with_metric(metric.map(Into::into).unwrap_or_default()));
    points.map_err(|cause| anyhow!("{}: {cause}", file.display()))
}

#[derive(clap::Args)]
pub struct CloudFlags {
    /// A point in each row, or - for standard input
    pub file: PathBuf,
    /// The distance between points [default: euclidean]
    #[arg(long, value_name = "METRIC")]
    point_metric: Option<PointMetric>,
    /// How many nearest neighbours count
    #[arg(long, value_name = "K", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    pub neighbours: u16,
    /// The standard deviation of a Gaussian kernel [default: a twentieth of the distances are shorter]
    #[arg(long, value_parser = positive)]
    bandwidth: Option<f64>,
}

/// A function on the points, and for an embedding, which of its coordinates from 0.
#[derive(Clone)]
pub struct Filter {
    pub name: String,
    kind: Kind,
    coordinate: usize,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Column,
    Density,
    RobustDensity,
    Codensity,
    Eccentricity,
    Pca,
    Mds,
    Isomap,
    Lle,
    Diffusion,
}

pub const FILTERS: &str = "column, density, robust-density, codensity, eccentricity, pca, mds, isomap, lle or diffusion; \
    a later column or coordinate as in pca:2";

pub fn filter(text: &str) -> Result<Filter, String> {
    let (kind, position) = text.split_once(':').unwrap_or((text, "1"));
    let parts = Kind::from_str(kind, true)
        .ok()
        .zip(position.parse::<NonZeroUsize>().ok().filter(|position| position.get() <= 10_000));
    parts
        .map(|(kind, position)| Filter { name: text.into(), kind, coordinate: position.get() - 1 })
        .ok_or(format!("give {FILTERS}"))
}

pub fn positive(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|value| (1e-90..1e90).contains(value))
        .ok_or("give a finite number above 0")
}

impl CloudFlags {
    pub fn points(&self) -> Result<Points<'static>> {
        points(&self.file, &Options::default(), self.point_metric)
    }

    pub fn values(
        &self,
        points: &Points,
        &Filter { kind, coordinate, .. }: &Filter,
    ) -> Result<Vec<f64>> {
        let (neighbours, bandwidth) = (self.neighbours.into(), || {
            self.bandwidth.unwrap_or_else(|| filter::bandwidth(points))
        });
        let embedding = match kind {
            Kind::Column => {
                let values = (0..points.size())
                    .map(|point| points.point(point).get(coordinate).copied())
                    .collect::<Option<_>>();
                return values.with_context(|| {
                    format!(
                        "{}: there are only {} columns",
                        self.file.display(),
                        points.dimension()
                    )
                });
            }
            Kind::Density => return Ok(filter::density(points, bandwidth())),
            Kind::RobustDensity => return Ok(filter::robust_density(points, bandwidth())),
            Kind::Codensity => return Ok(filter::codensity(points, neighbours)),
            Kind::Eccentricity => return Ok(filter::eccentricity(points)),
            Kind::Pca => Embedding::Pca,
            Kind::Mds => Embedding::Mds,
            Kind::Isomap => Embedding::Isomap(neighbours),
            Kind::Lle => Embedding::LocallyLinear(neighbours),
            Kind::Diffusion => Embedding::Diffusion(bandwidth()),
        };
        Ok(embedding
            .of(points, coordinate + 1)
            .map_err(|cause| anyhow!("{}: {cause}", self.file.display()))?
            .swap_remove(coordinate))
    }
}
