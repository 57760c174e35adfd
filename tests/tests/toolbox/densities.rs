//! Robust densities and confidence bands.

use std::f64::consts::TAU;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rankbeat::Grid;
use rankbeat::filtration::Density;
use rankbeat::metric::bottleneck;
use rankbeat::space::Points;

#[test]
fn outliers_move_the_robust_diagram_less() {
    for seed in 0..3 {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut values: Vec<_> = (0..300)
            .flat_map(|_| <[f64; 2]>::from(random.random_range(0.0..TAU).sin_cos()))
            .collect();
        values.extend((0..2 * 100).map(|_| random.random_range(-3.0..3.0)));
        let (clean, dirty) =
            (Points::new(&values[..600], 2).unwrap(), Points::new(&values, 2).unwrap());
        let plain = Density::around(&dirty, 0.3).unwrap();
        let truth = plain.diagram(&clean).unwrap();
        let [plain, robust] = [false, true].map(|is_robust| {
            let diagram = Density { is_robust, ..plain.clone() }.diagram(&dirty).unwrap();
            bottleneck(diagram.degree(1), truth.degree(1)).unwrap().distance
        });
        println!("plain {plain:.4}, robust {robust:.4}");
        assert!(robust < plain / 2.0);
        let even = rankbeat::space::filter::robust_weights(&clean, 0.3);
        assert!(
            even.iter().all(|weight| (300.0 * weight - 1.0).abs() < 0.2),
            "clean points lost weight"
        );
    }
}

#[test]
fn a_band_covers_the_true_density_as_often_as_it_says() {
    let density = Density {
        bandwidth: 0.1,
        is_robust: false,
        grids: vec![Grid::new(-0.3, 1.3, 33).unwrap()],
    };
    let even: Vec<_> = (0..10_000).map(|step| (f64::from(step) + 0.5) / 1e4).collect();
    let (truth, mut random) =
        (density.values(&Points::new(&even, 1).unwrap()), Pcg64::seed_from_u64(1));
    let is_covered = |&round: &u64| {
        let sample = Points::owning((0..150).map(|_| random.random()).collect(), 1).unwrap();
        let band = density.band(&sample, 0.9, 100, 100 * round);
        density.values(&sample).iter().zip(&truth).all(|(ours, truth)| (ours - truth).abs() <= band)
    };
    let covered = (0..300).filter(is_covered).count();
    println!("covered {covered} of 300");
    // Three standard deviations around 270.
    assert!((254..=286).contains(&covered));
}
