//! Two dimensions. Holes are the components of what is still missing, so both degrees need only union-find.
//!
//! Most pixels just join one earlier neighbour. Only those whose earlier neighbours fall apart are sorted.

use crate::support::UnionFind;
use crate::support::{ordinal, sorted_order};

/// For each set of the eight neighbours, going round from a corner, one from each of its components.
/// With `corners_touch`, sides touch across a missing corner; without, a corner counts only between sides.
fn representatives(corners_touch: bool) -> [u8; 256] {
    std::array::from_fn(|set| {
        let (set, sides) = (set as u8, 0xaa);
        let ring = if corners_touch {
            set | (set & sides).rotate_left(1) & (set & sides).rotate_right(1)
        } else {
            set & sides | set & set.rotate_left(1) & set.rotate_right(1)
        };
        if ring == 0xff { 2 } else { ring & !ring.rotate_left(1) }
    })
}

/// The row and the column of each neighbour in a square of nine.
const AROUND: [[usize; 2]; 8] = [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0], [1, 0]];

/// For each pixel, the set of its neighbours that come before it. Of equal ones, the first does.
fn earlier_neighbours(values: &[f64], width: usize, sign: f64) -> Vec<u8> {
    let mut sets = vec![0; values.len()];
    for (row, (sets, own)) in sets.chunks_mut(width).zip(values.chunks(width)).enumerate() {
        for (side, [down, across]) in AROUND.into_iter().enumerate() {
            let Some(others) = values.chunks(width).nth((row + down).wrapping_sub(1)) else {
                continue;
            };
            let from = usize::from(across == 0);
            let pairs = sets[from..].iter_mut().zip(own[from..].iter().zip(&others[across / 2..]));
            if [down, across] < [1, 1] {
                pairs.for_each(|(set, (own, other))| {
                    *set |= u8::from(sign * other <= sign * own) << side;
                });
            } else {
                pairs.for_each(|(set, (own, other))| {
                    *set |= u8::from(sign * other < sign * own) << side;
                });
            }
        }
    }
    sets
}

pub(super) fn pair(values: &[f64], width: usize, sign: f64, add: &mut impl FnMut(usize, f64, f64)) {
    let (sets, stride) = (earlier_neighbours(values, width, sign), width + 2);
    let offsets = AROUND.map(|[down, across]| down * stride + across);
    let rows = || sets.chunks(width).zip(values.chunks(width)).enumerate();
    for (degree, flip, sign) in [(0, 0, sign), (1, 0xff, -sign)] {
        let table = representatives(degree == 0);
        let table: [u8; 256] = std::array::from_fn(|set| table[set ^ flip]);
        let steps = table.map(|set| {
            offsets.get(set.trailing_zeros() as usize).map_or(stride + 1, |&offset| offset)
        });
        // Each pixel drains to a neighbour. A border drains to cell 0, which stands for the outside.
        let mut drains = vec![0; stride * (values.len() / width + 2)];
        for (row, (sets, _)) in rows() {
            for (corner, &set) in (row * stride..).zip(sets) {
                drains[corner + stride + 1] = (corner + steps[usize::from(set)]) as u32;
            }
        }
        let (basins, sinks) = basins(drains);
        let level = |cell: usize| sign * values[(cell / stride - 1) * width + cell % stride - 1];
        let depths: Vec<_> = sinks
            .into_iter()
            .map(|sink| if sink == 0 { f64::NEG_INFINITY } else { level(sink as usize) })
            .collect();

        let (mut passes, mut columns) = (Vec::new(), vec![0; width]);
        for (row, (sets, values)) in rows() {
            // Without a branch, which noise would defeat.
            let mut count = 0;
            for (column, &set) in sets.iter().enumerate() {
                let set = table[usize::from(set)];
                columns[count] = column;
                count += usize::from(set & set.wrapping_sub(1) != 0);
            }
            for &column in &columns[..count] {
                let (corner, set) = (row * stride + column, table[usize::from(sets[column])]);
                let mut others = set & (set - 1);
                while others != 0 {
                    let ends = [stride + 1, offsets[others.trailing_zeros() as usize]]
                        .map(|offset| basins[corner + offset]);
                    passes.extend((ends[0] != ends[1]).then_some((sign * values[column], ends)));
                    others &= others - 1;
                }
            }
        }
        drop(basins);
        let mut components = UnionFind::new(depths.len());
        for place in sorted_order(&passes, |&(level, _)| ordinal(level), |_| ()) {
            let (level, ends) = passes[place];
            if let Some(younger) = components.join(ends, |basin| depths[basin as usize]) {
                let depth = depths[younger as usize];
                if degree == 0 { add(0, depth, level) } else { add(1, -level, -depth) }
            }
        }
    }
}

/// The number of the basin of each cell, and the cell at the bottom of each basin.
fn basins(mut drains: Vec<u32>) -> (Vec<u32>, Vec<u32>) {
    let size = drains.len();
    // A sweep each way shortens all paths without a branch, so that few are left to follow.
    for cell in (0..size).chain((0..size).rev()) {
        drains[cell] = drains[drains[drains[cell] as usize] as usize];
    }
    for cell in 0..size {
        let mut sink = drains[cell];
        while drains[sink as usize] != sink {
            drains[sink as usize] = drains[drains[sink as usize] as usize];
            sink = drains[sink as usize];
        }
        drains[cell] = sink;
    }
    let (mut numbers, mut count) = (vec![0; drains.len()], 0);
    for (cell, (number, &drain)) in (0..).zip(numbers.iter_mut().zip(&drains)) {
        *number = count;
        count += u32::from(cell == drain);
    }
    let mut sinks = vec![0; count as usize];
    for drain in &mut drains {
        let number = numbers[*drain as usize];
        sinks[number as usize] = std::mem::replace(drain, number);
    }
    (drains, sinks)
}
