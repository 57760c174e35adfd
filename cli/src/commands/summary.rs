use std::path::PathBuf;

use anyhow::{Result, ensure};
use rankbeat::embedded::clean::Cleaning;
use rankbeat::read::{self, Entry, Options, ReadError, Recording};
use rankbeat::signal::{Summary, Tachogram};
use rankbeat::write;
use rayon::prelude::*;

use crate::flags::{CleaningFlags, ReadingFlags};
use crate::output::Output;

/// Tabulate the quality and every index of whole recordings, one a row
///
/// A file that cannot be read gets a row with its error, and makes the exit status 1.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rankbeat summary recordings/ -o table.csv")]
pub struct Args {
    /// Recordings, folders of them, or manifests
    #[arg(required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    cleaning: CleaningFlags,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (options, cleaning) = (self.reading.options(), self.cleaning.over(Cleaning::DEFAULT));
        let entries = entries(&self.inputs, &options)?;
        let outcomes: Vec<_> =
            entries.par_iter().map(|entry| summarise(entry, &options, cleaning)).collect();
        for outcome in &outcomes {
            match outcome {
                Ok((_, account)) => eprintln!("{account}"),
                Err(error) => eprintln!("error: {error}"),
            }
        }
        let rows = entries
            .iter()
            .zip(&outcomes)
            .map(|(entry, outcome)| (entry, outcome.as_ref().map(|(summary, _)| summary)));
        self.output.whole(|out| Ok(write::summaries(out, rows, self.output.format())?))?;
        let failures = outcomes.iter().filter(|outcome| outcome.is_err()).count();
        ensure!(failures == 0, "{failures} of {} recordings could not be read", entries.len());
        Ok(())
    }
}

/// Every recording that `inputs` name.
pub fn entries(inputs: &[PathBuf], options: &Options) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for input in inputs {
        if input.is_dir() {
            let (recordings, others) = read::folder(input)?;
            ensure!(
                !recordings.is_empty(),
                "{}: there is no recording in it; name the files",
                input.display()
            );
            if let Some(first) = others.first() {
                eprintln!(
                    "{}: passed over {} other files, such as {}",
                    input.display(),
                    others.len(),
                    first.display()
                );
            }
            entries.extend(recordings);
        } else {
            entries.extend(read::manifest_at(input)?.unwrap_or_else(|| vec![Entry::at(input)]));
        }
    }
    Ok(entries.into_iter().flat_map(|entry| entry.one_per_row(options)).collect())
}

fn summarise(
    entry: &Entry,
    options: &Options,
    cleaning: Cleaning,
) -> Result<(Summary, String), ReadError> {
    let mut recording = Recording::open(&entry.path, &entry.options(options))?;
    let summary = Tachogram::read(&mut recording, cleaning)?.summary();
    Ok((summary, recording.account()))
}
