//! Seeded inputs, too long for a branch predictor to learn. Each is saved for the peers.

use std::fs;
use std::path::Path;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rankbeat::read::{self, Source};

/// Stretches of the bundled recording from random places, each beat moved by up to 4 ms.
pub fn heartbeats(count: usize) -> Vec<f64> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../samples/nsr-60min.txt");
    let sample = read::signal(Source::open(path).unwrap()).unwrap();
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

/// Saves little-endian `f64`s where `peers.py` looks for them.
pub fn share(name: &str, values: &[f64]) {
    let folder = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../target/bench-inputs"));
    fs::create_dir_all(folder).unwrap();
    let bytes: Vec<_> = values.iter().flat_map(|value| value.to_le_bytes()).collect();
    fs::write(folder.join(name), bytes).unwrap();
}
