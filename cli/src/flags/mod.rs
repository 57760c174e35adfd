//! Flags that several commands share.

mod cloud;
mod cohort;
mod diagrams;
mod inputs;
mod metric;
mod monitor;
mod pipeline;
mod recipe;
mod recording;

use std::fmt;

pub use cloud::{CloudFlags, FILTERS, Filter, PointMetric, filter, points, positive};
pub use cohort::CohortFlags;
pub use diagrams::{BarFlags, Bars, comparable};
pub use inputs::{entries, fail_if_any};
pub use metric::{Between, MetricFlags, amount, numbers, order};
pub use monitor::{DetailFlags, MonitorFlags};
pub use pipeline::{FeatureFlags, PipelineFlags};
pub use recipe::RecipeFlags;
pub use recording::{CleaningFlags, ReadingFlags};

/// Flags that cannot work together, or with this input.
#[derive(Debug)]
pub struct Usage(pub String);

impl Usage {
    /// Refuses a flag that is given, and does not apply under the value of `choice`.
    pub fn unless_all_apply<const N: usize>(
        choice: &str,
        flags: [(&str, bool, bool); N],
    ) -> Result<(), Self> {
        let idle = flags.into_iter().find(|&(_, is_given, applies)| is_given && !applies);
        idle.map_or(Ok(()), |(flag, ..)| {
            Err(Self(format!("{flag} has no meaning for this {choice}; leave it out")))
        })
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}
