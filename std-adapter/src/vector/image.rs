//! Persistence images.

use std::f64::consts::SQRT_2;

use crate::diagram::ComparisonError;
use crate::support::extent;
use crate::{Barcode, Grid};

/// How to make an image: each bar is a Gaussian at its birth and length, integrated over each pixel.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Image {
    /// The edges of the pixels along the births.
    pub births: Grid,
    /// The edges of the pixels along the lengths.
    pub lengths: Grid,
    /// The standard deviation of the Gaussians.
    pub bandwidth: f64,
    /// A bar weighs its length to this power.
    pub power: f64,
}

impl Image {
    /// So many pixels a side over the finite bars of a sample, with a bandwidth of one pixel.
    pub fn covering<'a>(
        sample: impl Iterator<Item = &'a Barcode> + Clone,
        pixels: usize,
    ) -> Result<Self, rankbeat_core::rank::GridError> {
        let bars = sample.flat_map(Barcode::finite);
        let [_, longest] = extent(bars.clone().map(|[birth, death]| (death - birth).abs()));
        let [low, high] = extent(bars.map(|bar| bar[0]));
        // Births that are all equal, as in degree 0 of a Rips diagram, get room on both sides.
        let margin = if high > low { 0.0 } else { longest / 2.0 };
        let edges = pixels.saturating_add(1);
        let (births, lengths) =
            (Grid::new(low - margin, high + margin, edges)?, Grid::new(0.0, longest, edges)?);
        Ok(Self { births, lengths, bandwidth: births.step().max(lengths.step()), power: 1.0 })
    }

    /// A row for each birth and a column for each length.
    pub fn of(&self, barcode: &Barcode) -> Result<Vec<Vec<f64>>, ComparisonError> {
        if !barcode.essential().is_empty() {
            return Err(ComparisonError::Essential);
        } else if !(self.bandwidth > 0.0 && self.bandwidth.is_finite() && self.power.is_finite()) {
            return Err(ComparisonError::Bandwidth);
        }
        let shares = |edges: Grid, centre: f64| {
            let below: Vec<_> = edges
                .levels()
                .map(|edge| libm::erf((edge - centre) / (SQRT_2 * self.bandwidth)) / 2.0)
                .collect();
            below.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>()
        };
        let mut image = vec![vec![0.0; self.lengths.count() - 1]; self.births.count() - 1];
        for &[birth, death] in barcode.finite() {
            let length = (death - birth).abs();
            let (weight, columns) = (length.powf(self.power), shares(self.lengths, length));
            for (row, share) in image.iter_mut().zip(shares(self.births, birth)) {
                row.iter_mut()
                    .zip(&columns)
                    .for_each(|(pixel, column)| *pixel += weight * share * column);
            }
        }
        Ok(image)
    }
}
