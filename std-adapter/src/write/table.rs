//! Records that are all at hand, so that their columns can be merged and aligned.

use std::io::{self, Write};

use super::records::{Format, Record, Records, rounded};

/// Writes records whose columns may differ, with `null` where one lacks a column.
///
/// As a table, a single record is turned on its side.
pub(super) fn table(
    mut out: impl Write,
    mut records: Vec<Record>,
    format: Format,
) -> io::Result<()> {
    let mut columns: Vec<String> = Vec::new();
    for record in &records {
        if columns.is_empty() || record.keys().eq(&columns) {
            columns = record.keys().map(String::from).collect();
            continue;
        }
        // A new column goes before the next one that is known.
        let mut place = columns.len();
        for key in record.keys().rev() {
            place = columns.iter().position(|column| column == key).unwrap_or_else(|| {
                columns.insert(place, key.into());
                place
            });
        }
    }
    for record in records.iter_mut().filter(|record| !record.keys().eq(&columns)) {
        *record = columns.iter().map(|key| (key.clone(), record.get(key).clone())).collect();
    }
    if format != Format::Table {
        let mut writer = Records::new(out, format);
        records.iter().try_for_each(|record| writer.push(record))?;
        return writer.finish();
    }
    let mut rows = vec![columns];
    rows.extend(records.iter().map(|record| record.values().map(rounded).collect()));
    if let [names, values] = &rows[..] {
        rows = names
            .iter()
            .zip(values)
            .map(|(name, value)| vec![name.clone(), value.clone()])
            .collect();
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    rows.iter().try_for_each(|row| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
                0 => format!("{cell:<width$}"),
                _ => format!("  {cell:>width$}"),
            });
        writeln!(out, "{}", cells.collect::<String>())
    })
}
