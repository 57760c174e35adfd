//! Saved diagrams.

use std::path::Path;

use serde_json::{Map, Value};

use super::table::{Content, Lines, Table};
use super::{IntoSource, Problem, ReadError, Source};
use crate::diagram::{BarError, Convention};
use crate::write::{DIAGRAM_VERSION, DiagramDocument, DiagramRow};
use crate::{Bar, Diagram};

/// Reads a diagram in any format that [`write::diagram`](crate::write::diagram) has. A bare table
/// of `dim,birth,death`, or of `birth,death` in degree 0, is sublevel.
pub fn diagram(source: impl IntoSource) -> Result<Diagram, ReadError> {
    let mut source = source.into_source()?;
    if source.first_character()? == Some(b'{') { from_json(source) } else { from_table(source) }
}

/// Whether a file starts as a diagram with a header does.
pub(crate) fn is_diagram(path: &Path) -> bool {
    let start = Source::open(path).and_then(|mut source| {
        Ok(source.peek()?.iter().take(500).map(u8::to_ascii_lowercase).collect::<Vec<_>>())
    });
    start.is_ok_and(|start| {
        ["birth", "death"].iter().all(|word| String::from_utf8_lossy(&start).contains(word))
    })
}

fn from_json(source: Source) -> Result<Diagram, ReadError> {
    let name = source.name.clone();
    let error = |problem: Problem| ReadError::of(&name, problem);
    let document: DiagramDocument = serde_json::from_str(&source.document(2048)?)
        .map_err(|cause| error(format!("{cause}; give a diagram that rankbeat saved").into()))?;
    check_version(&document.version).map_err(error)?;
    let mut diagram = Diagram::new(document.convention);
    for DiagramRow { dim, birth, death } in document.bars {
        diagram.insert(dim, Bar { birth, death }).map_err(|cause| error(cause.into()))?;
    }
    Ok(diagram)
}

fn check_version(version: &str) -> Result<(), Problem> {
    let newer = || "the diagram is of a newer format; update rankbeat".into();
    (version == DIAGRAM_VERSION).then_some(()).ok_or_else(newer)
}

fn from_table(source: Source) -> Result<Diagram, ReadError> {
    let mut table = Table::maybe_empty(Lines::new(source), Content::Rows, None)?;
    let (width, (degree, birth, death)) = (table.width(), columns(&table)?);
    let mut bars = Vec::new();
    while table.advance()? {
        table.check_width(width)?;
        let degree = degree.map_or(Ok(0.0), |column| table.number(column))?;
        if degree < 0.0 || degree.fract() != 0.0 {
            return Err(table.error(BarError::Degree));
        }
        let death = Some(table.number_or_infinity(death)?).filter(|death| death.is_finite());
        bars.push((table.line(), degree as usize, Bar { birth: table.number(birth)?, death }));
    }
    let mut diagram = Diagram::new(convention(&table).map_err(|cause| table.file_error(cause))?);
    for (line, degree, bar) in bars {
        let at_line = |cause| ReadError { line: Some(line), ..table.error(cause) };
        diagram.insert(degree, bar).map_err(at_line)?;
    }
    Ok(diagram)
}

/// Where the degree, the birth and the death stand.
fn columns(table: &Table) -> Result<(Option<usize>, usize, usize), ReadError> {
    let names = table.names();
    let find = |words: &[&str]| names.iter().position(|name| name.is(words));
    let first = table.first_column_of_values();
    match (find(&["birth", "births"]), find(&["death", "deaths"]), names.len() - first) {
        (Some(birth), Some(death), _) => {
            let is_degree = |name: &super::table::Name| name.has(&["dim", "dimension", "degree"]);
            Ok((names.iter().position(is_degree), birth, death))
        }
        _ if table.sample.is_empty() => Err(table.file_error(Problem::Empty)),
        (_, _, 2) => Ok((None, first, first + 1)),
        (_, _, 3) => Ok((Some(first), first + 1, first + 2)),
        _ => Err(table.file_error(
            "this is no table of dim, birth and death; make one with `rankbeat diagram`",
        )),
    }
}

fn convention(table: &Table) -> Result<Convention, Problem> {
    table.notes.get("rankbeat-diagram").map_or(Ok(()), |version| check_version(version))?;
    let value = |name: &str, text: &str| {
        text.parse()
            .ok()
            .filter(|_| ["threshold", "max_dim", "modulus", "band"].contains(&name))
            .unwrap_or_else(|| text.into())
    };
    let fields: Map<_, _> =
        table.notes.iter().map(|(name, text)| (name.clone(), value(name, text))).collect();
    serde_json::from_value(Value::Object(fields))
        .map_err(|cause| format!("a note is not valid ({cause}); correct it").into())
}
