//! A full disk, or a signal, in the middle of the output.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::{Desk, SAMPLE};

fn shell(desk: &Desk, script: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(&desk.0);
    shell.env("RANKBEAT", env!("CARGO_BIN_EXE_rankbeat")).env("SAMPLE", SAMPLE);
    shell
}

/// Runs it where no file can grow beyond a few KiB, and expects one error that names `file`.
fn fill_disk(desk: &Desk, line: &str, file: &str) {
    let script = format!("trap '' XFSZ; ulimit -f 5; \"$RANKBEAT\" {line}");
    let output = shell(desk, &script).output().unwrap();
    let err = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(1) && err.contains(&format!("{file}: cannot write")),
        "{line}: {err}"
    );
}

#[test]
fn a_full_disk_leaves_the_old_file_and_nothing_else() {
    for command in ["stream", "intervals", "report", "diagram", "plot poincare"] {
        let desk = Desk::with(&[("out", "old")]);
        fill_disk(&desk, &format!("{command} \"$SAMPLE\" -o out"), "out");
        assert_eq!((&*desk.read("out"), fs::read_dir(&desk.0).unwrap().count()), ("old", 1));
    }
    fill_disk(&Desk::with(&[]), "summary \"$SAMPLE\" > /dev/full", "standard output");
}

#[test]
fn a_full_disk_ends_live_output_at_a_whole_record() {
    for (command, file) in [
        ("stream", "out.jsonl"),
        ("stream", "out.csv"),
        ("stream", "out"),
        ("intervals", "out.csv"),
    ] {
        let desk = Desk::with(&[]);
        fill_disk(&desk, &format!("{command} - -o {file} < \"$SAMPLE\""), file);
        let written = desk.read(file);
        desk.output(&format!("{command} SAMPLE -o {file}"));
        assert!(
            written.ends_with('\n') && desk.read(file).starts_with(&written),
            "{command}: {written}"
        );
    }
}

#[test]
fn a_signal_leaves_no_part_of_a_document() {
    for signal in ["INT", "TERM", "KILL"] {
        let desk = Desk::with(&[("out.json", "old")]);
        let mut stream =
            shell(&desk, "exec env --default-signal \"$RANKBEAT\" stream - --hop 1 -o out.json");
        let mut stream = stream.stdin(Stdio::piped()).spawn().unwrap();
        // This is more than the pipe and the reader hold, so output has begun once it is taken.
        stream.stdin.as_ref().unwrap().write_all(&fs::read(SAMPLE).unwrap().repeat(16)).unwrap();
        assert!(
            shell(&desk, &format!("kill -s {signal} {}", stream.id())).status().unwrap().success()
        );
        assert_eq!(stream.wait().unwrap().code(), None);
        assert_eq!((&*desk.read("out.json"), fs::read_dir(&desk.0).unwrap().count()), ("old", 1));
    }
}

#[test]
fn endless_reports_are_no_json_document() {
    Desk::with(&[]).refuses("monitor --port none -o out.json", 2, "jsonl");
}
