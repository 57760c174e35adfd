//! Saved diagrams.

use serde_json::{Map, Value};

use super::table::Table;
use super::{Problem, ReadError, Source};
use crate::diagram::{BarError, Convention};
use crate::write::{DIAGRAM_VERSION, DiagramDocument, DiagramRow};
use crate::{Bar, Diagram};

/// Reads a diagram in any format that [`write::diagram`](crate::write::diagram) has. A bare
/// `dim,birth,death` table is sublevel.
pub fn diagram(mut source: Source) -> Result<Diagram, ReadError> {
    if source.peek()?.starts_with(b"{") { from_json(source) } else { from_table(source) }
}

fn from_json(Source { name, bytes }: Source) -> Result<Diagram, ReadError> {
    let error = |problem| ReadError { file: name.clone(), line: None, problem };
    let document: DiagramDocument = serde_json::from_reader(bytes).map_err(|cause| {
        error(Problem::Format(format!("{cause}; give a diagram that rankbeat saved")))
    })?;
    check_version(&document.version).map_err(error)?;
    let mut diagram = Diagram::new(document.convention);
    for DiagramRow { dim, birth, death } in document.bars {
        diagram.insert(dim, Bar { birth, death }).map_err(|cause| error(cause.into()))?;
    }
    Ok(diagram)
}

fn check_version(version: &str) -> Result<(), Problem> {
    let newer = || Problem::Format("the diagram is of a newer format; update rankbeat".into());
    (version == DIAGRAM_VERSION).then_some(()).ok_or_else(newer)
}

fn from_table(source: Source) -> Result<Diagram, ReadError> {
    let mut table = Table::new(source);
    let mut bars = Vec::new();
    while table.advance()? {
        let [degree, birth, death] = table.exactly()?;
        if bars.is_empty() && degree.eq_ignore_ascii_case("dim") {
            continue;
        }
        let degree = degree.parse().map_err(|_| table.error(BarError::Degree))?;
        let is_essential = death.parse().is_ok_and(f64::is_infinite);
        let death = (!is_essential).then(|| table.number(death)).transpose()?;
        bars.push((table.line(), degree, Bar { birth: table.number(birth)?, death }));
    }
    let mut diagram = Diagram::new(convention(&table.notes).map_err(|cause| table.error(cause))?);
    for (line, degree, bar) in bars {
        let at_line = |cause| ReadError { line: Some(line), ..table.error(cause) };
        diagram.insert(degree, bar).map_err(at_line)?;
    }
    Ok(diagram)
}

/// Gathers the notes of the form `name: value`.
fn convention(notes: &[String]) -> Result<Convention, Problem> {
    let fields: Map<_, _> = notes
        .iter()
        .filter_map(|note| note.split_once(':'))
        .map(|(name, value)| (name.trim().to_lowercase(), value.trim().into()))
        .collect();
    fields.get("rankbeat-diagram").and_then(Value::as_str).map_or(Ok(()), check_version)?;
    serde_json::from_value(Value::Object(fields))
        .map_err(|cause| Problem::Format(format!("a note is not valid ({cause}); correct it")))
}
