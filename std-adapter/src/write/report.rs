//! A monitor's report in milliseconds and seconds.

use serde_json::json;

use super::records::{Record, record};
use crate::Details;
use crate::signal::Snapshot;

/// The columns of a report. A detail that was asked for and is missing is `null`.
pub fn report_record(Snapshot { report, diagram, rank }: &Snapshot, details: Details) -> Record {
    let tick = report.tick;
    let mut record = record([
        ("beat", report.beat.into()),
        ("time_s", tick.to_seconds(report.elapsed).into()),
        ("samples", report.samples.into()),
        ("span_s", tick.to_seconds(report.span).into()),
        ("bars", report.bars.into()),
        ("total_persistence_ms", tick.to_ms(report.total_persistence).into()),
        ("grid", report.grid.to_string().into()),
    ]);
    if details.diagram {
        let bars = diagram.as_ref().map(|diagram| {
            diagram.degree(0).bars().map(|bar| (bar.birth, bar.death)).collect::<Vec<_>>()
        });
        record.insert("diagram".into(), json!(bars));
    }
    if details.rank {
        record.insert("rank".into(), json!(rank.as_ref().map(|rank| rank.rows())));
    }
    record
}
