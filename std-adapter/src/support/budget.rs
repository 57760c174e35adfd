//! The memory and the time that one job may take.

use std::sync::OnceLock;

/// So much is taken to be there without asking the system.
const SMALL: usize = 16 << 20;
/// A step is about one distance between points, so these take some minutes.
const MOST_STEPS: f64 = 5e10;

/// A job was refused, or given up, because of its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TooLarge {
    /// It does not fit the memory.
    #[error("this needs more than the {} MiB of memory at hand; {advice}", bytes >> 20)]
    Memory {
        /// The budget.
        bytes: usize,
        /// How to make the job smaller.
        advice: &'static str,
    },
    /// It would take more than some minutes.
    #[error("this would take too long; {advice}")]
    Time {
        /// How to make the job smaller.
        advice: &'static str,
    },
}

pub(crate) struct Budget {
    bytes: OnceLock<usize>,
    advice: &'static str,
}

impl Budget {
    /// Three quarters of the memory that is available when it is first needed.
    pub fn advising(advice: &'static str) -> Self {
        Self { bytes: OnceLock::new(), advice }
    }

    pub fn with_bytes(self, bytes: Option<usize>) -> Self {
        Self { bytes: bytes.map_or(self.bytes, OnceLock::from), ..self }
    }

    pub fn bytes(&self) -> usize {
        *self.bytes.get_or_init(|| available_bytes() / 4 * 3)
    }

    pub fn afford_bytes(&self, needed: usize) -> Result<(), TooLarge> {
        if needed <= SMALL && self.bytes.get().is_none() {
            return Ok(());
        }
        let bytes = self.bytes();
        if needed <= bytes { Ok(()) } else { Err(TooLarge::Memory { bytes, advice: self.advice }) }
    }

    pub fn afford_steps(&self, steps: f64) -> Result<(), TooLarge> {
        if steps <= MOST_STEPS { Ok(()) } else { Err(TooLarge::Time { advice: self.advice }) }
    }
}

/// The least of what the machine, the container and the process's limit leave.
fn available_bytes() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let of_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let of_container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    // A limit on addresses also counts what vectors and threads have reserved and not touched.
    #[cfg(unix)]
    let of_process =
        rustix::process::getrlimit(rustix::process::Resource::As).current.map(|bytes| bytes / 2);
    #[cfg(not(unix))]
    let of_process = None;
    [of_machine, of_container, of_process]
        .into_iter()
        .flatten()
        .min()
        .map_or(usize::MAX, |bytes| bytes.try_into().unwrap_or(usize::MAX))
}
