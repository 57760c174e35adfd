//! The square, in O(n log n).

use super::{Deaths, Integrator, Term};
use crate::rank::Measure;

/// The integral of the square as half the squared overlaps of all pairs, from a Fenwick tree of
/// the earlier bars by death. That is faster than the sweep, but is `None` if too much cancels.
pub(super) fn square_by_pairs(terms: &[Term], deaths: &Deaths) -> Option<f64> {
    let (low, high) = (terms.first()?.birth, *deaths.levels.last()?);
    let centre = (low + high) / 2.0;
    let moments = |weight: f64, death: f64| {
        [weight, weight * (death - centre), weight * (death - centre).powi(2)]
    };
    let add = |sums: &mut [f64; 3], more: [f64; 3]| {
        sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    };
    let mut tree = vec![[0.0; 3]; deaths.levels.len() + 1];
    let (mut over, mut dead, mut born, mut mass, mut sum) = ([0.0; 3], 0, 0.0, 0.0, 0.0);
    for (term, &level) in terms.iter().zip(&deaths.of_term) {
        while deaths.levels[dead] <= term.birth {
            add(&mut over, moments(deaths.weights[dead] as f64, deaths.levels[dead]));
            dead += 1;
        }
        let (mut sooner, mut node) = ([0.0; 3], level as usize);
        while node > 0 {
            add(&mut sooner, tree[node]);
            node &= node - 1;
        }
        let (weight, start, square) =
            (term.weight as f64, term.birth - centre, (term.death - term.birth).powi(2));
        let [count, first, second] = [0, 1, 2].map(|power| sooner[power] - over[power]);
        sum += weight
            * (second - start * (2.0 * first - start * count)
                + (born - sooner[0] + weight / 2.0) * square);
        (born, mass, node) = (born + weight, mass + weight.abs(), level as usize + 1);
        while let Some(sums) = tree.get_mut(node) {
            add(sums, moments(weight, term.death));
            node += node & node.wrapping_neg();
        }
    }
    let rounding = f64::EPSILON * mass.powf(1.5) * (high - low).powi(2);
    (rounding < 1e-10 * sum).then_some(sum)
}

/// A stretch of the line, as if nothing died above it.
#[derive(Clone, Copy, Default)]
struct Stretch {
    /// The value at its bottom, and the integrals of the value and of its square.
    moments: [f64; 3],
    length: f64,
    fade: f64,
}

impl Stretch {
    #[inline(always)]
    fn below(&self, [lift, first, second]: [f64; 3]) -> [f64; 3] {
        let [own, own_first, own_second] = self.moments;
        let lifted = own_first + lift * self.length;
        [
            own + lift,
            lifted + self.fade * first,
            own_second + lift * (own_first + lifted) + self.fade * second,
        ]
    }
}

/// Integrates the square, with a binary tree of stretches. Leaf k ends at death k.
pub(super) struct Squares {
    tree: Vec<Stretch>,
    leaves: usize,
    pub sum: f64,
}

impl Squares {
    pub fn new(deaths: &[f64], measure: &Measure) -> Self {
        let leaves = (deaths.len() + 1).next_power_of_two();
        let mut tree = vec![Stretch::default(); 2 * leaves];
        for (leaf, ends) in tree[leaves + 1..].iter_mut().zip(deaths.windows(2)) {
            [leaf.length, leaf.fade] = measure.along(ends[1] - ends[0]);
        }
        for node in (1..leaves).rev() {
            let (lower, upper) = (tree[2 * node], tree[2 * node + 1]);
            tree[node] = Stretch {
                length: lower.length + lower.fade * upper.length,
                fade: lower.fade * upper.fade,
                ..lower
            };
        }
        Self { tree, leaves, sum: 0.0 }
    }
}

impl Integrator for Squares {
    #[inline]
    fn add_step(&mut self, level: usize, weight: i64) {
        let mut node = self.leaves + level;
        let Stretch { moments: [value, ..], length, .. } = self.tree[node];
        let value = value + weight as f64;
        self.tree[node].moments = [value, value * length, value * value * length];
        while node > 3 {
            node /= 2;
            self.tree[node].moments = self.tree[2 * node].below(self.tree[2 * node + 1].moments);
        }
    }

    #[inline]
    fn add_flat(&mut self, value: i64, area: f64) {
        self.sum += (value as f64).powi(2) * area;
    }

    #[inline]
    fn add_above(&mut self, level: usize, width: f64) {
        // Each zero bit of the leaf's number stands for a sibling above it. The highest comes first.
        let (mut siblings, mut moments) = (!level & (self.leaves - 1), [0.0; 3]);
        while let Some(height) = siblings.checked_ilog2() {
            moments = self.tree[(self.leaves + level) >> height | 1].below(moments);
            siblings ^= 1 << height;
        }
        self.sum += width * moments[2];
    }
}
