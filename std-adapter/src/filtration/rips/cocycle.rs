//! A representative cocycle: the coefficient of one class in what each simplex stands for.

use std::collections::BTreeSet;

use super::flow::Flow;
use super::forest::{Cells, Forest};
use super::meter::Meter;
use crate::filtration::FiltrationError;

/// The cocycle of a living class, on the edges with ranks below `end`.
///
/// Its simplices hang together, by way of shared cofacets, with those that started this class or
/// a younger one. So it is found by spreading from them.
pub(super) fn cocycle(
    flow: &mut Flow,
    forest: &Forest,
    births: &Cells,
    class: usize,
    end: u32,
    meter: &Meter,
) -> Result<Vec<(Vec<u32>, u32)>, FiltrationError> {
    let skeleton = flow.skeleton;
    let seeds = births.iter().skip(class).take_while(|&(rank, _)| rank < end);
    let mut waiting: Vec<_> = seeds.map(|(_, simplex)| simplex.to_vec()).collect();
    let (mut seen, mut terms): (BTreeSet<_>, _) = (waiting.iter().cloned().collect(), Vec::new());
    while let Some(simplex) = waiting.pop() {
        let chain = flow.chain(forest, &simplex)?;
        let coefficient = flow.chains.coefficient(chain, class);
        if coefficient == 0 {
            continue;
        }
        for (vertex, place) in skeleton
            .extensions(&simplex, end)
            .flat_map(|vertex| (0..simplex.len()).map(move |place| (vertex, place)))
        {
            let mut neighbour = simplex.clone();
            neighbour[place] = vertex;
            neighbour.sort_unstable();
            if !seen.contains(&neighbour) {
                seen.insert(neighbour.clone());
                waiting.push(neighbour);
            }
        }
        meter.afford(seen.len() * (128 + 8 * simplex.len()))?;
        terms.push((simplex, coefficient));
    }
    terms.sort_unstable();
    Ok(terms)
}
