use crate::Desk;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

const N: u16 = 1 << 10;
const V: u16 = 5 << 10;

/// Beats, a rhythm note with text of odd length, a channel, and a SKIP of 65,536 + 64 ticks.
fn annotations() -> Vec<u8> {
    let note = [28 << 10 | 100, 63 << 10 | 3, 0x4e28, 0, 62 << 10 | 1];
    words(
        &[&[N | 9, N | 200][..], &note, &[N | 110, V | 205, N | 200, 59 << 10, 1, 64, N, 0]]
            .concat(),
    )
}

#[test]
fn intervals_come_with_their_labels_unless_those_are_ignored() {
    let desk = Desk::with(&[("r.hea", "# A comment\nr 2 250/1000(0) 650000\n")]);
    desk.write("r.atr", annotations());
    let expected = "time_s,rr_ms,verdict\n0.8,800.0,ok\n1.64,840.0,ok\n2.46,820.0,flagged\n3.26,800.0,flagged\n265.66,262400.0,gap\n";
    for name in ["r.atr", "r.hea", "r"] {
        assert_eq!(desk.output(&format!("intervals {name} --format csv")), expected);
    }
    assert_eq!(
        desk.output("intervals r.atr --ignore-labels --format csv"),
        expected.replace("flagged", "ok")
    );
}

#[test]
fn the_frequency_comes_from_a_note_or_a_flag_and_is_never_guessed() {
    let desk = Desk::with(&[]);
    desk.write("bare.atr", annotations());
    desk.refuses("intervals bare.atr", 1, "no sampling frequency");
    assert_eq!(desk.json("intervals bare.atr --unit 1/200s")[0]["rr_ms"], 1000.0);
    let note = [&words(&[22 << 10, 63 << 10 | 23])[..], b"## time resolution: 400\0"].concat();
    desk.write("noted.qrs", [note, annotations()].concat());
    assert_eq!(desk.json("intervals noted.qrs")[0]["rr_ms"], 500.0);
}

#[test]
fn every_truncation_is_refused() {
    let desk = Desk::with(&[("r.hea", "r 2 250\n")]);
    for length in 0..annotations().len() {
        desk.write("r.atr", &annotations()[..length]);
        desk.refuses("intervals r.atr", 1, "without its end mark");
    }
}
