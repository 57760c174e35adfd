//! A picture of hierarchical clusters.

use super::figure::{Figure, Ink, Marks, Numerals, WIDE};
use crate::shape::Dendrogram;

const MOST_LEAVES: usize = 400;

/// The dendrogram, or its highest merges.
pub fn dendrogram(dendrogram: &Dendrogram) -> Figure {
    let (size, merges) = (dendrogram.size(), dendrogram.merges());
    let hidden = size.saturating_sub(MOST_LEAVES);
    let (mut places, mut waiting, mut leaves) = (
        vec![[0.0; 2]; size + merges.len()],
        Vec::from_iter((size + merges.len()).checked_sub(1)),
        0.0,
    );
    while let Some(cluster) = waiting.pop() {
        match cluster.checked_sub(size + hidden) {
            Some(shown) => waiting.extend(merges[hidden + shown].clusters),
            None => (places[cluster], leaves) = ([leaves, 0.0], leaves + 1.0),
        }
    }
    let mut lines = Vec::new();
    for (number, merge) in merges.iter().enumerate().skip(hidden) {
        let [a, b] = merge.clusters.map(|cluster| places[cluster]);
        lines.push(vec![a, [a[0], merge.height], [b[0], merge.height], b]);
        places[size + number] = [(a[0] + b[0]) / 2.0, merge.height];
    }
    let label = if hidden > 0 {
        format!("{size} points in {MOST_LEAVES} clusters")
    } else {
        format!("{size} points")
    };
    let mut figure = Figure::new("Dendrogram", label, "height").sized((WIDE.0, 420)).with(
        Marks::Lines(lines),
        Ink::Series(0),
        "",
    );
    figure.axes[0].numerals = Numerals::None;
    figure
}
