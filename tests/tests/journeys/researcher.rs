//! Someone who installs the command line, and has files from several kinds of device.

use rankbeat_tests::cohorts::heart;
use rankbeat_tests::exports::{fit, hrv_records};

use crate::page::steps;
use crate::stranger::Stranger;

fn export(person: usize, intervals: &[u32]) -> (&'static str, Vec<u8>) {
    let joined = |between| intervals.iter().map(u32::to_string).collect::<Vec<_>>().join(between);
    match person / 2 % 4 {
        0 => ("fit", fit(&hrv_records(intervals))),
        1 => ("hrm", format!("[Params]\nInterval=238\n[HRData]\n{}", joined("\n")).into()),
        2 => {
            ("json", format!(r#"{{"DeviceLog": {{"R-R": {{"Data": [{}]}}}}}}"#, joined(",")).into())
        }
        _ => ("txt", joined("\r\n").into()),
    }
}

fn write_cohort(stranger: &Stranger) {
    let mut sheet = String::from("id,diagnosis\n");
    for person in 0..10 {
        let intervals: Vec<_> =
            heart(person as u64, person % 2, 600).into_iter().map(|ms| ms as u32).collect();
        let (id, (extension, bytes)) = (format!("p{:02}", person + 1), export(person, &intervals));
        stranger.write(&format!("recordings/{id}.{extension}"), bytes);
        sheet += &format!("{id},{}\n", ["healthy", "chf"][person % 2]);
    }
    stranger.write("labels.csv", sheet);
}

fn check_results(stranger: &Stranger) {
    assert_eq!(stranger.run("grep -c ,good, summary.csv"), "10\n");
    assert_eq!(
        stranger.run("cut -d, -f2 scores.csv"),
        format!("predicted\n{}", "healthy\nchf\n".repeat(5))
    );
    stranger.run("grep -q 'Persistence diagram' p01.html && grep -q AUC roc.svg");
    let reports = stranger.run("cat device.csv");
    let last =
        reports.lines().next().unwrap().split(',').zip(reports.lines().last().unwrap().split(','));
    let score = last.into_iter().find(|&(key, _)| key == "score").unwrap().1;
    assert!(score.parse::<f64>().unwrap() < 0.0, "p01 is healthy");
}

#[test]
fn device_files_become_a_model_that_scores_under_qemu() {
    let (mut stranger, tutorial) = (Stranger::new(), steps("docs/tutorial.md"));
    write_cohort(&stranger);
    stranger.follow(tutorial.clone());
    check_results(&stranger);

    // The README installs from a clone. Its `cargo xtask test` is a step of CI in its own right.
    stranger.run("rm -r installed summary.csv scores.csv device.csv p01.html roc.svg heart.model");
    stranger.go_to("rankbeat");
    stranger.follow(steps("README.md").into_iter().filter(|step| !step.runs("cargo xtask test")));
    stranger.go_to("");
    stranger.follow(tutorial.into_iter().filter(|step| step.runs("rankbeat") || step.runs("cmp")));
    check_results(&stranger);
}
