//! The memory budget, progress and cancellation of one computation.

use std::ops::ControlFlow;

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::filtration::FiltrationError;
use crate::support::Budget;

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

pub(super) type Watcher<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

pub(super) struct Meter<'a> {
    budget: Budget,
    used: AtomicUsize,
    watcher: Option<Watcher<'a>>,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Option<usize>, watcher: Option<Watcher<'a>>) -> Self {
        let advice = "pass --threshold, --subsample or a lower --dim";
        Self {
            budget: Budget::advising(advice).with_bytes(budget),
            used: AtomicUsize::new(0),
            watcher,
        }
    }

    /// Fails unless so many more bytes would fit.
    pub fn afford(&self, bytes: usize) -> Result<(), FiltrationError> {
        Ok(self.budget.afford_bytes(self.used.load(Ordering::Relaxed).saturating_add(bytes))?)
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
pub(super) struct Account<'a> {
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
