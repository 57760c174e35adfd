//! The memory budget, progress and cancellation of one computation.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::FiltrationError;

/// So much is taken to be there without asking the system.
const SMALL: usize = 16 << 20;

/// How far a computation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The homology degree that is being worked on.
    pub degree: usize,
    /// How many edges, or in degree 0 points, have been dealt with.
    pub done: usize,
    /// Of how many.
    pub total: usize,
}

pub(crate) type Watcher<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

pub(crate) struct Meter<'a> {
    budget: OnceLock<usize>,
    used: AtomicUsize,
    watcher: Option<Watcher<'a>>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Option<usize>, watcher: Option<Watcher<'a>>) -> Self {
        Self {
            budget: budget.map_or_else(OnceLock::new, OnceLock::from),
            used: AtomicUsize::new(0),
            watcher,
        }
    }

    /// Fails unless so many more bytes would fit.
    pub fn afford(&self, bytes: usize) -> Result<(), FiltrationError> {
        let total = self.used.load(Ordering::Relaxed).saturating_add(bytes);
        if total <= SMALL && self.budget.get().is_none() {
            return Ok(());
        }
        let budget = *self.budget.get_or_init(|| available_bytes() / 4 * 3);
        if total <= budget { Ok(()) } else { Err(FiltrationError::Memory(budget)) }
    }

    /// An account that starts at no bytes.
    pub fn account(&self) -> Account<'_> {
        Account { meter: self, bytes: 0 }
    }

    pub fn report(&self, degree: usize, done: usize, total: usize) -> Result<(), FiltrationError> {
        let is_cancelled = self
            .watcher
            .is_some_and(|watcher| watcher(Progress { degree, done, total }).is_break());
        if is_cancelled { Err(FiltrationError::Cancelled) } else { Ok(()) }
    }
}

/// The bytes that one structure holds. They are given back when it is dropped.
pub(crate) struct Account<'a> {
    meter: &'a Meter<'a>,
    bytes: usize,
}

impl Account<'_> {
    pub fn set(&mut self, bytes: usize) -> Result<(), FiltrationError> {
        self.meter.afford(bytes.saturating_sub(self.bytes))?;
        self.meter.used.fetch_add(
            bytes.wrapping_sub(std::mem::replace(&mut self.bytes, bytes)),
            Ordering::Relaxed,
        );
        Ok(())
    }
}

impl Drop for Account<'_> {
    fn drop(&mut self) {
        self.meter.used.fetch_sub(self.bytes, Ordering::Relaxed);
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
