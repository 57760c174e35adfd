//! What the commands that run a monitor share: their flags, and the way reports are shown.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use rankbeat::Beat;
use rankbeat::read::Recording;
use rankbeat::signal::Snapshot;
use rankbeat::write::Reports;

use crate::flags::{DetailFlags, MonitorFlags, ReadingFlags};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Reporting {
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    pub monitor: MonitorFlags,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub with: DetailFlags,
}

/// Whether more may still be on its way, as on standard input or a named pipe.
pub fn is_live(path: &Path) -> bool {
    path == Path::new("-") || path.metadata().is_ok_and(|found| !found.is_file())
}

impl Reporting {
    /// Gives `monitor` each beat and then `None`, and writes the reports that it returns.
    pub fn replay(
        &self,
        mut recording: Recording,
        is_live: bool,
        mut monitor: impl FnMut(Option<Beat>) -> Result<Vec<Snapshot>>,
    ) -> Result<()> {
        let beats = recording.beats().map(Some).chain([None]);
        self.show(is_live, beats.map(|beat| monitor(beat.transpose()?)))?;
        eprintln!("{}", recording.account());
        Ok(())
    }

    pub fn show(
        &self,
        is_live: bool,
        batches: impl Iterator<Item = Result<Vec<Snapshot>>>,
    ) -> Result<()> {
        self.output.stream(is_live, |out: &mut dyn Write| {
            let mut reports = Reports::new(out, self.output.format(), self.with.details());
            for batch in batches {
                for snapshot in batch? {
                    reports.push(&snapshot)?;
                    if is_live {
                        reports.flush()?;
                    }
                }
            }
            Ok(reports.finish()?)
        })
    }
}
