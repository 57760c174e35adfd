//! The images that are built and checked, but that QEMU cannot run.

use anyhow::{Result, ensure};
use rankbeat::link::qemu::{Board, Image};

use crate::shell::{cargo_for_boards, root, run};

const M0: &str = Board::Microbit.target();
const M4: &str = Board::Mps2An386.target();

/// Every package of the boards' workspace that makes images, with its target.
pub const PACKAGES: [(&str, &str); 5] = [
    ("microbit", M0),
    ("mps2-an386", M4),
    ("nrf52840", M4),
    ("embassy-example", M4),
    ("no-panic", M0),
];

pub fn check() -> Result<()> {
    let build = |package, target| {
        cargo_for_boards([
            "build",
            "--quiet",
            "--release",
            "--package",
            package,
            "--target",
            target,
        ])
    };
    for target in [M0, M4] {
        run(build("no-panic", target))?;
    }
    let canary = build("no-panic", M0).args(["--features", "canary"]).output()?;
    let is_caught = String::from_utf8_lossy(&canary.stderr).contains("the_core_can_panic");
    ensure!(is_caught && !canary.status.success(), "the no-panic check missed a planted panic");
    println!("The core's per-beat path links without a panic handler.");

    run(build("embassy-example", M4))?;
    run(build("nrf52840", M4))?;
    let image =
        Image::open(root().join(format!("firmware/boards/target/{M4}/release/nrf52840-monitor")))?;
    let (flash, ram) = (image.flash_bytes(), image.ram_bytes());
    println!("nrf52840: flash {flash} B, statics {ram} B");
    ensure!(
        flash <= 64 * 1024 && ram <= 12 * 1024,
        "nrf52840: over 64 KiB of flash or 12 KiB of statics"
    );
    Ok(())
}
