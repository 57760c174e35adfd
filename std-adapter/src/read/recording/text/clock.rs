//! A column of times beside the intervals, which shows where beats were left out.

use super::meaning::{is_regular, median, steps};
use crate::read::table::{Row, Table};

/// A lost beat takes longer than this.
const EXACT_SLACK_MS: f64 = 200.0;
/// A phone stamps beats when they reach it: up to seconds late, and in bursts.
const LOOSE_SLACK_MS: f64 = 3000.0;
const LONGEST_BURST_MS: f64 = 10_000.0;
const DAY_MS: f64 = 86_400_000.0;

#[derive(Clone, Copy, PartialEq)]
enum Stamp {
    /// Each row has the time at which its interval ends.
    End,
    Start,
    /// Each row has the time at which it was logged.
    Loose,
}

pub(super) struct Clock {
    column: usize,
    /// The unit of a number, or `None` for a time of day.
    ms_per_count: Option<f64>,
    stamp: Stamp,
    /// Whether it ticks regularly, heedless of the intervals.
    pub is_sampling: bool,
    /// The time and the interval of the last row.
    last: Option<(f64, f64)>,
    /// By how much the intervals have run ahead of a loose clock.
    lead_ms: f64,
}

impl Clock {
    pub fn exact_seconds(column: usize) -> Self {
        Self {
            column,
            ms_per_count: Some(1000.0),
            stamp: Stamp::End,
            is_sampling: false,
            last: None,
            lead_ms: 0.0,
        }
    }

    /// The clock in `column`, if it keeps pace with `rows` and their intervals.
    pub fn fitted<'a>(
        table: &Table,
        column: usize,
        rows: impl Iterator<Item = (&'a Row, f64)>,
        is_loose: bool,
    ) -> Option<Self> {
        let rows: Vec<_> = rows.collect();
        let intervals: Vec<_> = rows.iter().map(|&(_, ms)| ms).collect();
        let usual = median(&intervals)?;
        [None, Some(1.0), Some(1000.0), Some(1e-3), Some(1e-6)].into_iter().find_map(
            |ms_per_count| {
                let clock = Self { ms_per_count, ..Self::exact_seconds(column) };
                let times: Vec<_> =
                    rows.iter().map(|(row, _)| clock.time_in(table, row)).collect::<Option<_>>()?;
                let steps = steps(&times);
                let moving: Vec<_> =
                    steps.iter().copied().filter(|&step| step > usual / 10.0).collect();
                if !(0.3..=15.0).contains(&(median(&moving)? / usual)) {
                    return None;
                }
                let matches = |intervals: &[f64]| {
                    steps
                        .iter()
                        .zip(intervals)
                        .filter(|&(step, ms)| (step - ms).abs() <= 2.0)
                        .count()
                };
                let (ends, starts) = (matches(&intervals[1..]), matches(&intervals));
                let stamp = match ends >= starts {
                    _ if is_loose || 2 * ends.max(starts) < steps.len() => Stamp::Loose,
                    true => Stamp::End,
                    false => Stamp::Start,
                };
                let mean = intervals.iter().sum::<f64>() / intervals.len() as f64;
                let is_sampling =
                    steps.len() >= 30 && is_regular(&steps) && (steps[0] / mean - 1.0).abs() > 0.05;
                Some(Self { stamp, is_sampling, ..clock })
            },
        )
    }

    /// The time that was lost before the table's current row, whose interval is `ms`.
    pub fn gap_before(&mut self, table: &Table, ms: f64) -> Option<f64> {
        let now = self.time_in(table, &table.row).map(|time| (time, ms));
        let ((time, _), (last_time, last_ms)) = now.zip(std::mem::replace(&mut self.last, now))?;
        let has_passed_midnight = self.ms_per_count.is_none() && time < last_time - DAY_MS / 2.0;
        let step = time - last_time + if has_passed_midnight { DAY_MS } else { 0.0 };
        let (lost, slack) = match self.stamp {
            Stamp::End => (step - ms, EXACT_SLACK_MS),
            Stamp::Start => (step - last_ms, EXACT_SLACK_MS),
            Stamp::Loose => (step - ms - self.lead_ms, LOOSE_SLACK_MS),
        };
        self.lead_ms = (-lost).clamp(0.0, LONGEST_BURST_MS);
        (lost > slack).then_some(lost.min(f64::from(u32::MAX)))
    }

    fn time_in(&self, table: &Table, row: &Row) -> Option<f64> {
        match self.ms_per_count {
            Some(scale) => Some(scale * table.number_in(row, self.column).ok()?),
            None => time_of_day(row.cell(self.column)),
        }
    }
}

/// The `h:mm:ss.f` in a cell, in milliseconds. Dates, however they are spelled, are not needed.
fn time_of_day(cell: &str) -> Option<f64> {
    let mut parts = cell.splitn(3, ':');
    let hours: f64 = parts.next()?.rsplit(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
    let (minutes, rest) =
        (f64::from(parts.next()?.parse::<u8>().ok()?), parts.next()?.replace(',', "."));
    let seconds: f64 =
        rest.split(|c: char| !c.is_ascii_digit() && c != '.').next()?.parse().ok()?;
    let hours = match rest.to_uppercase() {
        suffix if suffix.contains("PM") => hours % 12.0 + 12.0,
        suffix if suffix.contains("AM") => hours % 12.0,
        _ => hours,
    };
    Some(1000.0 * (3600.0 * hours + 60.0 * minutes + seconds))
}
