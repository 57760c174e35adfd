use std::path::PathBuf;

use anyhow::Result;
use rankbeat::embedded::clean::Cleaning;
use rankbeat::read::{self, Recording, Source};
use rankbeat::signal::Tachogram;
use rankbeat::{Direction, signal, write};

use crate::flags::{CleaningFlags, ReadingFlags};
use crate::output::Output;

/// Compute the persistence diagram of a signal or a recording
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat diagram signal.txt -o diagram.csv")]
pub struct Args {
    /// A table, a .npy array or a device's export, or - for standard input
    file: PathBuf,
    /// Whether low or high values come first
    #[arg(long, default_value = "sublevel")]
    filtration: Filtration,
    /// What the file holds [default: a recording if its format or a flag says so, else a signal]
    #[arg(long)]
    input: Option<Input>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    cleaning: CleaningFlags,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Filtration {
    Sublevel,
    Superlevel,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Input {
    /// One column of numbers, taken as they are
    Signal,
    /// Heartbeats, which are cleaned and put in ms
    Recording,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let direction = match self.filtration {
            Filtration::Sublevel => Direction::Sublevel,
            Filtration::Superlevel => Direction::Superlevel,
        };
        let options = self.reading.options();
        let is_recording = Recording::is_device_file(&self.file)
            || self.reading.are_about_beats()
            || self.cleaning.are_given();
        let mut diagram =
            match self.input.unwrap_or(if is_recording { Input::Recording } else { Input::Signal })
            {
                Input::Signal => signal::persistence(
                    &read::signal(Source::open(&self.file)?, &options)?,
                    direction,
                )?,
                Input::Recording => {
                    let mut recording = Recording::open(&self.file, &options)?;
                    let tachogram =
                        Tachogram::read(&mut recording, self.cleaning.over(Cleaning::DEFAULT))?;
                    eprintln!("{}", recording.account());
                    tachogram.diagram(direction)
                }
            };
        diagram.sort();
        self.output.whole(|out| Ok(write::diagram(out, &diagram, self.output.format())?))
    }
}
