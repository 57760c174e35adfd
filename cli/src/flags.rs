//! Flags that several commands share.

use std::fmt;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rankbeat::embedded::monitor::GridChoice;
use rankbeat::read::{Intervals, Source, Unit, UnitError};
use rankbeat::{Barcode, Details, Diagram, Grid, Settings, Tick};

/// Flags that cannot work together, or with this input.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

#[derive(clap::Args)]
pub struct Recording {
    /// The beat-to-beat intervals, or - for standard input
    file: PathBuf,
    /// What the values measure: ms, s, bpm, or a tick such as 1/128s
    #[arg(long, default_value = "ms")]
    unit: Unit,
    /// Round the intervals to this tick [default: the file's own, else 1ms]
    #[arg(long, value_parser = tick)]
    tick: Option<Tick>,
}

impl Recording {
    pub fn tick(&self) -> Tick {
        self.tick.unwrap_or(self.unit.natural_tick())
    }

    pub fn is_live(&self) -> bool {
        self.file == Path::new("-")
    }

    pub fn open(&self) -> Result<Intervals> {
        Ok(Intervals::new(Source::open(&self.file)?, self.unit, self.tick()))
    }

    pub fn tell_rounding(&self, intervals: &Intervals) {
        let rounding = intervals.largest_rounding_ms();
        if rounding >= 0.001 {
            eprintln!("Rounding to {} moved intervals by up to {rounding:.3} ms.", self.tick());
        }
    }
}

fn tick(text: &str) -> Result<Tick, UnitError> {
    match text.parse()? {
        unit @ (Unit::Ticks(_) | Unit::Milliseconds) => Ok(unit.natural_tick()),
        _ => Err(UnitError),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Monitor")]
pub struct Monitoring {
    /// How many intervals the window holds
    #[arg(long, default_value_t = Settings::DEFAULT.window, value_parser = count)]
    window: NonZeroU32,
    /// How many intervals lie between reports
    #[arg(long, default_value_t = Settings::DEFAULT.hop, value_parser = count)]
    hop: NonZeroU32,
    /// Fixed levels in ms [default: 32 levels, 1/64 s apart, around the window's mean]
    #[arg(long, value_name = "LO:HI:N", allow_hyphen_values = true)]
    grid: Option<Grid>,
    /// What to add to each report
    #[arg(long, value_delimiter = ',')]
    with: Vec<Detail>,
}

#[derive(Clone, PartialEq, clap::ValueEnum)]
enum Detail {
    Diagram,
    Rank,
}

impl Monitoring {
    pub fn settings(&self, tick: Tick) -> Settings {
        let grid = self.grid.map_or(Settings::DEFAULT.grid, GridChoice::Fixed);
        Settings { window: self.window, hop: self.hop, grid, tick }
    }

    pub fn details(&self) -> Details {
        Details {
            diagram: self.with.contains(&Detail::Diagram),
            rank: self.with.contains(&Detail::Rank),
        }
    }
}

fn count(text: &str) -> Result<NonZeroU32, &'static str> {
    text.parse().map_err(|_| "give a whole number of intervals, 1 or more")
}

#[derive(clap::Args)]
pub struct Degree {
    /// The homology degree; required if the diagram has several
    #[arg(long, value_name = "K")]
    dim: Option<usize>,
}

impl Degree {
    pub fn of<'a>(&self, diagram: &'a Diagram) -> Result<&'a Barcode, Usage> {
        let occupied: Vec<_> = diagram.occupied_degrees().collect();
        match (self.dim, &occupied[..]) {
            (Some(degree), _) | (None, &[degree]) => Ok(diagram.degree(degree)),
            (None, []) => Ok(diagram.degree(0)),
            _ => Err(Usage(format!("the diagram has degrees {occupied:?}; choose one with --dim"))),
        }
    }
}
