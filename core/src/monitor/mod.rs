//! The stages of the core, composed: beats go in, and a [`Report`] comes out every hop.

mod report;
mod settings;
mod storage;
mod topology;

pub use report::Report;
pub use settings::{GridChoice, Settings, SettingsError};
pub use storage::{Fixed, RuntimeStorage, Storage};
pub use topology::Topology;

use crate::Beat;

/// Turns beats into reports. It owns no I/O or clock, and fits in a `static`.
pub struct Monitor<S: Storage> {
    settings: Settings,
    topology: Topology<S>,
    beats: u64,
    elapsed: u64,
    span: u64,
    unreported: u32,
}

/// A [`Monitor`] for windows of up to `W` samples and grids of up to 32 levels.
pub type FixedMonitor<const W: usize> = Monitor<Fixed<W>>;

impl<const W: usize, const LEVELS: usize, const CELLS: usize> Monitor<Fixed<W, LEVELS, CELLS>> {
    /// A monitor with the default settings, its window and grid cut down to fit.
    pub const fn new() -> Self {
        Self::over(Settings::DEFAULT.shrunk_to(W, LEVELS), Topology::new())
    }
}

impl<const W: usize, const L: usize, const C: usize> Default for Monitor<Fixed<W, L, C>> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: RuntimeStorage> Monitor<S> {
    /// A monitor with just the storage that `settings` need.
    pub fn with_settings(settings: Settings) -> Result<Self, SettingsError> {
        settings.check_capacity(Settings::MAX_WINDOW, crate::Grid::MAX_LEVELS)?;
        let topology =
            Topology::with_capacity(settings.window.get() as usize, settings.grid.levels())?;
        Ok(Self::over(settings, topology))
    }
}

impl<S: Storage> Monitor<S> {
    const fn over(settings: Settings, topology: Topology<S>) -> Self {
        Self { settings, topology, beats: 0, elapsed: 0, span: 0, unreported: 0 }
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The diagram and the rank function. They belong to a report until the next push.
    pub fn topology(&self) -> &Topology<S> {
        &self.topology
    }

    /// Starts a new recording under `settings`. If they do not fit, nothing changes.
    pub fn configure(&mut self, settings: Settings) -> Result<(), SettingsError> {
        settings.check_capacity(self.topology.window().capacity(), self.topology.max_levels())?;
        self.settings = settings;
        self.topology.reset();
        (self.beats, self.elapsed, self.span, self.unreported) = (0, 0, 0, 0);
        Ok(())
    }

    /// Takes one event, and reports if it completes a hop.
    pub fn push(&mut self, beat: Beat) -> Option<Report> {
        self.elapsed += u64::from(beat.ticks());
        if let Beat::Interval(ticks) = beat
            && let Ok(ticks) = u16::try_from(ticks)
        {
            if self.topology.window().len() == self.settings.window.get() as usize {
                self.span -= u64::from(self.topology.drop_oldest()?);
            }
            self.topology.push(ticks);
            self.span += u64::from(ticks);
        }
        if !matches!(beat, Beat::Gap(_)) {
            self.beats += 1;
            self.unreported += 1;
        }
        (self.unreported == self.settings.hop.get()).then(|| self.report())
    }

    /// Ends the input. Call it until it returns `None`.
    pub fn finish(&mut self) -> Option<Report> {
        (self.unreported > 0).then(|| self.report())
    }

    fn report(&mut self) -> Report {
        self.unreported = 0;
        let grid = self.topology.align_grid(self.settings.grid, self.settings.tick, self.span);
        let window = self.topology.window();
        let (bars, total_persistence) =
            window.finite_bars().fold((0, 0), |(bars, total), (birth, death)| {
                (bars + 1, total + u64::from(death - birth))
            });
        Report {
            beat: self.beats,
            tick: self.settings.tick,
            elapsed: self.elapsed,
            samples: window.len() as u32,
            span: self.span,
            grid,
            bars,
            total_persistence,
        }
    }
}
