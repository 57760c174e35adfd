//! Which column of a table holds the heartbeats, and what the others add.

use super::Plan;
use super::clock::Clock;
use super::meaning::{Meaning, is_regular, look_like_times, median, steps, unit_of};
use crate::read::manifest::SUBJECT;
use crate::read::table::{Name, Table, number};
use crate::read::{Options, Problem, ReadError, Unit};

const INTERVAL_WORDS: [&str; 16] = [
    "rr",
    "rri",
    "rrs",
    "rrms",
    "nn",
    "nni",
    "ibi",
    "ibis",
    "pp",
    "ppi",
    "interval",
    "intervals",
    "rrinterval",
    "rrintervals",
    "interbeat",
    "duration",
];
const NOT_INTERVAL_WORDS: [&str; 7] = ["error", "mean", "avg", "average", "sd", "count", "quality"];
const RATE_WORDS: [&str; 4] = ["hr", "rate", "heartrate", "pulse"];
const TIME_WORDS: [&str; 9] =
    ["time", "times", "t", "timestamp", "datetime", "date", "elapsed", "since", "offset"];
const SAMPLES: &str =
    "export the beat-to-beat (RR) intervals, or pass --unit bpm if each row is one beat";

/// A column, as far as the first rows show it.
struct Column {
    position: usize,
    name: Name,
    values: Vec<f64>,
}

impl Column {
    fn is_named_interval(&self) -> bool {
        self.name.has(&INTERVAL_WORDS) && !self.name.has(&NOT_INTERVAL_WORDS) && !self.is_clock()
    }

    fn is_clock(&self) -> bool {
        self.name.has(&TIME_WORDS) && self.values.is_sorted() && self.values.len() > 1
    }

    fn is_rate(&self) -> bool {
        (self.name.unit == Some(Unit::Bpm)
            || self.name.has(&RATE_WORDS) && self.name.unit.is_none())
            && median(&self.values)
                .is_some_and(|usual| usual == 0.0 || (20.0..300.0).contains(&usual))
    }

    /// Whether it counts the rows, or ticks regularly.
    fn is_count(&self) -> bool {
        let steps = steps(&self.values);
        steps.first().is_some_and(|&step| step > 0.0)
            && (is_regular(&steps) || steps.iter().all(|&step| step == 1.0))
    }

    fn could_be_intervals(&self, unit: Option<Unit>) -> bool {
        let fits = |usual| match unit.or(self.name.unit) {
            Some(unit) => (250.0..=2500.0).contains(&unit.to_ms(usual)),
            // Whole numbers near 1 are flags.
            None => unit_of(usual).is_some_and(|unit| {
                unit != Unit::Seconds || self.values.iter().any(|value| value.fract() != 0.0)
            }),
        };
        median(&self.values).is_some_and(fits)
            && !(self.is_count() || self.is_clock() || look_like_times(&self.values, None))
            && (!self.is_rate() || unit == Some(Unit::Bpm))
    }
}

pub(super) fn plan(table: &Table, options: &Options) -> Result<Plan, ReadError> {
    let numbers = |position| {
        table.sample.iter().filter_map(|row| table.number_in(row, position).ok()).collect()
    };
    let columns: Vec<_> = table
        .names()
        .into_iter()
        .enumerate()
        .map(|(position, name)| Column { position, name, values: numbers(position) })
        .collect();
    let chosen = match &options.column {
        Some(wanted) => &columns[table.column_called(wanted)?],
        None => choose(table, &columns, options)?,
    };
    if chosen.is_rate() && options.unit.is_none() {
        return Err(table.file_error(format!(
            "it holds heart rates, which are samples and not beats; {SAMPLES}"
        )));
    }
    let meaning = Meaning::of(&chosen.values, chosen.name.unit, options)
        .map_err(|cause| table.file_error(cause))?;
    // Empatica's header has the start time where the first column's name would be.
    let is_empatica = number::is_value(table.header.cell(0)) && chosen.name.is(&["ibi"]);
    let clock = match is_empatica {
        _ if meaning.are_times => None,
        true => Some(Clock::exact_seconds(0)),
        false => clock(table, &columns, chosen, meaning.unit, options)?,
    };
    let mut layout = String::from(if is_empatica { "Empatica" } else { "text" });
    if columns.len() > 1 || !table.header.is_empty() {
        layout += &format!(", column {}", table.titles([chosen.position]));
    }
    if let titles @ 1.. = table.rows_above.saturating_sub(usize::from(!table.header.is_empty())) {
        layout += &format!(" below {titles} title rows");
    }
    if meaning.are_times {
        layout += ", beat times";
    }
    Ok(Plan {
        layout,
        width: columns.len(),
        column: chosen.position,
        meaning,
        clock,
        flags: flags(table, &columns),
        subject: columns.iter().position(|column| column.name.is(&SUBJECT)),
        end_mark: None,
    })
}

