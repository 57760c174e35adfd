//! Small summaries of numbers that several stages need.

/// The least and the greatest of `values`, or the ends of the unit interval if there are none.
pub(crate) fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values
        .map(|value| [value; 2])
        .reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
        .unwrap_or([0.0, 1.0])
}

/// The middle value, or the upper of the two.
pub(crate) fn median(values: &[f64]) -> Option<f64> {
    (!values.is_empty())
        .then(|| *values.to_vec().select_nth_unstable_by(values.len() / 2, f64::total_cmp).1)
}
