//! Rank invariants of a tumour's surface on 20 by 20 values, and their growth with the points.

use std::path::PathBuf;

use rankbeat::bifiltration::{By, Recipe};
use rankbeat::read::{self, Options};
use rankbeat_benches::{noise, share};

fn main() {
    let data = PathBuf::from(std::env::var_os("RANKBEAT_DATA").expect("this suite needs --data"));
    let cloud =
        read::array(data.join("lung/clouds/pc_0072.txt"), &Options::default()).unwrap().values;
    share("tumour", &cloud);
    let mut criterion = rankbeat_benches::criterion();
    for (name, by, levels) in [("degree", By::Degree, "19:0:20"), ("height", By::Height, "20")] {
        for degree in [0, 1] {
            let recipe =
                Recipe { by, degree, axes: [levels, "20"].map(|axis| axis.parse().unwrap()) };
            let ranks = recipe.of_cloud(&cloud, 3).unwrap();
            share(
                &format!("{name}-{degree}"),
                &ranks.ranks().iter().copied().map(f64::from).collect::<Vec<_>>(),
            );
            criterion.bench_function(&format!("{name}-{degree}"), |bencher| {
                bencher.iter(|| recipe.of_cloud(&cloud, 3).unwrap());
            });
        }
    }
    for (name, count) in [("one-thousand", 1000), ("ten-thousand", 10_000)] {
        let (points, recipe) = (noise(3 * count), Recipe { by: By::Degree, ..Recipe::default() });
        criterion
            .bench_function(name, |bencher| bencher.iter(|| recipe.of_cloud(&points, 3).unwrap()));
    }
}
