//! The stages of the core, composed: beats go in, and a [`Report`] comes out every hop.
//!
//! ```
//! use rankbeat_core::monitor::Trust;
//! use rankbeat_core::{Beat, FixedMonitor};
//!
//! let mut monitor = FixedMonitor::<512>::new();
//! let beats = [812, 820, 835, 801].repeat(20).into_iter().map(Beat::Interval);
//! let report = beats.filter_map(|beat| monitor.push(beat)).last().unwrap();
//! assert_eq!((report.beat, report.quality.trust), (64, Trust::Good));
//! assert_eq!(report.hrv.mean_rr_ms, Some(817.0));
//! ```

mod baseline;
mod losses;
mod quality;
mod report;
mod settings;
mod storage;
mod topology;

use core::marker::PhantomData;

pub use baseline::{Baseline, Departure, Experience};
use losses::{Break, Losses};
pub use quality::{Quality, Trust};
pub use report::{Fill, Report};
pub use settings::{GridChoice, Settings, SettingsError};
pub use storage::{Fixed, RuntimeStorage, Storage};
pub use topology::Topology;

use crate::clean::{Cleaner, Judged, LONG_LOSS_MS, Verdict};
use crate::hrv::Sums;
use crate::math::{Libm, Math};
use crate::rank::cells;
use crate::{Beat, Grid};

/// Turns beats into reports. It owns no I/O or clock, and fits in a `static`.
#[repr(C)] // Small fields first: a Cortex-M0 reaches only 128 bytes from a pointer.
pub struct Monitor<S: Storage, M = Libm> {
    recording: Recording,
    settings: Settings,
    losses: Losses<S>,
    topology: Topology<S>,
    baseline: Baseline<S>,
    math: PhantomData<M>,
}

/// What starts afresh with each recording.
struct Recording {
    beats: u64,
    elapsed: u64,
    unreported: u32,
    fill: Fill,
    /// The most ticks that the window covers, if it is one by time.
    longest_span: Option<u64>,
    sums: Sums,
    cleaner: Cleaner,
}

impl Recording {
    const fn new(settings: &Settings) -> Self {
        Self {
            beats: 0,
            elapsed: 0,
            unreported: 0,
            fill: Fill::Filling,
            longest_span: match settings.duration_s {
                Some(seconds) => Some(settings.tick.floor_of_seconds(seconds.get())),
                None => None,
            },
            sums: Sums::new(settings.tick),
            cleaner: Cleaner::new(settings.cleaning, settings.tick),
        }
    }
}

/// A [`Monitor`] for windows of up to `W` samples and grids of up to 32 levels.
pub type FixedMonitor<const W: usize, M = Libm> = Monitor<Fixed<W>, M>;

impl<const W: usize, const LEVELS: usize, const CELLS: usize, M>
    Monitor<Fixed<W, LEVELS, CELLS>, M>
{
    /// A monitor with the default settings, its window and grid cut down to fit.
    pub const fn new() -> Self {
        let settings = Settings::DEFAULT.shrunk_to(W, LEVELS);
        Self::over(settings, [Break::NONE; W], Topology::new(settings.tick), [0; CELLS])
    }
}

impl<const W: usize, const L: usize, const C: usize, M> Default for Monitor<Fixed<W, L, C>, M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: RuntimeStorage, M> Monitor<S, M> {
    /// A monitor with just the storage that `settings` need.
    pub fn with_settings(settings: Settings) -> Result<Self, SettingsError> {
        settings.check(Settings::MAX_WINDOW, Grid::MAX_LEVELS)?;
        let (samples, levels) = (settings.window.get() as usize, settings.grid.levels());
        let topology = Topology::with_capacity(samples, levels, settings.tick)?;
        Ok(Self::over(
            settings,
            S::per_sample(Break::NONE, samples),
            topology,
            S::per_cell(0, cells(levels)),
        ))
    }
}

