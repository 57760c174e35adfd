//! ToMATo (Chazal, Guibas, Oudot and Skraba, 2013): the peaks of a density, merged by their prominence.

use std::cmp::Reverse;

use super::labels;
use crate::diagram::Convention;
use crate::filtration::FiltrationError;
use crate::space::{Neighbours, Space, SpaceError};
use crate::support::UnionFind;
use crate::support::ordinal;
use crate::{Bar, Diagram, Direction};

/// The peak that each point climbs to, and the passes between the peaks.
#[derive(Clone, Debug)]
pub struct Tomato {
    density: Vec<f64>,
    peaks: Vec<u32>,
    /// A peak, the one across its pass, and the density there; from the highest pass.
    passes: Vec<([u32; 2], f64)>,
}

impl Tomato {
    /// On the graph from each point to so many nearest others. Unless a density is given, it is
    /// minus the logarithm of the mean squared distance to those.
    pub fn new<S: Space + ?Sized>(
        space: &S,
        neighbours: usize,
        density: Option<&[f64]>,
    ) -> Result<Self, FiltrationError> {
        let size = space.size();
        space.check()?;
        if density.is_some_and(|values| {
            values.len() != size || !values.iter().all(|value| value.is_finite())
        }) {
            return Err(SpaceError::Births(size).into());
        }

        let neighbours = Neighbours::of(space, neighbours)?;
        let density = density.map_or_else(|| log_density(&neighbours, size), <[f64]>::to_vec);
        let age = |point: u32| (Reverse(ordinal(density[point as usize])), point);
        let (mut peaks, mut passes, mut sets) = (vec![0; size], Vec::new(), UnionFind::new(size));
        let mut order: Vec<_> = (0..size).collect();
        order.sort_by_cached_key(|&point| age(point as u32));
        for point in order {
            let higher = neighbours
                .of_point(point)
                .map(|(_, other)| other as u32)
                .filter(|&other| age(other) < age(point as u32));
            peaks[point] = higher
                .clone()
                .min_by_key(|&other| age(other))
                .map_or(point as u32, |highest| peaks[highest as usize]);
            for other in higher {
                let ends = [peaks[point], peaks[other as usize]];
                let roots = ends.map(|peak| sets.find(peak));
                let Some(lower) = sets.join(roots, age) else { continue };
                passes.push(([lower, ends[usize::from(roots[0] == lower)]], density[point]));
            }
        }
        Ok(Self { density, peaks, passes })
    }

    /// A bar for each peak, as long as it is prominent. A gap in their lengths is where to put τ.
    pub fn diagram(&self) -> Diagram {
        let mut deaths = vec![None; self.peaks.len()];
        self.passes.iter().for_each(|&([peak, _], level)| deaths[peak as usize] = Some(level));
        let mut diagram =
            Diagram::new(Convention { direction: Direction::Superlevel, ..Convention::default() });
        // A pass is never above its peak, so each bar is valid.
        for peak in self.summits() {
            _ = diagram.insert(0, Bar { birth: self.density[peak], death: deaths[peak] });
        }
        diagram.sort();
        diagram
    }

    /// The points that are peaks.
    fn summits(&self) -> impl Iterator<Item = usize> {
        (0..self.peaks.len()).filter(|&point| self.peaks[point] as usize == point)
    }

    fn prominence(&self, &([peak, _], level): &([u32; 2], f64)) -> f64 {
        self.density[peak as usize] - level
    }

    /// The τ that leaves so many clusters, or as near to that as there can be. Without a number, it
    /// lies in the widest gap between the prominences.
    pub fn threshold(&self, clusters: Option<usize>) -> f64 {
        let [low, high] = crate::support::extent(self.density.iter().copied());
        let mut prominences: Vec<_> =
            self.passes.iter().map(|pass| self.prominence(pass)).chain([0.0]).collect();
        prominences.sort_by(|a, b| b.total_cmp(a));
        let apart = self.summits().count() - self.passes.len();
        let gap = |place: usize| {
            place.checked_sub(1).map_or(high - low, |above| prominences[above]) - prominences[place]
        };
        let widest =
            || (0..prominences.len()).max_by(|&a, &b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        prominences[clusters
            .map_or_else(widest, |clusters| clusters.saturating_sub(apart))
            .min(prominences.len() - 1)]
    }

    /// The cluster of each point, once every peak that is no more prominent than τ is merged.
    pub fn labels(&self, tau: f64) -> Vec<usize> {
        let mut sets = UnionFind::new(self.peaks.len());
        self.passes
            .iter()
            .filter(|pass| self.prominence(pass) <= tau)
            .for_each(|&(peaks, _)| _ = sets.join(peaks, |_| ()));
        labels(&mut sets, self.peaks.iter().map(|&peak| peak as usize))
    }
}

/// Minus the logarithm of the mean squared distance to each point's neighbours. That is a multiple
/// of the logarithm of a density, up to a constant. Copies of one point get the highest value that occurs.
fn log_density(neighbours: &Neighbours, size: usize) -> Vec<f64> {
    let mean_square = |point| {
        neighbours.of_point(point).map(|(distance, _)| distance * distance).sum::<f64>()
            / neighbours.of_point(point).count() as f64
    };
    let values: Vec<_> = (0..size).map(|point| -mean_square(point).ln()).collect();
    let highest =
        values.iter().copied().filter(|value| value.is_finite()).reduce(f64::max).unwrap_or(0.0);
    values.into_iter().map(|value| value.min(highest)).collect()
}
