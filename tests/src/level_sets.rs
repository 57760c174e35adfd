//! The Reeb graph, from the components of every level set found anew.

use std::collections::{BTreeMap, HashMap};

use rankbeat::filtration::Complex;
use rankbeat::shape::{Graph, Node};

/// The Reeb graph of the levels of a complex's vertices. Its nodes are where level sets change.
pub fn reeb(complex: &Complex) -> Graph {
    let level = |&vertex: &u32| complex.level(&[vertex]).unwrap_or(0.0);
    // Each vertex, edge and triangle with its vertices from the lowest, by its lowest level.
    let from_lowest = |(simplex, _): (&[u32], f64)| {
        let mut simplex: Vec<_> = simplex.iter().map(|vertex| (level(vertex), *vertex)).collect();
        simplex.sort_by(|a, b| a.0.total_cmp(&b.0));
        simplex
    };
    let mut simplices: Vec<_> = complex
        .simplices()
        .take_while(|(simplex, _)| simplex.len() <= 3)
        .map(from_lowest)
        .collect();
    simplices.sort_by(|a, b| a[0].0.total_cmp(&b[0].0));
    // The arc through each edge, and the node at which that began.
    let (mut graph, mut active, mut origins) =
        (Graph::default(), Vec::new(), HashMap::<Piece, (usize, usize)>::new());
    for starting in simplices.chunk_by(|a, b| a[0].0 == b[0].0) {
        let now = starting[0][0].0;
        active.extend(starting);
        let at_level = components(&active, |low, high| low <= now && now <= high, Some(now));
        active.retain(|simplex| simplex[simplex.len() - 1].0 > now);
        let above = components(&active, |low, high| low <= now && now < high, None);
        // For each component of the level set: its vertices, the arcs that end in it, and those that leave.
        let mut events = BTreeMap::<_, (Vec<_>, BTreeMap<_, _>, Vec<_>)>::new();
        for (piece @ [low, high], &component) in &at_level {
            let event = events.entry(component).or_default();
            event.0.extend((low == high).then_some(*low as usize));
            event.1.extend(origins.get(piece).copied());
            event.2.extend(above.get(piece));
        }
        let mut starts = HashMap::new();
        for (mut points, ending, mut leaving) in events.into_values() {
            leaving.sort_unstable();
            leaving.dedup();
            let mut origin = graph.nodes.len();
            if ending.len() == 1 && leaving.len() == 1 {
                origin = ending.into_values().sum();
            } else {
                points.sort_unstable();
                graph.edges.extend(ending.into_values().map(|start| [start, origin]));
                graph.nodes.push(Node { value: now, points });
            }
            starts.extend(leaving.into_iter().map(|arc: usize| (arc, origin)));
        }
        origins = above.into_iter().map(|(piece, arc)| (piece, (arc, starts[&arc]))).collect();
    }
    graph
}

/// An edge from its lower end, or a vertex twice.
type Piece = [u32; 2];

/// The component of each edge that `is_met`, and of each vertex at `level`.
fn components(
    active: &[&Vec<(f64, u32)>],
    is_met: impl Fn(f64, f64) -> bool,
    level: Option<f64>,
) -> HashMap<Piece, usize> {
    let mut labels = HashMap::<Piece, usize>::new();
    for (fresh, simplex) in active.iter().enumerate() {
        let pairs = (0..simplex.len())
            .flat_map(|high| (0..=high).map(move |low| (simplex[low], simplex[high])));
        let pieces: Vec<_> = pairs
            .filter(
                |(low, high)| {
                    if low == high { Some(low.0) == level } else { is_met(low.0, high.0) }
                },
            )
            .map(|(low, high)| [low.1, high.1])
            .collect();
        let joined: Vec<_> = pieces.iter().filter_map(|piece| labels.get(piece).copied()).collect();
        labels.values_mut().filter(|label| joined.contains(label)).for_each(|label| *label = fresh);
        labels.extend(pieces.into_iter().map(|piece| (piece, fresh)));
    }
    labels
}
