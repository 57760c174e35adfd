use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

/// Print a script that completes rankbeat's commands in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(rankbeat completions bash)")]
pub struct Args {
    /// The shell
    shell: Shell,
}

impl Args {
    pub fn run(self) -> Result<()> {
        // The generator would panic at a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut crate::Cli::command(), "rankbeat", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
