//! Functions on the points of a space, from their distances.

use rayon::prelude::*;

use super::{Neighbours, Space};

fn each_point<S: Space + ?Sized>(
    space: &S,
    value: impl Fn(&mut dyn Iterator<Item = f64>) -> f64 + Sync,
) -> Vec<f64> {
    let distance = |a, b| if a == b { 0.0 } else { space.distance(a, b) };
    (0..space.size())
        .into_par_iter()
        .map(|point| value(&mut (0..space.size()).map(|other| distance(point, other))))
        .collect()
}

/// The mean distance from each point to all.
pub fn eccentricity<S: Space + ?Sized>(space: &S) -> Vec<f64> {
    each_point(space, |distances| distances.sum::<f64>() / space.size() as f64)
}

/// The mean of `exp(−d² / 2h²)` over all points, for the bandwidth h. That is the Gaussian kernel
/// density, short of the factor `(2πh²)^(−dimension / 2)`.
pub fn density<S: Space + ?Sized>(space: &S, bandwidth: f64) -> Vec<f64> {
    each_point(space, |distances| {
        distances.map(|distance| gaussian(distance, bandwidth)).sum::<f64>() / space.size() as f64
    })
}

pub(crate) fn gaussian(distance: f64, bandwidth: f64) -> f64 {
    (-0.5 * (distance / bandwidth).powi(2)).exp()
}

/// As [`density`], with the [`robust_weights`].
pub fn robust_density<S: Space + ?Sized>(space: &S, bandwidth: f64) -> Vec<f64> {
    weighted_density(space, bandwidth, &robust_weights(space, bandwidth))
}

fn weighted_density<S: Space + ?Sized>(space: &S, bandwidth: f64, weights: &[f64]) -> Vec<f64> {
    each_point(space, |distances| {
        distances
            .zip(weights)
            .map(|(distance, weight)| weight * gaussian(distance, bandwidth))
            .sum()
    })
}

/// Weights that sum to 1, and are small for outliers (Kim and Scott, 2012).
///
/// The density is a mean in the kernel's feature space, and these make it one under Hampel's loss,
/// by reweighting. The loss bends at the residuals of points with all, half and a quarter of the
/// median plain density. Bends at percentiles would discard a share of clean data too.
pub fn robust_weights<S: Space + ?Sized>(space: &S, bandwidth: f64) -> Vec<f64> {
    let (size, mut bends) = (space.size(), None);
    let mut weights = vec![1.0 / size as f64; size];
    for _ in 0..if size > 0 { 30 } else { 0 } {
        let density = weighted_density(space, bandwidth, &weights);
        let norm: f64 = density.iter().zip(&weights).map(|(value, weight)| value * weight).sum();
        let residual = |value: &f64| (1.0 - 2.0 * value + norm).max(0.0).sqrt();
        let residuals: Vec<_> = density.iter().map(residual).collect();
        let [a, b, c] = *bends.get_or_insert_with(|| {
            let median = crate::statistics::median(&density).unwrap_or(0.0);
            [1.0, 0.5, 0.25].map(|share| residual(&(share * median)))
        });
        let pull = |&residual: &f64| {
            if residual <= a || a == 0.0 {
                1.0
            } else {
                a / residual * if residual <= b { 1.0 } else { ((c - residual) / (c - b)).max(0.0) }
            }
        };
        let total: f64 = residuals.iter().map(pull).sum();
        let before = std::mem::replace(
            &mut weights,
            residuals.iter().map(|residual| pull(residual) / total).collect(),
        );
        if before.iter().zip(&weights).map(|(a, b)| (a - b).abs()).sum::<f64>() < 1e-4 {
            break;
        }
    }
    weights
}

/// The distance from each point to its k-th nearest other.
pub fn codensity<S: Space + ?Sized>(space: &S, k: usize) -> Vec<f64> {
    let neighbours = Neighbours::of(space, k);
    (0..space.size())
        .map(|point| neighbours.of_point(point).last().map_or(0.0, |(distance, _)| distance))
        .collect()
}

/// Minus the logarithm of the mean squared distance to each point's neighbours. That is a multiple
/// of the logarithm of a density, up to a constant. Copies of one point get the highest value that occurs.
pub fn log_density(neighbours: &Neighbours, size: usize) -> Vec<f64> {
    let mean_square = |point| {
        neighbours.of_point(point).map(|(distance, _)| distance * distance).sum::<f64>()
            / neighbours.of_point(point).count() as f64
    };
    let values: Vec<_> = (0..size).map(|point| -mean_square(point).ln()).collect();
    let highest =
        values.iter().copied().filter(|value| value.is_finite()).reduce(f64::max).unwrap_or(0.0);
    values.into_iter().map(|value| value.min(highest)).collect()
}

/// A bandwidth that suits a space: a twentieth of its distances that are not 0 are shorter.
pub fn bandwidth<S: Space + ?Sized>(space: &S) -> f64 {
    let some = || (0..space.size()).step_by(space.size().div_ceil(500).max(1));
    let pairs =
        some().flat_map(|a| some().take_while(move |&b| b < a).map(move |b| space.distance(a, b)));
    let mut distances: Vec<_> = pairs.filter(|distance| distance.is_normal()).collect();
    let place = distances.len() / 20;
    if distances.is_empty() {
        1.0
    } else {
        *distances.select_nth_unstable_by(place, f64::total_cmp).1
    }
}

/// The greatest finite distance.
pub fn diameter<S: Space + ?Sized>(space: &S) -> f64 {
    let farther = |most: f64, distance: f64| {
        if distance > most && distance.is_finite() { distance } else { most }
    };
    (0..space.size())
        .into_par_iter()
        .map(|a| (0..a).map(|b| space.distance(a, b)).fold(0.0, farther))
        .reduce(|| 0.0, f64::max)
}
