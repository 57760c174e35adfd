//! Parts of a large sparse graph that are small enough for a matrix of bits.

use std::collections::VecDeque;

use super::skeleton::Skeleton;

/// A graph up to this size is one region. Its matrix takes 2 MiB.
const WHOLE: usize = 4096;
/// A larger one is cut into regions of about this size.
const PART: usize = 1024;

/// Some edges, and all vertices of their links.
pub(super) struct Region {
    /// Ascending, so that numbering them afresh keeps their order.
    pub vertices: Vec<u32>,
    /// The ranks of its own edges, ascending. `None` stands for the whole graph.
    pub owned: Option<Vec<u32>>,
}

impl Region {
    /// Regions that own each edge once.
    pub fn cover(skeleton: &Skeleton) -> Vec<Self> {
        if skeleton.is_dense() || skeleton.size <= WHOLE {
            return vec![Self { vertices: (0..skeleton.size as u32).collect(), owned: None }];
        }
        // An edge belongs to the end with fewer neighbours, among which is its link.
        let weight = |vertex: u32| (skeleton.row(vertex).len(), vertex);
        let owned_by = |vertex: u32| {
            skeleton.row(vertex).iter().filter(move |&&[other, _]| weight(vertex) < weight(other))
        };
        let (mut is_done, mut region_of) =
            (vec![false; skeleton.size], vec![usize::MAX; skeleton.size]);
        let (mut regions, mut seeds) = (Vec::new(), 0..skeleton.size as u32);
        loop {
            let (mut vertices, mut owned, mut frontier, mut most) =
                (Vec::new(), Vec::new(), VecDeque::new(), PART);
            while vertices.len() < most
                && let Some(vertex) = frontier.pop_front().or_else(|| seeds.next())
            {
                if std::mem::replace(&mut is_done[vertex as usize], true)
                    || owned_by(vertex).next().is_none()
                {
                    continue;
                }
                owned.extend(owned_by(vertex).map(|&[_, rank]| rank));
                most = most.max(4 * skeleton.row(vertex).len()).min(4 * WHOLE);
                for member in skeleton.row(vertex).iter().map(|&[other, _]| other).chain([vertex]) {
                    if std::mem::replace(&mut region_of[member as usize], regions.len())
                        != regions.len()
                    {
                        vertices.push(member);
                        frontier.push_back(member);
                    }
                }
            }
            if owned.is_empty() {
                return regions;
            }
            vertices.sort_unstable();
            owned.sort_unstable();
            regions.push(Self { vertices, owned: Some(owned) });
        }
    }

    /// The rank and the new ends of each edge among its vertices, in order of rank.
    pub fn edges(&self, skeleton: &Skeleton) -> Vec<(u32, [u32; 2])> {
        let mut edges = Vec::new();
        for (&vertex, own) in self.vertices.iter().zip(0..) {
            let (row, earlier) = (skeleton.row(vertex), &self.vertices[..own as usize]);
            // Going through the shorter list keeps a hub from costing its whole degree in every region.
            if row.len() < earlier.len() {
                edges.extend(row.iter().filter_map(|&[other, rank]| {
                    Some((rank, [own, earlier.binary_search(&other).ok()? as u32]))
                }));
            } else {
                let ranks = earlier
                    .iter()
                    .zip(0..)
                    .map(|(&other, place)| (skeleton.rank(vertex, other), [own, place]));
                edges.extend(ranks.filter(|&(rank, _)| rank != super::skeleton::NEVER));
            }
        }
        edges.sort_unstable_by_key(|&(rank, _)| rank);
        edges
    }
}
