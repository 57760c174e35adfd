//! A whole recording, cleaned, and its figures.

use rankbeat_core::clean::{Cleaning, Verdict};
use rankbeat_core::hrv::{Sums, TimeDomain};
use rankbeat_core::indices::Indices;
use rankbeat_core::math::Libm;
use rankbeat_core::monitor::{Quality, Trust};

use super::spectrum::Bands;
use super::{Interval, persistence, verdicts};
use crate::read::{ReadError, Recording};
use crate::{Beat, Diagram, Direction, Settings, Tick};

/// Every interval of a recording, with its verdict.
#[derive(Clone, Debug)]
pub struct Tachogram {
    tick: Tick,
    cleaning: Cleaning,
    beats: Vec<Beat>,
    intervals: Vec<Interval>,
}

/// The figures of a whole recording, taken as one window that bridges every gap.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// The unit of the durations in `quality` and `indices`.
    pub tick: Tick,
    /// How many intervals there are, kept or not.
    pub intervals: usize,
    /// The time from the first beat to the last.
    pub duration_s: f64,
    /// What was cleaned away.
    pub quality: Quality,
    /// The time-domain figures.
    pub hrv: TimeDomain,
    /// The frequency-domain figures, if two minutes of beats allow them.
    pub bands: Option<Bands>,
    /// The summaries of the diagram.
    pub indices: Indices,
}

impl Tachogram {
    /// Reads the rest of `recording`: at most [`Settings::MAX_WINDOW`] events.
    pub fn read(recording: &mut Recording, cleaning: Cleaning) -> Result<Self, ReadError> {
        let (tick, mut beats) = (recording.tick(), Vec::new());
        let readings = recording.by_ref().take(Settings::MAX_WINDOW + 1).inspect(|reading| {
            beats.extend(reading.as_ref().map(|reading| reading.beat));
        });
        let intervals = verdicts(readings, tick, cleaning).collect::<Result<_, _>>()?;
        if beats.len() > Settings::MAX_WINDOW {
            let advice =
                "it has over 16,777,216 beats; stream it, or take a part with --start and --end";
            return Err(ReadError::of(recording.name(), advice));
        }
        Ok(Self { tick, cleaning, beats, intervals })
    }

    /// The unit of its beats.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The cleaning that gave the verdicts.
    pub fn cleaning(&self) -> Cleaning {
        self.cleaning
    }

    /// The events as they were read.
    pub fn beats(&self) -> &[Beat] {
        &self.beats
    }

    /// The intervals, in order.
    pub fn intervals(&self) -> &[Interval] {
        &self.intervals
    }

    /// The intervals that are kept.
    pub fn kept(&self) -> impl Iterator<Item = &Interval> + Clone {
        self.intervals.iter().filter(|interval| interval.verdict == Verdict::Ok)
    }

    /// The kept intervals in milliseconds, rounded to the tick.
    pub fn kept_ms(&self) -> impl Iterator<Item = f64> {
        self.kept().map(|interval| self.tick.to_ms(interval.ticks.into()))
    }

    /// The sublevel diagram of the kept intervals, in milliseconds.
    pub fn diagram(&self) -> Diagram {
        diagram_of(self.kept_ms()).with_unit("ms")
    }

    /// All its figures.
    pub fn summary(&self) -> Summary {
        let mut sums = Sums::new(self.tick);
        self.kept().for_each(|interval| sums.push(interval.ticks as u16, interval.follows_kept));
        let diagram = diagram_of(self.kept().map(|interval| interval.ticks.into()));
        let bars =
            diagram.degree(0).finite().iter().map(|&[birth, death]| (birth as u16, death as u16));
        let mut scratch = vec![0; Indices::scratch_for(bars.len())];
        let count =
            |test: fn(&&Interval) -> bool| self.intervals.iter().filter(test).count() as u32;
        let quality = Quality {
            trust: Trust::Unchecked,
            rejected: count(|interval| interval.verdict != Verdict::Ok),
            irregular: count(|interval| interval.verdict.is_irregular()),
            gaps: count(|interval| interval.follows_gap || interval.verdict == Verdict::Gap),
            lost: self.beats.iter().map(|beat| u64::from(beat.ticks())).sum::<u64>() - sums.ticks(),
        };
        let points: Vec<_> =
            self.kept().map(|interval| [interval.time_s, interval.rr_ms]).collect();
        Summary {
            tick: self.tick,
            intervals: self.intervals.len(),
            duration_s: self.intervals.last().map_or(0.0, |interval| interval.time_s),
            quality: quality.judged(points.len() as u32, sums.ticks(), self.cleaning.rules),
            hrv: sums.time_domain::<Libm>(),
            bands: Bands::of(&points),
            indices: Indices::of::<Libm>(bars, self.tick, &mut scratch),
        }
    }
}

fn diagram_of(intervals: impl Iterator<Item = f64>) -> Diagram {
    persistence(&intervals.collect::<Vec<_>>(), Direction::Sublevel)
        .expect("whole ticks are finite")
}
