//! Which classes a simplex stands for.
//!
//! A critical simplex that started a class stands for it. One that is paired with a larger simplex
//! stands for the rest of that one's boundary. All others stand for nothing, and so does any that
//! is older than every living class.

use hashbrown::HashTable;

use super::chains::{Chain, Chains};
use super::forest::{Forest, Partner};
use super::meter::{Account, Meter};
use super::skeleton::Skeleton;
use crate::filtration::field::Field;
use crate::filtration::{FiltrationError, simplex_hash};

const STEPS_BETWEEN_CHECKS: usize = 1 << 12;

/// The chains of the simplices of one size that have been followed.
struct Memo {
    size: usize,
    simplices: Vec<u32>,
    table: HashTable<(u32, Chain)>,
}

impl Memo {
    fn get(&self, simplex: &[u32]) -> Option<Chain> {
        let is_same = |&(place, _): &(u32, Chain)| {
            self.simplices[place as usize * self.size..].iter().zip(simplex).all(|(a, b)| a == b)
        };
        self.table.find(simplex_hash(simplex), is_same).map(|&(_, chain)| chain)
    }

    fn insert(&mut self, simplex: &[u32], chain: Chain) {
        let place = self.table.len() as u32;
        self.simplices.extend_from_slice(simplex);
        self.table.insert_unique(simplex_hash(simplex), (place, chain), |&(place, _)| {
            simplex_hash(&self.simplices[place as usize * self.size..][..self.size])
        });
    }
}

/// A simplex whose facets are being followed.
struct Frame {
    /// The place of the vertex whose facet is waited for, and not followed.
    partner: Option<usize>,
    next: usize,
}

pub(super) struct Flow<'a> {
    pub skeleton: &'a Skeleton<'a>,
    pub chains: Chains,
    /// The rank at which the oldest living class was born.
    pub horizon: u32,
    memo: Memo,
    frames: Vec<Frame>,
    /// The vertices of each frame's simplex, and the chains of the facets that are done.
    vertices: Vec<u32>,
    parts: Vec<(Chain, usize)>,
    facet: Vec<u32>,
    scratch: Vec<u32>,
    /// The rank that has been reached, for the watcher.
    pub rank: u32,
    steps: usize,
    meter: &'a Meter<'a>,
    account: Account<'a>,
}

impl<'a> Flow<'a> {
    pub fn new(skeleton: &'a Skeleton, degree: usize, field: Field, meter: &'a Meter) -> Self {
        Self {
            skeleton,
            chains: Chains::new(field),
            horizon: 0,
            memo: Memo { size: degree + 1, simplices: Vec::new(), table: HashTable::new() },
            frames: Vec::new(),
            vertices: Vec::new(),
            parts: Vec::new(),
            facet: Vec::new(),
            scratch: Vec::new(),
            rank: 0,
            steps: 0,
            meter,
            account: meter.account(),
        }
    }

    /// Starts a class.
    pub fn add_class(&mut self, simplex: &[u32]) -> Result<(), FiltrationError> {
        self.memo.insert(simplex, self.chains.new_class());
        self.step()
    }

    /// Drops what was followed. That loses nothing while no class is alive.
    pub fn forget(&mut self) {
        (self.memo.simplices, self.memo.table) = Default::default();
    }

    /// What the boundary of a simplex one size up stands for.
    pub fn boundary(&mut self, forest: &Forest, cell: &[u32]) -> Result<Chain, FiltrationError> {
        self.vertices.extend_from_slice(cell);
        self.frames.push(Frame { partner: None, next: 0 });
        self.follow(forest)
    }

    /// What a simplex stands for.
    pub fn chain(&mut self, forest: &Forest, simplex: &[u32]) -> Result<Chain, FiltrationError> {
        self.facet.clear();
        self.facet.extend_from_slice(simplex);
        self.visit(forest).map_or_else(|| self.follow(forest), Ok)
    }

    /// Works off the frames. Paths can be millions of steps long, so this does not recurse.
    fn follow(&mut self, forest: &Forest) -> Result<Chain, FiltrationError> {
        let (size, mut chain) = (self.memo.size + 1, Chain::ZERO);
        while let Some(frame) = self.frames.last_mut() {
            frame.next += usize::from(frame.partner == Some(frame.next));
            let Frame { partner, next } = *frame;
            if next < size {
                frame.next += 1;
                self.take_facet(next);
                // The sign is that of the facet, relative to the opposite of the one that is waited for.
                self.parts.push((Chain::ZERO, next + partner.map_or(0, |place| place + 1)));
                let Some(known) = self.visit(forest) else { continue };
                chain = known;
            } else {
                let first = self.parts.len() + usize::from(partner.is_some()) - size;
                chain = self.chains.sum(&self.parts[first..]);
                if let Some(place) = partner {
                    self.take_facet(place);
                    self.memo.insert(&self.facet, chain);
                }
                self.parts.truncate(first);
                self.vertices.truncate(self.vertices.len() - size);
                self.frames.pop();
                self.step()?;
            }
            self.parts.last_mut().into_iter().for_each(|part| part.0 = chain);
        }
        Ok(chain)
    }

    /// Sets `facet` to the top frame's simplex without one vertex.
    #[inline]
    fn take_facet(&mut self, place: usize) {
        let simplex = &self.vertices[self.vertices.len() - self.memo.size - 1..];
        self.facet.clear();
        self.facet.extend((0..self.memo.size).map(|at| simplex[at + usize::from(at >= place)]));
    }

    /// The chain of `facet` if it is known. Otherwise it opens a frame for it.
    #[inline]
    fn visit(&mut self, forest: &Forest) -> Option<Chain> {
        let rank = self.skeleton.last_rank(&self.facet);
        if rank < self.horizon {
            return Some(Chain::ZERO);
        }
        match forest.partner(self.skeleton, &self.facet, rank, &mut self.scratch) {
            Partner::Facet => Some(Chain::ZERO),
            Partner::None => Some(self.memo.get(&self.facet).unwrap_or(Chain::ZERO)),
            Partner::With(vertex) => self.memo.get(&self.facet).or_else(|| {
                let place = self.facet.partition_point(|&other| other < vertex);
                self.vertices.extend(
                    self.facet[..place].iter().chain([&vertex]).chain(&self.facet[place..]),
                );
                self.frames.push(Frame { partner: Some(place), next: 0 });
                None
            }),
        }
    }

    #[inline]
    fn step(&mut self) -> Result<(), FiltrationError> {
        self.steps += 1;
        if !self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            return Ok(());
        }
        // A table that grows holds its old and its new slots at once.
        let words =
            self.memo.simplices.capacity() + self.vertices.capacity() + 4 * self.parts.capacity();
        self.account.set(self.chains.bytes() + 4 * words + 48 * self.memo.table.capacity())?;
        self.meter.report(self.memo.size - 1, self.rank as usize, self.skeleton.edges.len())
    }
}
