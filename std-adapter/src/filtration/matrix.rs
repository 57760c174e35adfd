//! The reduction of a boundary matrix, a column at a time.

use super::field::Field;
use super::sum::Sum;

/// Rows with their coefficients.
pub(super) type Column = Vec<(u32, u32)>;

pub(super) struct Matrix {
    field: Field,
    /// The reduced columns, each from its pivot down and scaled so that the pivot is −1.
    entries: Column,
    /// For each row, where the column that has it for its pivot lies, without that pivot.
    columns: Vec<Option<[u32; 2]>>,
    /// The column being reduced.
    sum: Sum,
}

impl Matrix {
    pub fn new(rows: usize, field: Field) -> Self {
        Self {
            field,
            entries: Column::new(),
            columns: vec![None; rows],
            sum: Sum::new(rows, field),
        }
    }

    /// Adds a column, and returns its pivot unless it reduces to zero.
    pub fn reduce(&mut self, column: &[(u32, u32)]) -> Option<u32> {
        self.sum.add(column, 1);
        while let Some((pivot, factor)) = self.sum.pop() {
            let Some([start, end]) = self.columns[pivot as usize] else {
                let (start, scale) =
                    (self.entries.len() as u32, self.field.negative_inverse(factor));
                while let Some((row, coefficient)) = self.sum.pop() {
                    self.entries.push((row, self.field.add_product(0, coefficient, scale)));
                }
                self.columns[pivot as usize] = Some([start, self.entries.len() as u32]);
                return Some(pivot);
            };
            self.sum.add(&self.entries[start as usize..end as usize], factor);
        }
        None
    }
}
