//! The graph of a Rips complex. An edge is known by its rank: its place in the order of appearance.

use super::edges::Edge;
use super::meter::{Account, Meter};
use crate::filtration::FiltrationError;

/// The rank of an edge that never appears.
pub(super) const NEVER: u32 = u32::MAX;

pub(super) struct Skeleton<'a> {
    pub size: usize,
    pub edges: Vec<Edge>,
    ranks: Ranks,
    _account: Account<'a>,
}

enum Ranks {
    /// The lower triangle.
    Dense(Vec<u32>),
    /// For each vertex, where its neighbours start; and the neighbours in order, with their ranks.
    Sparse(Vec<usize>, Vec<[u32; 2]>),
}

impl<'a> Skeleton<'a> {
    pub fn new(
        size: usize,
        edges: Vec<Edge>,
        max_dim: usize,
        meter: &'a Meter,
    ) -> Result<Self, FiltrationError> {
        let mut account = meter.account();
        let pairs = size.saturating_mul(size) / 2;
        let is_dense = pairs <= 8 * edges.len();
        let index_bytes = if is_dense { 4 * pairs } else { 16 * edges.len() + 8 * size };
        account.set(if edges.len() < NEVER as usize {
            size_of_val(&edges[..]) + index_bytes
        } else {
            usize::MAX
        })?;
        let ranks = match max_dim {
            0 => Ranks::Dense(Vec::new()),
            _ if is_dense => {
                let mut ranks = vec![NEVER; pairs];
                edges
                    .iter()
                    .zip(0..)
                    .for_each(|(edge, rank)| ranks[cell(edge.ends[0], edge.ends[1])] = rank);
                Ranks::Dense(ranks)
            }
            _ => sparse(size, &edges),
        };
        Ok(Self { size, edges, ranks, _account: account })
    }

    pub fn is_dense(&self) -> bool {
        matches!(self.ranks, Ranks::Dense(_))
    }

    /// The rank of the edge between two different vertices.
    #[inline]
    pub fn rank(&self, a: u32, b: u32) -> u32 {
        match &self.ranks {
            Ranks::Dense(ranks) => ranks[cell(a.max(b), a.min(b))],
            Ranks::Sparse(..) => {
                let row = self.row(a);
                row.binary_search_by_key(&b, |&[vertex, _]| vertex)
                    .map_or(NEVER, |place| row[place][1])
            }
        }
    }

    /// The neighbours of a vertex with their ranks, if the graph is sparse.
    #[inline]
    pub fn row(&self, vertex: u32) -> &[[u32; 2]] {
        match &self.ranks {
            Ranks::Dense(_) => &[],
            Ranks::Sparse(starts, rows) => {
                &rows[starts[vertex as usize]..starts[vertex as usize + 1]]
            }
        }
    }

    /// The vertices that extend `simplex` by edges with ranks below `end`.
    pub fn extensions(&self, simplex: &[u32], end: u32) -> impl Iterator<Item = u32> {
        let all = 0..if self.is_dense() { self.size as u32 } else { 0 };
        let candidates = all.chain(self.row(simplex[0]).iter().map(|&[vertex, _]| vertex));
        candidates.filter(move |&vertex| {
            simplex.iter().all(|&other| other != vertex && self.rank(other, vertex) < end)
        })
    }

    /// The rank of the last edge of a simplex.
    #[inline]
    pub fn last_rank(&self, simplex: &[u32]) -> u32 {
        let mut last = 0;
        for (place, &high) in simplex.iter().enumerate() {
            simplex[..place].iter().for_each(|&low| last = last.max(self.rank(high, low)));
        }
        last
    }
}

#[inline(always)]
fn cell(high: u32, low: u32) -> usize {
    high as usize * (high as usize - 1) / 2 + low as usize
}

fn sparse(size: usize, edges: &[Edge]) -> Ranks {
    let mut starts = vec![0; size + 1];
    edges.iter().flat_map(|edge| edge.ends).for_each(|vertex| starts[vertex as usize] += 1);
    (1..=size).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
    let mut rows = vec![[0; 2]; 2 * edges.len()];
    for (&Edge { ends: [a, b], .. }, rank) in edges.iter().zip(0..) {
        for [from, to] in [[a, b], [b, a]] {
            starts[from as usize] -= 1;
            rows[starts[from as usize]] = [to, rank];
        }
    }
    starts
        .array_windows()
        .for_each(|&[start, end]| rows[start..end].sort_unstable_by_key(|&[vertex, _]| vertex));
    Ranks::Sparse(starts, rows)
}
