//! Seeded inputs, too long for a branch predictor to learn. Each is saved for the peers.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use criterion::Criterion;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rankbeat::read::{self};

/// Criterion with a few seconds for each benchmark.
pub fn criterion() -> Criterion {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    brief.measurement_time(Duration::from_secs(2)).configure_from_args()
}

/// The bundled recording: an hour of intervals in ms.
pub fn sample() -> Vec<f64> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/nsr-60min.txt");
    read::signal(path, &Default::default()).unwrap()
}

/// Stretches of the bundled recording from random places, each beat moved by up to 4 ms.
pub fn heartbeats(count: usize) -> Vec<f64> {
    let sample = sample();
    let mut random = Pcg64::seed_from_u64(1);
    let mut beats = Vec::new();
    while beats.len() < count {
        let stretch = &sample[random.random_range(0..sample.len() - 16)..][..16];
        beats.extend(stretch.iter().map(|ms| ms + f64::from(random.random_range(-4..=4))));
    }
    beats.truncate(count);
    beats
}

/// Uniform noise.
pub fn noise(count: usize) -> Vec<f64> {
    let mut random = Pcg64::seed_from_u64(2);
    (0..count).map(|_| random.random()).collect()
}

/// Saves little-endian `f64`s for the peers.
pub fn share(name: &str, values: &[f64]) {
    share_bytes(name, &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>());
}

/// Saves a file where the scripts in `peers` look for it.
pub fn share_bytes(name: &str, bytes: &[u8]) -> PathBuf {
    let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../target/bench-inputs"));
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
    folder.join(name)
}