impl<S: Storage, M> Monitor<S, M> {
    const fn over(
        settings: Settings,
        breaks: S::PerSample<Break>,
        topology: Topology<S>,
        zeros: S::PerCell<i32>,
    ) -> Self {
        Self {
            recording: Recording::new(&settings),
            settings,
            losses: Losses::over(breaks),
            topology,
            baseline: Baseline::over_zeros(zeros),
            math: PhantomData,
        }
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The diagram and the rank function. They belong to a report until the next push.
    pub fn topology(&self) -> &Topology<S> {
        &self.topology
    }

    /// The exact sums behind the time-domain figures.
    pub fn sums(&self) -> &Sums {
        &self.recording.sums
    }

    /// The personal baseline.
    pub fn baseline(&self) -> &Baseline<S> {
        &self.baseline
    }

    /// The personal baseline, to restore or forget.
    pub fn baseline_mut(&mut self) -> &mut Baseline<S> {
        &mut self.baseline
    }

    /// Whether `settings` fit its storage.
    pub fn check(&self, settings: &Settings) -> Result<(), SettingsError> {
        settings.check(self.topology.window().capacity(), self.topology.max_levels())
    }

    /// Starts a new recording under `settings`. If they do not fit, nothing changes.
    ///
    /// The baseline is kept if nothing but the hop differs.
    pub fn configure(&mut self, settings: Settings) -> Result<(), SettingsError> {
        self.check(&settings)?;
        if settings != (Settings { hop: settings.hop, ..self.settings }) {
            self.baseline.forget();
        }
        (self.settings, self.recording) = (settings, Recording::new(&settings));
        self.topology.reset(self.settings.tick);
        self.losses.reset();
        Ok(())
    }
}

impl<S: Storage, M: Math> Monitor<S, M> {
    /// Takes one event, and reports if the cleaner's next verdict completes a hop.
    #[inline]
    pub fn push(&mut self, beat: Beat) -> Option<Report> {
        let judged = self.recording.cleaner.push(beat)?;
        self.take(judged).then(|| self.report())
    }

    /// Ends the input, and judges the rest. Call it until it returns `None`.
    pub fn finish(&mut self) -> Option<Report> {
        while self.recording.cleaner.finish().is_some_and(|judged| !self.take(judged)) {}
        (self.recording.unreported > 0).then(|| self.report())
    }

    /// Says whether a report is due.
    fn take(&mut self, judged: Judged) -> bool {
        self.recording.elapsed += u64::from(judged.beat.ticks());
        if judged.verdict == Verdict::Ok {
            self.keep(judged.beat.ticks() as u16);
        } else {
            self.lose(judged);
        }
        if let Some(longest) = self.recording.longest_span {
            while self.span() > longest && self.drop_oldest().is_some() {
                self.recording.fill = Fill::Full;
            }
        }
        if judged.beat.is_interval() {
            self.recording.beats += 1;
            self.recording.unreported += 1;
        }
        self.recording.unreported == self.settings.hop.get()
    }

    #[inline(always)]
    fn keep(&mut self, ticks: u16) {
        let (held, capacity) = (self.topology.window().len(), self.settings.window.get() as usize);
        if held == capacity {
            if let Some(longest) = self.recording.longest_span {
                let had_time_left = self.span() + u64::from(ticks) <= longest;
                self.recording.fill = if had_time_left { Fill::CutShort } else { Fill::Full };
            }
            self.drop_oldest();
        } else if held + 1 == capacity && self.recording.longest_span.is_none() {
            self.recording.fill = Fill::Full;
        }
        self.recording.sums.push(ticks, self.losses.push());
        self.topology.push(ticks);
    }

    #[cold]
    fn lose(&mut self, judged: Judged) {
        if !self.losses.lose(judged, self.settings.tick.floor_of_ms(LONG_LOSS_MS)) {
            if !self.topology.window().is_empty() {
                self.topology.reset(self.settings.tick);
            }
            self.losses.restart();
            (self.recording.sums, self.recording.fill) =
                (Sums::new(self.settings.tick), Fill::Filling);
        }
    }

    fn drop_oldest(&mut self) -> Option<()> {
        self.topology.drop_oldest()?;
        self.recording.sums.drop_oldest(self.topology.window().get(0), self.losses.drop_oldest());
        Some(())
    }

    fn span(&self) -> u64 {
        self.recording.sums.ticks() + self.losses.total().ticks
    }

    #[inline(never)]
    fn report(&mut self) -> Report {
        self.recording.unreported = 0;
        let Recording { beats, elapsed, fill, ref sums, .. } = self.recording;
        let Settings { grid, tick, cleaning, .. } = self.settings;
        let grid = self.topology.align_grid(grid, tick, sums.ticks());
        let samples = self.topology.window().len() as u32;
        let quality = Quality::of(samples, sums.ticks(), self.losses.total(), cleaning.rules);
        Report {
            beat: beats,
            tick,
            elapsed,
            samples,
            span: self.span(),
            fill,
            quality,
            hrv: sums.time_domain::<M>(),
            indices: self.topology.indices::<M>(tick),
            departure: if fill != Fill::Filling && quality.trust.is_usable() {
                self.baseline.compare::<M>(&self.topology, &self.settings, grid.step() as f32)
            } else {
                self.baseline.pass()
            },
            score: None,
            grid,
        }
    }
}
