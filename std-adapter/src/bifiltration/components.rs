//! The rank invariant in degree 0: how many components at one cell have a point that is present at another.
//!
//! At one level, Prim's method visits the points so that each component, at any radius, is a run of them.

use pulp::Arch;
use rayon::prelude::*;

use super::RankInvariant;
use super::rips::Graded;

pub(super) fn fill(mut invariant: RankInvariant, graph: &Graded) -> RankInvariant {
    let [levels, radii] = invariant.shape();
    let vectorised = |level| {
        Arch::new().dispatch(
            #[inline(always)]
            || tour(graph, level, radii as i16),
        )
    };
    let tours: Vec<_> = (0..levels).into_par_iter().map(vectorised).collect();
    for (level, tour) in tours.iter().enumerate() {
        // Each run, with the first radius at which it has a point at each level so far.
        let mut components: Vec<_> = tour
            .iter()
            .map(|&(point, join)| (join, graph.entries_of(point)[..=level].to_vec()))
            .collect();
        for radius in 0..radii {
            components.dedup_by(|(join, later), (_, firsts)| {
                let is_joined = *join as usize <= radius;
                if is_joined {
                    firsts
                        .iter_mut()
                        .zip(later)
                        .for_each(|(first, later)| *first = (*first).min(*later));
                }
                is_joined
            });
            // For each earlier level, how many components first have a point there at each radius.
            let mut counts = vec![vec![0; radii + 1]; level + 1];
            for (_, firsts) in &components {
                counts
                    .iter_mut()
                    .zip(firsts)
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
#[inline(always)]
fn tour(graph: &Graded, level: usize, never: i16) -> Vec<(usize, i16)> {
    // A point that is done, or absent, has an entry that nothing gets below.
    let entry = |point| {
        Some(graph.entries_of(point)[level]).filter(|&entry| entry < never).unwrap_or(i16::MAX)
    };
    let mut entries: Vec<_> = (0..graph.size).map(entry).collect();
    let (mut joins, mut tour): (Vec<_>, _) =
        (entries.iter().map(|&entry| entry.max(never)).collect(), Vec::new());
    let mut least = joins.iter().copied().fold(i16::MAX, i16::min);
    while least <= never {
        // Once every point joins as it enters, no edge can do better. To look costs as much as a
        // step, so it is done ever more seldom.
        if tour.len().is_power_of_two() && joins == entries {
            let (rest, done) = (joins.into_iter().enumerate(), tour.len());
            tour.extend(rest.filter(|&(_, join)| join < never));
            tour[done..].sort_by_key(|&(_, join)| join);
            break;
        }
        let lacks_least =
            |block: &&[i16; 32]| block.iter().fold(true, |lacks, &join| lacks & (join != least));
        let block = joins.as_chunks().0.iter().take_while(lacks_least).count() * 32;
        let point = block + joins[block..].iter().take_while(|&&join| join != least).count();
        let own = std::mem::replace(&mut entries[point], i16::MAX);
        joins[point] = i16::MAX;
        tour.push((point, least));
        least = i16::MAX;
        for ((join, &entry), &edge) in
            joins.iter_mut().zip(&entries).zip(&graph.joins[point * graph.size..])
        {
            *join = edge.max(entry).max(own).min(*join);
            least = least.min(*join);
        }
    }
    tour
}
