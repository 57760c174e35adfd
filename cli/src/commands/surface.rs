use std::path::PathBuf;

use anyhow::{Result, anyhow};
use rankbeat::read::{self, Array, Options};
use rankbeat::{space, write};

use crate::flags::numbers;
use crate::output::Output;

/// Sample points on the surface of a 3-D mask
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  rankbeat surface tumour.npy --spacing 0.7,0.7,2.5 -o cloud.csv"
)]
pub struct Args {
    /// A .npy array of three dimensions, which is 0 outside
    mask: PathBuf,
    /// The size of a voxel along each axis of the array
    #[arg(long, value_name = "A,B,C", value_parser = numbers::<3>)]
    spacing: [f64; 3],
    /// How many points
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    points: u32,
    /// The same seed gives the same points
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (Array { shape, values }, name) =
            (read::array(&self.mask, &Options::default())?, self.mask.display());
        let shape = shape.try_into().map_err(|shape| {
            anyhow!("{name}: its shape is {shape:?}; give an array of three dimensions")
        })?;
        let points = space::surface(&values, shape, self.spacing, self.points as usize, self.seed)
            .map_err(|cause| anyhow!("{name}: {cause}"))?;
        self.output.result(|out, format| {
            write::numbers(out, &["x", "y", "z"], points.as_flattened(), format)
        })
    }
}
