//! Finds the holes in a sensor network's coverage: the loops of the alpha complex at the sensors' range.

use rand::{Rng, SeedableRng};
use rankbeat::filtration::Complex;
use rankbeat::space::Points;

const RANGE: f64 = 1.0;
const FAILURES: [[f64; 2]; 3] = [[4.0, 4.0], [14.0, 6.0], [8.0, 15.0]];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut random = rand_pcg::Pcg64::seed_from_u64(0);
    let is_working = |[x, y]: &[f64; 2]| FAILURES.iter().all(|[a, b]| (x - a).hypot(y - b) > 1.6);
    let place = |sensor: u32| {
        [sensor / 20, sensor % 20].map(|at| f64::from(at) + random.random_range(-0.2..0.2))
    };
    let sensors: Vec<_> = (0..400).map(place).filter(is_working).collect();

    let diagram = Complex::alpha(&Points::new(sensors.as_flattened(), 2)?)?.persistence(1, 2)?;
    let holes = diagram.degree(1).rank(RANGE, RANGE);
    let closed = diagram.degree(1).ends().fold(0.0, f64::max);
    println!("{holes} holes at a range of {RANGE}; a range of {closed:.2} closes them");
    assert_eq!(holes, FAILURES.len());
    Ok(())
}
