//! The superlevel persistence of a kernel density, with a confidence band from the bootstrap.

use std::f64::consts::TAU;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use super::{FiltrationError, cubical};
use crate::space::{Points, Space, SpaceError, filter};
use crate::statistics::extent;
use crate::{Diagram, Direction, Grid};

/// A Gaussian kernel density of points in up to three dimensions, taken on a grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Density {
    /// The standard deviation of the kernel.
    pub bandwidth: f64,
    /// Whether outliers are [weighed down](filter::robust_weights).
    pub is_robust: bool,
    /// The grid along each axis.
    pub grids: Vec<Grid>,
}

impl Density {
    /// On a grid that reaches three bandwidths beyond the points, in steps of a third of one or more.
    pub fn around(points: &Points, bandwidth: f64) -> Result<Self, FiltrationError> {
        let most = [4096, 256, 48].get(points.dimension() - 1).filter(|_| points.size() > 0);
        let most = *most.ok_or(SpaceError::Shape {
            count: points.size(),
            kind: "points of up to three dimensions, which a grid needs",
        })?;
        let grid = |axis| {
            let [low, high] = extent((0..points.size()).map(|point| points.point(point)[axis]));
            Grid::new(
                low - 3.0 * bandwidth,
                high + 3.0 * bandwidth,
                ((3.0 * (high - low) / bandwidth + 19.0) as usize).min(most),
            )
        };
        let grids = (0..points.dimension())
            .map(grid)
            .collect::<Result<_, _>>()
            .ok()
            .filter(|_| bandwidth > 1e-90);
        Ok(Self {
            bandwidth,
            is_robust: false,
            grids: grids
                .ok_or(FiltrationError::Unsuitable("the bandwidth must be finite and above 0"))?,
        })
    }

    /// Its values, with the last axis running fastest.
    pub fn values(&self, points: &Points) -> Vec<f64> {
        let weights = if self.is_robust {
            filter::robust_weights(points, self.bandwidth)
        } else {
            vec![1.0 / points.size() as f64; points.size()]
        };
        let mut values = vec![0.0; self.grids.iter().map(Grid::count).product()];
        for (point, weight) in weights.into_iter().enumerate().filter(|&(_, weight)| weight > 0.0) {
            let along = |(grid, centre): (&Grid, &f64)| {
                grid.levels()
                    .map(|level| {
                        filter::gaussian(level - centre, self.bandwidth)
                            / (self.bandwidth * TAU.sqrt())
                    })
                    .collect::<Vec<_>>()
            };
            let mut factors: Vec<_> =
                self.grids.iter().zip(points.point(point)).map(along).collect();
            let last = factors.pop().unwrap_or(vec![1.0]);
            let rows = factors.iter().fold(vec![weight], |rows, factors| {
                rows.iter().flat_map(|row| factors.iter().map(move |factor| row * factor)).collect()
            });
            for (values, row) in values.chunks_mut(last.len()).zip(rows) {
                values.iter_mut().zip(&last).for_each(|(value, factor)| *value += row * factor);
            }
        }
        values
    }

    /// The superlevel diagram of its values.
    pub fn diagram(&self, points: &Points) -> Result<Diagram, FiltrationError> {
        cubical(
            &self.values(points),
            &self.grids.iter().map(Grid::count).collect::<Vec<_>>(),
            Direction::Superlevel,
        )
    }

    /// With this `confidence`, the diagram is within so much of that of the true density, smoothed
    /// by the same kernel, in the bottleneck distance. Bars up to twice as long may be noise.
    ///
    /// It is a quantile of how far the density of a resample strays (Fasy et al., 2014).
    pub fn band(&self, points: &Points, confidence: f64, resamples: usize, seed: u64) -> f64 {
        let values = self.values(points);
        let stray = |round: usize| {
            let mut random = Pcg64::seed_from_u64(seed.wrapping_add(round as u64));
            let resample =
                points.select((0..points.size()).map(|_| random.random_range(0..points.size())));
            self.values(&resample)
                .iter()
                .zip(&values)
                .map(|(a, b)| (a - b).abs())
                .fold(0.0, f64::max)
        };
        let mut strays: Vec<_> = (0..resamples.max(1)).into_par_iter().map(stray).collect();
        strays.sort_by(f64::total_cmp);
        strays[((confidence * strays.len() as f64) as usize).min(strays.len() - 1)]
    }
}
