//! Rips persistence from the whole boundary matrix, a column at a time.

use std::collections::{BTreeMap, HashMap};

use rankbeat::space::Space;

/// A degree, a birth and a death, which is infinite for an essential bar.
pub type Bars = Vec<(usize, f64, f64)>;

/// Every simplex of up to `most` vertices that appears by `threshold`, with its level, in order.
pub fn simplices(
    space: &(impl Space + ?Sized),
    births: &[f64],
    threshold: f64,
    most: usize,
) -> Vec<(f64, Vec<usize>)> {
    let mut all: Vec<_> = (0..space.size())
        .map(|vertex| (births[vertex], vec![vertex]))
        .filter(|simplex| simplex.0 <= threshold)
        .collect();
    let mut next = 0;
    while let Some((level, simplex)) =
        all.get(next).filter(|simplex| simplex.1.len() < most).cloned()
    {
        for (vertex, &birth) in
            births[..space.size()].iter().enumerate().skip(simplex[simplex.len() - 1] + 1)
        {
            let level = simplex
                .iter()
                .map(|&other| space.distance(vertex, other))
                .fold(level.max(birth), f64::max);
            if level <= threshold && level.is_finite() {
                all.push((level, [&simplex[..], &[vertex]].concat()));
            }
        }
        next += 1;
    }
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    all
}

/// The facets of a simplex, with their signs modulo `modulus`.
pub fn boundary(simplex: &[usize], modulus: u64) -> impl Iterator<Item = (Vec<usize>, u64)> {
    let facet = move |place: usize| {
        ([&simplex[..place], &simplex[place + 1..]].concat(), [1, modulus - 1][place % 2])
    };
    (0..simplex.len()).filter(|_| simplex.len() > 1).map(facet)
}

/// The sorted bars of a filtration, up to `max_dim`.
pub fn bars(simplices: &[(f64, Vec<usize>)], max_dim: usize, modulus: u64) -> Bars {
    let places: HashMap<_, _> =
        simplices.iter().enumerate().map(|(place, simplex)| (&simplex.1, place)).collect();
    let (mut reduced, mut deaths) =
        (HashMap::<usize, BTreeMap<usize, u64>>::new(), BTreeMap::new());
    for (place, (level, simplex)) in simplices.iter().enumerate() {
        let mut column: BTreeMap<_, _> =
            boundary(simplex, modulus).map(|(facet, sign)| (places[&facet], sign)).collect();
        while let Some((low, other)) =
            column.last_key_value().and_then(|(low, _)| reduced.get_key_value(low))
        {
            let factor = (1..modulus)
                .find(|factor| (column[low] + factor * other[low]) % modulus == 0)
                .unwrap();
            for (&row, value) in other {
                let sum = (column.remove(&row).unwrap_or(0) + factor * value) % modulus;
                column.extend((sum != 0).then_some((row, sum)));
            }
        }
        match column.last_key_value() {
            Some((&low, _)) => drop((deaths.insert(low, *level), reduced.insert(low, column))),
            None => drop(deaths.insert(place, f64::INFINITY)),
        }
    }
    let bars = deaths
        .into_iter()
        .map(|(place, death)| (simplices[place].1.len() - 1, simplices[place].0, death));
    sorted(bars.filter(|&(degree, birth, death)| degree <= max_dim && birth < death))
}

/// The sorted bars of a diagram.
pub fn bars_of(diagram: &rankbeat::Diagram) -> Bars {
    sorted(
        diagram.bars().map(|(degree, bar)| (degree, bar.birth, bar.death.unwrap_or(f64::INFINITY))),
    )
}

fn sorted(bars: impl Iterator<Item = (usize, f64, f64)>) -> Bars {
    let mut bars: Vec<_> = bars.collect();
    bars.sort_by(|a, b| a.partial_cmp(b).unwrap());
    bars
}
