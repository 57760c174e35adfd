use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use rankbeat::filtration::Complex;
use rankbeat::read::{self, Options};
use rankbeat::shape::reeb;

use crate::output::GraphOutput;

/// Compute the Reeb graph of a function on a simplicial complex
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  rankbeat reeb triangles.txt --values heights.txt -o graph.html"
)]
pub struct Args {
    /// The vertices of a simplex in each row, numbered from 0
    file: PathBuf,
    /// A column with the value at each vertex
    #[arg(long, value_name = "FILE")]
    values: PathBuf,
    #[command(flatten)]
    output: GraphOutput,
}

/// Simplices and a function on their vertices, from a file each.
pub fn lower_star(simplices: &Path, values: &Path) -> Result<Complex> {
    let rows: Vec<_> =
        read::sets(simplices, &Options::default())?.into_iter().map(Vec::from_iter).collect();
    let levels = read::signal(values, &Options::default())?;
    Complex::lower_star(rows.iter().map(Vec::as_slice), &levels)
        .map_err(|cause| anyhow!("{} and {}: {cause}", simplices.display(), values.display()))
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.output.write(&reeb(&lower_star(&self.file, &self.values)?), &self.file)
    }
}
