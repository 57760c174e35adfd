//! What the monitor says about its window.

use serde::{Deserialize, Serialize};

use crate::{Grid, Tick};

/// The state of the window after a hop. Durations are in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// How many intervals the recording has had so far.
    pub beat: u64,
    /// The unit of the durations.
    pub tick: Tick,
    /// The time since the recording began, gaps included.
    pub elapsed: u64,
    /// How many intervals the window holds.
    pub samples: u32,
    /// The time that the window covers.
    pub span: u64,
    /// The levels of the rank function, in milliseconds.
    pub grid: Grid,
    /// How many finite bars the diagram has.
    pub bars: u32,
    /// The sum of their lengths.
    pub total_persistence: u64,
}
