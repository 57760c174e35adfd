//! The power of a tachogram in the usual bands, by Lomb–Scargle, which needs no resampling.

use std::f64::consts::TAU;

const SEGMENT_S: f64 = 300.0;
/// A segment counts if its kept intervals cover this long: five of LF's slowest cycles.
const SHORTEST_S: f64 = 120.0;
/// Frequencies are the middles of bins this wide, from 0.04 to 0.15 and on to 0.4 Hz.
const BIN_HZ: f64 = 0.001;
const LOWEST_HZ: f64 = 0.04;
const LOW_BINS: usize = 110;
const BINS: usize = 360;

/// The mean power over segments of about five minutes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bands {
    /// From 0.04 to 0.15 Hz.
    pub lf_ms2: f64,
    /// From 0.15 to 0.4 Hz.
    pub hf_ms2: f64,
}

impl Bands {
    /// The bands of `[time in s, interval in ms]` points, which are in order of time.
    pub fn of(points: &[[f64; 2]]) -> Option<Self> {
        let (start, end) = (points.first()?[0], points.last()?[0]);
        let count = ((end - start) / SEGMENT_S).round().max(1.0);
        let segment = |[time, _]: &[f64; 2]| {
            ((time - start) / (end - start) * count).floor().min(count - 1.0)
        };
        let powers: Vec<_> =
            points.chunk_by(|a, b| segment(a) == segment(b)).filter_map(of_segment).collect();
        let mean =
            |band: usize| powers.iter().map(|power| power[band]).sum::<f64>() / powers.len() as f64;
        (!powers.is_empty()).then(|| Self { lf_ms2: mean(0), hf_ms2: mean(1) })
    }

    /// LF over HF, unless there is no HF.
    pub fn ratio(&self) -> Option<f64> {
        (self.hf_ms2 > 0.0).then(|| self.lf_ms2 / self.hf_ms2)
    }
}

fn of_segment(points: &[[f64; 2]]) -> Option<[f64; 2]> {
    let (count, sum_ms) = (points.len() as f64, points.iter().map(|[_, ms]| ms).sum::<f64>());
    if sum_ms < 1000.0 * SHORTEST_S || count < 60.0 {
        return None;
    }
    let mean_ms = sum_ms / count;
    // For each frequency: Σ y·cos, Σ y·sin, Σ cos², Σ cos·sin.
    let mut sums = [[0.0; 4]; BINS];
    for &[time, ms] in points {
        let (turn, y) = (TAU * (time - points[0][0]), ms - mean_ms);
        let (mut sin, mut cos) = (turn * (LOWEST_HZ + BIN_HZ / 2.0)).sin_cos();
        let (step_sin, step_cos) = (turn * BIN_HZ).sin_cos();
        for sum in &mut sums {
            *sum = [sum[0] + y * cos, sum[1] + y * sin, sum[2] + cos * cos, sum[3] + cos * sin];
            (sin, cos) = (sin * step_cos + cos * step_sin, cos * step_cos - sin * step_sin);
        }
    }
    // The sum of squares that the best sinusoid explains, scaled so that a band sums to a variance.
    let power = |&[yc, ys, cc, cs]: &[f64; 4]| {
        let ss = count - cc;
        let explained =
            (ss * yc * yc - 2.0 * cs * yc * ys + cc * ys * ys) / (cc * ss - cs * cs).max(1e-9);
        explained * mean_ms / 1000.0 * BIN_HZ
    };
    // Above half the rate of the beats, the bins only mirror those below.
    let resolved = (((500.0 / mean_ms - LOWEST_HZ) / BIN_HZ).round() as usize).min(BINS);
    let (low, high) = sums[..resolved].split_at(LOW_BINS.min(resolved));
    Some([low, high].map(|band| band.iter().map(power).sum()))
}
