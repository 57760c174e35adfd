//! The persistence pairs between two neighbouring dimensions of a complex.

use super::field::Field;
use super::matrix::{Column, Matrix};
use crate::support::UnionFind;

/// Finds the simplex whose class each simplex one dimension up ends.
pub(super) struct Pairing<'a> {
    order: &'a [usize],
    /// The inverse of the order.
    rows: Vec<u32>,
    method: Method,
}

enum Method {
    Components(UnionFind),
    Reduction(Matrix, Column, Field),
}

impl<'a> Pairing<'a> {
    pub fn new(order: &'a [usize], dimension: usize, field: Field) -> Self {
        let mut rows = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&place, row)| rows[place] = row);
        let method = match dimension {
            1 => Method::Components(UnionFind::new(order.len())),
            _ => Method::Reduction(Matrix::new(order.len(), field), Column::new(), field),
        };
        Self { order, rows, method }
    }

    pub fn victim(&mut self, facets: &[u32]) -> Option<usize> {
        let row = |facet: &u32| self.rows[*facet as usize];
        let victim = match &mut self.method {
            Method::Components(sets) => sets.join([row(&facets[0]), row(&facets[1])], |_| ()),
            Method::Reduction(matrix, column, field) => {
                column.clear();
                column.extend(
                    facets
                        .iter()
                        .enumerate()
                        .map(|(lacking, facet)| (row(facet), field.sign(lacking))),
                );
                matrix.reduce(column)
            }
        };
        victim.map(|row| self.order[row as usize])
    }
}
