//! `cargo xtask fuzz`: libFuzzer on every parser, starting from the tests' exports.

use anyhow::Result;

use crate::shell::{cargo, root, run};

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

pub fn run_for(seconds: u32) -> Result<()> {
    let corpus = root().join("target/fuzz/corpus");
    run(cargo(["run", "--quiet", "--package", "rankbeat-tests", "--example", "exports"])
        .arg(&corpus))?;
    // Naming the target keeps the instrumentation out of build scripts.
    let mut fuzzer = cargo(["run", "--package", "rankbeat-fuzz", "--target", "host-tuple", "--"]);
    fuzzer.env("RUSTFLAGS", COVERAGE).env("CARGO_TARGET_DIR", "target/fuzz").arg(corpus);
    fuzzer.args([
        "-timeout=5",
        "-rss_limit_mb=512",
        "-max_len=1024",
        "-artifact_prefix=target/fuzz/",
    ]);
    run(fuzzer.arg(format!("-max_total_time={seconds}")))
}
