use std::num::NonZeroU32;

use rankbeat::{Beat, Settings};
use rankbeat_tests::{host_reports, sample_beats};

#[test]
fn the_distance_is_that_from_the_mean_of_the_earlier_windows() {
    for window in [100, 512, 2000] {
        let [window, hop] = [window, 128].map(|count| NonZeroU32::new(count).unwrap());
        let mut earlier: Vec<Vec<u32>> = Vec::new();
        for snapshot in host_reports(Settings { window, hop, ..Settings::DEFAULT }, &sample_beats())
        {
            let (found, rank) =
                (snapshot.report.departure.distance_ms, snapshot.rank.unwrap().rows().concat());
            let mean = |cell: usize| {
                earlier.iter().map(|each| f64::from(each[cell])).sum::<f64>() / earlier.len() as f64
            };
            let squares: f64 =
                (0..rank.len()).map(|cell| (f64::from(rank[cell]) - mean(cell)).powi(2)).sum();
            match found {
                Some(found) => {
                    assert!((f64::from(found) / (15.625 * squares.sqrt()) - 1.0).abs() < 0.01);
                }
                None => assert!(earlier.is_empty()),
            }
            earlier.extend((snapshot.report.samples == window.get()).then_some(rank));
        }
        assert!(earlier.len() > 20);
    }
}

#[test]
fn a_collapse_of_variability_raises_one_alert_that_ends_at_a_lower_distance() {
    let usual = sample_beats();
    let flat: Vec<_> =
        usual[..700].iter().map(|beat| Beat::Interval(670 + beat.ticks() / 8)).collect();
    let reports = host_reports(Settings::DEFAULT, &[&usual[..], &flat, &usual[..1500]].concat());
    let changes: Vec<_> = reports
        .windows(2)
        .map(|pair| [pair[0].report.departure, pair[1].report.departure])
        .filter(|[before, after]| before.alert != after.alert)
        .collect();
    let [[last_quiet, _], [last_alert, _]] = changes[..] else { panic!("{changes:?}") };
    assert!(last_alert.distance_ms < last_quiet.distance_ms, "{changes:?}");
}
