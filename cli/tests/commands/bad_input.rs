use crate::Desk;

#[test]
fn a_bad_value_is_named_with_its_file_and_line() {
    for bad in ["oops", "NaN", "inf"] {
        let desk = Desk::with(&[("rr.txt", &format!("800\n\n810\n{bad}\n820\n"))]);
        for command in ["stream", "diagram"] {
            desk.refuses(&format!("{command} rr.txt"), 1, &format!("rr.txt:4: \"{bad}\""));
        }
    }
    Desk::with(&[("rr.txt", "800\n-5\n")]).refuses("stream rr.txt", 1, "rr.txt:2: the interval -5");
}

#[test]
fn an_empty_or_missing_file_is_named() {
    let desk = Desk::with(&[("empty.txt", "")]);
    for command in ["stream", "diagram", "rank --grid 0:1:2"] {
        desk.refuses(&format!("{command} empty.txt"), 1, "empty.txt: there are no values");
        desk.refuses(&format!("{command} missing.txt"), 1, "missing.txt: ");
    }
}

#[test]
fn impossible_settings_are_bad_usage() {
    let desk = Desk::with(&[]);
    desk.refuses("stream SAMPLE --window 0", 2, "1 or more");
    desk.refuses("stream SAMPLE --hop 0", 2, "1 or more");
    desk.refuses("stream SAMPLE --window 4000000000", 2, "at most 16777216");
    desk.refuses("stream SAMPLE --grid 9:1:5", 2, "LO below HI");
    desk.refuses("stream SAMPLE --unit furlong", 2, "1/128s");
    desk.refuses("simulate SAMPLE --elf x --board uno", 2, "microbit");
}

#[test]
fn a_failed_run_leaves_the_output_file_alone() {
    let desk = Desk::with(&[("rr.txt", "800\n810\n820\n830\n840\nx\n"), ("out.csv", "old")]);
    desk.refuses("stream rr.txt --hop 1 -o out.csv", 1, "rr.txt:6");
    assert_eq!(desk.read("out.csv"), "old");
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 2);
    desk.refuses("stream SAMPLE -o nowhere/out.csv", 1, "nowhere/out.csv: cannot write");
}
