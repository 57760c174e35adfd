//! Searches the links of many edges, on all threads.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

use super::forest::Piece;
use super::link::{Adjacency, Search};
use super::meter::{Account, Meter};
use super::region::Region;
use super::skeleton::Skeleton;
use crate::filtration::FiltrationError;

const TASKS_A_THREAD: usize = 16;

pub(super) struct Sweep<'a> {
    skeleton: &'a Skeleton<'a>,
    meter: &'a Meter<'a>,
    max_dim: usize,
    regions: Vec<Region>,
    /// For a graph of one region: matrices that have the edges up to some rank.
    idle: Mutex<Vec<(usize, Adjacency, Account<'a>)>>,
}

impl<'a> Sweep<'a> {
    pub fn new(skeleton: &'a Skeleton, max_dim: usize, meter: &'a Meter) -> Self {
        Self { skeleton, meter, max_dim, regions: Region::cover(skeleton), idle: Mutex::default() }
    }

    /// Whether searching a few edges at a time costs no more than all at once.
    pub fn can_resume(&self) -> bool {
        self.regions.first().is_some_and(|region| region.owned.is_none())
    }

    /// Searches the edges with these ranks for cells of up to `depth` more vertices. Every depth
    /// finds the same matching, as far as it goes.
    pub fn run(
        &self,
        ranks: Range<usize>,
        depth: usize,
        degree: usize,
    ) -> Result<Vec<Piece<'a>>, FiltrationError> {
        let new_piece = || Piece::new(depth, degree, self.skeleton.edges.len(), self.meter);
        if !self.can_resume() {
            return self
                .regions
                .par_iter()
                .map(|region| self.in_region(region, &ranks, depth, new_piece()))
                .collect();
        }
        // Without depth, an edge takes no longer than adding it to another thread's matrix would.
        let threads = if depth == 0 { 1 } else { rayon::current_num_threads() };
        let (share, next) =
            (ranks.len().div_ceil(threads * TASKS_A_THREAD).max(16), AtomicUsize::new(ranks.start));
        let work = |_| {
            let (mut joined, mut adjacency, account) = self.matrix_up_to(ranks.start)?;
            let (mut pieces, edges) = (Vec::new(), &self.skeleton.edges);
            while let Some(start) =
                Some(next.fetch_add(share, Ordering::Relaxed)).filter(|&start| start < ranks.end)
            {
                let steps = joined..(start + share).min(ranks.end);
                joined = steps.end;
                let steps = steps.map(|rank| (rank as u32, edges[rank].ends, rank >= start));
                pieces.push(Arch::new().dispatch(Task {
                    steps,
                    adjacency: &mut adjacency,
                    names: &self.regions[0].vertices,
                    depth,
                    max_dim: self.max_dim,
                    piece: new_piece(),
                })?);
            }
            self.idle
                .lock()
                .into_iter()
                .zip([(joined, adjacency, account)])
                .for_each(|(mut idle, matrix)| idle.push(matrix));
            Ok(pieces)
        };
        let pieces: Vec<_> =
            (0..threads).into_par_iter().map(work).collect::<Result<_, FiltrationError>>()?;
        Ok(pieces.into_iter().flatten().collect())
    }

    fn matrix_up_to(
        &self,
        rank: usize,
    ) -> Result<(usize, Adjacency, Account<'a>), FiltrationError> {
        if let Some(matrix) =
            self.idle.lock().ok().and_then(|mut idle| idle.pop()).filter(|matrix| matrix.0 <= rank)
        {
            return Ok(matrix);
        }
        let mut account = self.meter.account();
        account.set(Adjacency::bytes(self.skeleton.size))?;
        Ok((0, Adjacency::new(self.skeleton.size), account))
    }

    fn in_region(
        &self,
        region: &Region,
        ranks: &Range<usize>,
        depth: usize,
        piece: Piece<'a>,
    ) -> Result<Piece<'a>, FiltrationError> {
        let mut account = self.meter.account();
        account.set(Adjacency::bytes(region.vertices.len()))?;
        let mut owned = region.owned.iter().flatten().peekable();
        let steps = region.edges(self.skeleton).into_iter().map(|(rank, ends)| {
            (rank, ends, owned.next_if_eq(&&rank).is_some() && ranks.contains(&(rank as usize)))
        });
        Arch::new().dispatch(Task {
            steps,
            adjacency: &mut Adjacency::new(region.vertices.len()),
            names: &region.vertices,
            depth,
            max_dim: self.max_dim,
            piece,
        })
    }
}

/// Edges to add in turn, each with whether its link is to be searched first.
struct Task<'a, 'b, I> {
    steps: I,
    adjacency: &'b mut Adjacency,
    names: &'b [u32],
    depth: usize,
    max_dim: usize,
    piece: Piece<'a>,
}

/// All is inlined into this, which is compiled for each processor: counting bits is most of the work.
impl<'a, I: Iterator<Item = (u32, [u32; 2], bool)>> WithSimd for Task<'a, '_, I> {
    type Output = Result<Piece<'a>, FiltrationError>;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> Self::Output {
        let (mut search, mut last) = (Search::new(self.names.len(), self.depth, self.max_dim), 0);
        for (rank, ends, is_searched) in self.steps {
            if is_searched {
                let root = search.run(self.adjacency, self.names, rank, ends, &mut self.piece)?;
                self.piece.add_root(rank, root);
                self.piece.check(rank)?;
            }
            self.adjacency.join(ends);
            last = rank;
        }
        self.piece.settle(last).map(|()| self.piece)
    }
}
