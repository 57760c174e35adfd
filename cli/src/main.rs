//! The `rankbeat` command: parses flags, calls the library, prints.

mod commands;
mod error;
mod flags;
mod output;
mod progress;
mod reporting;

use std::io;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

use commands::Command;
use error::Usage;

/// Persistent homology, rank functions and heart-rate variability.
#[derive(Parser)]
#[command(name = "rankbeat", version, after_help = "Example:\n  rankbeat stream recording.txt")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let matches = match Cli::command().try_get_matches() {
        Ok(matches) => matches,
        Err(error) if error.kind() == ErrorKind::ValueValidation => {
            eprintln!("{}", error.to_string().lines().next().unwrap_or_default());
            return ExitCode::from(2);
        }
        Err(error) => error.exit(),
    };
    match run(&matches) {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("error: {error}");
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(matches: &ArgMatches) -> anyhow::Result<()> {
    output::refuse_overwriting(matches)?;
    Cli::from_arg_matches(matches)?.command.run()
}

/// A reader such as `head` has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
