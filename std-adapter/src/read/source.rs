//! Bytes with a name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::{Problem, ReadError};

/// An input, and the name by which errors call it.
pub struct Source {
    pub(super) name: String,
    pub(super) bytes: BufReader<Box<dyn Read + Send>>,
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let file = path.display().to_string();
        match File::open(path) {
            Ok(bytes) => Ok(Self::new(file, bytes)),
            Err(error) => Err(ReadError { file, line: None, problem: Problem::Io(error) }),
        }
    }

    /// Wraps any reader.
    pub fn new(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Self {
        Self { name: name.into(), bytes: BufReader::new(Box::new(bytes)) }
    }

    /// The first bytes, which stay to be read.
    pub(super) fn peek(&mut self) -> Result<&[u8], ReadError> {
        let error =
            |cause| ReadError { file: self.name.clone(), line: None, problem: Problem::Io(cause) };
        self.bytes.fill_buf().map_err(error)
    }
}
