use std::io::Write;

use anyhow::Result;
use rankbeat::Beat;
use rankbeat::signal::{Snapshot, Stream};
use rankbeat::write::{Records, report_record};

use crate::flags::{Monitoring, Recording, Usage};
use crate::output::Output;

/// Report on a sliding window of heartbeats, as the device would
#[derive(clap::Args)]
#[group(id = "stream")]
#[command(after_help = "Example:\n  rankbeat stream recording.txt --with diagram --format jsonl")]
pub struct Args {
    #[command(flatten)]
    pub recording: Recording,
    #[command(flatten)]
    pub monitoring: Monitoring,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let settings = self.monitoring.settings(self.recording.tick());
        let mut stream = Stream::new(settings, self.monitoring.details())
            .map_err(|error| Usage(error.to_string()))?;
        self.report(|beat| match beat {
            Some(beat) => Ok(stream.push(beat).into_iter().collect()),
            None => Ok(stream.finish().collect()),
        })
    }

    /// Gives `monitor` each beat and then `None`, and writes the reports that it returns.
    pub fn report(
        &self,
        mut monitor: impl FnMut(Option<Beat>) -> Result<Vec<Snapshot>>,
    ) -> Result<()> {
        let mut intervals = self.recording.open()?;
        let write = |out: &mut dyn Write| {
            let mut records = Records::new(out, self.output.format());
            for beat in intervals.by_ref().map(Some).chain([None]) {
                for snapshot in monitor(beat.transpose()?)? {
                    records.push(&report_record(&snapshot, self.monitoring.details()))?;
                    records.flush()?;
                }
            }
            records.finish()?;
            Ok(())
        };
        if self.recording.is_live() { self.output.live(write) } else { self.output.whole(write) }?;
        self.recording.tell_rounding(&intervals);
        Ok(())
    }
}
