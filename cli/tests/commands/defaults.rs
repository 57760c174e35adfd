//! Slips that must not cost data, or give a result that looks right.

use crate::{Desk, SAMPLE};

fn arc(points: u32) -> String {
    let point = |step| (f64::from(step) * std::f64::consts::TAU / 40.0).sin_cos();
    (0..points).map(point).map(|(x, y)| format!("{x},{y}\n")).collect()
}

#[test]
fn an_input_is_not_overwritten() {
    let desk = Desk::with(&[("rr.txt", "800\n810\n790\n"), ("list.csv", "file\nrr.txt\n")]);
    for line in [
        "summary . -o rr.txt",
        "summary list.csv -o rr.txt",
        "summary rr.txt -o rr.txt",
        "diagram rr.txt -o ./rr.txt",
        "plot poincare rr.txt -o rr.txt",
        "plot -o rr.txt poincare rr.txt",
        "train . --labels rr.txt -o rr.txt",
    ] {
        desk.refuses(line, 2, "is an input");
    }
    assert_eq!(desk.read("rr.txt"), "800\n810\n790\n");
    // A summary that lies among the recordings is none of them, and can be written again.
    for _ in 0..2 {
        desk.output("summary . -o summary.csv");
    }
    desk.refuses("summary rr.txt -o table.xlsx", 2, ".csv");
    desk.refuses("summary rr.txt -o folder/", 2, "folder");
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through() {
    let desk = Desk::with(&[]);
    std::os::unix::fs::symlink("new.csv", desk.0.path().join("link.csv")).unwrap();
    desk.output("summary SAMPLE -o link.csv");
    assert!(desk.read("new.csv").contains(SAMPLE) && desk.0.path().join("link.csv").is_symlink());
}

#[test]
fn a_loop_that_outlives_the_threshold_counts_up_to_it() {
    let desk = Desk::with(&[("ring", &arc(40)), ("arc", &arc(20))]);
    for name in ["ring", "arc"] {
        desk.output(&format!("diagram {name} --filtration rips --threshold 1 -o {name}.csv"));
    }
    let distance = desk.json("distance ring.csv arc.csv --dim 1")["distance"].as_f64().unwrap();
    let birth = 2.0 * (std::f64::consts::PI / 40.0).sin();
    assert!((distance - (1.0 - birth) / 2f64.sqrt()).abs() < 1e-9);
}

#[test]
fn diagrams_that_were_cut_differently_are_not_compared() {
    let desk = Desk::with(&[("ring", &arc(40))]);
    desk.output("diagram ring --filtration witness --landmarks 8 -o whole.csv");
    desk.output("diagram ring --filtration witness --landmarks 8 --threshold 0.5 -o cut.csv");
    desk.refuses("distance whole.csv cut.csv --dim 1", 1, "differ in threshold");
    desk.output("diagram ring --filtration witness --landmarks 8 --dim 0 -o low.csv");
    desk.refuses("vectorize whole.csv low.csv --as euler", 1, "low.csv: it was computed only");
    desk.refuses("plot barcode low.csv --dim 1", 1, "low.csv: it was computed only");
}

#[test]
fn ripsers_other_inputs_are_not_taken_for_points() {
    let edges: String = (0..9).map(|vertex| format!("{vertex} {} 0.5\n", vertex + 1)).collect();
    let desk = Desk::with(&[
        ("edges", &edges),
        ("lower", "1\n2 3\n4 5 6\n"),
        ("upper", "1 2 3\n4 5\n6\n"),
    ]);
    for (file, input) in
        [("edges", "sparse"), ("lower", "lower-distances"), ("upper", "upper-distances")]
    {
        desk.refuses(&format!("diagram {file} --filtration rips"), 1, &format!("--input {input}"));
    }
    desk.output("diagram edges --input points");
}

#[test]
fn an_outlier_does_not_stop_the_robust_density() {
    let desk = Desk::with(&[("ring", &(arc(40) + "9000,9000\n"))]);
    desk.refuses("diagram ring --filtration density --bandwidth 0.3", 1, "robust-density");
    assert!(
        desk.output("diagram ring --filtration robust-density --bandwidth 0.3 --format csv")
            .contains("\n1,")
    );
}

#[test]
fn subjects_below_each_other_are_not_one_recording() {
    let rows = |subject| format!("{subject},800\n{subject},820\n{subject},790\n");
    let desk = Desk::with(&[("one", &format!("subject,rr\n{}", rows("a")))]);
    desk.output("stream one");
    desk.write("two", desk.read("one") + &rows("b"));
    desk.refuses("stream two", 1, "two:5: another subject");
}

#[test]
fn a_negation_is_the_negative_class_and_na_is_no_label() {
    let desk = Desk::with(&[]);
    let mut manifest = String::from("file,label,subject\n");
    for (person, label) in ["chf", "no_chf"].repeat(3).into_iter().enumerate() {
        desk.write(&format!("{person}.csv"), format!("birth,death\n0,{}\n", 1 + person));
        manifest += &format!("{person}.csv,{label},{person}\n");
    }
    desk.write("manifest.csv", &manifest);
    assert_eq!(desk.json("evaluate manifest.csv --folds 3")["positive"], "chf");
    desk.write("manifest.csv", manifest.replacen("no_chf", "NA", 1));
    desk.refuses("train manifest.csv", 1, "1.csv has no label");
}
