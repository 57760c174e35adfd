//! Vectors, with the grid that they lie on.

use std::io::{self, Write};
use std::{fmt, iter};

use serde_json::{Value, json};

use super::records::{Format, Record, Records, document, record, rounded};
use super::table::{align, table};
use crate::Grid;
use crate::diagram::Essential;
use crate::vector::Image;

/// Vectors of one kind.
#[derive(Clone, Debug)]
pub struct Vectors {
    kind: &'static str,
    method: Record,
    /// The name of each, and its values as a matrix.
    pub rows: Vec<(String, Vec<Vec<f64>>)>,
}

impl Vectors {
    /// None yet.
    pub fn new(kind: &'static str, grid: Grid, essential: Essential) -> Self {
        let method = record([
            ("as", kind.into()),
            ("grid", grid.to_string().into()),
            ("essential", essential.to_string().into()),
        ]);
        Self { kind, method, rows: Vec::new() }
    }

    /// No images yet.
    pub fn of_images(image: &Image, essential: Essential) -> Self {
        let mut vectors = Self::new("image", image.births, essential);
        vectors.method = vectors.method.and(record([
            ("lengths", image.lengths.to_string().into()),
            ("bandwidth", image.bandwidth.into()),
            ("power", image.power.into()),
        ]));
        vectors
    }
}

impl fmt::Display for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text =
            |value: &Value| if value.is_string() { rounded(value) } else { value.to_string() };
        f.write_str(
            &self
                .method
                .clone()
                .into_iter()
                .map(|(name, value)| format!("{name} {}", text(&value)))
                .collect::<Vec<_>>()
                .join(", "),
        )
    }
}

/// Writes a row for each vector, with a column for each value. JSON keeps them as matrices.
pub fn vectors(out: impl Write, vectors: &Vectors, format: Format) -> io::Result<()> {
    let Vectors { kind, method, rows } = vectors;
    if format.is_json() {
        let vectors = rows.iter().map(|(file, values)| json!({"file": file, "values": values}));
        return document(
            out,
            &record([("rankbeat-vectors", 1.into())]).and(method.clone()),
            "vectors",
            vectors,
        );
    }
    let row = |(file, values): &(String, Vec<Vec<f64>>)| {
        let mut columns = record([("file", file.as_str().into())]);
        for (row, cells) in values.iter().enumerate() {
            let prefix = if values.len() == 1 { kind.to_string() } else { format!("{kind}_{row}") };
            columns = columns.and(
                cells
                    .iter()
                    .enumerate()
                    .map(|(column, &value)| (format!("{prefix}_{column}"), value.into())),
            );
        }
        columns
    };
    match (&rows[..], format) {
        ([only], _) => table(out, vec![row(only)], format),
        ([first, ..], Format::Table) => {
            let names = || row(first).keys().map(String::from).collect();
            let cells = |each| row(each).values().map(rounded).collect();
            align(out, || iter::once(names()).chain(rows.iter().map(cells)))
        }
        _ => {
            let mut records = Records::new(out, format);
            rows.iter().try_for_each(|each| records.push(&row(each)))?;
            records.finish()
        }
    }
}
