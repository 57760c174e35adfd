use std::path::PathBuf;

use anyhow::{Result, ensure};
use rankbeat::embedded::link::Batch;
use rankbeat::link::Device;
use rankbeat::link::qemu::{Board, Qemu};

use super::stream;

/// Report on heartbeats with firmware that runs under QEMU
#[derive(clap::Args)]
#[command(
    about = "Report on heartbeats with firmware that runs under QEMU",
    after_help = "Example:\n  rankbeat simulate recording.txt --board microbit --elf microbit-monitor"
)]
pub struct Args {
    /// The firmware image
    #[arg(long)]
    elf: PathBuf,
    /// The board that it was built for: microbit or mps2-an386
    #[arg(long)]
    board: Board,
    #[command(flatten)]
    stream: stream::Args,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let stream::Args { recording, monitoring, .. } = &self.stream;
        let mut device = Device::connect(Qemu::start(self.board, &self.elf)?)?;
        device.start(monitoring.settings(recording.tick()), monitoring.details())?;
        let batch_size = if recording.is_live() { 1 } else { Batch::MAX_BEATS };
        let mut batch = Vec::new();
        let outcome = self.stream.report(|beat| {
            batch.extend(beat);
            if beat.is_some() && batch.len() < batch_size {
                return Ok(Vec::new());
            }
            let mut snapshots = device.push(&std::mem::take(&mut batch))?;
            if beat.is_none() {
                snapshots.extend(device.finish()?);
            }
            let lost = device.lost_frames();
            ensure!(lost == 0, "{lost} frames of the firmware were lost; check its UART driver");
            Ok(snapshots)
        });
        outcome?;
        device.port().log()?.iter().for_each(|line| eprintln!("{} {line}", self.board));
        Ok(())
    }
}
