use std::f64::consts::TAU;
use std::num::NonZeroU32;

use rankbeat::Settings;
use rankbeat::embedded::clean::Cleaning;
use rankbeat::read::{Options, Recording};
use rankbeat::signal::{Bands, Summary, Tachogram};
use rankbeat_tests::{host_reports, project, reference, sample_beats};

fn sample_summary(cleaning: Cleaning) -> Summary {
    let mut recording =
        Recording::open(project("samples/nsr-60min.txt"), &Options::default()).unwrap();
    Tachogram::read(&mut recording, cleaning).unwrap().summary()
}

#[test]
fn a_summary_equals_the_report_of_a_window_that_holds_everything() {
    let all = NonZeroU32::new(10_000).unwrap();
    let report =
        host_reports(Settings { window: all, hop: all, ..Settings::DEFAULT }, &sample_beats())[0]
            .report;
    let summary = sample_summary(Cleaning::DEFAULT);
    assert!(summary.quality.rejected > 0);
    assert_eq!(
        (summary.quality, summary.hrv, summary.indices),
        (report.quality, report.hrv, report.indices)
    );
}

#[test]
fn the_bands_equal_scipys() {
    let (bands, scipy) = (sample_summary(Cleaning::NONE).bands.unwrap(), reference("spectrum"));
    for (found, key) in [(bands.lf_ms2, "lf_ms2"), (bands.hf_ms2, "hf_ms2")] {
        assert!((found / scipy[key].as_f64().unwrap() - 1.0).abs() < 1e-9, "{key}: {found}");
    }
}

#[test]
fn a_band_holds_the_variance_of_its_swing() {
    let mut time = 0.0;
    let points = [(); 750].map(|()| {
        let ms = 800.0 + 20.0 * f64::sin(TAU * 0.1 * time) + 10.0 * f64::sin(TAU * 0.25 * time);
        time += ms / 1000.0;
        [time, ms]
    });
    let bands = Bands::of(&points).unwrap();
    assert!((bands.lf_ms2 - 200.0).abs() < 6.0 && (bands.hf_ms2 - 50.0).abs() < 3.0, "{bands:?}");
    assert_eq!(Bands::of(&points[..100]), None);
}

#[test]
fn a_slow_heart_counts_its_breathing_once() {
    let mut time = 0.0;
    let points = [(); 400].map(|()| {
        let ms = 1500.0 + 10.0 * f64::sin(TAU * 0.3 * time);
        time += ms / 1000.0;
        [time, ms]
    });
    let bands = Bands::of(&points).unwrap();
    assert!((bands.hf_ms2 - 50.0).abs() < 3.0, "{bands:?}");
}
