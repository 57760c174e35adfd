use anyhow::{Result, bail};
use rankbeat::shape::{Clusterer, Cover, ball_mapper, mapper};

use super::cluster::Method;
use crate::error::{InFile, Usage};
use crate::flags::{CloudFlags, FILTERS, Filter, filter, positive};
use crate::output::GraphOutput;

/// Sum up a point cloud as a graph of overlapping clusters
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat mapper points.csv --by pca:1,pca:2 -o graph.html")]
pub struct Args {
    #[arg(long, default_value = "pca", value_delimiter = ',', value_parser = filter, help = format!("One or two filters: {FILTERS}"))]
    by: Vec<Filter>,
    /// How many intervals cover each filter
    #[arg(long, default_value_t = 10, value_name = "N")]
    intervals: usize,
    /// The share of each interval that the next covers too
    #[arg(long, default_value_t = 0.3, value_name = "SHARE")]
    overlap: f64,
    /// For filters that are angles: the length of the circle of each, or 0
    #[arg(long, value_delimiter = ',', value_name = "LENGTH")]
    period: Vec<f64>,
    /// The reach of DBSCAN, the height of a cut, or the radius of the balls [default: twice the usual distance to the tenth neighbour]
    #[arg(long, value_parser = positive)]
    radius: Option<f64>,
    /// How many points make a core of DBSCAN; above 1, points can be dropped
    #[arg(long, default_value_t = 1, value_name = "N")]
    min_points: usize,
    /// Cluster by a dendrogram instead: single, complete, average or ward
    #[arg(long, hide_possible_values = true, conflicts_with = "min_points")]
    linkage: Option<Method>,
    /// Ball Mapper: cover the points with balls instead, and colour them by the filter
    #[arg(long, conflicts_with_all = ["intervals", "overlap", "period", "min_points", "linkage"])]
    balls: bool,
    #[command(flatten)]
    cloud: CloudFlags,
    #[command(flatten)]
    output: GraphOutput,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let points = self.cloud.points()?;
        let values = self.cloud.columns(&points, &self.by)?;
        let radius = self
            .radius
            .map_or_else(|| Clusterer::radius_for(&points), Ok)
            .in_file(&self.cloud.file)?;
        let clusterer = match self.linkage.map(Method::linkage) {
            None => Clusterer::Density { radius, fewest: self.min_points },
            Some(Some(linkage)) => Clusterer::Hierarchical(linkage, radius),
            Some(None) => bail!(Usage("--linkage is single, complete, average or ward".into())),
        };
        let cover = |filter| Cover {
            intervals: self.intervals,
            overlap: self.overlap,
            period: self.period.get(filter).copied().filter(|&period| period != 0.0),
        };
        let filters: Vec<_> = values
            .iter()
            .enumerate()
            .map(|(filter, values)| (&values[..], cover(filter)))
            .collect();
        let graph = if self.balls {
            ball_mapper(&points, radius, &values[0])
        } else {
            mapper(&points, &filters, clusterer)
        }
        .in_file(&self.cloud.file)?;
        eprintln!(
            "{} nodes and {} edges at a radius of {radius}; {} points are in no node",
            graph.nodes.len(),
            graph.edges.len(),
            graph.dropped.len()
        );
        self.output.write(&graph, &self.cloud.file)
    }
}
