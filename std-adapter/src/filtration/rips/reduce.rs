//! Pairs the critical cells, one degree after the other.

use super::Class;
use super::cocycle::cocycle;
use super::flow::Flow;
use super::forest::{Cells, Forest};
use super::meter::Meter;
use super::skeleton::Skeleton;
use super::sweep::Sweep;
use crate::Bar;
use crate::filtration::FiltrationError;
use crate::filtration::field::Field;
use crate::support::UnionFind;

/// How many edges are searched at least, once a class of the top degree is alive.
const SHORTEST_WAVE: usize = 256;

pub(super) struct Reduction<'a> {
    pub skeleton: &'a Skeleton<'a>,
    pub field: Field,
    pub has_cocycles: bool,
    pub meter: &'a Meter<'a>,
}

impl<'a> Reduction<'a> {
    pub fn classes(
        &self,
        births: Option<&[f64]>,
        threshold: f64,
        max_dim: usize,
    ) -> Result<Vec<Class>, FiltrationError> {
        let (mut classes, edges) = (Vec::new(), &self.skeleton.edges);
        let Some(depth) = max_dim.checked_sub(1) else {
            self.components(0..edges.len() as u32, births, threshold, &mut classes);
            return Ok(classes);
        };
        let (sweep, mut forest) =
            (Sweep::new(self.skeleton, max_dim, self.meter), Forest::default());
        let critical =
            forest.extend(0..edges.len(), depth, sweep.run(0..edges.len(), depth, depth)?);
        let mut starters = self.components(
            critical[0].iter().map(|(rank, _)| rank),
            births,
            threshold,
            &mut classes,
        );
        for cells in &critical[1..] {
            let mut degree = Degree::new(self, &starters, &mut classes);
            let mut next = Cells::new(cells.size);
            for (rank, cell) in cells.iter() {
                if !degree.try_to_kill(&forest, rank, cell)? {
                    next.push(rank, cell.iter().copied());
                }
            }
            degree.finish(&forest)?;
            starters = next;
        }
        drop((forest, critical));
        self.top_degree(&sweep, Degree::new(self, &starters, &mut classes), max_dim)?;
        Ok(classes)
    }

    /// Degree 0. Returns the edges that close a loop instead.
    fn components(
        &self,
        ranks: impl Iterator<Item = u32>,
        births: Option<&[f64]>,
        threshold: f64,
        classes: &mut Vec<Class>,
    ) -> Cells {
        let birth = |vertex: u32| births.map_or(0.0, |births| births[vertex as usize]);
        let class = |vertex, death: Option<(f64, Vec<u32>)>| {
            let (level, death) = death.unzip();
            Class {
                degree: 0,
                bar: Bar { birth: birth(vertex), death: level },
                birth: vec![vertex],
                death,
                cocycle: Vec::new(),
            }
        };
        let (mut sets, mut loops) = (UnionFind::new(self.skeleton.size), Cells::new(2));
        for rank in ranks {
            let super::edges::Edge { value, ends } = self.skeleton.edges[rank as usize];
            match sets.join(ends, birth) {
                Some(younger) if birth(younger) < value => {
                    classes.push(class(younger, Some((value, vec![ends[1], ends[0]]))));
                }
                Some(_) => {}
                None => loops.push(rank, ends.into_iter()),
            }
        }
        let survivors = (0..self.skeleton.size as u32)
            .filter(|&vertex| sets.find(vertex) == vertex && birth(vertex) <= threshold);
        classes.extend(survivors.map(|vertex| class(vertex, None)));
        loops
    }

    /// The cells above the top degree start nothing of interest, and are by far the most work. So
    /// they are searched for in waves, and only while a class is alive.
    fn top_degree(
        &self,
        sweep: &Sweep<'a>,
        mut degree: Degree,
        depth: usize,
    ) -> Result<(), FiltrationError> {
        let (mut forest, total) = (Forest::default(), self.skeleton.edges.len());
        let (mut end, mut since) = (0, 0);
        while let Some(birth) = degree.oldest_birth().filter(|_| end < total) {
            let start = end.max(birth as usize);
            if start > end {
                since = start;
            }
            end = if sweep.can_resume() {
                total.min(start + SHORTEST_WAVE.max((start - since) / 8))
            } else {
                total
            };
            let cells = forest
                .extend(start..end, depth, sweep.run(start..end, depth, depth)?)
                .swap_remove(depth);
            cells
                .iter()
                .try_for_each(|(rank, cell)| degree.try_to_kill(&forest, rank, cell).map(drop))?;
        }
        degree.finish(&forest)
    }
}

