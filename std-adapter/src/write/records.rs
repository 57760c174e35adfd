//! Rows of named values, in any of the output formats.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::{Serialize, Serializer};
use serde_json::Value;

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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record(Vec<(Cow<'static, str>, Value)>);

/// Builds a [`Record`].
pub(super) fn record<const N: usize>(fields: [(&'static str, Value); N]) -> Record {
    fields.into_iter().collect()
}

impl Record {
    /// The value in a column, or `null`.
    pub fn get(&self, name: &str) -> &Value {
        self.0.iter().find(|field| field.0 == name).map_or(&Value::Null, |field| &field.1)
    }

    /// The same with more columns.
    pub fn and<K: Into<Cow<'static, str>>>(
        mut self,
        fields: impl IntoIterator<Item = (K, Value)>,
    ) -> Self {
        self.0.extend(fields.into_iter().map(|(name, value)| (name.into(), value)));
        self
    }

    fn keys(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.iter().map(|field| &*field.0)
    }

    fn values(&self) -> impl Iterator<Item = &Value> {
        self.0.iter().map(|field| &field.1)
    }
}

impl<K: Into<Cow<'static, str>>> FromIterator<(K, Value)> for Record {
    fn from_iter<I: IntoIterator<Item = (K, Value)>>(fields: I) -> Self {
        Self::default().and(fields)
    }
}

impl IntoIterator for Record {
    type Item = (Cow<'static, str>, Value);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.keys().zip(self.values()))
    }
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
        let mut text = Vec::with_capacity(1024);
        match self.format {
            Format::Table => {
                if is_first {
                    aligned(&mut text, record, record.keys().map(String::from))?;
                }
                aligned(&mut text, record, record.values().map(rounded))?;
            }
            Format::Csv => {
                let mut csv = csv::WriterBuilder::new().buffer_capacity(256).from_writer(&mut text);
                if is_first {
                    csv.write_record(record.keys().map(as_text))?;
                }
                let mut cell = Vec::new();
                for value in record.values() {
                    cell.clear();
                    match value {
                        Value::Null => {}
                        Value::String(text) => cell.extend(as_text(text).bytes()),
                        _ => serde_json::to_writer(&mut cell, value)?,
                    }
                    csv.write_field(&cell)?;
                }
                csv.write_record(None::<&[u8]>)?;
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

/// Writes the cluster of each point.
pub fn labels(out: impl Write, labels: &[usize], format: Format) -> io::Result<()> {
    let mut records = Records::new(out, format);
    labels.iter().try_for_each(|&label| records.push(&record([("cluster", label.into())])))?;
    records.finish().map(drop)
}

/// Writes rows of numbers under these names.
pub fn numbers(
    out: impl Write,
    names: &[impl ToString],
    values: &[f64],
    format: Format,
) -> io::Result<()> {
    let mut records = Records::new(out, format);
    for row in values.chunks(names.len().max(1)) {
        records.push(
            &names
                .iter()
                .zip(row)
                .map(|(name, &value)| (name.to_string(), number(value)))
                .collect(),
        )?;
    }
    records.finish().map(drop)
}

/// Writes records whose columns may differ, with `null` where one lacks a column.
///
/// As a table, a single record is turned on its side.
pub fn table(mut out: impl Write, mut records: Vec<Record>, format: Format) -> io::Result<()> {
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
