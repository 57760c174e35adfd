//! Recordings of heartbeats, in whatever format they were saved.

mod text;
mod wfdb;

use std::path::Path;

use super::{ReadError, Source, Unit};
use crate::{Beat, Tick};

/// What settles the things that a file leaves open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    /// What the values measure.
    pub unit: Option<Unit>,
    /// The tick to round to, instead of the file's own or 1 ms.
    pub tick: Option<Tick>,
    /// Whether to disregard WFDB's beat labels, as a device must.
    pub ignore_labels: bool,
}

/// An event of a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// The event in whole ticks.
    pub beat: Beat,
    /// Its duration as the file gives it.
    pub ms: f64,
}

/// What kind of event it is, and its duration in milliseconds.
type Event = (fn(u32) -> Beat, f64);
type Events = Box<dyn Iterator<Item = Result<Event, ReadError>> + Send>;

/// What the reader of one format finds.
struct Found {
    /// The format, in a few words.
    layout: String,
    unit: Unit,
    events: Events,
}

/// The events of a recording, read as they are asked for. They end at the first error.
pub struct Recording {
    name: String,
    found: Found,
    tick: Tick,
    intervals: u64,
    /// The count and the sum of the intervals that are neither flagged nor plainly drop-outs.
    plausible: (u64, f64),
    largest_rounding_ms: f64,
}

impl Recording {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, ReadError> {
        let path = path.as_ref();
        match wfdb::annotation_file(path) {
            Some(path) => {
                Ok(Self::of(path.display().to_string(), wfdb::read(&path, options)?, options))
            }
            None => Self::new(Source::open(path)?, options),
        }
    }

    /// Reads any format but WFDB, which needs a path.
    pub fn new(source: Source, options: &Options) -> Result<Self, ReadError> {
        Ok(Self::of(source.name.clone(), text::read(source, options)?, options))
    }

    fn of(name: String, found: Found, options: &Options) -> Self {
        let tick = options.tick.unwrap_or(found.unit.natural_tick());
        Self { name, found, tick, intervals: 0, plausible: (0, 0.0), largest_rounding_ms: 0.0 }
    }

    /// The unit of its [`Beat`]s.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The remaining events in whole ticks.
    pub fn beats(&mut self) -> impl Iterator<Item = Result<Beat, ReadError>> {
        self.map(|reading| Ok(reading?.beat))
    }

    /// One line on how the file has been read so far, with its mean heart rate and any rounding.
    pub fn account(&self) -> String {
        let Self { name, found: Found { layout, unit, .. }, intervals, tick, .. } = self;
        let mut line = format!("{name}: {layout}, {intervals} intervals in {unit}");
        if let (count @ 1.., sum_ms) = self.plausible {
            line += &format!(", mean heart rate {:.1} bpm", 60_000.0 * count as f64 / sum_ms);
        }
        if self.largest_rounding_ms >= 0.001 {
            line += &format!(
                "; rounding to {tick} moved them by up to {:.3} ms",
                self.largest_rounding_ms
            );
        }
        line
    }

    fn round(&mut self, (kind, ms): Event) -> Reading {
        let beat = kind(self.tick.count_in_ms(ms).round() as u32);
        self.intervals += u64::from(beat.is_interval());
        if matches!(beat, Beat::Interval(1..=0xffff)) {
            let rounding = (self.tick.to_ms(beat.ticks().into()) - ms).abs();
            self.largest_rounding_ms = self.largest_rounding_ms.max(rounding);
            self.plausible = (self.plausible.0 + 1, self.plausible.1 + ms);
        }
        Reading { beat, ms }
    }
}

impl Iterator for Recording {
    type Item = Result<Reading, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let event = self.found.events.next()?;
        if event.is_err() {
            self.found.events = Box::new(std::iter::empty());
        }
        Some(event.map(|event| self.round(event)))
    }
}
