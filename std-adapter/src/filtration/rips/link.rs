//! The search of one link, on sets of vertices held as bits.

use super::forest::{Branch, Piece};
use crate::filtration::FiltrationError;

/// Which vertices are adjacent so far.
pub(super) struct Adjacency {
    words: usize,
    bits: Vec<u64>,
}

impl Adjacency {
    pub fn bytes(size: usize) -> usize {
        size.saturating_mul(size.div_ceil(64) * 8)
    }

    pub fn new(size: usize) -> Self {
        Self { words: size.div_ceil(64), bits: vec![0; size * size.div_ceil(64)] }
    }

    #[inline(always)]
    pub fn join(&mut self, [a, b]: [u32; 2]) {
        self.bits[a as usize * self.words + b as usize / 64] |= 1 << (b % 64);
        self.bits[b as usize * self.words + a as usize / 64] |= 1 << (a % 64);
    }

    #[inline(always)]
    fn row(&self, vertex: u32) -> &[u64] {
        &self.bits[vertex as usize * self.words..][..self.words]
    }
}

/// 64 vertices of a set. A set is a list of the words that are not empty, so a small one is quick.
#[derive(Clone, Copy, Default)]
struct Word {
    place: usize,
    bits: u64,
}

impl Word {
    #[inline(always)]
    fn first(self) -> u32 {
        self.place as u32 * 64 + self.bits.trailing_zeros()
    }
}

/// A set of vertices in a buffer that is never too short, so that words are kept without branching.
#[derive(Clone)]
struct Set {
    words: Vec<Word>,
    length: usize,
}

impl Set {
    #[inline(always)]
    fn words(&self) -> &[Word] {
        &self.words[..self.length]
    }

    #[inline(always)]
    fn fill(&mut self, words: impl Iterator<Item = Word>) {
        let mut length = 0;
        for word in words {
            self.words[length] = word;
            length += usize::from(word.bits != 0);
        }
        self.length = length;
    }

    #[inline(always)]
    fn keep(&mut self, mask: impl Fn(usize) -> u64) {
        let mut length = 0;
        for at in 0..self.length {
            let Word { place, bits } = self.words[at];
            self.words[length] = Word { place, bits: bits & mask(place) };
            length += usize::from(self.words[length].bits != 0);
        }
        self.length = length;
    }
}

/// One node of the search that is still open.
#[derive(Clone)]
struct Level {
    /// The vertices that can extend the node's simplex.
    set: Set,
    pivot: u32,
    /// The word of the set at which to look for the next vertex that the pivot misses.
    cursor: usize,
    /// Where the node's next child goes in the tree.
    slot: usize,
}

pub(super) struct Search {
    levels: Vec<Level>,
    hopefuls: Set,
    /// The deepest level of any search of this computation. A poor pivot costs little there.
    final_level: usize,
    /// The ends of the edge, and the vertices of the open nodes.
    path: Vec<u32>,
}

impl Search {
    /// For simplices of up to `depth` vertices besides the edge's.
    pub fn new(size: usize, depth: usize, max_dim: usize) -> Self {
        let set = Set { words: vec![Word::default(); size.div_ceil(64)], length: 0 };
        Self {
            levels: vec![Level { set: set.clone(), pivot: 0, cursor: 0, slot: 0 }; depth],
            hopefuls: set,
            final_level: max_dim - 1,
            path: Vec::new(),
        }
    }

