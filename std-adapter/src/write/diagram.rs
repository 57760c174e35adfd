//! A diagram, with its convention.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::json;

use super::Format;
use crate::Diagram;
use crate::diagram::Convention;

/// The version of the saved form.
pub(crate) const DIAGRAM_VERSION: &str = "1";

#[derive(Serialize)]
struct Document<'a> {
    #[serde(rename = "rankbeat-diagram")]
    version: &'static str,
    convention: &'a Convention,
    bars: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    dim: usize,
    birth: f64,
    death: Option<f64>,
}

/// Writes every bar exactly, in all formats. An essential bar dies at `inf`, or `null` in JSON.
pub fn diagram(mut out: impl Write, diagram: &Diagram, format: Format) -> io::Result<()> {
    let rows = diagram.bars().map(|(dim, bar)| Row { dim, birth: bar.birth, death: bar.death });
    let convention = diagram.convention();
    if matches!(format, Format::Json | Format::Jsonl) {
        let document = Document { version: DIAGRAM_VERSION, convention, bars: rows.collect() };
        serde_json::to_writer(&mut out, &document)?;
        return writeln!(out);
    }
    let (between, narrow, wide) = if format == Format::Csv { (",", 0, 0) } else { ("  ", 3, 12) };
    writeln!(out, "dim{between}{:>wide$}{between}{:>wide$}", "birth", "death")?;
    for Row { dim, birth, death } in rows {
        let death = death.unwrap_or(f64::INFINITY);
        writeln!(out, "{dim:>narrow$}{between}{birth:>wide$}{between}{death:>wide$}")?;
    }
    writeln!(out, "# rankbeat-diagram: {DIAGRAM_VERSION}")?;
    for (name, value) in json!(convention).as_object().into_iter().flatten() {
        if let Some(text) = value.as_str() {
            writeln!(out, "# {name}: {}", text.replace(|c: char| c.is_control() || c == ',', " "))?;
        }
    }
    Ok(())
}
