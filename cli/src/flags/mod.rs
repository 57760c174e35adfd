//! Flags that several commands share.

mod diagrams;
mod metric;
mod monitor;
mod recording;

use std::fmt;

pub use diagrams::{BarFlags, Bars, comparable};
pub use metric::{MetricFlags, amount, order};
pub use monitor::{DetailFlags, MonitorFlags};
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
