//! A column of beat-to-beat intervals.

use super::table::Table;
use super::{Problem, ReadError, Source, Unit};
use crate::{Beat, Tick};

/// The beats of a recording, read as they are asked for.
pub struct Intervals {
    table: Table,
    unit: Unit,
    tick: Tick,
    largest_rounding_ms: f64,
}

impl Intervals {
    /// Reads values in `unit` and rounds them to whole `tick`s.
    pub fn new(source: Source, unit: Unit, tick: Tick) -> Self {
        Self { table: Table::new(source), unit, tick, largest_rounding_ms: 0.0 }
    }

    /// The most that rounding has moved an interval so far.
    pub fn largest_rounding_ms(&self) -> f64 {
        self.largest_rounding_ms
    }

    fn beat(&mut self, value: f64) -> Result<Beat, ReadError> {
        if value < 0.0 {
            return Err(self.table.error(Problem::Negative(value)));
        }
        let ms = self.unit.to_ms(value);
        let ticks = self.tick.count_in_ms(ms).round() as u32;
        if ticks < u32::MAX {
            let rounding = (self.tick.to_ms(ticks.into()) - ms).abs();
            self.largest_rounding_ms = self.largest_rounding_ms.max(rounding);
        }
        Ok(Beat::Interval(ticks))
    }
}

impl Iterator for Intervals {
    type Item = Result<Beat, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.table.next_single_number().transpose()?.and_then(|value| self.beat(value)))
    }
}
