//! Bytes with a name.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::ReadError;

/// An input, and the name by which errors call it.
pub struct Source {
    pub(super) name: String,
    pub(super) is_live: bool,
    pub(super) bytes: BufReader<Box<dyn Read + Send>>,
}

/// A [`Source`], or the path of one. `-` is standard input.
pub trait IntoSource {
    /// Opens it, unless it is open.
    fn into_source(self) -> Result<Source, ReadError>;
}

impl IntoSource for Source {
    fn into_source(self) -> Result<Source, ReadError> {
        Ok(self)
    }
}

impl<P: AsRef<Path>> IntoSource for P {
    fn into_source(self) -> Result<Source, ReadError> {
        Source::open(self)
    }
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::live("standard input", io::stdin()));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|cause| ReadError::of(&name, cause))?;
        Ok(if path.is_file() { Self::new(name, file) } else { Self::live(name, file) })
    }

    /// Wraps a reader whose bytes are all there.
    pub fn new(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Self {
        let bytes = BufReader::with_capacity(1 << 16, Box::new(bytes) as Box<dyn Read + Send>);
        Self { name: name.into(), is_live: false, bytes }
    }

    /// Wraps a reader whose bytes arrive over time. It is never asked for more than is needed.
    pub fn live(name: impl Into<String>, bytes: impl Read + Send + 'static) -> Self {
        Self { is_live: true, ..Self::new(name, bytes) }
    }

    /// The first bytes, which stay to be read.
    pub(super) fn peek(&mut self) -> Result<&[u8], ReadError> {
        self.bytes.fill_buf().map_err(|cause| ReadError::of(&self.name, cause))
    }

    /// The first character that is neither white space nor a byte-order mark.
    pub(super) fn first_character(&mut self) -> Result<Option<u8>, ReadError> {
        let is_ink = |byte: &u8| byte.is_ascii_graphic();
        Ok(self.peek()?.iter().take(100).copied().find(is_ink))
    }

    /// The text of a document that is parsed whole, as UTF-8.
    pub(super) fn document(self, most_mib: u64) -> Result<String, ReadError> {
        let mut bytes = Vec::new();
        let error = |problem: super::Problem| ReadError::of(&self.name, problem);
        self.bytes
            .take((most_mib << 20) + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| error(cause.into()))?;
        if bytes.len() as u64 > most_mib << 20 {
            return Err(error(format!("it is larger than {most_mib} MiB; save it as CSV").into()));
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}
