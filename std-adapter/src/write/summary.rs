//! The researcher's table: one row for each recording.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::records::{Format, Record, record, table};
use super::report::{figures, quality_record};
use crate::read::{Entry, ReadError};
use crate::signal::Summary;

/// The columns of a summary.
pub fn summary_record(summary: &Summary) -> Record {
    let Summary { tick, bands, .. } = *summary;
    let mut columns = record([
        ("intervals", summary.intervals.into()),
        ("duration_s", summary.duration_s.into()),
    ]);
    columns.extend(quality_record(&summary.quality, tick));
    columns.extend(figures(&summary.hrv, &summary.indices, tick));
    columns.extend(record([
        ("lf_ms2", bands.map(|bands| bands.lf_ms2).into()),
        ("hf_ms2", bands.map(|bands| bands.hf_ms2).into()),
        ("lf_hf", bands.and_then(|bands| bands.ratio()).into()),
    ]));
    columns
}

/// What a manifest says of an entry.
pub(crate) fn entry_record(entry: &Entry) -> Record {
    let mut columns = record([
        ("file", json!(entry.file)),
        ("row", json!(entry.row)),
        ("label", json!(entry.label)),
        ("subject", json!(entry.subject)),
        ("start_s", json!(entry.start_s)),
        ("end_s", json!(entry.end_s)),
    ]);
    columns.retain(|_, value| *value != Value::Null);
    columns
}

/// Writes a row for each entry, with its figures or else its `error`.
pub fn summaries<'a>(
    out: impl Write,
    rows: impl IntoIterator<Item = (&'a Entry, Result<&'a Summary, &'a ReadError>)>,
    format: Format,
) -> io::Result<()> {
    let row = |(entry, outcome): (_, Result<_, &ReadError>)| {
        let mut columns = entry_record(entry);
        columns.extend(
            outcome
                .map_or_else(|error| record([("error", error.to_string().into())]), summary_record),
        );
        columns
    };
    table(out, rows.into_iter().map(row).collect(), format)
}
