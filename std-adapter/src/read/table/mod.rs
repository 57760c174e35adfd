//! The one reader of tables, however they were saved.
//!
//! It looks at the first lines to learn the separator, the decimal mark and the header, and then
//! streams the rows. What the first lines leave ambiguous is an error.

mod dialect;
mod lines;
mod name;
pub(super) mod number;
mod row;

use std::collections::BTreeMap;

pub(super) use lines::Lines;
pub(super) use name::Name;
pub use number::Decimal;
pub(super) use row::Row;
use row::{Separator, Splitter};

use super::error::shortened;
use super::{Problem, ReadError};

const TOTALS: [&str; 6] = ["total", "sum", "mean", "average", "summe", "gesamt"];
const MAX_NOTES: usize = 1000;
const MAX_LINES_IN_A_CELL: usize = 100;

/// What a table is expected to hold. It settles what `12,5` and `1.023` mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// Heartbeats: among hundreds, `1.023` can only be 1023.
    Heartbeats,
    /// One column of any numbers.
    Column,
    /// Several numbers a row.
    Rows,
}

pub(super) struct Table {
    lines: Lines,
    separator: Separator,
    splitter: Splitter,
    content: Option<Content>,
    /// The decimal mark, if it was given or some number shows it.
    decimal: Option<Decimal>,
    /// Without a known mark, whether each column has plain numbers of three digits.
    has_hundreds: Vec<bool>,
    text: String,
    line: u64,
    /// The current row.
    pub row: Row,
    /// The names of the columns, or nothing.
    pub header: Row,
    /// The first rows of data, which stay to be read.
    pub sample: Vec<Row>,
    /// How many rows above the data were passed over, the header included.
    pub rows_above: usize,
    /// The comments so far that read `name: value`.
    pub notes: BTreeMap<String, String>,
}

impl Table {
    /// A table of numbers, which may have columns of words beside them.
    pub fn of_numbers(
        lines: Lines,
        content: Content,
        decimal: Option<Decimal>,
    ) -> Result<Self, ReadError> {
        let table = Self::maybe_empty(lines, content, decimal)?;
        if table.sample.is_empty() { Err(table.file_error(Problem::Empty)) } else { Ok(table) }
    }

    /// As [`of_numbers`](Self::of_numbers), but it may end after its header.
    pub fn maybe_empty(
        mut lines: Lines,
        content: Content,
        decimal: Option<Decimal>,
    ) -> Result<Self, ReadError> {
        lines.look_ahead(is_enough)?;
        let texts: Vec<_> = lines.sample().filter_map(without_comment).collect();
        let separator = dialect::separator(&texts, content, decimal);
        let separator = separator.map_err(|problem| ReadError::of(&lines.name, problem))?;
        let mut table = Self::new(lines, separator, Some(content), decimal);
        let above = dialect::preamble(&table.sample, separator);
        table.take_header(above)?;
        Ok(table)
    }

    /// A table whose header has a name that `is_key` accepts, if this is one.
    pub fn with_names(
        mut lines: Lines,
        is_key: impl Fn(&Name) -> bool,
    ) -> Result<Option<Self>, ReadError> {
        lines.look_ahead(|_| false)?;
        let texts: Vec<_> = lines.sample().filter(|line| comment(line).is_none()).collect();
        let Some(separator) = dialect::named_header(&texts, &is_key) else { return Ok(None) };
        let mut table = Self::new(lines, separator, None, None);
        while table.advance()? {
            if table.row.cells().any(|cell| is_key(&Name::of(cell))) {
                table.header = table.row.clone();
                table.learn_notation();
                return Ok(Some(table));
            }
        }
        Ok(None)
    }

    fn new(
        lines: Lines,
        separator: Separator,
        content: Option<Content>,
        decimal: Option<Decimal>,
    ) -> Self {
        let mut splitter = Splitter::new(separator);
        let split = |line| {
            let mut row = Row::default();
            // A row that is too wide is refused when its turn comes.
            let _ = splitter.split(line, &mut row);
            Some(row).filter(|row| !row.is_empty())
        };
        let sample = lines.sample().filter_map(without_comment).filter_map(split).collect();
        Self {
            lines,
            separator,
            splitter,
            content,
            decimal,
            has_hundreds: Vec::new(),
            text: String::new(),
            line: 0,
            row: Row::default(),
            header: Row::default(),
            sample,
            rows_above: 0,
            notes: BTreeMap::new(),
        }
    }

