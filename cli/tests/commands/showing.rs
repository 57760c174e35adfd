use crate::Desk;

const BEATS: &str = "800\n830\n810\n845\n805\n";

#[test]
fn one_bad_file_does_not_lose_the_other_rows() {
    let desk = Desk::with(&[("a.txt", "x"), ("b.csv", BEATS), ("notes.pdf", "")]);
    let (status, out, err) = desk.run("summary . --format csv");
    let rows: Vec<_> = out.lines().collect();
    assert_eq!((status, rows.len()), (1, 3));
    assert!(
        rows[1].contains("there are no values") && rows[2].contains(",5,4.09,few-beats,"),
        "{out}"
    );
    assert!(err.contains("error: ./a.txt") && err.contains("notes.pdf"), "{err}");
}

#[test]
fn a_manifest_gives_units_parts_and_rows() {
    let series = ",800,830".repeat(10);
    let desk = Desk::with(&[
        ("ticks.txt", "128\n96\n128\n64\n"),
        ("cohort.csv", &format!("a{series}\nb{series},900\n")),
        ("list.csv", "file,label,unit,end_s\nticks.txt,x,1/128s,2\ncohort.csv,y\n"),
    ]);
    let table = desk.json("summary list.csv --clean none");
    assert_eq!((&table[0]["mean_rr_ms"], &table[0]["label"]), (&875.0.into(), &"x".into()));
    assert_eq!((&table[2]["row"], &table[2]["intervals"]), (&"b".into(), &21.into()));
}

#[test]
fn names_stay_text_in_csv_html_and_svg() {
    let name = "=1+<img>&.txt";
    let desk = Desk::with(&[(name, BEATS)]);
    assert!(desk.output(&format!("summary {name} --format csv")).contains("\n'=1+<img>&.txt,"));
    for command in [format!("report {name}"), format!("plot tachogram {name} --title {name}")] {
        let markup = desk.output(&command);
        assert!(markup.contains("=1+&lt;img&gt;&amp;.txt") && !markup.contains("<img"));
    }
}

#[test]
fn the_page_is_small_and_needs_nothing_else() {
    let desk =
        Desk::with(&[("day.txt", &std::fs::read_to_string(crate::SAMPLE).unwrap().repeat(24))]);
    let page = desk.output("report day.txt").replace("xmlns=\"http", "");
    assert!(
        page.len() < 3_000_000
            && page.matches("<svg").count() == 11
            && page.contains("no medical device")
    );
    assert!(
        ["http:", "https:", "src=", "href=", "<script", "NaN"]
            .iter()
            .all(|text| !page.contains(text))
    );
}

#[test]
fn every_picture_is_drawn_of_any_input() {
    for text in ["800", "800\n800\n800\n", "900\n850\n800\n", "9000\n9000\n", BEATS] {
        let desk = Desk::with(&[("rr", text)]);
        desk.output("diagram rr --unit ms -o bars.csv");
        desk.output("report rr --unit ms");
        for kind in [
            "diagram bars.csv",
            "barcode bars.csv",
            "rank bars.csv",
            "tachogram rr --unit ms",
            "poincare rr --unit ms",
        ] {
            assert!(desk.output(&format!("plot {kind}")).contains(" (ms)"), "{kind}");
        }
    }
    let desk = Desk::with(&[("bars.csv", "0,1,2\n")]);
    desk.output("plot barcode bars.csv -o b.PNG");
    assert!(std::fs::read(desk.0.path().join("b.PNG")).unwrap().starts_with(b"\x89PNG"));
    desk.refuses("plot barcode bars.csv -o b.jpg", 2, ".svg or .png");
}

#[test]
fn completions_name_the_commands() {
    assert!(Desk::with(&[]).output("completions bash").contains("summary"));
}
