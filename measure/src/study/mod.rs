//! `cargo xtask study`: the figures in the docs that need data from outside the project.

mod cleaning;
mod cohorts;
mod lung;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::PossibleValuesParser;

type Study = fn(&Path) -> Result<()>;

/// Each has a folder of its name among the data.
const STUDIES: [(&str, Study); 4] = [
    ("ectopy", cleaning::run),
    ("heart-failure", cohorts::heart_failure),
    ("atrial-fibrillation", cohorts::atrial_fibrillation),
    ("lung", lung::run),
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder of data, laid out as docs/studies.md says
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The one study to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(STUDIES.map(|(name, _)| name)))]
    study: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        for (name, study) in STUDIES
            .into_iter()
            .filter(|(name, _)| self.study.as_ref().is_none_or(|study| study == name))
        {
            println!("\n## {name}\n");
            study(&self.data.join(name))?;
        }
        Ok(())
    }
}
