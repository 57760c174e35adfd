//! Three dimensions. Union-find gives degree 0, and on the complement degree 2. That leaves to the
//! reduction only the edges and squares of degree 1.
//!
//! Cells lie on a grid of twice the size, where a cell is extended along each axis with an odd index.

use crate::filtration::FiltrationError;
use crate::filtration::field::Field;
use crate::filtration::matrix::Matrix;
use crate::support::UnionFind;
use crate::support::{ordinal, sorted_order};

const UNSEEN: u32 = u32::MAX;
const IN_TREE: u32 = u32::MAX - 1;

pub(super) fn pair(
    values: &[f64],
    shape: [usize; 3],
    sign: f64,
    add: &mut impl FnMut(usize, f64, f64),
) -> Result<(), FiltrationError> {
    let order = sorted_order(values, |value| ordinal(sign * value), |_| ());
    let level = |rank: u32| sign * values[order[rank as usize]];
    let strides = [(2 * shape[1] + 1) * (2 * shape[2] + 1), 2 * shape[2] + 1, 1];
    // The faces of a voxel by dimension: where each lies from its lowest corner, and its axes as bits.
    let mut faces: Vec<_> = (0..27)
        .map(|face| [face / 9, face / 3 % 3, face % 3])
        .map(|at| {
            (
                (0..3).map(|axis| at[axis] * strides[axis]).sum::<usize>(),
                (0..3).fold(0u8, |axes, axis| axes | (at[axis] as u8 & 1) << axis),
            )
        })
        .collect();
    faces.sort_by_key(|face| face.1.count_ones());

    // A vertex, an edge that closes a loop and a voxel each get a number in order of appearance.
    let mut numbers = vec![UNSEEN; (2 * shape[0] + 1) * strides[0]];
    let (mut vertices, mut loops, mut squares) = (Vec::new(), Vec::new(), Vec::new());
    let mut components = UnionFind::new(shape.iter().map(|length| length + 1).product());
    for (&voxel, rank) in order.iter().zip(0..) {
        let corner = 2
            * (voxel / (shape[1] * shape[2]) * strides[0]
                + voxel / shape[2] % shape[1] * strides[1]
                + voxel % shape[2]);
        for &(offset, axes) in &faces {
            let (cell, step) = (corner + offset, strides[axes.trailing_zeros() as usize % 3]);
            let number_in = |list: &mut Vec<u32>| (list.len() as u32, list.push(rank)).0;
            numbers[cell] = match axes.count_ones() {
                _ if numbers[cell] != UNSEEN => continue,
                0 => number_in(&mut vertices),
                1 => components
                    .join([numbers[cell - step], numbers[cell + step]], |_| ())
                    .map_or_else(
                        || number_in(&mut loops),
                        |younger| {
                            add(0, level(vertices[younger as usize]), level(rank));
                            IN_TREE
                        },
                    ),
                2 => {
                    squares.push((cell as u32, rank, (!axes).trailing_zeros() as u8));
                    rank
                }
                _ => rank,
            };
        }
    }

    let (outside, mut fillers) = (values.len() as u32, Vec::new());
    let mut voids = UnionFind::new(values.len() + 1);
    for &square @ (cell, rank, normal) in squares.iter().rev() {
        let (cell, step, length) =
            (cell as usize, strides[usize::from(normal)], 2 * shape[usize::from(normal)]);
        let index = cell / step % (length + 1);
        let sides = [
            if index == 0 { outside } else { numbers[cell - step] },
            if index == length { outside } else { numbers[cell + step] },
        ];
        match voids.join(sides, std::cmp::Reverse) {
            Some(younger) => add(2, level(rank), level(younger)),
            None => fillers.push(square),
        }
    }
    drop((squares, voids, components));

    let (mut matrix, mut column) = (Matrix::new(loops.len(), Field::new(2)?), Vec::new());
    for (cell, rank, normal) in fillers.into_iter().rev() {
        let edges = (0..3)
            .filter(|&axis| axis != usize::from(normal))
            .flat_map(|axis| [cell as usize - strides[axis], cell as usize + strides[axis]]);
        column.clear();
        column.extend(edges.map(|edge| (numbers[edge], 1)).filter(|&(row, _)| row != IN_TREE));
        matrix
            .reduce(&column)
            .into_iter()
            .for_each(|row| add(1, level(loops[row as usize]), level(rank)));
    }
    Ok(())
}
