//! No command writes over a file that it is told to read.

use std::fs;
use std::path::PathBuf;

use clap::ArgMatches;

use crate::error::Usage;

/// The flags that name a file to write. Every other path is read.
const OUTPUTS: [&str; 3] = ["output", "roc", "plot"];

/// Looks at the paths of a command, and of its subcommand.
pub fn refuse_overwriting(matches: &ArgMatches) -> Result<(), Usage> {
    let files = |are_outputs| -> Vec<(&PathBuf, PathBuf)> {
        let ids =
            matches.ids().map(|id| id.as_str()).filter(|id| OUTPUTS.contains(id) == are_outputs);
        let paths = ids.filter_map(|id| matches.try_get_many::<PathBuf>(id).ok()?).flatten();
        paths
            .filter(|path| path.is_file())
            .filter_map(|path| Some((path, fs::canonicalize(path).ok()?)))
            .collect()
    };
    let inputs = files(false);
    for (name, output) in files(true) {
        if inputs.iter().any(|(_, input)| *input == output) {
            return Err(Usage(format!(
                "{} is an input, and would be lost; write to another file",
                name.display()
            )));
        }
    }
    matches.subcommand().map_or(Ok(()), |(_, matches)| refuse_overwriting(matches))
}
