//! The researcher's table: one row for each recording.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::records::{Format, Record, record};
use super::report::{figures, quality_record};
use super::table::table;
use crate::read::{Entry, ReadError};
use crate::signal::Summary;

/// The columns of a summary.
pub(crate) fn summary_record(summary: &Summary) -> Record {
    let Summary { tick, bands, .. } = *summary;
    record([("intervals", summary.intervals.into()), ("duration_s", summary.duration_s.into())])
        .and(quality_record(&summary.quality, tick))
        .and(figures(&summary.hrv, &summary.indices, tick))
        .and([
            ("lf_ms2", bands.map(|bands| bands.lf_ms2).into()),
            ("hf_ms2", bands.map(|bands| bands.hf_ms2).into()),
            ("lf_hf", bands.and_then(|bands| bands.ratio()).into()),
        ])
}

/// What a manifest says of an entry.
pub(super) fn entry_record(entry: &Entry) -> Record {
    let columns = record([
        ("file", json!(entry.file)),
        ("row", json!(entry.row)),
        ("label", json!(entry.label)),
        ("subject", json!(entry.subject)),
        ("start_s", json!(entry.start_s)),
        ("end_s", json!(entry.end_s)),
    ]);
    columns.into_iter().filter(|(_, value)| *value != Value::Null).collect()
}

/// Writes a row for each entry, with its figures or else its `error`.
pub fn summaries<'a>(
    out: impl Write,
    rows: impl IntoIterator<Item = (&'a Entry, Result<&'a Summary, &'a ReadError>)>,
    format: Format,
) -> io::Result<()> {
    let row = |(entry, outcome): (_, Result<_, &ReadError>)| {
        entry_record(entry).and(
            outcome
                .map_or_else(|error| record([("error", error.to_string().into())]), summary_record),
        )
    };
    table(out, rows.into_iter().map(row).collect(), format)
}
