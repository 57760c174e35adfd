//! Two dimensions. Holes are the components of what is still missing, so both degrees need only union-find.
//!
//! Most pixels just join one earlier neighbour. Only those whose earlier neighbours fall apart are sorted.

use crate::filtration::union_find::UnionFind;
use crate::statistics::{ordinal, sorted_order};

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

pub(super) fn pair(values: &[f64], width: usize, sign: f64, add: &mut impl FnMut(usize, f64, f64)) {
    // A border that never appears stands for the outside.
    let (stride, rows) = (width + 2, values.len() / width);
    let mut padded = vec![f64::INFINITY; stride * (rows + 2)];
    for (row, values) in padded.chunks_mut(stride).skip(1).zip(values.chunks(width)) {
        row[1..].iter_mut().zip(values).for_each(|(cell, value)| *cell = sign * value);
    }
    let around = [0, 1, 2, stride + 2, 2 * stride + 2, 2 * stride + 1, 2 * stride, stride];
    let pixels = || (0..rows).flat_map(|row| row * stride..row * stride + width);
    let earlier = |corner: usize| {
        let own = padded[corner + stride + 1];
        (0..8).fold(0, |set, side| {
            set | u8::from(if around[side] <= stride {
                padded[corner + around[side]] <= own
            } else {
                padded[corner + around[side]] < own
            }) << side
        })
    };
    let sets: Vec<_> = pixels().map(earlier).collect();
    for (degree, flip) in [(0, 0), (1, 0xff)] {
        let (table, mut saddles) = (representatives(degree == 0), Vec::new());
        let mut parents: Vec<_> = (0..padded.len() as u32)
            .map(|cell| if padded[cell as usize].is_finite() { cell } else { 0 })
            .collect();
        for (corner, set) in pixels().zip(&sets) {
            let (pixel, mut others) = (corner + stride + 1, table[usize::from(set ^ flip)]);
            let mut next = || {
                (others != 0).then(|| {
                    let side = others.trailing_zeros() as usize;
                    others &= others - 1;
                    (corner + around[side]) as u32
                })
            };
            parents[pixel] = next().unwrap_or(pixel as u32);
            saddles.extend(std::iter::from_fn(next).map(|other| [pixel as u32, other]));
        }
        let mut components = UnionFind::of_parents(parents);
        let age =
            |cell: u32| if degree == 0 { padded[cell as usize] } else { -padded[cell as usize] };
        for place in sorted_order(&saddles, |&[pixel, _]| ordinal(age(pixel)), |_| ()) {
            if let Some(younger) = components.join(saddles[place], age) {
                let ends = [younger, saddles[place][0]].map(|cell| padded[cell as usize]);
                add(degree, ends[degree], ends[1 - degree]);
            }
        }
    }
}
