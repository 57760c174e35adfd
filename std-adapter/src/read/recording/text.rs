//! A column of intervals.

use super::{Event, Found, Options};
use crate::Beat;
use crate::read::table::Table;
use crate::read::{Problem, ReadError, Source, Unit};

pub(super) fn read(source: Source, options: &Options) -> Result<Found, ReadError> {
    let (mut table, unit) = (Table::new(source), options.unit.unwrap_or(Unit::Milliseconds));
    let events = std::iter::from_fn(move || {
        Some(table.next_single_number().transpose()?.and_then(|value| match value < 0.0 {
            true => Err(table.error(Problem::Negative(value))),
            false => Ok::<Event, _>((Beat::Interval, unit.to_ms(value))),
        }))
    });
    Ok(Found { layout: "text".into(), unit, events: Box::new(events) })
}
