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

/// The mean and the sample's standard deviation, or 0 where there are too few values.
pub(crate) fn mean_and_deviation(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let count = values.clone().count() as f64;
    let mean = values.clone().sum::<f64>() / count.max(1.0);
    [
        mean,
        (values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0)).sqrt(),
    ]
}

/// An integer that orders as `value` does, and is the same for both zeros.
#[inline]
pub(crate) fn ordinal(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    bits ^ ((bits.cast_signed() >> 63).cast_unsigned() | 1 << 63)
}

/// A weighted sum of p-th powers, held relative to the largest so that it cannot overflow.
pub(crate) struct PowerSum {
    p: f64,
    largest: f64,
    sum: f64,
}

impl PowerSum {
    pub fn new(p: f64) -> Self {
        Self { p, largest: 0.0, sum: 0.0 }
    }

    #[inline]
    pub fn add(&mut self, value: f64, weight: f64) {
        let power = |ratio: f64| if self.p == 2.0 { ratio * ratio } else { ratio.powf(self.p) };
        if value == 0.0 || weight <= 0.0 {
            return;
        }
        if self.p == 1.0 {
            (self.sum, self.largest) = (self.sum + weight * value, self.largest.max(value));
        } else if value > self.largest {
            (self.sum, self.largest) = (self.sum * power(self.largest / value) + weight, value);
        } else {
            self.sum += weight * power(value / self.largest);
        }
    }

    pub fn largest(&self) -> f64 {
        self.largest
    }

    /// The p-th root of the sum. For an infinite p, that is the largest value.
    pub fn root(&self) -> f64 {
        if self.p == 1.0 { self.sum } else { self.largest * self.sum.powf(self.p.recip()) }
    }
}

/// The positions of `items`, in order of `key` and then of `tie`.
///
/// Sorting bare words is fastest, so each position is packed below the top of its key.
pub(crate) fn sorted_order<T, K: Ord>(
    items: &[T],
    key: impl Fn(&T) -> u64,
    tie: impl Fn(&T) -> K,
) -> Vec<usize> {
    let mask = items.len().next_power_of_two() as u64 - 1;
    let mut words: Vec<_> =
        items.iter().zip(0..).map(|(item, position)| key(item) & !mask | position).collect();
    words.sort_unstable();
    for run in words.chunk_by_mut(|a, b| a ^ b <= mask).filter(|run| run.len() > 1) {
        run.sort_unstable_by_key(|&word| {
            (key(&items[(word & mask) as usize]), tie(&items[(word & mask) as usize]))
        });
    }
    words.into_iter().map(|word| (word & mask) as usize).collect()
}
