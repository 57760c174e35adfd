//! Flags that several commands share.

mod monitor;
mod recording;

use std::fmt;

pub use monitor::{DetailFlags, MonitorFlags};
use rankbeat::{Barcode, Diagram};
pub use recording::{CleaningFlags, ReadingFlags};

/// Flags that cannot work together, or with this input.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

#[derive(clap::Args)]
pub struct Degree {
    /// The homology degree; required if the diagram has several
    #[arg(long, value_name = "K")]
    dim: Option<usize>,
}

impl Degree {
    pub fn of<'a>(&self, diagram: &'a Diagram) -> Result<&'a Barcode, Usage> {
        let occupied: Vec<_> = diagram.occupied_degrees().collect();
        match (self.dim, &occupied[..]) {
            (Some(degree), _) | (None, &[degree]) => Ok(diagram.degree(degree)),
            (None, []) => Ok(diagram.degree(0)),
            _ => Err(Usage(format!("the diagram has degrees {occupied:?}; choose one with --dim"))),
        }
    }
}
