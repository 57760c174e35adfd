//! Persistence and ranks straight from their definitions.

use rankbeat::Bar;
use rankbeat_core::window::LocatedBar;

/// Adds the samples from the lowest up, older first, and merges components by the elder rule.
pub fn located_bars<T: Copy + PartialOrd>(values: &[T]) -> Vec<LocatedBar<T>> {
    let order = |&a: &usize, &b: &usize| (values[a], a).partial_cmp(&(values[b], b)).unwrap();
    let mut arrivals: Vec<_> = (0..values.len()).collect();
    arrivals.sort_by(order);
    let mut parent = vec![None; values.len()];
    let mut bars = Vec::new();
    for &index in &arrivals {
        parent[index] = Some(index);
        for neighbour in [index.wrapping_sub(1), index + 1] {
            if parent.get(neighbour).is_none_or(Option::is_none) {
                continue;
            }
            let mut roots = [index, neighbour].map(|mut node| {
                while parent[node] != Some(node) {
                    node = parent[node].unwrap();
                }
                node
            });
            roots.sort_by(order);
            let [elder, younger] = roots;
            parent[younger] = Some(elder);
            if values[younger] < values[index] {
                let bar = Bar::finite(values[younger], values[index]);
                bars.push(LocatedBar { bar, birth_index: younger, death_index: Some(index) });
            }
        }
    }
    if let Some(&birth_index) = arrivals.first() {
        let bar = Bar::essential(values[birth_index]);
        bars.push(LocatedBar { bar, birth_index, death_index: None });
    }
    bars.sort_by_key(|bar| bar.birth_index);
    bars
}

/// The diagram, [`sorted`].
pub fn bars<T: Copy + PartialOrd>(values: &[T]) -> Vec<Bar<T>> {
    sorted(located_bars(values).into_iter().map(|located| located.bar))
}

/// Bars in an order that makes equal diagrams equal vectors.
pub fn sorted<T: PartialOrd>(bars: impl IntoIterator<Item = Bar<T>>) -> Vec<Bar<T>> {
    let mut bars: Vec<_> = bars.into_iter().collect();
    bars.sort_by(|a, b| a.partial_cmp(b).unwrap());
    bars
}

/// The runs of samples at or below `y` that hold a sample at or below `x`. It knows no bars.
pub fn rank<T: Copy + PartialOrd>(values: &[T], x: T, y: T) -> usize {
    values.split(|&value| value > y).filter(|run| run.iter().any(|&value| value <= x)).count()
}

/// [`rank`] with a row for each `x`, and 0 where `y` comes before `x`.
pub fn rank_rows<T: Copy + PartialOrd>(values: &[T], levels: &[T]) -> Vec<Vec<u32>> {
    let at =
        |x: usize, y: usize| if x <= y { rank(values, levels[x], levels[y]) as u32 } else { 0 };
    (0..levels.len()).map(|x| (0..levels.len()).map(|y| at(x, y)).collect()).collect()
}