/// The only column that passes the first test that any passes.
fn choose<'a>(
    table: &Table,
    columns: &'a [Column],
    options: &Options,
) -> Result<&'a Column, ReadError> {
    let filled: Vec<_> = columns.iter().filter(|column| !column.values.is_empty()).collect();
    let unreadable = columns.iter().rev().find(|column| {
        column.values.is_empty() && (column.is_named_interval() || filled.is_empty())
    });
    if let Some(column) =
        unreadable.filter(|_| !filled.iter().any(|other| other.is_named_interval()))
    {
        let (title, cell) =
            (table.titles([column.position]), table.sample[0].cell(column.position));
        return Err(table.file_error(format!("in column {title}, {}", Problem::not_a_number(cell))));
    }
    let tests: [&dyn Fn(&Column) -> bool; 5] = [
        &|column| {
            !options.times
                && column.is_named_interval()
                && (column.name.unit != Some(Unit::Bpm) || options.unit == Some(Unit::Bpm))
        },
        &|column| !options.times && column.could_be_intervals(options.unit),
        &Column::is_rate,
        &|column| {
            !column.is_count()
                && look_like_times(&column.values, options.unit)
                && filled.iter().all(|other| {
                    other.position == column.position || other.is_count() || options.times
                })
        },
        &|column| {
            filled.len() == 1
                || filled.len() == 2
                    && !column.is_count()
                    && filled.iter().any(|other| other.is_count())
        },
    ];
    let passing = |test: &dyn Fn(&Column) -> bool| {
        filled.iter().copied().filter(|column| test(column)).collect::<Vec<_>>()
    };
    let candidates = tests.into_iter().map(passing).find(|found| !found.is_empty());
    let titles = |columns: &[&Column]| table.titles(columns.iter().map(|column| column.position));
    match candidates.as_deref() {
        Some(&[column]) => Ok(column),
        Some(several) => Err(table.file_error(format!(
            "several columns could hold the beats; pass --column with {}",
            titles(several)
        ))),
        None => Err(table.file_error(format!(
            "no column looks like intervals or beat times; pass --column with {}, and --unit",
            titles(&filled)
        ))),
    }
}

/// The first column that keeps time with the intervals.
fn clock(
    table: &Table,
    columns: &[Column],
    beats: &Column,
    unit: Unit,
    options: &Options,
) -> Result<Option<Clock>, ReadError> {
    let rows = || {
        table
            .sample
            .iter()
            .filter_map(|row| Some((row, unit.to_ms(table.number_in(row, beats.position).ok()?))))
    };
    for column in columns.iter().filter(|column| column.position != beats.position) {
        let is_named = column.name.has(&TIME_WORDS);
        if !is_named && (!table.header.is_empty() || column.is_count()) {
            continue;
        }
        let is_by_phone = column.name.has(&["phone"]);
        match Clock::fitted(table, column.position, rows(), is_by_phone) {
            Some(clock) if clock.is_sampling && options.column.is_none() => {
                let advice = format!(
                    "the rows come at a fixed rate, so they are samples and not beats; export the beats, or pass --column {}",
                    beats.position + 1
                );
                return Err(table.file_error(advice));
            }
            Some(clock) if !clock.is_sampling => return Ok(Some(clock)),
            _ => {}
        }
    }
    Ok(None)
}

fn flags(table: &Table, columns: &[Column]) -> Vec<(usize, bool)> {
    let called = |names: &'static [&str]| {
        columns.iter().filter(|column| column.name.is(names)).map(|column| column.position)
    };
    // Polar's second `contact` says whether the sensor can tell.
    let mut contacts = called(&["contact", "skincontact"]);
    let (contact, support) = (contacts.next(), contacts.next());
    let can_tell = support.is_none_or(|column| {
        table.sample.iter().any(|row| super::truth(row.cell(column)) == Some(true))
    });
    let bad_if_true = called(&["blocker", "offline", "artifact", "artefact", "invalid", "verdict"])
        .map(|column| (column, true));
    let bad_if_false =
        called(&["valid"]).chain(contact.filter(|_| can_tell)).map(|column| (column, false));
    bad_if_true.chain(bad_if_false).collect()
}
