//! `cargo xtask study`: the figures in the docs that need data from outside the project.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rankbeat::Beat;
use rankbeat::embedded::clean::{Cleaning, Verdict};
use rankbeat::read::{Options, Recording};
use rankbeat::signal::verdicts;

#[derive(clap::Subcommand)]
pub enum Study {
    /// Score the cleaner against the beat labels of WFDB records
    Cleaning {
        #[arg(required = true)]
        records: Vec<PathBuf>,
    },
}

impl Study {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Cleaning { records } => cleaning(&records),
        }
    }
}

fn cleaning(records: &[PathBuf]) -> Result<()> {
    // By label (normal or not), then by verdict (kept or not).
    let mut counts = [[0.0; 2]; 2];
    for record in records {
        let mut labelled = Recording::open(record, &Options::default())?;
        let mut blind =
            Recording::open(record, &Options { ignore_labels: true, ..Options::default() })?;
        let tick = blind.tick();
        for (label, interval) in labelled.beats().zip(verdicts(&mut blind, tick, Cleaning::DEFAULT))
        {
            let is_normal = matches!(label?, Beat::Interval(_));
            counts[usize::from(is_normal)][usize::from(interval?.verdict == Verdict::Ok)] += 1.0;
        }
    }
    let [[caught, slipped], [lost, kept]] = counts;
    ensure!(caught + slipped > 0.0, "the records label no abnormal beat");
    println!(
        "{:.1}% of {} abnormal intervals rejected",
        100.0 * caught / (caught + slipped),
        caught + slipped
    );
    println!("{:.2}% of {} normal intervals kept", 100.0 * kept / (kept + lost), kept + lost);
    Ok(())
}