/// The classes of one degree.
struct Degree<'a, 'b> {
    reduction: &'b Reduction<'a>,
    /// The simplices that start them, in order.
    starters: &'b Cells,
    flow: Flow<'a>,
    /// All before this one have died.
    oldest: usize,
    classes: &'b mut Vec<Class>,
}

impl<'a, 'b> Degree<'a, 'b> {
    fn new(reduction: &'b Reduction<'a>, starters: &'b Cells, classes: &'b mut Vec<Class>) -> Self {
        let flow =
            Flow::new(reduction.skeleton, starters.size - 1, reduction.field, reduction.meter);
        Self { reduction, starters, flow, oldest: 0, classes }
    }

    /// The rank at which the oldest class that has not died starts, or will.
    fn oldest_birth(&self) -> Option<u32> {
        self.starters.get(self.oldest).map(|(rank, _)| rank)
    }

    fn advance_to(&mut self, rank: u32) -> Result<(), FiltrationError> {
        while let Some((_, simplex)) =
            self.starters.get(self.flow.chains.classes()).filter(|&(birth, _)| birth <= rank)
        {
            self.flow.add_class(simplex)?;
        }
        (self.flow.rank, self.flow.horizon) = (rank, self.oldest_birth().unwrap_or(u32::MAX));
        Ok(())
    }

    /// Adds a critical cell one size up, and says whether that ends a class.
    fn try_to_kill(
        &mut self,
        forest: &Forest,
        rank: u32,
        cell: &[u32],
    ) -> Result<bool, FiltrationError> {
        self.advance_to(rank)?;
        if rank < self.flow.horizon {
            return Ok(false);
        }
        let boundary = self.flow.boundary(forest, cell)?;
        let Some(class) = self.flow.chains.youngest(boundary) else { return Ok(false) };
        self.record(forest, class, Some((rank, cell)))?;
        self.flow.chains.kill(boundary);
        let born = self.flow.chains.classes();
        self.oldest =
            (self.oldest..born).find(|&class| self.flow.chains.is_alive(class)).unwrap_or(born);
        if self.oldest == born {
            self.flow.forget();
        }
        Ok(true)
    }

    fn finish(mut self, forest: &Forest) -> Result<(), FiltrationError> {
        self.advance_to(self.reduction.skeleton.edges.len() as u32)?;
        (self.oldest..self.flow.chains.classes()).try_for_each(|class| {
            if self.flow.chains.is_alive(class) { self.record(forest, class, None) } else { Ok(()) }
        })
    }

    fn record(
        &mut self,
        forest: &Forest,
        class: usize,
        death: Option<(u32, &[u32])>,
    ) -> Result<(), FiltrationError> {
        let (edges, Some((rank, birth))) =
            (&self.reduction.skeleton.edges, self.starters.get(class))
        else {
            return Ok(());
        };
        let bar = Bar {
            birth: edges[rank as usize].value,
            death: death.map(|(rank, _)| edges[rank as usize].value),
        };
        if bar.death == Some(bar.birth) {
            return Ok(());
        }
        let cocycle = if self.reduction.has_cocycles {
            let end =
                edges.partition_point(|edge| bar.death.is_none_or(|death| edge.value < death));
            cocycle(&mut self.flow, forest, self.starters, class, end as u32, self.reduction.meter)?
        } else {
            Vec::new()
        };
        self.classes.push(Class {
            degree: birth.len() - 1,
            bar,
            birth: birth.to_vec(),
            death: death.map(|(_, cell)| cell.to_vec()),
            cocycle,
        });
        Ok(())
    }
}
