use serde_json::json;

use crate::Desk;

fn desk() -> Desk {
    Desk::with(&[
        ("a", "0,0,inf\n0,1,3\n"),
        ("b", "0,1,inf\n0,1,4\n"),
        ("none", "dim,birth,death\n"),
        ("down", "0,3,1\n# direction: superlevel\n"),
        ("ms", "0,1,3\n# unit: ms\n"),
        ("s", "0,1,3\n# unit: s\n"),
    ])
}

#[test]
fn a_distance_is_one_number_with_its_convention() {
    let desk = desk();
    for (flags, value) in [
        ("bottleneck", "1"),
        ("wasserstein", "2"),
        ("rank --p 1", "6"),
        ("rank --essential keep", "inf"),
        ("landscape --p inf", "1"),
    ] {
        assert_eq!(
            desk.output(&format!("distance a b --format csv --metric {flags}")),
            format!("{value}\n")
        );
    }
    assert_eq!(
        desk.output("distance a b --metric wasserstein"),
        "2  (metric wasserstein, p 1, q 1, dim 0, essential kept)\n"
    );
    assert_eq!(desk.json("distance a b --metric rank")["essential"], "capped at 4");
    assert_eq!(desk.json("distance a none --metric bottleneck")["distance"], "inf");
}

#[test]
fn more_diagrams_give_a_matrix_a_matching_or_a_mean() {
    let desk = desk();
    assert_eq!(
        desk.output("distance a b a --metric bottleneck --format csv"),
        "file,a,b,a\na,0,1,0\nb,1,0,1\na,0,1,0\n"
    );
    assert_eq!(desk.json("distance ms none --gram")["gram"][1], json!([0.0, 0.0]));
    assert!(
        desk.output("distance a b --metric bottleneck --matching --format csv")
            .contains("\n0.0,inf,1.0,inf\n")
    );
    assert_eq!(
        desk.json("rank a b --grid 0:4:3")[0],
        json!({"x": 0.0, "y": 0.0, "mean": 0.5, "variance": 0.5})
    );
    assert_eq!(desk.json("stability a b")[1]["applies"], false);
}

#[test]
fn a_mismatch_is_refused() {
    let desk = desk();
    desk.refuses("distance a down", 1, "a and down: one diagram is sublevel");
    desk.refuses("distance a ms s", 1, "ms and s: the diagrams differ in unit");
    desk.refuses("distance a b --metric bottleneck --p 2", 2, "--p has no meaning");
    desk.refuses("distance a b --p 0.5", 2, "from 1 up");
}

#[test]
fn vectors_share_a_grid_and_any_diagram_has_one() {
    let desk = desk();
    assert_eq!(
        desk.output("vectorize a b --as betti --grid 0:3:2 --format csv"),
        "file,betti_0,betti_1\na,1.0,1.0\nb,0.0,2.0\n"
    );
    desk.write("lone", "0,5,inf\n");
    for file in ["a", "none", "down", "lone"] {
        for kind in ["landscape", "image", "betti", "euler", "rank"] {
            assert!(
                !desk.json(&format!("vectorize {file} --as {kind}")).to_string().contains("null")
            );
        }
        for kind in ["landscape".into(), "envelope --error 1".into(), format!("convergence {file}")]
        {
            assert!(desk.output(&format!("plot {kind} {file}")).starts_with("<svg"));
        }
    }
}

#[test]
fn what_was_not_computed_is_not_taken_for_empty() {
    let desk = Desk::with(&[("square", "0,0\n1,0\n1,1\n0,1\n")]);
    desk.output("diagram square --filtration rips -o whole.csv");
    desk.output("diagram square --filtration rips --threshold 1.2 -o cut.csv");
    desk.output("diagram square --filtration cech --dim 0 -o low.json");
    desk.refuses(
        "distance whole.csv whole.csv --dim 2",
        1,
        "whole.csv: it was computed only up to degree 1",
    );
    desk.refuses("rank low.json --dim 1 --grid 0:1:2", 1, "only up to degree 0");
    desk.refuses("distance whole.csv cut.csv --dim 1", 1, "threshold");
}
