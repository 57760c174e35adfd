//! Points on the surface of a mask of voxels.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use super::SpaceError;

/// So many points, evenly at random on the faces between the voxels that are not 0 and all others.
///
/// The last index of `mask` runs fastest. Voxel `[i, j, k]` has its middle at those times `spacing`.
pub fn surface(
    mask: &[f64],
    shape: [usize; 3],
    spacing: [f64; 3],
    count: usize,
    seed: u64,
) -> Result<Vec<[f64; 3]>, SpaceError> {
    let refusal = |kind| SpaceError::Shape { count: mask.len(), kind };
    if shape.iter().try_fold(1usize, |size, &length| size.checked_mul(length)) != Some(mask.len())
        || !spacing.iter().all(|step| (1e-30..1e30).contains(step))
    {
        return Err(refusal("mask of that shape with a spacing above 0"));
    }
    let strides = [shape[1] * shape[2], shape[2], 1];
    // Each face with the area of all up to it.
    let (mut faces, mut area) = (Vec::new(), 0.0);
    for voxel in (0..mask.len()).filter(|&voxel| mask[voxel] != 0.0) {
        for axis in 0..3 {
            let index = voxel / strides[axis] % shape[axis];
            let is_open = [
                index == 0 || mask[voxel - strides[axis]] == 0.0,
                index + 1 == shape[axis] || mask[voxel + strides[axis]] == 0.0,
            ];
            for (_, side) in is_open.into_iter().zip([-0.5, 0.5]).filter(|&(is_open, _)| is_open) {
                area += spacing[(axis + 1) % 3] * spacing[(axis + 2) % 3];
                faces.push((area, voxel, axis, side));
            }
        }
    }
    if faces.is_empty() {
        return Err(refusal("mask with a voxel that is not 0"));
    }
    let mut random = Pcg64::seed_from_u64(seed);
    let point = |_| {
        let drawn = random.random_range(0.0..area);
        let (_, voxel, across, side) = faces[faces.partition_point(|face| face.0 <= drawn)];
        [0, 1, 2].map(|axis| {
            ((voxel / strides[axis] % shape[axis]) as f64
                + if axis == across { side } else { random.random_range(-0.5..0.5) })
                * spacing[axis]
        })
    };
    Ok((0..count).map(point).collect())
}
