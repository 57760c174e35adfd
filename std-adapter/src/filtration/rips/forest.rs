//! The Morse matching, as a tree of pivots for each edge.
//!
//! A simplex descends from the root of its last edge. At a node, if it has the pivot or could
//! take it in, that is its partner. Otherwise it goes on to the child for its lowest vertex that
//! the pivot misses. A simplex that ends at a node without a pivot is critical.

use std::ops::Range;

use super::meter::{Account, Meter};
use super::skeleton::Skeleton;
use crate::filtration::FiltrationError;

const LEAF: u32 = 1 << 31;
/// A search looks at the budget and the watcher once in so many steps.
const STEPS_BETWEEN_CHECKS: u32 = 1 << 14;

/// A node: where it lies in its piece, or if it has no children just its pivot.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Branch(u32);

impl Branch {
    pub const CRITICAL: Self = Self(u32::MAX);
}

/// Simplices of one size, each after the rank of its last edge.
#[derive(Clone, Default)]
pub(super) struct Cells {
    pub size: usize,
    words: Vec<u32>,
}

impl Cells {
    pub fn new(size: usize) -> Self {
        Self { size, words: Vec::new() }
    }

    pub fn push(&mut self, rank: u32, vertices: impl Iterator<Item = u32>) {
        self.words.push(rank);
        self.words.extend(vertices);
        let start = self.words.len() - self.size;
        self.words[start..].sort_unstable();
    }

    pub fn get(&self, place: usize) -> Option<(u32, &[u32])> {
        self.words.chunks_exact(self.size + 1).nth(place).map(|cell| (cell[0], &cell[1..]))
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &[u32])> {
        self.words.chunks_exact(self.size + 1).map(|cell| (cell[0], &cell[1..]))
    }
}

/// What the search of some edges found.
pub(super) struct Piece<'a> {
    /// Each node is its pivot, its number of children, and a vertex and a branch for each.
    nodes: Vec<u32>,
    roots: Vec<(u32, Branch)>,
    /// By the number of vertices besides the edge's.
    critical: Vec<Cells>,
    steps: u32,
    degree_and_total: [usize; 2],
    meter: &'a Meter<'a>,
    account: Account<'a>,
}

impl<'a> Piece<'a> {
    pub fn new(depth: usize, degree: usize, edges: usize, meter: &'a Meter) -> Self {
        let critical = (0..=depth).map(|extra| Cells::new(2 + extra)).collect();
        Self {
            nodes: Vec::new(),
            roots: Vec::new(),
            critical,
            steps: 0,
            degree_and_total: [degree, edges],
            meter,
            account: meter.account(),
        }
    }

    #[inline(always)]
    pub fn add_root(&mut self, rank: u32, root: Branch) {
        if self.critical.len() > 1 {
            self.roots.push((rank, root));
        }
    }

    pub fn add_critical(&mut self, rank: u32, vertices: impl ExactSizeIterator<Item = u32>) {
        self.critical[vertices.len() - 2].push(rank, vertices);
    }

    /// Also returns the slot of its first child.
    #[inline(always)]
    pub fn add_node(&mut self, pivot: u32, children: u32) -> (Branch, usize) {
        if children == 0 {
            return (Branch(LEAF | pivot), 0);
        }
        let start = self.nodes.len();
        self.nodes.extend([pivot, children]);
        self.nodes.resize(start + 2 + 2 * children as usize, 0);
        (Branch(start as u32), start + 2)
    }

    /// Returns the next slot.
    #[inline(always)]
    pub fn set_child(&mut self, slot: usize, vertex: u32, branch: Branch) -> usize {
        (self.nodes[slot], self.nodes[slot + 1]) = (vertex, branch.0);
        slot + 2
    }

    #[inline(always)]
    pub fn check(&mut self, rank: u32) -> Result<(), FiltrationError> {
        self.steps += 1;
        if self.steps < STEPS_BETWEEN_CHECKS { Ok(()) } else { self.settle(rank) }
    }

    #[cold]
    pub fn settle(&mut self, rank: u32) -> Result<(), FiltrationError> {
        // The critical cells are copied once more, into order.
        let words = self.nodes.len()
            + 4 * self.roots.len()
            + self.critical.iter().map(|cells| 4 * cells.words.len()).sum::<usize>();
        self.steps = 0;
        self.account.set(if self.nodes.len() < LEAF as usize / 2 {
            4 * words
        } else {
            usize::MAX
        })?;
        self.meter.report(self.degree_and_total[0], rank as usize, self.degree_and_total[1])
    }
}

/// The trees of consecutive edges.
#[derive(Default)]
pub(super) struct Forest<'a> {
    first_rank: usize,
    /// The piece and the root of each edge.
    roots: Vec<(u32, Branch)>,
    pieces: Vec<Piece<'a>>,
}

/// The part that a simplex has in the matching.
pub(super) enum Partner {
    /// It is paired with one of its facets.
    Facet,
    /// It is paired with the simplex that has this vertex too.
    With(u32),
    None,
}

impl<'a> Forest<'a> {
    /// Takes in the pieces of the edges that follow its own, or else starts anew with them.
    /// It returns their critical cells in order, by the number of vertices besides the edge's.
    pub fn extend(
        &mut self,
        ranks: Range<usize>,
        depth: usize,
        mut pieces: Vec<Piece<'a>>,
    ) -> Vec<Cells> {
        if ranks.start != self.first_rank + self.roots.len() {
            *self = Self { first_rank: ranks.start, ..Self::default() };
        }
        let in_order = |extra: usize| {
            let mut cells: Vec<_> = pieces
                .iter()
                .flat_map(|piece| piece.critical[extra].words.chunks_exact(3 + extra))
                .collect();
            cells.sort_by_key(|cell| cell[0]);
            Cells { size: 2 + extra, words: cells.concat() }
        };
        let critical = (0..=depth).map(in_order).collect();
        if depth > 0 {
            self.roots.resize(ranks.end - self.first_rank, (0, Branch::CRITICAL));
        }
        for (piece, number) in pieces.iter_mut().zip(self.pieces.len() as u32..) {
            std::mem::take(&mut piece.roots).into_iter().for_each(|(rank, root)| {
                self.roots[rank as usize - self.first_rank] = (number, root);
            });
            piece.critical = Vec::new();
        }
        self.pieces.extend(pieces);
        critical
    }

    /// `rest` is room to work in.
    #[inline]
    pub fn partner(
        &self,
        skeleton: &Skeleton,
        simplex: &[u32],
        rank: u32,
        rest: &mut Vec<u32>,
    ) -> Partner {
        let ((piece, mut branch), ends) =
            (self.roots[rank as usize - self.first_rank], skeleton.edges[rank as usize].ends);
        let nodes = &self.pieces[piece as usize].nodes;
        rest.clear();
        rest.extend(simplex.iter().filter(|vertex| !ends.contains(vertex)));
        while branch != Branch::CRITICAL {
            let (pivot, children) = match nodes.get(branch.0 as usize..) {
                Some([pivot, count, children @ ..]) => {
                    (*pivot, children[..2 * *count as usize].as_chunks().0)
                }
                _ => (branch.0 ^ LEAF, &[][..]),
            };
            if rest.contains(&pivot) {
                return Partner::Facet;
            }
            let child = |(place, vertex)| {
                Some((place, children.binary_search_by_key(vertex, |&[vertex, _]| vertex).ok()?))
            };
            let Some((place, child)) = rest.iter().enumerate().find_map(child) else {
                return Partner::With(pivot);
            };
            rest.remove(place);
            branch = Branch(children[child][1]);
        }
        Partner::None
    }
}
