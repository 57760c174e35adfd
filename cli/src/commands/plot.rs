use std::path::{Path, PathBuf};

use anyhow::Result;
use rankbeat::embedded::clean::Cleaning;
use rankbeat::plot::{self, Figure};
use rankbeat::rank::SampledRank;
use rankbeat::read::{self, Recording, Source};
use rankbeat::signal::Tachogram;
use rankbeat::{Diagram, Grid};

use crate::flags::{CleaningFlags, Degree, ReadingFlags};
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
    Diagram(Saved),
    /// A saved diagram as bars
    Barcode(Saved),
    /// The rank function of a saved diagram, as a heat map
    Rank(Sampled),
    /// The intervals of a recording over time
    Tachogram(Heartbeats),
    /// Each interval of a recording against the next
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
    degree: Degree,
}

#[derive(clap::Args)]
struct Heartbeats {
    /// The recording, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    cleaning: CleaningFlags,
}

impl Args {
    pub fn run(self) -> Result<()> {
        self.picture.write(|| match &self.kind {
            Kind::Diagram(saved) => Ok(plot::diagram(&saved.read()?)),
            Kind::Barcode(saved) => Ok(plot::barcode(&saved.read()?)),
            Kind::Rank(sampled) => sampled.rank(),
            Kind::Tachogram(heartbeats) => Ok(plot::tachogram(&heartbeats.read()?)),
            Kind::Poincare(heartbeats) => Ok(plot::poincare(&heartbeats.read()?)),
        })
    }
}

fn open(path: &Path) -> Result<Diagram> {
    Ok(read::diagram(Source::open(path)?)?)
}

impl Saved {
    fn read(&self) -> Result<Diagram> {
        let diagram = open(&self.diagram)?;
        Ok(match self.dim {
            Some(degree) => diagram.only(degree),
            None => diagram,
        })
    }
}

impl Sampled {
    fn rank(&self) -> Result<Figure> {
        let diagram = open(&self.diagram)?;
        let barcode = self.degree.of(&diagram)?;
        let grid = self.grid.map_or_else(|| rankbeat::rank::grid_over([barcode], 100), Ok)?;
        Ok(plot::rank(&SampledRank::of(barcode, grid), diagram.convention().unit.as_deref()))
    }
}

impl Heartbeats {
    fn read(&self) -> Result<Tachogram> {
        let mut recording = Recording::open(&self.file, &self.reading.options())?;
        let tachogram = Tachogram::read(&mut recording, self.cleaning.over(Cleaning::DEFAULT))?;
        eprintln!("{}", recording.account());
        Ok(tachogram)
    }
}
