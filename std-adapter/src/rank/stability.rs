//! How far a rank function can move when its diagram or its signal does.
//!
//! The two bounds are Proposition 10 and Theorem 12 of Wang, García-Redondo, Faugère,
//! Henselman-Petrusek and Monod, *Stability for Inference with Persistent Homology Rank Functions*.

use super::{Measure, RankFunction};
use crate::Barcode;
use crate::diagram::ComparisonError;
use crate::metric::{self, Wasserstein};

/// A bound of the form `constant · diagram_distance^(1/p)`, tried on a pair of barcodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    /// It depends on the first barcode alone.
    pub constant: f64,
    /// The distance between the diagrams.
    pub diagram_distance: f64,
    /// The hypothesis: that distance must lie below this, or for Wasserstein's at most at it.
    pub limit: f64,
    /// Whether it does.
    pub applies: bool,
    /// The right-hand side, which is a guarantee only if the bound applies.
    pub bound: f64,
    /// The left-hand side: the exact distance between the rank functions.
    pub rank_distance: f64,
}

/// Bounds the Lᵖ distance of the δ-truncated rank functions by the bottleneck distance.
pub fn bottleneck_bound(
    a: &Barcode,
    b: &Barcode,
    delta: f64,
    p: f64,
) -> Result<Bound, ComparisonError> {
    let ([shortest, longest], diagram_distance) =
        (lengths(a, b)?, metric::bottleneck(a, b)?.distance);
    let constant = a.len() as f64 * (2.0 * longest + 2.0).powf(p.recip());
    let limit = (delta / 2.0).min(1.0).min(shortest / 2.0);
    Ok(Bound {
        constant,
        diagram_distance,
        limit,
        applies: diagram_distance < limit,
        bound: constant * diagram_distance.powf(p.recip()),
        rank_distance: rank_distance(a, b, p, delta)?,
    })
}

/// Bounds the L¹ or L² distance of the rank functions by the 1-Wasserstein distance.
pub fn wasserstein_bound(a: &Barcode, b: &Barcode, p: f64) -> Result<Bound, ComparisonError> {
    let ([_, longest], diagram_distance) =
        (lengths(a, b)?, Wasserstein::new(1.0).matching(a, b)?.distance);
    let constant = match p {
        1.0 => 2.0 * longest + 2.0,
        2.0 => 2.0 * (2.0 * (longest + 1.0) * a.len() as f64).max(0.5).sqrt(),
        _ => return Err(ComparisonError::NoBound),
    };
    Ok(Bound {
        constant,
        diagram_distance,
        limit: 1.0,
        applies: diagram_distance <= 1.0,
        bound: constant * diagram_distance.powf(p.recip()),
        rank_distance: rank_distance(a, b, p, 0.0)?,
    })
}

fn rank_distance(a: &Barcode, b: &Barcode, p: f64, delta: f64) -> Result<f64, ComparisonError> {
    RankFunction::of(a)?.distance(&RankFunction::of(b)?, p, &Measure { delta, ..Measure::AREA })
}

/// The shortest and the longest bar of `a`, if no bar of either is essential.
fn lengths(a: &Barcode, b: &Barcode) -> Result<[f64; 2], ComparisonError> {
    let lengths = || a.finite().iter().map(|[birth, death]| (death - birth).abs());
    let are_finite = a.essential().is_empty() && b.essential().is_empty();
    are_finite
        .then(|| [lengths().fold(f64::INFINITY, f64::min), lengths().fold(0.0, f64::max)])
        .ok_or(ComparisonError::Essential)
}

/// Between which values a rank function stays if each sample moves by at most some error.
/// Unlike the two bounds, it has no hypothesis.
#[derive(Clone, Copy, Debug)]
pub struct Envelope<'a> {
    /// The bars of the signal as it was measured.
    pub barcode: &'a Barcode,
    /// The most by which a sample can be off.
    pub error: f64,
}

impl Envelope<'_> {
    /// The least that β(x, y) can be.
    pub fn least(&self, x: f64, y: f64) -> usize {
        let error = self.barcode.direction().sign() * self.error;
        self.barcode.rank(x - error, y + error)
    }

    /// The most that β(x, y) can be. For levels less than twice the error apart, noise alone can
    /// make any number of bars.
    pub fn most(&self, x: f64, y: f64) -> Option<usize> {
        let error = self.barcode.direction().sign() * self.error;
        ((y - x).abs() >= 2.0 * self.error).then(|| self.barcode.rank(x + error, y - error))
    }
}