    /// Passes over the rows above the data. The last may be names, or units below names.
    fn take_header(&mut self, rows_above: usize) -> Result<(), ReadError> {
        // NumPy writes its header as a comment.
        let commented = self.lines.sample().map_while(comment).last().map(str::to_owned);
        self.sample.drain(..rows_above);
        self.rows_above = rows_above;
        let width = self.sample.iter().map(Row::len).max();
        let width = width.unwrap_or_else(|| {
            self.lines
                .sample()
                .filter_map(without_comment)
                .last()
                .map_or(0, |line| line.split_ascii_whitespace().count())
        });
        if let Some(line) = commented.filter(|_| rows_above == 0) {
            self.header = self.names_in(&line, width);
            if self.header.len() != width || width == 1 && Name::of(&line).unit.is_none() {
                self.header = Row::default();
            }
        }
        for _ in 0..rows_above {
            self.advance()?;
            let names = self.names_in(&self.text.clone(), width);
            let are_units = names.cells().any(|cell| Name::of(cell).is_only_a_unit())
                && names.cells().all(|cell| cell.len() <= 8 && Name::of(cell).is(&[""]));
            self.header = if are_units {
                let joined =
                    |column| format!("{} {}", self.header.cell(column), names.cell(column));
                Row::of((0..width).map(joined).collect::<Vec<_>>().iter().map(String::as_str))
            } else {
                names
            };
        }
        self.learn_notation();
        Ok(())
    }

    fn names_in(&mut self, line: &str, width: usize) -> Row {
        if self.separator == Separator::Spaces {
            return dialect::names_between_spaces(line, width).unwrap_or_default();
        }
        let mut names = Row::default();
        self.splitter.split(line, &mut names).map_or(Row::default(), |()| names)
    }

    fn learn_notation(&mut self) {
        let cells = || self.sample.iter().flat_map(|row| row.cells().take(1000).enumerate());
        let shown: Vec<_> =
            cells().filter_map(|(_, cell)| Decimal::shown_by(cell)).take(1000).collect();
        let commas = shown.iter().filter(|&&mark| mark == Decimal::Comma).count();
        let usual = if 2 * commas > shown.len() { Decimal::Comma } else { Decimal::Point };
        self.decimal = self.decimal.or((!shown.is_empty()).then_some(usual));
        let mut has_hundreds = vec![false; 1000];
        cells().for_each(|(column, cell)| has_hundreds[column] |= number::is_hundreds(cell));
        self.has_hundreds = has_hundreds;
    }

    /// Moves to the next row that has a cell.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        while let Some(line) = self.lines.next(&mut self.text)? {
            self.line = line;
            if let Some(note) = comment(&self.text) {
                let note = note.trim_end_matches([',', ';', '"', '\t']).split_once(':');
                if let Some((name, value)) =
                    note.filter(|_| self.text.len() < 200 && self.notes.len() < MAX_NOTES)
                {
                    self.notes.insert(name.trim().to_lowercase(), value.trim().to_owned());
                }
                continue;
            }
            let text = match self.content {
                Some(_) => without_comment(&self.text).unwrap_or_default(),
                None => {
                    self.finish_quoted_cell()?;
                    &self.text
                }
            };
            self.splitter.split(text, &mut self.row).map_err(|problem| self.error(problem))?;
            if !self.row.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn finish_quoted_cell(&mut self) -> Result<(), ReadError> {
        let mut more = String::new();
        for _ in 0..MAX_LINES_IN_A_CELL {
            if !self.splitter.is_unfinished(&self.text) {
                return Ok(());
            } else if self.lines.next(&mut more)?.is_none() {
                break;
            }
            self.text.extend([" ", &more]);
        }
        Err(self.error("a quote is opened and never closed; close it"))
    }

    /// Refuses a row of totals, or one whose cells may not be in the columns of a table so wide.
    pub fn check_width(&self, width: usize) -> Result<(), ReadError> {
        let (found, first) = (self.row.len(), self.row.cell(0));
        if found > 1
            && TOTALS.iter().any(|word| first.trim_end_matches(':').eq_ignore_ascii_case(word))
        {
            return Err(self.error(format!("the row {first:?} sums up the others; remove it")));
        }
        let fits = found == width || found < width && self.separator != Separator::Spaces;
        if fits { Ok(()) } else { Err(self.error(Problem::Width { found, expected: width })) }
    }

