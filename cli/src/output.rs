//! Where results go, and in which format.

use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rankbeat::plot::{self, Figure};
use rankbeat::shape::Graph;
use rankbeat::write::{self, Format};

use crate::flags::Usage;

const FORMATS: [(&str, Format); 4] = [
    ("table", Format::Table),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("jsonl", Format::Jsonl),
];

fn format_named(name: &str) -> Option<Format> {
    FORMATS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, format)| format)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// The format [default: by the extension of -o, else table]
    #[arg(long, value_parser = PossibleValuesParser::new(FORMATS.map(|(name, _)| name))
        .map(|name| format_named(&name).unwrap_or(Format::Table)))]
    format: Option<Format>,
    #[command(flatten)]
    destination: Destination,
}

impl Output {
    pub fn format(&self) -> Format {
        self.format.or_else(|| format_named(&self.extension()?)).unwrap_or(Format::Table)
    }
}

impl Deref for Output {
    type Target = Destination;

    fn deref(&self) -> &Destination {
        &self.destination
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Picture {
    /// The format [default: by the extension of -o, else svg]
    #[arg(long, global = true, value_parser = ["svg", "png"])]
    format: Option<String>,
    /// The title above the picture
    #[arg(long, global = true)]
    title: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

impl Picture {
    pub fn write(&self, draw: impl FnOnce() -> Result<Figure>) -> Result<()> {
        self.destination.refuse_terminal("picture.png")?;
        let figure = self.title.iter().fold(draw()?, Figure::titled);
        self.destination.draw(&figure, self.format.clone())
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct GraphOutput {
    /// The format [default: by the extension of -o, else json]
    #[arg(long, value_parser = ["json", "graphml", "html"])]
    format: Option<String>,
    #[command(flatten)]
    destination: Destination,
}

impl GraphOutput {
    pub fn write(&self, graph: &Graph, input: &Path) -> Result<()> {
        let title = input.file_name().unwrap_or_default().to_string_lossy();
        self.destination.whole(|out| {
            Ok(match self.format.clone().or_else(|| self.destination.extension()).as_deref() {
                Some("html" | "htm") => out.write_all(plot::graph_page(&title, graph).as_bytes()),
                Some("graphml" | "xml") => write::graphml(out, graph),
                _ => write::graph_json(out, graph),
            }?)
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Destination {
    /// Write to this file instead of standard output
    #[arg(short, long, global = true, value_name = "FILE")]
    output: Option<PathBuf>,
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
        match self.file() {
            // A pipe or a device cannot be replaced.
            Some(path) if path.metadata().is_ok_and(|found| !found.is_file()) => self.live(write),
            Some(path) => name_file(path, replace(path, write)),
            None => self.live(write),
        }
    }

    /// As [`whole`](Self::whole), unless the input is live.
    pub fn stream(
        &self,
        is_live: bool,
        write: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        if is_live { self.live(write) } else { self.whole(write) }
    }

    /// Runs `write`. What it flushes is there at once, after what the file held.
    fn live(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let Some(path) = self.file() else { return buffered(io::stdout().lock(), write) };
        let file = File::options().append(true).create(true).open(path);
        name_file(path, file.map_err(Into::into).and_then(|file| buffered(file, write)))
    }

    fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }
}

fn buffered(out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::new(out);
    write(&mut out)?;
    Ok(out.flush()?)
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // The draft has no name while the work runs, so an interrupt leaves nothing behind.
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut draft = tempfile::tempfile_in(folder)?;
    buffered(&mut draft, write)?;
    io::Seek::rewind(&mut draft)?;
    let mut named = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        named.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut draft, named.as_file_mut())?;
    named.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn name_file(path: &Path, result: Result<()>) -> Result<()> {
    result.map_err(|error| match error.downcast_ref::<io::Error>() {
        Some(cause) => anyhow!(
            "{}: cannot write: {cause}; check the folder and its free space",
            path.display()
        ),
        None => error,
    })
}
