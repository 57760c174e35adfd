use anyhow::Result;
use rankbeat::space::Space;
use rankbeat::write;

use crate::flags::{CloudFlags, FILTERS, Filter, filter};
use crate::output::Output;

/// Compute functions on a point cloud, a column for each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat filter points.csv --by codensity,isomap:1,isomap:2")]
pub struct Args {
    #[arg(long, required = true, value_delimiter = ',', value_parser = filter, help = FILTERS)]
    by: Vec<Filter>,
    #[command(flatten)]
    cloud: CloudFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let points = self.cloud.points()?;
        let columns = self.cloud.columns(&points, &self.by)?;
        let rows: Vec<_> = (0..points.size())
            .flat_map(|point| columns.iter().map(move |column| column[point]))
            .collect();
        let names: Vec<_> = self.by.iter().map(|filter| &filter.name).collect();
        self.output.result(|out, format| write::numbers(out, &names, &rows, format))
    }
}
