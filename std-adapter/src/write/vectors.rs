//! Vectors, with the grid that they lie on.

use std::fmt;
use std::io::{self, Write};

use serde_json::{Value, json};

use super::records::{Format, Record, record, rounded};
use super::table::table;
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
pub fn vectors(mut out: impl Write, vectors: &Vectors, format: Format) -> io::Result<()> {
    let Vectors { kind, method, rows } = vectors;
    if format.is_json() {
        let vectors = rows.iter().map(|(file, values)| json!({"file": file, "values": values}));
        let document = record([("rankbeat-vectors", 1.into())])
            .and(method.clone())
            .and([("vectors", vectors.collect())]);
        return writeln!(out, "{}", json!(document));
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
    table(out, rows.iter().map(row).collect(), format)
}
