use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rankbeat::diagram::Essential;
use rankbeat::learn::{Feature, Pipeline};
use rankbeat::plot::{self, Figure};
use rankbeat::rank::{Envelope, SampledRank, grid_over};
use rankbeat::read;
use rankbeat::vector::Landscape;
use rankbeat::{Barcode, Diagram, Grid};

use crate::error::InFile;
use crate::flags::{BarFlags, CohortFlags, FeatureFlags, RecordingFlags, amount, order};
use crate::output::Picture;

/// Draw a picture as SVG or PNG
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat plot rank diagram.csv -o rank.png")]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
    #[command(flatten)]
    picture: Picture,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// A saved diagram as points
    #[command(after_help = "Example:\n  rankbeat plot diagram diagram.csv -o diagram.svg")]
    Diagram(Saved),
    /// A saved diagram as bars
    #[command(after_help = "Example:\n  rankbeat plot barcode diagram.csv --dim 0 -o barcode.svg")]
    Barcode(Saved),
    /// The rank function of a saved diagram, as a heat map
    #[command(
        after_help = "Example:\n  rankbeat plot rank diagram.csv --grid 600:1100:64 -o rank.svg"
    )]
    Rank(Sampled),
    /// The top layers of the landscape of a saved diagram
    #[command(
        after_help = "Example:\n  rankbeat plot landscape diagram.csv --layers 3 -o landscape.svg"
    )]
    Landscape {
        #[command(flatten)]
        sampled: Sampled,
        /// How many layers
        #[arg(long, default_value_t = 5)]
        layers: usize,
    },
    /// How far sensor error can move the rank function, along levels a fixed gap apart
    #[command(
        after_help = "Example:\n  rankbeat plot envelope diagram.csv --error 4 -o envelope.svg"
    )]
    Envelope {
        #[command(flatten)]
        sampled: Sampled,
        /// The most by which a sample can be off
        #[arg(long, value_parser = amount)]
        error: f64,
        /// The gap [default: twice the error, the least that has an upper bound]
        #[arg(long, value_parser = amount)]
        gap: Option<f64>,
    },
    /// How the distance of two rank functions on ever finer grids nears the exact one
    #[command(after_help = "Example:\n  rankbeat plot convergence a.csv b.csv -o convergence.svg")]
    Convergence {
        /// Two saved diagrams
        #[arg(required = true, num_args = 2)]
        diagrams: Vec<PathBuf>,
        /// The order
        #[arg(long, default_value_t = 2.0, value_parser = order)]
        p: f64,
        #[command(flatten)]
        bars: BarFlags,
    },
    /// The Hilbert function of a saved rank invariant
    #[command(after_help = "Example:\n  rankbeat plot hilbert cloud.npz -o hilbert.svg")]
    Hilbert {
        /// Its .npz file
        file: PathBuf,
    },
    /// The signed barcode of a saved rank invariant
    #[command(
        after_help = "Example:\n  rankbeat plot signed-barcode cloud.npz -o signed-barcode.svg"
    )]
    SignedBarcode {
        /// Its .npz file
        file: PathBuf,
    },
    /// A principal component of the rank functions of a cohort
    #[command(
        after_help = "Example:\n  rankbeat plot component manifest.csv --number 2 -o component.svg"
    )]
    Component {
        /// Which, from 1
        #[arg(long, default_value = "1")]
        number: NonZeroUsize,
        #[command(flatten)]
        cohort: Box<CohortFlags>,
        #[command(flatten)]
        features: FeatureFlags,
    },
    /// The intervals of a recording over time
    #[command(after_help = "Example:\n  rankbeat plot tachogram recording.txt -o tachogram.svg")]
    Tachogram(Heartbeats),
    /// Each interval of a recording against the next
    #[command(after_help = "Example:\n  rankbeat plot poincare recording.txt -o poincare.svg")]
    Poincare(Heartbeats),
}

#[derive(clap::Args)]
struct Saved {
    /// A saved diagram, or - for standard input
    diagram: PathBuf,
    /// Show only this homology degree
    #[arg(long, value_name = "K")]
    dim: Option<usize>,
}

#[derive(clap::Args)]
struct Sampled {
    /// A saved diagram, or - for standard input
    diagram: PathBuf,
    /// N equally spaced levels [default: 100 over all the bars]
    #[arg(long, value_name = "LO:HI:N", allow_hyphen_values = true)]
    grid: Option<Grid>,
    #[command(flatten)]
    bars: BarFlags,
}

#[derive(clap::Args)]
struct Heartbeats {
    /// The recording, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    recording: RecordingFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.picture.write(|| match &self.kind {
            Kind::Diagram(saved) => Ok(plot::diagram(&saved.read()?)),
            Kind::Barcode(saved) => Ok(plot::barcode(&saved.read()?)),
            Kind::Rank(sampled) => sampled.draw(Essential::Keep, |barcode, grid, unit| {
                Ok(plot::rank(&SampledRank::of(barcode, grid), unit))
            }),
            Kind::Landscape { sampled, layers } => sampled
                .draw(Essential::Cap, |barcode, _, unit| {
                    Ok(plot::landscape(&Landscape::of(barcode)?, *layers, unit))
                }),
            &Kind::Envelope { ref sampled, error, gap } => {
                sampled.draw(Essential::Keep, |barcode, grid, unit| {
                    Ok(plot::envelope(
                        Envelope { barcode, error },
                        grid,
                        gap.unwrap_or(2.0 * error),
                        unit,
                    ))
                })
            }
            Kind::Convergence { diagrams, p, bars } => {
                let barcodes = bars.read(diagrams, Essential::Cap)?.barcodes;
                let grid = grid_over(&barcodes, 2)?;
                Ok(plot::convergence(&barcodes[0], &barcodes[1], *p, [grid.low(), grid.high()])?)
            }
            Kind::Component { number, cohort, features } => {
                let pipeline = features.over(
                    Pipeline { features: vec![Feature::Rank], ..Pipeline::default() },
                    cohort,
                )?;
                let components = pipeline.components(&cohort.load(1)?, number.get())?;
                let (rows, share) = components
                    .functions
                    .get(number.get() - 1)
                    .context("there are not so many components; take a lower --number")?;
                Ok(plot::component(rows, components.grid)
                    .titled(format!("Component {number}: {:.1}% of the variance", 100.0 * share)))
            }
            Kind::Hilbert { file } => Ok(plot::hilbert(&read::rank_invariant(file)?)),
            Kind::SignedBarcode { file } => Ok(plot::signed_barcode(&read::rank_invariant(file)?)),
            Kind::Tachogram(Heartbeats { file, recording }) => {
                Ok(plot::tachogram(&recording.tachogram(file)?))
            }
            Kind::Poincare(Heartbeats { file, recording }) => {
                Ok(plot::poincare(&recording.tachogram(file)?))
            }
        })
    }
}

impl Saved {
    fn read(&self) -> Result<Diagram> {
        let diagram = read::diagram(&self.diagram)?;
        let Some(degree) = self.dim else { return Ok(diagram) };
        diagram.computed_degree(degree).in_file(&self.diagram)?;
        Ok(diagram.only(degree))
    }
}

impl Sampled {
    fn draw(
        &self,
        essential: Essential,
        draw: impl FnOnce(&Barcode, Grid, Option<&str>) -> Result<Figure>,
    ) -> Result<Figure> {
        let bars = self.bars.read(std::slice::from_ref(&self.diagram), essential)?;
        let grid = self.grid.map_or_else(|| grid_over(&bars.barcodes, 100), Ok)?;
        draw(&bars.barcodes[0], grid, bars.unit.as_deref())
    }
}
