mod rips;

use std::path::PathBuf;

use anyhow::Result;
use rankbeat::embedded::clean::Cleaning;
use rankbeat::read::{self, Recording, Source};
use rankbeat::signal::Tachogram;
use rankbeat::{Diagram, Direction, signal, write};

use crate::flags::{CleaningFlags, ReadingFlags, Usage};
use crate::output::Output;

/// Compute the persistence diagram of a signal, a recording, points or distances
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  rankbeat diagram signal.txt -o diagram.csv\n  rankbeat diagram points.csv --filtration rips --dim 2"
)]
pub struct Args {
    /// A table, a .npy array or a device's export, or - for standard input
    file: PathBuf,
    /// The filtration [default: sublevel for a signal or a recording, else rips]
    #[arg(long)]
    filtration: Option<Filtration>,
    /// What the file holds [default: points for rips; else a recording if its format or a flag says so, or a signal]
    #[arg(long)]
    input: Option<Input>,
    /// The highest homology degree [default: 1 for rips]
    #[arg(long, value_name = "K")]
    dim: Option<u8>,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    rips: rips::Flags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    cleaning: CleaningFlags,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Filtration {
    Sublevel,
    Superlevel,
    Rips,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Input {
    /// One column of numbers, taken as they are
    Signal,
    /// Heartbeats, which are cleaned and put in ms
    Recording,
    /// A point in each row
    Points,
    /// A square matrix
    Distances,
    /// The cells below the diagonal
    LowerDistances,
    /// The cells above the diagonal
    UpperDistances,
    /// Rows of two vertices from 0 and a weight: a graph, whose clique complex is taken
    Sparse,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let is_series = matches!(self.input, None | Some(Input::Signal | Input::Recording));
        let default = if is_series && self.rips.delay.is_none() {
            Filtration::Sublevel
        } else {
            Filtration::Rips
        };
        let direction = match self.filtration.unwrap_or(default) {
            Filtration::Sublevel => Direction::Sublevel,
            Filtration::Superlevel => Direction::Superlevel,
            Filtration::Rips => return rips::run(&self),
        };
        Usage::unless_all_apply(
            "--filtration",
            [
                ("that --input", !is_series, false),
                ("a flag for Rips", self.rips != rips::Flags::default(), false),
            ],
        )?;
        let (values, unit) = self.series()?;
        let mut diagram =
            unit.into_iter().fold(signal::persistence(&values, direction)?, Diagram::with_unit);
        diagram.sort();
        self.write(&diagram)
    }

    /// The signal or the kept intervals, and their unit.
    fn series(&self) -> Result<(Vec<f64>, Option<&'static str>)> {
        let options = self.reading.options();
        let seems_recording = Recording::is_device_file(&self.file)
            || self.reading.are_about_beats()
            || self.cleaning.are_given();
        if !self.input.map_or(seems_recording, |input| input == Input::Recording) {
            return Ok((read::signal(Source::open(&self.file)?, &options)?, None));
        }
        let mut recording = Recording::open(&self.file, &options)?;
        let tachogram = Tachogram::read(&mut recording, self.cleaning.over(Cleaning::DEFAULT))?;
        eprintln!("{}", recording.account());
        Ok((tachogram.kept_ms().collect(), Some("ms")))
    }

    fn write(&self, diagram: &Diagram) -> Result<()> {
        self.output.whole(|out| Ok(write::diagram(out, diagram, self.output.format())?))
    }
}
