use std::path::PathBuf;

use anyhow::Result;
use rankbeat::embedded::clean::Cleaning;
use rankbeat::read::Recording;
use rankbeat::signal::verdicts;
use rankbeat::write::{Records, interval_record};

use crate::flags::{CleaningFlags, ReadingFlags};
use crate::output::Output;
use crate::reporting::is_live;

/// List every interval of a recording with the cleaner's verdict
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat intervals 101.atr --ignore-labels -o intervals.csv")]
pub struct Args {
    /// The recording, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    cleaning: CleaningFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut recording = Recording::open(&self.file, &self.reading.options())?;
        let is_live = is_live(&self.file);
        self.output.stream(is_live, |out| {
            let mut records = Records::new(out, self.output.format());
            let tick = recording.tick();
            for interval in verdicts(&mut recording, tick, self.cleaning.over(Cleaning::DEFAULT)) {
                records.push(&interval_record(&interval?))?;
                if is_live {
                    records.flush()?;
                }
            }
            Ok(records.finish().map(drop)?)
        })?;
        eprintln!("{}", recording.account());
        Ok(())
    }
}
