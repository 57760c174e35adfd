//! `cargo xtask bench`: criterion and the peers in one run, as ratios.

use std::collections::HashMap;
use std::fs;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::setup;
use crate::shell::{cargo, output, root, run};

/// What is compared, the measurement above the line, and the one below.
const RATIOS: [(&str, &str, &str); 7] = [
    ("window update: speed-up on GUDHI", "gudhi-window-512", "window-512"),
    ("the same with a rank grid", "gudhi-window-512", "window-and-grid-512"),
    ("cost at W = 65,536 over 512", "window-65536", "window-512"),
    ("the same with a rank grid", "window-and-grid-65536", "window-and-grid-512"),
    ("grid read-out over an update", "read-out", "window-and-grid-512"),
    ("10 million beats: speed-up on GUDHI", "gudhi-batch-heartbeats", "batch-heartbeats"),
    ("10 million of noise: speed-up on GUDHI", "gudhi-batch-noise", "batch-noise"),
];

pub fn run_all() -> Result<()> {
    let mut python = setup::python("peers", "benches/requirements.txt")?;
    let results = root().join("target/criterion");
    run(cargo(["bench", "--package", "rankbeat-benches"]).env("CRITERION_HOME", &results))?;
    python.arg("benches/peers.py");
    let peers = output(python).context("benches/peers.py failed")?;
    let peers: HashMap<String, f64> = serde_json::from_str(&peers)?;
    let nanoseconds = |name: &str| -> Result<f64> {
        if let Some(&time) = peers.get(name) {
            return Ok(time);
        }
        let estimates = fs::read(results.join(name).join("new/estimates.json"))?;
        let estimates: Value = serde_json::from_slice(&estimates)?;
        estimates["median"]["point_estimate"].as_f64().context("criterion gave no median")
    };
    for (title, above, below) in RATIOS {
        let (above, below) = (nanoseconds(above)?, nanoseconds(below)?);
        println!("{title:<42} {:>8.2}  ({above:.1} ns / {below:.1} ns)", above / below);
    }
    Ok(())
}