    /// The width of the header, or else of most rows.
    pub fn width(&self) -> usize {
        let mut widths: Vec<_> = self.sample.iter().map(Row::len).collect();
        widths.sort_unstable();
        widths.get(widths.len() / 2).copied().unwrap_or(0).max(self.header.len())
    }

    /// The names of the columns, with an empty one where there is none.
    pub fn names(&self) -> Vec<Name> {
        (0..self.width()).map(|column| Name::of(self.header.cell(column))).collect()
    }

    /// The column that `--column` means: a name, or a position from 1.
    pub fn column_called(&self, wanted: &str) -> Result<usize, ReadError> {
        let (names, name) = (self.names(), Name::of(wanted));
        let position = wanted.parse().ok().filter(|position| (1..=names.len()).contains(position));
        let exact = self.header.cells().position(|cell| cell.eq_ignore_ascii_case(wanted));
        let similar = || names.iter().position(|each| !wanted.is_empty() && each.matches(&name));
        position.map(|position| position - 1).or(exact).or_else(similar).ok_or_else(|| {
            let columns = self.titles(0..names.len());
            self.file_error(format!("there is no column {wanted:?}; pass --column with {columns}"))
        })
    }

    /// Columns as a message names them.
    pub fn titles(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let title = |column: usize| match self.header.cell(column) {
            "" => format!("{}", column + 1),
            name => format!("{:?}", shortened(name)),
        };
        columns.into_iter().take(12).map(title).collect::<Vec<_>>().join(" or ")
    }

    /// The finite number in a column of the current row.
    #[inline]
    pub fn number(&self, column: usize) -> Result<f64, ReadError> {
        self.number_in(&self.row, column).map_err(|problem| self.error(problem))
    }

    /// As [`number`](Self::number), but it may be infinite.
    #[inline]
    pub fn number_or_infinity(&self, column: usize) -> Result<f64, ReadError> {
        let infinite = || {
            self.row
                .cell(column)
                .replace('∞', "inf")
                .parse()
                .ok()
                .filter(|value: &f64| value.is_infinite())
        };
        self.number(column).or_else(|error| infinite().ok_or(error))
    }

    /// The finite number in a column of any row.
    #[inline]
    pub fn number_in(&self, row: &Row, column: usize) -> Result<f64, Problem> {
        let cell = row.cell(column);
        let is_among_hundreds =
            || self.has_hundreds.get(column).or(self.has_hundreds.last()) == Some(&true);
        let value = match self.decimal {
            Some(decimal) => decimal.parse(cell).or_else(|| Decimal::shown_by(cell)?.parse(cell)),
            None => match number::as_thousands(cell) {
                Some(_) if self.content == Some(Content::Column) && is_among_hundreds() => {
                    return Err(Problem::Ambiguous(cell.to_owned()));
                }
                Some(value)
                    if self.content == Some(Content::Heartbeats)
                        && (is_among_hundreds()
                            || row.len() > 16
                                && row.cells().take(100).any(number::is_hundreds)) =>
                {
                    Some(value)
                }
                _ => number::with_either_mark(cell),
            },
        };
        value.filter(|value| value.is_finite()).ok_or_else(|| Problem::not_a_number(cell))
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    /// A problem of the current row.
    pub fn error(&self, problem: impl Into<Problem>) -> ReadError {
        ReadError::at(&self.lines.name, self.line, problem)
    }

    /// A problem of the whole table.
    pub fn file_error(&self, problem: impl Into<Problem>) -> ReadError {
        ReadError::of(&self.lines.name, problem)
    }
}

/// The text of a line that is a comment.
fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start().trim_start_matches('"');
    let text = line.strip_prefix(['#', '%']).or_else(|| line.strip_prefix("// "))?;
    // `#,rr` names a column of counts, and `#N/A` is a missing value.
    (!number::is_spreadsheet_error(line) && !text.starts_with([',', ';'])).then(|| text.trim())
}

fn without_comment(line: &str) -> Option<&str> {
    let code = || if line.contains('#') { line.split(" # ").next() } else { Some(line) };
    comment(line).is_none().then(code)?
}

/// One plain number says all about a live table. Anything else takes a few rows.
fn is_enough(lines: &Lines) -> bool {
    let rows = lines.sample().filter_map(without_comment).map(str::trim);
    rows.clone().last().is_some_and(|last| last.parse::<f64>().is_ok())
        || rows
            .filter(|row| {
                row.ends_with(|c: char| c.is_ascii_digit())
                    || row.starts_with(|c: char| c.is_ascii_digit())
            })
            .count()
            >= 8
}
