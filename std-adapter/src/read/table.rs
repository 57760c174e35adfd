//! Rows of cells, read a line at a time.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Problem, ReadError, Source};

const MAX_LINE_BYTES: u64 = 1 << 20;

pub(super) struct Table {
    name: String,
    text: Box<dyn BufRead + Send>,
    row: String,
    line: u64,
    has_rows: bool,
    /// The `#` lines so far, without the mark.
    pub notes: Vec<String>,
}

impl Table {
    pub fn new(Source { name, bytes }: Source) -> Self {
        let text = Box::new(BufReader::new(DecodeReaderBytesBuilder::new().build(bytes)));
        Self { name, text, row: String::new(), line: 0, has_rows: false, notes: Vec::new() }
    }

    /// Moves to the next row. An input without any is an error.
    pub fn advance(&mut self) -> Result<bool, ReadError> {
        loop {
            self.row.clear();
            self.line += 1;
            match self.text.by_ref().take(MAX_LINE_BYTES).read_line(&mut self.row) {
                Err(error) => return Err(self.error(error)),
                Ok(0) if self.has_rows => return Ok(false),
                Ok(0) => return Err(self.error(Problem::Empty)),
                Ok(length) if length as u64 == MAX_LINE_BYTES => {
                    let cause = "the line is longer than 1 MiB; give one number a line";
                    return Err(self.error(Problem::Format(cause.into())));
                }
                Ok(_) => {}
            }
            if let Some(note) = self.row.strip_prefix('#') {
                self.notes.push(note.trim().to_owned());
            } else if self.cells().next().is_some() {
                self.has_rows = true;
                return Ok(true);
            }
        }
    }

    pub fn line(&self) -> u64 {
        self.line
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        self.row.split([',', ' ', '\t', '\r', '\n']).filter(|cell| !cell.is_empty())
    }

    pub fn exactly<const N: usize>(&self) -> Result<[&str; N], ReadError> {
        let cells: Vec<_> = self.cells().collect();
        let width = Problem::Width { found: cells.len(), expected: N };
        cells.try_into().map_err(|_| self.error(width))
    }

    pub fn number(&self, cell: &str) -> Result<f64, ReadError> {
        let number = cell.parse().ok().filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| self.error(Problem::NotANumber(cell.chars().take(40).collect())))
    }

    pub fn next_single_number(&mut self) -> Result<Option<f64>, ReadError> {
        self.advance()?.then(|| self.number(self.exactly::<1>()?[0])).transpose()
    }

    pub fn error(&self, problem: impl Into<Problem>) -> ReadError {
        ReadError { file: self.name.clone(), line: Some(self.line), problem: problem.into() }
    }
}
