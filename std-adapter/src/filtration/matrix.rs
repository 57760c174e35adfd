//! The reduction of a boundary matrix, a column at a time.

use std::collections::BinaryHeap;

use super::field::Field;

/// Rows with their coefficients.
pub(super) type Column = Vec<(u32, u32)>;

pub(super) struct Matrix {
    field: Field,
    /// The reduced columns, each from its pivot down and scaled so that the pivot is −1.
    entries: Column,
    /// For each row, where the column that has it for its pivot lies, without that pivot.
    columns: Vec<Option<[u32; 2]>>,
    /// The column being reduced: a coefficient for each row, and the rows that may have one.
    sums: Vec<u32>,
    touched: BinaryHeap<u32>,
}

impl Matrix {
    pub fn new(rows: usize, field: Field) -> Self {
        Self {
            field,
            entries: Column::new(),
            columns: vec![None; rows],
            sums: vec![0; rows],
            touched: BinaryHeap::new(),
        }
    }

    /// Adds a column, and returns its pivot unless it reduces to zero.
    pub fn reduce(&mut self, column: &[(u32, u32)]) -> Option<u32> {
        column.iter().for_each(|&(row, coefficient)| self.add(row, coefficient, 1));
        while let Some((pivot, factor)) = self.pop() {
            let Some([start, end]) = self.columns[pivot as usize] else {
                let (start, scale) =
                    (self.entries.len() as u32, self.field.negative_inverse(factor));
                while let Some((row, coefficient)) = self.pop() {
                    self.entries.push((row, self.field.add_product(0, coefficient, scale)));
                }
                self.columns[pivot as usize] = Some([start, self.entries.len() as u32]);
                return Some(pivot);
            };
            for place in start..end {
                let (row, coefficient) = self.entries[place as usize];
                self.add(row, coefficient, factor);
            }
        }
        None
    }

    #[inline]
    fn add(&mut self, row: u32, coefficient: u32, factor: u32) {
        let sum = &mut self.sums[row as usize];
        if *sum == 0 {
            self.touched.push(row);
        }
        *sum = self.field.add_product(*sum, coefficient, factor);
    }

    /// Takes out the highest row that has a coefficient.
    #[inline]
    fn pop(&mut self) -> Option<(u32, u32)> {
        loop {
            let row = self.touched.pop()?;
            if let coefficient @ 1.. = std::mem::take(&mut self.sums[row as usize]) {
                return Some((row, coefficient));
            }
        }
    }
}
