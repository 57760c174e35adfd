//! The edges of a space that matter, in order.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::meter::Meter;
use crate::filtration::FiltrationError;
use crate::space::{Cells, Space, SpaceError};
use crate::support::{Budget, extent, ordinal};

/// What an edge takes in all the structures together, before any search.
pub(super) const BYTES_AN_EDGE: usize = 48;
const BYTES_A_POINT: usize = 256;
const ROWS_A_TASK: usize = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub value: f64,
    /// The higher vertex first.
    pub ends: [u32; 2],
}

pub(super) fn sorted<S: Space + ?Sized>(
    space: &S,
    births: Option<&[f64]>,
    threshold: f64,
    max_dim: usize,
    meter: &Meter,
) -> Result<Vec<Edge>, FiltrationError> {
    meter.afford(space.size().saturating_mul(BYTES_A_POINT))?;
    let edge = |a: usize, b: usize, distance: f64| Edge {
        // A NaN must stay one, to be refused.
        value: births.map_or(distance, |births| {
            Some(births[a].max(births[b])).filter(|&birth| birth > distance).unwrap_or(distance)
        }),
        ends: [a.max(b) as u32, a.min(b) as u32],
    };
    let between = |a, b| edge(a, b, space.distance(a, b));
    let pieces = match space.edges() {
        Some(listed) => {
            meter.afford(listed.len().saturating_mul(BYTES_AN_EDGE))?;
            vec![
                listed
                    .iter()
                    .map(|&([a, b], weight)| edge(a, b, weight))
                    .filter(|edge| edge.value <= threshold)
                    .collect(),
            ]
        }
        None if max_dim == 0 && threshold == f64::INFINITY => {
            vec![spanning_forest(space.size(), between, meter)?]
        }
        None => {
            let limit =
                enclosing_radius(space.size(), threshold.min(f64::MAX), |a, b| between(a, b).value);
            within(space, limit, between, meter)?
        }
    };
    let lowest = if births.is_some() { f64::MIN } else { 0.0 };
    match pieces.iter().flatten().find(|edge| edge.value.is_nan() || edge.value < lowest) {
        Some(&Edge { value, ends: [row, column] }) => {
            Err(SpaceError::Distance { row: row as usize, column: column as usize, value }.into())
        }
        None => Ok(in_order(pieces)),
    }
}

/// Once some point is joined to all others the complex is a cone, and stays one.
fn enclosing_radius(size: usize, mut radius: f64, value: impl Fn(usize, usize) -> f64) -> f64 {
    // The points that were too far from others are likely to be too far from the next.
    let mut outliers = Vec::new();
    for centre in 0..size {
        let is_too_far = |&point: &usize| point != centre && value(centre, point) > radius;
        if outliers.iter().rev().take(32).any(is_too_far) {
            continue;
        }
        let reach =
            (0..size).filter(|&point| point != centre).map(|point| (point, value(centre, point)));
        if let Some((farthest, reach)) = reach.max_by(|a, b| a.1.total_cmp(&b.1)) {
            radius = radius.min(reach);
            outliers.push(farthest);
        }
    }
    radius
}

