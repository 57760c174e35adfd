//! The rank invariant in degree 0: how many components at one cell have a point that is present at another.
//!
//! At one level, Prim's method visits the points so that each component, at any radius, is a run of them.

use rayon::prelude::*;

use super::RankInvariant;
use super::rips::Graded;

pub(super) fn fill(mut invariant: RankInvariant, graph: &Graded) -> RankInvariant {
    let [levels, radii] = invariant.shape();
    let tours: Vec<_> =
        (0..levels).into_par_iter().map(|level| tour(graph, level, radii as i16)).collect();
    for (level, tour) in tours.iter().enumerate() {
        for radius in 0..radii {
            // For each earlier level, how many components first have a point there at each radius.
            let (mut counts, mut firsts) = (vec![vec![0; radii + 1]; level + 1], Vec::new());
            for component in tour.chunk_by(|_, &(_, join)| join as usize <= radius) {
                firsts.clear();
                firsts.resize(level + 1, radii as i16);
                for &(point, _) in component {
                    firsts
                        .iter_mut()
                        .zip(graph.entries_of(point))
                        .for_each(|(first, &entry)| *first = entry.min(*first));
                }
                counts
                    .iter_mut()
                    .zip(&firsts)
                    .for_each(|(counts, &first)| counts[first as usize] += 1);
            }
            for (earlier, counts) in counts.iter().enumerate() {
                let mut rank = 0;
                for (from, count) in counts[..=radius].iter().enumerate() {
                    rank += count;
                    invariant.set([earlier, from], [level, radius], rank);
                }
            }
        }
    }
    invariant
}

/// The points that a level ever has, each with the radius that joins it to those before it.
fn tour(graph: &Graded, level: usize, never: i16) -> Vec<(usize, i16)> {
    // A point that is done, or absent, has an entry that nothing gets below.
    let entry = |point| {
        Some(graph.entries_of(point)[level]).filter(|&entry| entry < never).unwrap_or(i16::MAX)
    };
    let mut entries: Vec<_> = (0..graph.size).map(entry).collect();
    let (mut joins, mut tour): (Vec<_>, _) =
        (entries.iter().map(|&entry| entry.max(never)).collect(), Vec::new());
    while let Some(least) = joins.iter().copied().reduce(i16::min).filter(|&least| least <= never) {
        let block = joins.chunks(32).take_while(|block| !block.contains(&least)).count() * 32;
        let point = block + joins[block..].iter().take_while(|&&join| join != least).count();
        let own = std::mem::replace(&mut entries[point], i16::MAX);
        joins[point] = i16::MAX;
        tour.push((point, least));
        for ((join, &entry), &edge) in
            joins.iter_mut().zip(&entries).zip(&graph.joins[point * graph.size..])
        {
            *join = edge.max(entry).max(own).min(*join);
        }
    }
    tour
}
