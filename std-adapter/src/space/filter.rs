//! Functions on the points of a space, from their distances.

use rayon::prelude::*;

use super::Space;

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

fn gaussian(distance: f64, bandwidth: f64) -> f64 {
    (-0.5 * (distance / bandwidth).powi(2)).exp()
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
