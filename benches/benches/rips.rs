//! Rips persistence on the standard benchmarks, which `cargo xtask bench --data` points to.

use std::path::PathBuf;

use rankbeat::Rips;
use rankbeat::read::{self, Options};
use rankbeat::space::{Distances, Points};
use rankbeat_benches::share_bytes;
use serde_json::json;

const NONE: f64 = f64::INFINITY;

const CASES: [(&str, &str, usize, f64); 7] = [
    ("sphere3", "rips/sphere3.txt", 2, NONE),
    ("o3_1024", "rips/o3_1024.txt", 3, 1.8),
    ("o3_4096", "rips/o3_4096.txt", 3, 1.4),
    ("random16", "rips/random16.txt", 7, NONE),
    ("fractal-r", "rips/fractal-r.distances.txt", 2, NONE),
    ("lung-1", "lung/clouds/pc_0072.txt", 1, NONE),
    ("lung-2", "lung/clouds/pc_0072.txt", 2, NONE),
];

fn main() {
    let data = PathBuf::from(std::env::var_os("RANKBEAT_DATA").expect("this suite needs --data"));
    let (mut criterion, mut cases) = (rankbeat_benches::criterion(), Vec::new());
    for (name, file, max_dim, threshold) in CASES {
        let array = read::array(data.join(file), &Options::default()).unwrap();
        let is_matrix = file.contains("distances");
        for (suffix, threads) in [("", 1), ("-on-two", 2)] {
            let rips = Rips::new().max_dim(max_dim).threshold(threshold).threads(threads);
            criterion.bench_function(&format!("{name}{suffix}"), |bencher| {
                bencher.iter(|| match is_matrix {
                    true => rips.compute(&Distances::full(&array.values).unwrap()).unwrap(),
                    false => {
                        rips.compute(&Points::new(&array.values, array.shape[1]).unwrap()).unwrap()
                    }
                });
            });
        }
        cases.push(json!({"name": name, "file": data.join(file), "dim": max_dim, "threshold": threshold, "is_matrix": is_matrix}));
    }
    share_bytes("rips.json", json!(cases).to_string().as_bytes());
}
