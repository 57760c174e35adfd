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
                    csv.write_record(record.keys())?;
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
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

/// Five significant digits, or all that stand before the point.
fn rounded(value: &Value) -> String {
    match value.as_f64() {
        Some(number) if number.fract() == 0.0 => number.to_string(),
        Some(number) => {
            let decimals = (4.0 - number.abs().log10().floor()).max(0.0) as usize;
            format!("{number:.decimals$}")
        }
        None if value.is_null() => "-".into(),
        None => exact(value),
    }
}