    /// Adds the tree and the critical cells of an edge to `piece`. `names` are the vertices' own numbers.
    #[inline(always)]
    pub fn run(
        &mut self,
        adjacency: &Adjacency,
        names: &[u32],
        rank: u32,
        ends: [u32; 2],
        piece: &mut Piece,
    ) -> Result<Branch, FiltrationError> {
        let common = adjacency.row(ends[0]).iter().zip(adjacency.row(ends[1])).map(|(a, b)| a & b);
        let is_critical = match self.levels.first_mut() {
            None => common.into_iter().all(|bits| bits == 0),
            Some(root) => {
                root.set.fill(common.enumerate().map(|(place, bits)| Word { place, bits }));
                root.set.length == 0
            }
        };
        if is_critical {
            piece.add_critical(rank, ends.iter().map(|&end| names[end as usize]));
        }
        if is_critical || self.levels.is_empty() {
            return Ok(Branch::CRITICAL);
        }
        self.path.clear();
        self.path.extend(ends);
        let (root, is_open) = self.open(0, adjacency, names, piece);
        let mut open = usize::from(is_open);
        while let Some(depth) = open.checked_sub(1) {
            let Some(vertex) = self.levels[depth].take_missed(adjacency) else {
                open -= 1;
                continue;
            };
            self.path.truncate(2 + depth);
            self.path.push(vertex);
            let (row, (above, below)) =
                (adjacency.row(vertex), self.levels.split_at_mut(depth + 1));
            let shared = above[depth]
                .set
                .words()
                .iter()
                .map(|&Word { place, bits }| Word { place, bits: bits & row[place] });
            let (has_children, slot) = (!below.is_empty(), above[depth].slot);
            let is_critical = match below.first_mut() {
                None => shared.into_iter().all(|word| word.bits == 0),
                Some(child) => {
                    child.set.fill(shared);
                    child.set.length == 0
                }
            };
            if is_critical {
                piece.add_critical(rank, self.path.iter().map(|&vertex| names[vertex as usize]));
                piece.check(rank)?;
            }
            if has_children {
                let (branch, is_open) = if is_critical {
                    (Branch::CRITICAL, false)
                } else {
                    self.open(depth + 1, adjacency, names, piece)
                };
                self.levels[depth].slot = piece.set_child(slot, names[vertex as usize], branch);
                open += usize::from(is_open);
                piece.check(rank)?;
            }
        }
        Ok(root)
    }

    /// Chooses the pivot of a node, and says whether that misses any vertex.
    #[inline(always)]
    fn open(
        &mut self,
        depth: usize,
        adjacency: &Adjacency,
        names: &[u32],
        piece: &mut Piece,
    ) -> (Branch, bool) {
        let is_last = depth + 1 == self.levels.len();
        let level = &mut self.levels[depth];
        let (pivot, missed) =
            pivot(level.set.words(), &mut self.hopefuls, adjacency, depth < self.final_level);
        let (branch, slot) =
            piece.add_node(names[pivot as usize], if is_last { 0 } else { missed });
        (level.pivot, level.cursor, level.slot) = (pivot, 0, slot);
        (branch, missed > 0)
    }
}

impl Level {
    /// Takes the lowest vertex that the pivot is not adjacent to out of the set.
    #[inline(always)]
    fn take_missed(&mut self, adjacency: &Adjacency) -> Option<u32> {
        let row = adjacency.row(self.pivot);
        while let Some(word) = self.set.words[..self.set.length].get_mut(self.cursor) {
            let missed = missed_in(*word, self.pivot, row);
            if missed.bits != 0 {
                word.bits ^= missed.bits & missed.bits.wrapping_neg();
                return Some(missed.first());
            }
            self.cursor += 1;
        }
        None
    }
}

#[inline(always)]
fn missed_in(Word { place, bits }: Word, vertex: u32, row: &[u64]) -> Word {
    let own = u64::from(place == vertex as usize / 64) << (vertex % 64);
    Word { place, bits: bits & !row[place] & !own }
}

/// A vertex that is adjacent to most others of the set, and how many it misses.
#[inline(always)]
fn pivot(set: &[Word], hopefuls: &mut Set, adjacency: &Adjacency, is_thorough: bool) -> (u32, u32) {
    let misses = |vertex| {
        let row = adjacency.row(vertex);
        set.iter().map(|word| (word.bits & !row[word.place]).count_ones()).sum::<u32>() - 1
    };
    // A vertex that misses none is adjacent to both ends of every pair that was found apart.
    // So each failed try leaves fewer to try, and those are nearer the middle.
    let mut best = (u32::MAX, 0);
    hopefuls.fill(set.iter().copied());
    while let Some(vertex) = hopefuls.words().get(hopefuls.length / 2).map(|word| word.first()) {
        let (row, missed) = (adjacency.row(vertex), misses(vertex));
        best = best.min((missed, vertex));
        if missed == 0 {
            return (vertex, 0);
        }
        let Some(apart) =
            set.iter().map(|&word| missed_in(word, vertex, row)).find(|word| word.bits != 0)
        else {
            break;
        };
        let other = adjacency.row(apart.first());
        hopefuls.keep(|place| row[place] & other[place]);
    }
    if is_thorough {
        for mut word in set.iter().copied() {
            while word.bits != 0 && best.0 > 1 {
                best = best.min((misses(word.first()), word.first()));
                word.bits &= word.bits - 1;
            }
        }
    }
    (best.1, best.0)
}
