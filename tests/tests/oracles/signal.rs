use proptest::collection::vec;
use proptest::prelude::*;
use rankbeat::signal::{NotFinite, persistence};
use rankbeat::{Bar, Direction};
use rankbeat_tests::{naive, reference, sample, seeded};
use serde_json::Value;

/// A peer's `[birth, death]` pairs, sorted.
pub fn bars_in(pairs: &Value) -> Vec<Bar<f64>> {
    let bar = |pair: &Value| Bar { birth: pair[0].as_f64().unwrap(), death: pair[1].as_f64() };
    naive::sorted(pairs.as_array().unwrap().iter().map(bar))
}

fn check(values: &[f64]) {
    let sublevel = persistence(values, Direction::Sublevel).unwrap();
    assert_eq!(naive::sorted(sublevel.degree(0).bars()), naive::bars(values));
    let negated: Vec<_> = values.iter().map(|value| -value).collect();
    let superlevel = persistence(&negated, Direction::Superlevel).unwrap();
    let mirrored = superlevel.degree(0).bars().map(|bar| bar.map(|end| -end));
    assert_eq!(naive::sorted(mirrored), naive::bars(values));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_whole_signal_equals_union_find(
        steps in prop_oneof![vec(-3..=3, 0..12), vec(-2..=2, 1000..3100), vec(-900..900, 1000..3100)],
    ) {
        let noise: Vec<_> = steps.into_iter().map(f64::from).collect();
        check(&noise);
        let walk = noise.iter().scan(0.0, |sum, step| {
            *sum += step;
            Some(*sum)
        });
        check(&walk.collect::<Vec<_>>());
    }
}

#[test]
fn shapes_that_no_sweep_shortens_equal_union_find() {
    for length in [1, 2, 1023, 1024, 1025, 2048, 5001] {
        let growing: Vec<_> =
            (0..length).map(|n| f64::from(if n % 2 == 0 { n } else { -n })).collect();
        check(&growing);
        check(&growing.into_iter().rev().collect::<Vec<_>>());
        check(&(0..length).map(f64::from).collect::<Vec<_>>());
        check(&(0..length).map(|n| f64::from(n % 2)).collect::<Vec<_>>());
        check(&vec![f64::MAX; length as usize]);
    }
}

#[test]
fn the_sample_equals_gudhi() {
    let diagram = persistence(&sample(), Direction::Sublevel).unwrap();
    assert_eq!(naive::sorted(diagram.degree(0).bars()), bars_in(&reference("sample")["whole"]));
}

#[test]
fn the_first_sample_that_is_not_finite_is_named() {
    for bad in [f64::NAN, f64::INFINITY] {
        let mut values = vec![0.0; 3000];
        values[2000..].fill(bad);
        assert_eq!(persistence(&values, Direction::Sublevel), Err(NotFinite { index: 2000 }));
    }
}
