//! Principal components. On the values of functions at equally spaced levels, this is functional PCA.

use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// The directions in which centred samples vary most.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pca {
    /// A row of length 1 for each, with its largest entry positive.
    pub components: DMatrix<f64>,
    /// The share of the variance along each.
    pub explained: Vec<f64>,
}

impl Pca {
    /// At most `count` components of samples, a column each, whose mean is zero.
    pub fn fit(centred: &DMatrix<f64>, count: usize) -> Self {
        // The smaller of the two products has the same eigenvalues.
        let (is_wide, transposed) = (centred.nrows() > centred.ncols(), centred.transpose());
        let product = if is_wide { &transposed * centred } else { centred * &transposed };
        let total = product.trace();
        let mut pca =
            Self { components: DMatrix::zeros(0, centred.nrows()), explained: Vec::new() };
        if !total.is_normal() {
            return pca;
        }
        let eigen = product.symmetric_eigen();
        let mut order: Vec<_> = (0..eigen.eigenvalues.len())
            .filter(|&place| eigen.eigenvalues[place] > 1e-12 * total)
            .collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        order.truncate(count);
        let vectors = eigen.eigenvectors.select_columns(&order);
        let mut vectors = if is_wide { centred * vectors } else { vectors };
        for mut vector in vectors.column_iter_mut() {
            vector /= vector.norm().copysign(vector[vector.iamax()]);
        }
        pca.explained = order.iter().map(|&place| eigen.eigenvalues[place] / total).collect();
        Self { components: vectors.transpose(), ..pca }
    }
}
