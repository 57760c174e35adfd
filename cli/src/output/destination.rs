//! Where results go. No failure or interrupt leaves a part of a file, or of a record.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use atomic_write_file::AtomicWriteFile;
use clap::builder::{PathBufValueParser, TypedValueParser};
use rankbeat::plot::Figure;

use crate::error::Usage;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, long, global = true, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(writable))]
    output: Option<PathBuf>,
}

/// Refuses a name that promises what no command writes.
fn writable(path: PathBuf) -> Result<PathBuf, &'static str> {
    match Destination::at(path.clone()).extension().as_deref() {
        Some("tsv" | "xls" | "xlsx" | "ods" | "npy" | "mat" | "parquet") => {
            Err("that format is not written; end the name in .csv")
        }
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
            Err("that is a folder; add the name of a file")
        }
        _ => Ok(path),
    }
}

impl Destination {
    pub fn at(path: PathBuf) -> Self {
        Self { output: Some(path) }
    }

    pub fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_str()?.to_lowercase())
    }

    /// For what cannot be read on a screen.
    pub fn refuse_terminal(&self, example: &str) -> Result<(), Usage> {
        match self.output.is_none() && io::stdout().is_terminal() {
            true => Err(Usage(format!("this is no text for a terminal; pass -o {example}"))),
            false => Ok(()),
        }
    }

    pub fn draw(&self, figure: &Figure, format: Option<String>) -> Result<()> {
        let bytes = match format.or_else(|| self.extension()).as_deref() {
            Some("png") => figure.png()?,
            Some("svg") | None => figure.svg()?.into_bytes(),
            Some(other) => {
                bail!(Usage(format!("a picture cannot be .{other}; end its name in .svg or .png")))
            }
        };
        self.whole(|out| Ok(out.write_all(&bytes)?))
    }

    /// Runs `write`. A file appears only if that succeeds.
    pub fn whole(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Some(path) = self.file() else {
            return name_destination(
                "standard output".as_ref(),
                buffered(io::stdout().lock(), write),
            );
        };
        // A pipe or a device cannot be replaced.
        let is_special = path.metadata().is_ok_and(|found| !found.is_file());
        name_destination(
            path,
            if is_special {
                append(path, |out| buffered(out, write))
            } else {
                replace(path, write)
            },
        )
    }

    /// Runs `write`. Each of its writes is there at once, after what the file held.
    pub fn live(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match self.file() {
            Some(path) => name_destination(path, append(path, write)),
            None => name_destination(
                "standard output".as_ref(),
                write(&mut Flushed(io::stdout().lock())),
            ),
        }
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }
}

fn buffered(out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(out);
    write(&mut out)?;
    Ok(out.flush()?)
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut file = AtomicWriteFile::open(behind_links(path))?;
    buffered(&mut file, write)?;
    Ok(file.commit()?)
}

/// The file that a link points to, which need not exist yet.
fn behind_links(path: &Path) -> PathBuf {
    let target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), target).take(MOST_LINKS).last().unwrap_or_default()
}

fn append(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    write(&mut Appended(File::options().append(true).create(true).open(path)?))
}

struct Flushed<W>(W);

impl<W: Write> Write for Flushed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(bytes)?;
        self.0.flush().map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file that takes back a write that it could not finish.
struct Appended(File);

impl Write for Appended {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let length = self.0.metadata()?.len();
        // A pipe has no length to go back to, and the first error is the one to tell.
        self.0.write_all(bytes).inspect_err(|_| _ = self.0.set_len(length))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn name_destination(path: &Path, result: Result<()>) -> Result<()> {
    result.map_err(|error| match error.downcast_ref::<io::Error>() {
        Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => anyhow!(
            "{}: cannot write: {cause}; check the folder and its free space",
            path.display()
        ),
        _ => error,
    })
}
