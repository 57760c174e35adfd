//! Complexes that are grown from a rule for their levels, and what follows from a complex's diagram.

use rayon::prelude::*;

use super::{Complex, FiltrationError, Meter};
use crate::space::SpaceError;

/// The size of the next dimension is estimated from about this many simplices.
const SAMPLE: usize = 256;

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
        let diagram = self.persistence(sizes, modulus)?;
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
        level: impl Fn(&[u32], f64) -> f64 + Sync,
    ) -> Result<Self, FiltrationError> {
        if threshold.is_nan() {
            return Err(FiltrationError::Threshold);
        }
        let (mut complex, meter) = (Self::new(), Meter::new(None, None));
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
            let stride = (parents.len() / SAMPLE).max(1);
            let expected = parents
                .par_iter()
                .step_by(stride)
                .map(|parent| family(parent).1.len())
                .sum::<usize>()
                .saturating_mul(stride);
            meter.afford(
                expected.saturating_add(complex.len()).saturating_mul(2 * Self::BYTES_A_SIMPLEX),
            )?;
            families =
                parents.par_iter().map(family).filter(|(_, members)| !members.is_empty()).collect();
        }
        Ok(complex.cut_at(threshold))
    }
}
