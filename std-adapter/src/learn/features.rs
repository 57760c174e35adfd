//! From a sample to numbers.

use std::borrow::Cow;

use rankbeat_core::rank::GridError;
use serde::{Deserialize, Serialize};

use super::LearnError;
use super::sample::Sample;
use super::span::Span;
use crate::diagram::Essential;
use crate::rank::SampledRank;
use crate::support::widened;
use crate::vector::{Image, Landscape, haar};
use crate::{Barcode, Grid};

const LAYERS: usize = 5;
const PIXELS: usize = 20;

/// A block of features. Where essential bars would make one infinite, it leaves them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    /// The square root of the rank function on the monitor's grid. A device has it.
    RootRank,
    /// The topological indices. A device has them.
    Indices,
    /// The time-domain figures. A device has them.
    TimeDomain,
    /// The rank function on a grid.
    Rank,
    /// That of the signal less its mean.
    CentredRank,
    /// That of the signal less its mean, over its standard deviation.
    StandardRank,
    /// The rank function without a grid, by its exact inner product.
    ExactRank,
    /// The top five layers of the landscape.
    Landscape,
    /// The persistence image, of 20 by 20 pixels.
    Image,
    /// The rank invariant of a point cloud.
    RankInvariant,
}

impl Feature {
    /// Whether its numbers are values of one function, rather than figures in different units.
    pub(super) fn is_function(self) -> bool {
        !matches!(self, Self::Indices | Self::TimeDomain)
    }

    fn barcode(
        self,
        Sample { barcode, location: [mean, deviation], .. }: &Sample,
    ) -> Cow<'_, Barcode> {
        let scale = match self {
            Self::StandardRank if *deviation > 0.0 => *deviation,
            Self::StandardRank | Self::CentredRank => 1.0,
            Self::ExactRank | Self::Landscape | Self::Image => {
                return Cow::Owned(Essential::Drop.apply(barcode));
            }
            _ => return Cow::Borrowed(barcode),
        };
        let bars = barcode.bars().map(|bar| bar.map(|end| (end - mean) / scale));
        Cow::Owned(Barcode::from_bars(barcode.direction(), bars).unwrap_or_default())
    }
}

/// A feature, with all that was fitted for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Encoder {
    pub feature: Feature,
    basis: Basis,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Basis {
    Known,
    Levels(Grid),
    Pixels(Image),
    Span(Span),
}

impl Encoder {
    /// Without `grid`, the levels span nearly all the bars of `samples`.
    pub fn fit(
        feature: Feature,
        samples: &[&Sample],
        grid: Option<Grid>,
        levels: usize,
    ) -> Result<Self, LearnError> {
        let barcodes = || samples.iter().map(|sample| feature.barcode(sample));
        let no_grid = |cause: GridError| LearnError::Impossible(cause.to_string());
        let basis = match feature {
            _ if samples.iter().all(|sample| sample.known(feature).is_some()) => Basis::Known,
            Feature::RootRank | Feature::Indices | Feature::TimeDomain => {
                return Err("root-rank and time-domain need recordings; choose other --features for diagrams".into());
            }
            Feature::RankInvariant => {
                return Err("rank-invariant needs point clouds; choose other --features".into());
            }
            _ if samples.iter().any(|sample| sample.known(Feature::RankInvariant).is_some()) => {
                return Err(
                    "point clouds have the features rank-invariant and indices; choose among those"
                        .into(),
                );
            }
            Feature::ExactRank => Basis::Span(Span::of(barcodes().map(Cow::into_owned).collect())?),
            Feature::Image => {
                let barcodes: Vec<_> = barcodes().collect();
                Basis::Pixels(
                    Image::covering(barcodes.iter().map(|barcode| &**barcode), PIXELS)
                        .map_err(no_grid)?,
                )
            }
            _ => Basis::Levels(
                grid.map_or_else(|| central_grid(barcodes(), levels), Ok).map_err(no_grid)?,
            ),
        };
        Ok(Self { feature, basis })
    }

    pub fn grid(&self) -> Option<Grid> {
        if let Basis::Levels(grid) = self.basis { Some(grid) } else { None }
    }

    pub fn encode<'a>(&self, sample: &'a Sample) -> Result<Cow<'a, [f64]>, LearnError> {
        let barcode = || self.feature.barcode(sample);
        Ok(Cow::Owned(match &self.basis {
            Basis::Known => {
                return Ok(Cow::Borrowed(sample.known(self.feature).unwrap_or_default()));
            }
            &Basis::Levels(grid) if self.feature == Feature::Landscape => {
                Landscape::of(&barcode())?.sample(grid, LAYERS).concat()
            }
            &Basis::Levels(grid) => {
                let rank = SampledRank::of(&barcode(), grid);
                by_columns(grid.count())
                    .filter_map(|(x, y)| rank.get(x, y))
                    .map(f64::from)
                    .collect()
            }
            Basis::Pixels(image) => image.of(&barcode())?.concat(),
            Basis::Span(span) => span.coordinates(&barcode())?,
        }))
    }

    /// The coarsest Haar coefficients of a function, `side` of them each way.
    pub fn wavelets(&self, values: &[f64], side: usize) -> Vec<f64> {
        let rows: Vec<Vec<f64>> = match self.feature {
            Feature::Landscape => {
                return values
                    .chunks(values.len() / LAYERS)
                    .flat_map(|layer| haar(&[layer.to_vec()], side))
                    .collect();
            }
            Feature::Image => values.chunks(PIXELS).map(<[f64]>::to_vec).collect(),
            _ => unfolded(values),
        };
        haar(&rows, side)
    }
}

/// The pairs of levels in the order that a monitor has them.
fn by_columns(levels: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..levels).rev().flat_map(|y| (0..=y).map(move |x| (x, y)))
}

/// A rank function as a square, with a row for each `x`.
pub(super) fn unfolded(values: &[f64]) -> Vec<Vec<f64>> {
    let levels = (2 * values.len()).isqrt();
    let mut rows = vec![vec![0.0; levels]; levels];
    by_columns(levels).zip(values).for_each(|((x, y), &value)| rows[x][y] = value);
    rows
}

/// A grid that leaves out the outer two hundredth of the ends, so that one outlier cannot stretch it.
fn central_grid<'a>(
    barcodes: impl Iterator<Item = Cow<'a, Barcode>>,
    levels: usize,
) -> Result<Grid, GridError> {
    let mut ends = Vec::new();
    barcodes.for_each(|barcode| ends.extend(barcode.ends()));
    let (margin, count) = (ends.len() / 200, ends.len());
    let [low, high] = [margin, count.saturating_sub(margin + 1)].map(|place| {
        if count == 0 { 0.0 } else { *ends.select_nth_unstable_by(place, f64::total_cmp).1 }
    });
    let [low, high] = widened([low, high]);
    Grid::new(low, high, levels)
}
