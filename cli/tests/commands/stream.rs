use serde_json::json;

use crate::Desk;

#[test]
fn a_report_has_the_documented_keys() {
    let desk = Desk::with(&[("rr.txt", "800\n850\n820\n860\n")]);
    let report = &desk.json("stream rr.txt --clean none --grid 800:850:3 --with diagram,rank")[0];
    for (key, value) in [
        ("beat", json!(4)),
        ("time_s", json!(3.33)),
        ("samples", json!(4)),
        ("span_s", json!(3.33)),
        ("bars", json!(1)),
        ("total_persistence_ms", json!(30.0)),
        ("diagram", json!([[800.0, null], [820.0, 850.0]])),
        ("rank", json!([[1, 1, 1], [0, 2, 1], [0, 0, 1]])),
    ] {
        assert_eq!(report[key], value, "{key}");
    }
}

#[test]
fn reports_come_every_hop_and_at_the_end() {
    let lines = Desk::with(&[]).output("stream SAMPLE --hop 2000 --format csv");
    let beats: Vec<_> = lines.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(beats, ["beat", "2000", "4000", "4684"]);
}

#[test]
fn ticks_are_exact_and_rounding_is_reported() {
    let desk = Desk::with(&[("ticks", "102\n105\n103\n"), ("seconds", "0.8004\n0.81\n")]);
    assert_eq!(desk.json("stream ticks --unit 1/128s")[0]["total_persistence_ms"], 15.625);
    assert!(desk.run("stream seconds --unit s").2.contains("up to 0.400 ms"));
}

#[test]
fn a_window_can_be_a_time() {
    let reports = Desk::with(&[]).json("stream SAMPLE --window 5min --hop 2000");
    assert!((298.5..=300.0).contains(&reports[0]["span_s"].as_f64().unwrap()));
    assert_eq!((&reports[0]["window"], &reports[0]["trusted"]), (&json!("full"), &json!(true)));
    let reports = Desk::with(&[]).json("stream SAMPLE --window 300s --capacity 100 --hop 2000");
    assert_eq!((&reports[0]["window"], &reports[0]["samples"]), (&json!("cut-short"), &json!(100)));
}

#[test]
fn a_live_report_appears_when_its_beat_arrives() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};

    let mut command = Command::new(env!("CARGO_BIN_EXE_rankbeat"));
    command.args("stream - --hop 1 --clean none --format jsonl".split(' '));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (sender, reports) = std::sync::mpsc::channel();
    let out = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || out.lines().try_for_each(|line| sender.send(line.unwrap())));
    for (beat, line) in (1..).zip(["RR\r\n812\r", "\n790\r\n", "801\n"]) {
        child.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
        let report = reports.recv_timeout(std::time::Duration::from_secs(30)).unwrap();
        assert!(report.starts_with(&format!("{{\"beat\":{beat},")));
    }
    assert!(child.wait().unwrap().success());
}
