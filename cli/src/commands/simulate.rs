use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rankbeat::embedded::link::Batch;
use rankbeat::link::Device;
use rankbeat::link::qemu::{Board, Qemu};

use crate::reporting::{Reporting, is_live};

/// Report on heartbeats with firmware that runs under QEMU
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  rankbeat simulate recording.txt --board microbit --elf microbit-monitor"
)]
pub struct Args {
    /// The recording, or - for standard input
    file: PathBuf,
    /// The firmware image
    #[arg(long)]
    elf: PathBuf,
    /// The board that it was built for: microbit or mps2-an386
    #[arg(long)]
    board: Board,
    #[command(flatten)]
    reporting: Reporting,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut device = Device::connect(Qemu::start(self.board, &self.elf)?)?;
        replay(&mut device, &self.file, &self.reporting)?;
        device.port().log()?.iter().for_each(|line| eprintln!("{} {line}", self.board));
        let lost = device.lost_frames();
        ensure!(
            lost == 0,
            "{lost} frames of the firmware were lost; check its UART driver and its log"
        );
        Ok(())
    }
}

/// Sends a recording to a device, and writes its reports.
pub fn replay(
    device: &mut Device<impl Read + Write>,
    file: &Path,
    reporting: &Reporting,
) -> Result<()> {
    let (model, status) = (reporting.model()?, device.status()?);
    let (recording, base) = reporting.open(
        file,
        &reporting.reading.options_for_device(),
        model.as_ref(),
        status.settings,
    )?;
    if let Some(model) = model {
        device.upload(model.for_device()?.0)?;
    }
    device.start(reporting.monitor.over(base, status.capacity), reporting.with.details())?;
    let batch_size = if is_live(file) { 1 } else { Batch::MAX_BEATS };
    let mut batch = Vec::new();
    reporting.replay(recording, is_live(file), |beat| {
        batch.extend(beat);
        if beat.is_some() && batch.len() < batch_size {
            return Ok(Vec::new());
        }
        let mut snapshots = device.push(&std::mem::take(&mut batch))?;
        if beat.is_none() {
            snapshots.extend(device.finish()?);
        }
        Ok(snapshots)
    })
}
