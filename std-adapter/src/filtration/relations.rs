//! Complexes from a relation between vertices and witnesses: Dowker's, a cover's nerve, and witness complexes.

use std::collections::BTreeSet;

use super::growth::check_growth;
use super::{Complex, FiltrationError};
use crate::space::{Space, SpaceError};
use crate::support::Budget;

impl Complex {
    /// Each row of `relation` is a vertex, and each of its `columns` a witness. A simplex appears
    /// at the least level by which some witness is related to all its vertices.
    pub fn dowker(
        relation: &[f64],
        columns: usize,
        max_dim: usize,
        threshold: f64,
    ) -> Result<Self, FiltrationError> {
        if columns == 0
            || !relation.len().is_multiple_of(columns)
            || relation.iter().any(|value| value.is_nan())
        {
            return Err(SpaceError::Shape {
                count: relation.len(),
                kind: "relation with so many columns",
            }
            .into());
        }
        let farthest = |simplex: &[u32], witness: usize| {
            simplex
                .iter()
                .map(|&vertex| relation[vertex as usize * columns + witness])
                .fold(f64::MIN, f64::max)
        };
        Self::grown(relation.len() / columns, max_dim, threshold, columns, |simplex, _| {
            (0..columns).map(|witness| farthest(simplex, witness)).fold(f64::INFINITY, f64::min)
        })
    }

    /// The nerve of a cover, all at level 0: a simplex for each family of sets that meet.
    pub fn nerve<T: Ord + Sync>(
        cover: &[BTreeSet<T>],
        max_dim: usize,
    ) -> Result<Self, FiltrationError> {
        let meet = |simplex: &[u32]| {
            cover[simplex[0] as usize]
                .iter()
                .any(|item| simplex[1..].iter().all(|&set| cover[set as usize].contains(item)))
        };
        Self::grown(
            cover.len(),
            max_dim,
            0.0,
            1,
            |simplex, _| if meet(simplex) { 0.0 } else { f64::INFINITY },
        )
    }

    /// The strong witness complex on `landmarks`, which are its vertices by their places. At level α,
    /// some point has every vertex within α², in squared distance, of its nearest landmark.
    pub fn strong_witness<S: Space + ?Sized>(
        space: &S,
        landmarks: &[usize],
        max_dim: usize,
        threshold: f64,
    ) -> Result<Self, FiltrationError> {
        check_growth(landmarks.len(), max_dim, threshold, space.size())?;
        let rows = nearest_first(space, landmarks)?;
        let mut relation = vec![0.0; landmarks.len() * rows.len()];
        for (witness, row) in rows.iter().enumerate() {
            row.iter().for_each(|&(square, vertex)| {
                relation[vertex as usize * rows.len() + witness] = (square - row[0].0).sqrt();
            });
        }
        Self::dowker(&relation, rows.len().max(1), max_dim, threshold)
    }

    /// The weak witness complex. At level α, each face has a point whose squared distances to its
    /// vertices exceed those to the other landmarks by at most α².
    pub fn weak_witness<S: Space + ?Sized>(
        space: &S,
        landmarks: &[usize],
        max_dim: usize,
        threshold: f64,
    ) -> Result<Self, FiltrationError> {
        check_growth(landmarks.len(), max_dim, threshold, space.size())?;
        let rows = nearest_first(space, landmarks)?;
        let square =
            |witness: usize, &vertex: &u32| squared(space, witness, landmarks[vertex as usize]);
        Self::grown(landmarks.len(), max_dim, threshold, rows.len(), |simplex, _| {
            let excess = |(witness, row): (usize, &Vec<(f64, u32)>)| {
                let rival = row
                    .iter()
                    .find(|(_, vertex)| !simplex.contains(vertex))
                    .map_or(f64::INFINITY, |rival| rival.0);
                simplex.iter().map(|vertex| square(witness, vertex) - rival).fold(0.0, f64::max)
            };
            rows.iter().enumerate().map(excess).fold(f64::INFINITY, f64::min).sqrt()
        })
    }
}

fn squared<S: Space + ?Sized>(space: &S, a: usize, b: usize) -> f64 {
    if a == b { 0.0 } else { space.distance(a, b).powi(2) }
}

/// For each point, its squared distance to each landmark, in order.
fn nearest_first<S: Space + ?Sized>(
    space: &S,
    landmarks: &[usize],
) -> Result<Vec<Vec<(f64, u32)>>, FiltrationError> {
    space.check()?;
    if let Some(&landmark) = landmarks.iter().find(|&&landmark| landmark >= space.size()) {
        return Err(SpaceError::Coordinate(landmark).into());
    }
    Budget::advising("take fewer points or --landmarks")
        .afford_bytes(space.size().saturating_mul(24 * landmarks.len()))?;
    let row = |witness| {
        let mut row: Vec<_> =
            landmarks.iter().map(|&landmark| squared(space, witness, landmark)).zip(0..).collect();
        row.sort_by(|a, b| a.0.total_cmp(&b.0));
        row
    };
    Ok((0..space.size()).map(row).collect())
}