fn within<S: Space + ?Sized>(
    space: &S,
    limit: f64,
    between: impl Fn(usize, usize) -> Edge + Sync,
    meter: &Meter,
) -> Result<Vec<Vec<Edge>>, FiltrationError> {
    let size = space.size();
    // A sample of the pairs refuses a hopeless size before any memory is taken.
    let sample = (1..=size.min(4096))
        .map(|step| (step * 7919 % size, (step * step * 104_729 + 1) % size))
        .filter(|(a, b)| a != b);
    let near = sample.filter(|&(a, b)| between(a, b).value <= limit).count().saturating_sub(32);
    meter.afford(
        (size as f64 * size as f64 / 2.0 * near as f64 / 8192.0 * BYTES_AN_EDGE as f64) as usize,
    )?;

    let cells = Cells::of(space, limit);
    Budget::advising("pass a lower --threshold or --subsample")
        .afford_steps(cells.expected_pairs())?;
    let (count, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let piece = |task: usize| {
        let mut edges = Vec::new();
        let rows = task * ROWS_A_TASK..size.min((task + 1) * ROWS_A_TASK);
        for (point, others) in rows.flat_map(|row| cells.earlier_neighbours(row)) {
            let start = edges.len();
            edges.resize(start + others.len(), Edge::default());
            let end = others.iter().fold(start, |end, &other| {
                edges[end] = between(point, other);
                end + 1 - usize::from(edges[end].value > limit)
            });
            edges.truncate(end);
            meter.afford(
                (count.fetch_add(end - start, Ordering::Relaxed) + end - start)
                    .saturating_mul(BYTES_AN_EDGE),
            )?;
        }
        meter.report(0, done.fetch_add(ROWS_A_TASK, Ordering::Relaxed), size)?;
        edges.shrink_to_fit();
        Ok(edges)
    };
    (0..size.div_ceil(ROWS_A_TASK)).into_par_iter().map(piece).collect()
}

/// Degree 0 needs no other edges, and Prim's method finds these without storing any.
fn spanning_forest(
    size: usize,
    between: impl Fn(usize, usize) -> Edge,
    meter: &Meter,
) -> Result<Vec<Edge>, FiltrationError> {
    Budget::advising("pass --threshold or --subsample")
        .afford_steps((size as f64).powi(2) / 2.0)?;
    let mut waiting: Vec<_> =
        (0..size).map(|point| (point, Edge { value: f64::INFINITY, ends: [0; 2] })).collect();
    let (mut edges, mut next) = (Vec::new(), 0);
    while !waiting.is_empty() {
        meter.report(0, size - waiting.len(), size)?;
        let (newest, edge) = waiting.swap_remove(next);
        edges.extend(Some(edge).filter(|edge| edge.value != f64::INFINITY));
        let mut nearest = (0, f64::INFINITY);
        for (place, (point, best)) in waiting.iter_mut().enumerate() {
            let edge = between(newest, *point);
            if edge.value < best.value || edge.value.is_nan() {
                *best = edge;
            }
            if best.value < nearest.1 {
                nearest = (place, best.value);
            }
        }
        next = nearest.0;
    }
    Ok(edges)
}

/// Deals the edges into buckets by value, and sorts each. That beats sorting all at once.
fn in_order(pieces: Vec<Vec<Edge>>) -> Vec<Edge> {
    let count: usize = pieces.iter().map(Vec::len).sum();
    let [low, high] = extent(pieces.iter().flatten().step_by(61).map(|edge| edge.value));
    let buckets = (count / 16).clamp(1, 1 << 14);
    let per_value = buckets as f64 / (high - low);
    let bucket = |edge: &Edge| (((edge.value - low) * per_value) as usize).min(buckets - 1);
    let mut next = vec![0; buckets];
    pieces.iter().flatten().for_each(|edge| next[bucket(edge)] += 1);
    next.iter_mut().fold(0, |start, slot| start + std::mem::replace(slot, start));
    let mut edges = vec![Edge::default(); count];
    for edge in pieces.into_iter().flatten() {
        let slot = &mut next[bucket(&edge)];
        (edges[*slot], *slot) = (edge, *slot + 1);
    }
    let (mut rest, mut start) = (&mut edges[..], 0);
    let parts: Vec<_> = next
        .into_iter()
        .filter_map(|end| rest.split_off_mut(..end - std::mem::replace(&mut start, end)))
        .collect();
    parts.into_par_iter().for_each(|part| {
        part.sort_unstable_by_key(|edge| ordinal(edge.value));
        part.chunk_by_mut(|a, b| a.value == b.value)
            .filter(|ties| ties.len() > 1)
            .for_each(|ties| ties.sort_unstable_by_key(|edge| edge.ends));
    });
    edges
}
