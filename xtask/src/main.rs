//! `cargo xtask`: the developer's tool, and CI's.

mod bench;
mod budget;
mod counter;
mod fuzz;
mod images;
mod setup;
mod shell;
mod study;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use rankbeat::link::qemu::Board;

use shell::{cargo, cargo_for_boards, root, run};

const SAMPLE: &str = "samples/nsr-60min.txt";

/// Builds, runs, tests and measures rankbeat. Missing tools are installed.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Stream a recording through the firmware under QEMU
    #[command(
        override_usage = "cargo xtask run [FILE] [--board BOARD] [FLAGS OF `rankbeat stream`]"
    )]
    Run {
        /// A recording (else the bundled one), then flags; the boards are microbit and mps2-an386
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run every test, those under QEMU and the firmware's budgets included
    Test,
    /// Run rustfmt, clippy, rustdoc, ruff and mypy on everything
    Lint,
    /// Count the firmware's instructions and bytes
    Budget(budget::Args),
    /// Run the benchmarks and the peers, and print the ratios
    Bench(bench::Args),
    /// Fuzz every parser; needs a C++ compiler
    Fuzz {
        #[arg(default_value_t = 300)]
        seconds: u32,
    },
    /// Reproduce the tables of the docs from public data
    Study(study::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Run { arguments } => simulate(arguments),
        Task::Test => test(),
        Task::Fuzz { seconds } => fuzz::run_for(seconds),
        Task::Lint => lint(),
        Task::Budget(args) => args.run(),
        Task::Study(study) => study.run(),
        Task::Bench(args) => args.run(),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Builds a board's images, and returns the path of one.
fn image(board: Board, name: &str) -> Result<PathBuf> {
    setup::target(board.target())?;
    run(cargo_for_boards([board.name(), "--quiet"]))?;
    let folder = root().join("firmware/boards/target").join(board.target());
    Ok(folder.join(format!("release/{board}-{name}")))
}

fn simulate(arguments: Vec<String>) -> Result<()> {
    let mut board = Board::Microbit;
    let mut passed_on = Vec::new();
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        match argument.strip_prefix("--board=") {
            Some(name) => board = name.parse()?,
            None if argument == "--board" => {
                board = arguments.next().unwrap_or_default().parse()?;
            }
            None => passed_on.push(argument),
        }
    }
    if passed_on.first().is_none_or(|first| first.starts_with('-') && first != "-") {
        passed_on.insert(0, root().join(SAMPLE).display().to_string());
    }
    setup::qemu()?;
    eprintln!("Building the {board} firmware and the command line.");
    let elf = image(board, "monitor")?;
    let mut command = cargo(["run", "--quiet", "--package", "rankbeat-cli", "--manifest-path"]);
    command.arg(root().join("Cargo.toml")).current_dir(std::env::current_dir()?);
    command.args(["--", "simulate", "--board", board.name(), "--elf"]).arg(elf).args(passed_on);
    std::process::exit(command.status()?.code().unwrap_or(1))
}

fn test() -> Result<()> {
    setup::qemu()?;
    for board in Board::ALL {
        image(board, "monitor")?;
    }
    run(cargo(["test", "--workspace", "--all-features"]))?;
    images::check()?;
    budget::Args::default().run()
}

fn lint() -> Result<()> {
    setup::components(["rustfmt", "clippy"])?;
    run(cargo(["fmt", "--all", "--check"]))?;
    run(cargo_for_boards(["fmt", "--check"]))?;
    for tool in [&["ruff", "check"][..], &["ruff", "format", "--check"], &["mypy"]] {
        run(setup::python("lints", ".ci/requirements.txt")?.arg("-m").args(tool))?;
    }
    let deny = ["--", "--deny", "warnings"];
    run(cargo(["clippy", "--workspace", "--all-targets", "--all-features"]).args(deny))?;
    for (package, target) in images::PACKAGES {
        setup::target(target)?;
        run(cargo_for_boards(["clippy", "--package", package, "--target", target]).args(deny))?;
    }
    run(cargo(["doc", "--workspace", "--all-features", "--no-deps"])
        .env("RUSTDOCFLAGS", "-Dwarnings"))
}
