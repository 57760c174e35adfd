//! Complexes that are grown from a rule for their levels, and what follows from a complex's diagram.

use rayon::prelude::*;

use super::{Complex, FiltrationError};
use crate::space::SpaceError;
use crate::support::Budget;

/// The size of the next dimension is estimated from about this many simplices.
const SAMPLE: usize = 256;
/// Looking up the facets of a simplex takes about so many steps.
const STEPS_A_SIMPLEX: usize = 50;

const ADVICE: &str = "take fewer points or --landmarks, a lower --dim, or a --threshold";

fn afford_steps(simplices: f64, steps_a_level: usize) -> Result<(), FiltrationError> {
    let steps = simplices * steps_a_level.saturating_add(STEPS_A_SIMPLEX) as f64;
    Ok(Budget::advising(ADVICE).afford_steps(steps)?)
}

/// Refuses what is sure to take too long. All pairs are tried, and without a threshold, all simplices.
pub(super) fn check_growth(
    size: usize,
    max_dim: usize,
    threshold: f64,
    steps_a_level: usize,
) -> Result<(), FiltrationError> {
    let vertices =
        if threshold == f64::INFINITY { max_dim.saturating_add(2) } else { 2 }.min(size / 2);
    afford_steps(
        (0..vertices).map(|taken| (size - taken) as f64 / (taken + 1) as f64).product(),
        steps_a_level,
    )
}

impl Complex {
    /// Some simplices and their faces, each at the greatest of the values at its vertices.
    pub fn lower_star<'a>(
        simplices: impl IntoIterator<Item = &'a [u32]>,
        values: &[f64],
    ) -> Result<Self, FiltrationError> {
        let mut complex = Self::new();
        simplices.into_iter().try_for_each(|simplex| complex.insert(simplex, 0.0))?;
        let needed = complex
            .simplices()
            .flat_map(|(simplex, _)| simplex)
            .max()
            .map_or(0, |&last| last as usize + 1);
        if values.len() < needed || !values.iter().all(|value| value.is_finite()) {
            return Err(SpaceError::Births(needed).into());
        }
        complex.set_levels(|simplex, of_facets| values[simplex[0] as usize].max(of_facets));
        Ok(complex)
    }

    /// The Betti numbers of the whole complex, modulo a prime, from degree 0 to its dimension.
    pub fn betti(&self, modulus: u32) -> Result<Vec<usize>, FiltrationError> {
        let sizes = self.simplices().last().map_or(0, |(simplex, _)| simplex.len());
        let diagram = self.reduced(sizes, modulus)?;
        Ok((0..sizes).map(|degree| diagram.degree(degree).essential().len()).collect())
    }

    /// The alternating sum of the numbers of simplices, or of the Betti numbers.
    pub fn euler_characteristic(&self) -> i64 {
        self.simplices().map(|(simplex, _)| if simplex.len() % 2 == 1 { 1 } else { -1 }).sum()
    }

    /// All simplices that a degree needs, whose faces are there and whose level is within `threshold`.
    /// `level` also hears the greatest level of the facets.
    pub(super) fn grown(
        size: usize,
        max_dim: usize,
        threshold: f64,
        steps_a_level: usize,
        level: impl Fn(&[u32], f64) -> f64 + Sync,
    ) -> Result<Self, FiltrationError> {
        if threshold.is_nan() {
            return Err(FiltrationError::Threshold);
        }
        check_growth(size, max_dim, threshold, steps_a_level)?;
        let (mut complex, budget) = (Self::new(), Budget::advising(ADVICE));
        // Each simplex, with the vertices that could follow it: those that extend its prefix too.
        let mut families = Vec::new();
        let with = |prefix: &[u32], vertex: u32| [prefix, &[vertex]].concat();
        let children =
            |complex: &Self, parent: &[u32], candidates: &mut dyn Iterator<Item = u32>| {
                let child = |vertex| {
                    let simplex = with(parent, vertex);
                    let facet = |lacking: usize| {
                        complex.level(&[&simplex[..lacking], &simplex[lacking + 1..]].concat())
                    };
                    let of_facets = (0..simplex.len())
                        .filter(|_| !parent.is_empty())
                        .try_fold(f64::MIN, |most, lacking| Some(most.max(facet(lacking)?)))?;
                    Some((vertex, level(&simplex, of_facets).max(of_facets)))
                        .filter(|&(_, level)| level <= threshold && level.is_finite())
                };
                candidates.filter_map(child).collect::<Vec<_>>()
            };
        families.push((Vec::new(), children(&complex, &[], &mut (0..size as u32))));
        for dimension in 0.. {
            for (prefix, members) in &families {
                members.iter().try_for_each(|&(vertex, level)| {
                    complex.insert(&with(prefix, vertex), level)
                })?;
            }
            let parents: Vec<_> = families
                .iter()
                .flat_map(|(prefix, members)| {
                    (0..members.len()).map(move |place| (prefix, &members[place..]))
                })
                .collect();
            if dimension > max_dim || parents.is_empty() {
                break;
            }
            let family = |&(prefix, members): &(&Vec<u32>, &[(u32, f64)])| {
                let parent = with(prefix, members[0].0);
                let own =
                    children(&complex, &parent, &mut members[1..].iter().map(|member| member.0));
                (parent, own)
            };
            afford_steps(
                parents.iter().map(|(_, members)| members.len() as f64).sum(),
                steps_a_level,
            )?;
            let stride = (parents.len() / SAMPLE).max(1);
            let expected = parents
                .par_iter()
                .step_by(stride)
                .map(|parent| family(parent).1.len())
                .sum::<usize>()
                .saturating_mul(stride);
            budget.afford_bytes(
                expected.saturating_add(complex.len()).saturating_mul(2 * Self::BYTES_A_SIMPLEX),
            )?;
            families =
                parents.par_iter().map(family).filter(|(_, members)| !members.is_empty()).collect();
        }
        Ok(complex.cut_at(threshold).grown_for(max_dim))
    }
}
