//! A recording as the windows that a device would see.

use std::num::NonZeroU32;

use rankbeat_core::{Monitor, Report};

use super::LearnError;
use crate::read::{Entry, Options, Recording};
use crate::signal::Heap;
use crate::{Settings, Tick};

pub(super) fn is_coarser(tick: Tick, than: Tick) -> bool {
    tick.to_ms(1) > than.to_ms(1)
}

/// Opens a recording as a device with this tick would see it.
pub(super) fn open_at(
    tick: Tick,
    entry: &Entry,
    options: &Options,
) -> Result<Recording, LearnError> {
    let options = Options { tick: Some(tick), ignore_labels: true, ..entry.options(options) };
    let recording = Recording::open(&entry.path, &options)?;
    match recording.own_tick() {
        found if is_coarser(found, tick) => {
            Err(LearnError::CoarserTick { file: entry.file.clone(), found, model: tick })
        }
        _ => Ok(recording),
    }
}

/// Shows `visit` windows that follow each other, and the last if it is the only one or half new.
pub(super) fn for_each_window(
    entry: &Entry,
    options: &Options,
    settings: Settings,
    mut visit: impl FnMut(&Report, &Monitor<Heap>),
) -> Result<(), LearnError> {
    // A window by time holds about five beats for every four seconds.
    let hop = settings
        .duration_s
        .and_then(|seconds| NonZeroU32::new(seconds.get() / 4 * 5))
        .unwrap_or(settings.window);
    let mut monitor = Monitor::<Heap>::with_settings(Settings { hop, ..settings })?;
    for beat in open_at(settings.tick, entry, options)?.beats() {
        monitor.push(beat?).inspect(|report| visit(report, &monitor));
    }
    while let Some(report) = monitor.finish() {
        let hop = u64::from(hop.get());
        if report.beat < hop || !(1..hop / 2).contains(&(report.beat % hop)) {
            visit(&report, &monitor);
        }
    }
    Ok(())
}
