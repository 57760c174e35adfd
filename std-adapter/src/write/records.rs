//! Rows of named values, in any of the output formats.

use std::io::{self, Write};

use serde_json::{Map, Value};

/// How results are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Aligned and rounded, for people.
    Table,
    /// Comma-separated, with a header.
    Csv,
    /// One JSON document.
    Json,
    /// One JSON object a line.
    Jsonl,
}

/// One row: values by column name, in order.
pub type Record = Map<String, Value>;

/// Builds a [`Record`].
pub(super) fn record<const N: usize>(fields: [(&str, Value); N]) -> Record {
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// JSON has no infinite number, so that is written as `"inf"`.
pub(super) fn number(value: f64) -> Value {
    if value.is_infinite() { "inf".into() } else { value.into() }
}

/// Writes records that have the same columns, each whole in one write.
pub struct Records<W> {
    out: W,
    format: Format,
    has_rows: bool,
}

impl<W: Write> Records<W> {
    /// Writes nothing yet.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, has_rows: false }
    }

    /// Writes a record, after the header if it is the first.
    pub fn push(&mut self, record: &Record) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.has_rows, true);
        let mut text = Vec::new();
        match self.format {
            Format::Table => {
                if is_first {
                    aligned(&mut text, record, record.keys().cloned())?;
                }
                aligned(&mut text, record, record.values().map(rounded))?;
            }
            Format::Csv => {
                let mut csv = csv::WriterBuilder::new().buffer_capacity(256).from_writer(&mut text);
                if is_first {
                    csv.write_record(record.keys().map(|key| as_text(key)))?;
                }
                csv.write_record(record.values().map(exact))?;
                csv.flush()?;
            }
            Format::Json => {
                text.extend(if is_first { b"[\n" } else { b",\n" });
                serde_json::to_writer(&mut text, record)?;
            }
            Format::Jsonl => {
                serde_json::to_writer(&mut text, record)?;
                text.push(b'\n');
            }
        }
        self.out.write_all(&text)
    }

    /// Passes on what has been written.
    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Closes the document.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Json {
            self.out.write_all(if self.has_rows { b"\n]\n" } else { b"[]\n" })?;
        }
        Ok(self.out)
    }
}

/// Writes records whose columns may differ, with `null` where one lacks a column.
///
/// As a table, a single record is turned on its side.
pub fn table(mut out: impl Write, mut records: Vec<Record>, format: Format) -> io::Result<()> {
    let mut columns: Vec<String> = Vec::new();
    for record in &records {
        if columns.is_empty() || record.keys().eq(&columns) {
            columns = record.keys().cloned().collect();
            continue;
        }
        // A new column goes before the next one that is known.
        let mut place = columns.len();
        for key in record.keys().rev() {
            place = columns.iter().position(|column| column == key).unwrap_or_else(|| {
                columns.insert(place, key.clone());
                place
            });
        }
    }
    for record in &mut records {
        *record = columns
            .iter()
            .map(|key| (key.clone(), record.get(key).cloned().unwrap_or_default()))
            .collect();
    }
    if format != Format::Table {
        let mut writer = Records::new(out, format);
        records.iter().try_for_each(|record| writer.push(record))?;
        return writer.finish().map(drop);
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

fn aligned(
    text: &mut Vec<u8>,
    record: &Record,
    cells: impl Iterator<Item = String>,
) -> io::Result<()> {
    let widths = record.keys().map(|name| name.len().max(8));
    let cells: Vec<_> = cells.zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
    writeln!(text, "{}", cells.join("  "))
}

fn exact(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => as_text(text),
        _ => value.to_string(),
    }
}

/// An apostrophe keeps a spreadsheet from running text as a formula.
pub(super) fn as_text(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text.to_owned() }
}

/// Five significant digits, or all that stand before the point.
pub(crate) fn rounded(value: &Value) -> String {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 => number.to_string(),
        Some(number) => {
            let decimals = (4.0 - number.abs().log10().floor()).max(0.0) as usize;
            format!("{number:.decimals$}")
        }
        None if value.is_null() => "-".into(),
        None => value
            .as_str()
            .map_or_else(|| value.to_string(), |text| text.replace(char::is_control, " ")),
    }
}
