//! Someone who puts the core in firmware of their own.

use crate::page::{Step, steps, text};
use crate::stranger::Stranger;

const GUIDE: &str = "docs/porting.md";

#[test]
fn an_empty_project_comes_to_pass_a_test_under_qemu() {
    let (mut stranger, steps) = (Stranger::new(), steps(GUIDE));
    stranger.follow(steps.clone());

    let harness = text("std-adapter/src/link/qemu/mod.rs");
    let example: Vec<_> = harness.lines().take_while(|line| line.starts_with("//!")).collect();
    stranger.write("src/lib.rs", example.join("\n").replace("no_run", ""));
    stranger.run("(cd ../repository/firmware/boards && cargo microbit --bin microbit-monitor)");
    stranger.run(
        "cp ../repository/firmware/boards/target/thumbv6m*/release/microbit-monitor monitor.elf",
    );
    assert!(stranger.run("cargo test --doc").contains("1 passed"));

    let guide = text(GUIDE);
    let rows = guide
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.strip_suffix("` |")?.split_once("` | `"));
    let changes: Vec<_> = rows.collect();
    assert_eq!(changes.len(), 5);
    let for_m33 =
        |step| changes.iter().fold(step, |step: Step, (old, new)| step.replacing(old, new));
    stranger.go_to("");
    stranger.run("rm -r wearable wearable-test");
    stranger.follow(
        steps
            .into_iter()
            .filter(|step| !step.runs("cargo build --release --target thumbv6m"))
            .map(for_m33),
    );
}
