//! The sliding window, its rank grid, and the diagram of a whole signal.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use rankbeat::embedded::rank::{TickLevels, cells};
use rankbeat::embedded::{Observer, RankGrid};
use rankbeat::signal::{heap_window, persistence};
use rankbeat::{Direction, Grid, Tick};
use rankbeat_benches::{heartbeats, noise, share};

fn updates(
    criterion: &mut Criterion,
    name: &str,
    beats: &[u16],
    capacity: usize,
    observer: &mut impl Observer<u16>,
) {
    let mut window = heap_window(capacity).unwrap();
    let mut beats = beats.iter().copied().cycle();
    beats.by_ref().take(capacity).for_each(|beat| window.push(beat, observer).unwrap());
    criterion.bench_function(name, |bencher| {
        bencher.iter(|| window.push(beats.next().unwrap(), observer));
    });
    black_box(window.bars().count());
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    let signals = [("heartbeats", heartbeats(10_000_000)), ("noise", noise(10_000_000))];

    let beats: Vec<_> = signals[0].1.iter().map(|&ms| ms as u16).collect();
    let grid = Grid::new(550.0, 1200.0, 32).unwrap();
    let levels = TickLevels::new(grid, Tick::MILLISECOND, [0; 32]).unwrap();
    let mut ranks = RankGrid::new(levels, [0u32; cells(32)]).unwrap();
    for capacity in [512, 65_536] {
        updates(&mut criterion, &format!("window-{capacity}"), &beats, capacity, &mut ());
        ranks.clear();
        updates(
            &mut criterion,
            &format!("window-and-grid-{capacity}"),
            &beats,
            capacity,
            &mut ranks,
        );
    }
    let mut table = [0; cells(32)];
    criterion.bench_function("read-out", |bencher| {
        bencher.iter(|| black_box(black_box(&ranks).read_out(&mut table[..])).is_ok());
    });

    for (name, values) in &signals {
        share(name, values);
        criterion.bench_function(&format!("batch-{name}"), |bencher| {
            bencher.iter(|| persistence(black_box(values), Direction::Sublevel));
        });
    }
}
