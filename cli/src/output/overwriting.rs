//! No command writes over a file that it is told to read.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use rankbeat::read;

use crate::error::Usage;

/// The flags that name a file to write. Every other path is read.
const OUTPUTS: [&str; 3] = ["output", "roc", "plot"];

/// Looks at the paths of a command, and of its subcommand.
pub fn refuse_overwriting(matches: &ArgMatches) -> Result<(), Usage> {
    let paths = |are_outputs| {
        let ids = matches.ids().map(|id| id.as_str());
        ids.filter(move |id| OUTPUTS.contains(id) == are_outputs)
            .filter_map(|id| matches.try_get_many::<PathBuf>(id).ok()?)
            .flatten()
    };
    for output in paths(true).filter(|path| path.is_file()) {
        let Ok(replaced) = fs::canonicalize(output) else { continue };
        let mut inputs = paths(false).flat_map(|input| listed_by(input).chain([input.clone()]));
        if inputs.any(|input| fs::canonicalize(input).is_ok_and(|input| input == replaced)) {
            return Err(Usage(format!(
                "{} is an input, and would be lost; write to another file",
                output.display()
            )));
        }
    }
    matches.subcommand().map_or(Ok(()), |(_, matches)| refuse_overwriting(matches))
}

/// The files of a folder or a manifest. If that cannot be read, the command will say so.
fn listed_by(input: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = match input.is_dir() {
        true => read::folder(input).ok().map(|(recordings, _)| recordings),
        false => read::manifest_at(input).ok().flatten(),
    };
    entries.into_iter().flatten().map(|entry| entry.path)
}
