//! Plain numbers: a signal, or rows of equal length.

use super::table::{Content, Lines, Table};
use super::{Array, IntoSource, Options, Problem, ReadError, Source, npy};

/// Reads one column of finite numbers, from a table or a `.npy` array.
pub fn signal(source: impl IntoSource, options: &Options) -> Result<Vec<f64>, ReadError> {
    let mut source = source.into_source()?;
    const CHOOSE: &str = "choose one with --column, or say what they are with --input";
    if npy::is_array(&mut source)? {
        let name = source.name.clone();
        let Array { shape, values } = npy::read(source, false)?;
        let column = options.column.as_ref().and_then(|column| column.parse::<usize>().ok());
        return match (&shape[..], column) {
            _ if values.is_empty() => Err(ReadError::of(&name, Problem::Empty)),
            _ if shape.contains(&values.len()) && column.is_none_or(|column| column == 1) => {
                Ok(values)
            }
            (&[_, width], Some(column @ 1..)) if column <= width => {
                Ok(values[column - 1..].iter().step_by(width).copied().collect())
            }
            _ => Err(ReadError::of(&name, format!("the array's shape is {shape:?}; {CHOOSE}"))),
        };
    }
    let mut table = Table::of_numbers(Lines::new(source), Content::Column, options.decimal)?;
    let width = table.width();
    let filled: Vec<_> = (0..width)
        .filter(|&column| table.sample.iter().any(|row| !row.cell(column).is_empty()))
        .collect();
    let column = match (&options.column, &filled[..]) {
        (Some(wanted), _) => table.column_called(wanted)?,
        (None, &[column]) => column,
        (None, _) => {
            return Err(table.file_error(format!("there are {} columns; {CHOOSE}", filled.len())));
        }
    };
    let mut values = Vec::new();
    while table.advance()? {
        table.check_width(width)?;
        values.push(table.number(column)?);
    }
    Ok(values)
}

/// Reads a `.npy` array, or a table as an array of two dimensions: a point cloud or a matrix.
///
/// A first column of names, or one that the header leaves unnamed, labels the rows and is left out.
pub fn array(source: impl IntoSource, options: &Options) -> Result<Array, ReadError> {
    let source = source.into_source()?;
    rows(source, options, false)
}

/// Reads a square [array()], row by row. Its cells may be `inf`.
pub fn matrix(source: impl IntoSource, options: &Options) -> Result<Vec<f64>, ReadError> {
    let source = source.into_source()?;
    let name = source.name.clone();
    match rows(source, options, true)? {
        Array { shape, values } if shape.len() == 2 && shape[0] == shape[1] => Ok(values),
        Array { shape, .. } => {
            Err(ReadError::of(&name, format!("its shape is {shape:?}; give a square matrix")))
        }
    }
}

fn rows(mut source: Source, options: &Options, allows_infinity: bool) -> Result<Array, ReadError> {
    if npy::is_array(&mut source)? {
        return npy::read(source, allows_infinity);
    }
    let mut table = Table::of_numbers(Lines::new(source), Content::Rows, options.decimal)?;
    let (first, width) = (table.first_column_of_values(), table.width());
    let (mut values, mut rows) = (Vec::new(), 0);
    while table.advance()? {
        table.check_width(width)?;
        if table.row.len() < width {
            return Err(table.error(Problem::Width { found: table.row.len(), expected: width }));
        }
        for column in first..width {
            values.push(if allows_infinity {
                table.number_or_infinity(column)
            } else {
                table.number(column)
            }?);
        }
        rows += 1;
    }
    Ok(Array { shape: vec![rows, width - first], values })
}

/// Whether a file looks like coordinates rather than heartbeats: columns of fractions that are
/// unnamed or x, y and z, and of which none keeps time.
pub(crate) fn is_cloud(path: &std::path::Path) -> bool {
    let Ok(mut source) = Source::open(path) else { return false };
    if npy::is_array(&mut source).unwrap_or(false) {
        return npy::read(source, false).is_ok_and(
            |array| matches!(array.shape[..], [rows, columns] if rows > 1 && columns > 2),
        );
    }
    Table::of_numbers(Lines::new(source), Content::Rows, None).is_ok_and(|table| {
        let column = |column| {
            table
                .sample
                .iter()
                .filter_map(|row| table.number_in(row, column).ok())
                .collect::<Vec<_>>()
        };
        let columns: Vec<_> =
            (table.first_column_of_values()..table.width().min(17)).map(column).collect();
        let is_coordinate =
            |name: &super::table::Name| name.is(&["", "x", "y", "z"]) && name.unit.is_none();
        (2..=16).contains(&columns.len())
            && table.names().iter().all(is_coordinate)
            && columns.iter().filter(|values| !values.is_sorted()).count() >= 2
            && columns.concat().iter().any(|value| value.fract() != 0.0)
    })
}

impl Table {
    /// The first column after those that are empty or label the rows.
    pub(super) fn first_column_of_values(&self) -> usize {
        let is_index = |column| {
            let name = self.header.cell(column);
            !self.header.is_empty()
                && ["", "id", "index"].iter().any(|each| name.eq_ignore_ascii_case(each))
        };
        let has_numbers =
            |column| self.sample.iter().any(|row| super::table::number::is_value(row.cell(column)));
        (0..self.width()).find(|&column| has_numbers(column) && !is_index(column)).unwrap_or(0)
    }
}
