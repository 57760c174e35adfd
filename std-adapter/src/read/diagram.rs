//! Saved diagrams.

use serde_json::{Map, Value};

use super::table::Table;
use super::{Problem, ReadError, Source};
use crate::diagram::{BarError, Convention};
use crate::write::DIAGRAM_VERSION;
use crate::{Bar, Diagram};

/// Reads a `dim,birth,death` table. Without notes that say otherwise, it is sublevel.
pub fn diagram(source: Source) -> Result<Diagram, ReadError> {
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
    if fields.get("rankbeat-diagram").is_some_and(|version| version != DIAGRAM_VERSION) {
        return Err(Problem::Format("the diagram is of a newer format; update rankbeat".into()));
    }
    serde_json::from_value(Value::Object(fields))
        .map_err(|cause| Problem::Format(format!("a note is not valid ({cause}); correct it")))
}
