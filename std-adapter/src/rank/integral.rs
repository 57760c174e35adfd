//! Integrals of a power of a signed sum of triangles.
//!
//! A vertical line sweeps x. Between two bar ends, the function depends on y alone: it is constant
//! on the small triangle at the diagonal, and steps at each death above. The difference of two
//! functions is integrated as it is, so nearly equal diagrams lose no digits to their norms.

use std::collections::BTreeMap;

use super::Measure;
use crate::statistics::{PowerSum, ordinal, sorted_order};

/// A bar that counts `weight` times. An essential one dies at infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Term {
    pub birth: f64,
    pub death: f64,
    pub weight: i64,
}

/// The sum of two lists of terms that are in order, each times its factor.
pub(super) fn sum(lists: [&[Term]; 2], factors: [i64; 2]) -> Vec<Term> {
    let (mut terms, mut next) = (Vec::with_capacity(lists[0].len() + lists[1].len()), [0; 2]);
    let scaled = |term: &Term, side: usize| Term { weight: factors[side] * term.weight, ..*term };
    while let (Some(a), Some(b)) = (lists[0].get(next[0]), lists[1].get(next[1])) {
        let side = usize::from((b.birth < a.birth) | (b.birth == a.birth) & (b.death < a.death));
        terms.push(scaled([a, b][side], side));
        next = [next[0] + 1 - side, next[1] + side];
    }
    (0..2).for_each(|side| {
        terms.extend(lists[side][next[side]..].iter().map(|term| scaled(term, side)));
    });
    merged(terms)
}

/// Joins equal neighbours, and drops what cancels.
pub(super) fn merged(mut terms: Vec<Term>) -> Vec<Term> {
    terms.dedup_by(|later, earlier| {
        let is_same = (later.birth, later.death) == (earlier.birth, earlier.death);
        earlier.weight += if is_same { later.weight } else { 0 };
        is_same
    });
    terms.retain(|term| term.weight != 0);
    terms
}

/// The Lᵖ norm of terms that are in order of birth.
pub(super) fn norm(mut terms: Vec<Term>, p: f64, measure: &Measure) -> f64 {
    // Leaving out a strip along the diagonal is the same as shortening every bar.
    let [low, high] = measure.domain.unwrap_or([f64::NEG_INFINITY, f64::INFINITY]);
    terms.retain_mut(|term| {
        (term.birth, term.death) = (term.birth.max(low), term.death.min(high) - measure.delta);
        term.birth < term.death
    });
    let essential = merged(terms.iter().filter(|term| term.death.is_infinite()).copied().collect());
    let is_unbounded = match measure.decay {
        0.0 => !essential.is_empty(),
        _ => essential.iter().map(|term| term.weight).sum::<i64>() != 0,
    };
    if is_unbounded && p.is_finite() {
        return f64::INFINITY;
    } else if essential.is_empty() {
        terms.retain(|term| term.death.is_finite());
    }
    let deaths = Deaths::of(&terms);
    let norm = if p == 2.0 {
        let by_sweep =
            || sweep(&terms, &deaths, measure, Squares::new(&deaths.levels, measure)).sum;
        let by_pairs = (measure.decay == 0.0).then(|| square_by_pairs(&terms, &deaths)).flatten();
        by_pairs.unwrap_or_else(by_sweep).max(0.0).sqrt()
    } else {
        let measure = if p.is_finite() { *measure } else { Measure::AREA };
        sweep(&terms, &deaths, &measure, Areas::new(&deaths.levels, measure)).norm(p)
    };
    norm * (-measure.decay * measure.delta / p).exp()
}

struct Deaths {
    /// Distinct and ascending.
    levels: Vec<f64>,
    /// The weight that dies at each level.
    weights: Vec<i64>,
    /// The level of each term.
    of_term: Vec<u32>,
}

impl Deaths {
    fn of(terms: &[Term]) -> Self {
        let room = terms.len();
        let mut deaths = Self {
            levels: Vec::with_capacity(room),
            weights: Vec::with_capacity(room),
            of_term: vec![0; room],
        };
        for place in sorted_order(terms, |term| ordinal(term.death), |_| ()) {
            if deaths.levels.last() != Some(&terms[place].death) {
                deaths.levels.push(terms[place].death);
                deaths.weights.push(0);
            }
            deaths.of_term[place] = deaths.levels.len() as u32 - 1;
            deaths.weights[deaths.levels.len() - 1] += terms[place].weight;
        }
        deaths
    }
}

/// The integral of the square as half the squared overlaps of all pairs, from a Fenwick tree of
/// the earlier bars by death. That is faster than the sweep, but is `None` if too much cancels.
fn square_by_pairs(terms: &[Term], deaths: &Deaths) -> Option<f64> {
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

/// Gathers the integral, and keeps the steps of the function along the sweeping line.
trait Integrator {
    /// The function grows by `weight` below the death numbered `level`.
    fn add_step(&mut self, level: usize, weight: i64);
    /// Takes in a region where the function is `value`.
    fn add_flat(&mut self, value: i64, area: f64);
    /// Takes in all above the death numbered `level`, for a strip that weighs `width` there.
    fn add_above(&mut self, level: usize, width: f64);
}

fn sweep<I: Integrator>(
    terms: &[Term],
    deaths: &Deaths,
    measure: &Measure,
    mut integrator: I,
) -> I {
    let (mut born, mut dead, mut alive) = (0, 0, 0);
    let mut x = terms.first().map_or(0.0, |term| term.birth);
    while let Some(&next_death) = deaths.levels.get(dead) {
        while let Some(term) = terms.get(born).filter(|term| term.birth <= x) {
            integrator.add_step(deaths.of_term[born] as usize, term.weight);
            (born, alive) = (born + 1, alive + term.weight);
        }
        let end = terms.get(born).map_or(next_death, |term| term.birth.min(next_death));
        if end.is_infinite() {
            integrator.add_flat(alive, f64::from(alive != 0));
            break;
        }
        let ([width, _], [height, fade]) =
            (measure.along(end - x), measure.along(next_death - end));
        integrator.add_flat(alive, measure.triangle(end - x) + width * height);
        integrator.add_above(dead, width * fade);
        if end == next_death {
            (alive, dead) = (alive - deaths.weights[dead], dead + 1);
        }
        x = end;
    }
    integrator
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
struct Squares {
    tree: Vec<Stretch>,
    leaves: usize,
    sum: f64,
}

impl Squares {
    fn new(deaths: &[f64], measure: &Measure) -> Self {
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

/// Finds the area on which the function takes each value, from which any norm follows.
struct Areas<'a> {
    deaths: &'a [f64],
    measure: Measure,
    /// The deaths of the bars that are alive, descending, with their weights.
    steps: Vec<(usize, i64)>,
    of_small_values: Vec<f64>,
    of_large_values: BTreeMap<u64, f64>,
}

impl<'a> Areas<'a> {
    fn new(deaths: &'a [f64], measure: Measure) -> Self {
        let of_small_values = vec![0.0; 2 * deaths.len() + 256];
        Self {
            deaths,
            measure,
            steps: Vec::new(),
            of_small_values,
            of_large_values: BTreeMap::new(),
        }
    }

    fn norm(self, p: f64) -> f64 {
        let mut sum = PowerSum::new(p);
        (0..)
            .zip(self.of_small_values)
            .chain(self.of_large_values)
            .for_each(|(value, area)| sum.add(value as f64, area));
        sum.root()
    }
}

impl Integrator for Areas<'_> {
    fn add_step(&mut self, level: usize, weight: i64) {
        match self.steps.binary_search_by(|step| level.cmp(&step.0)) {
            Ok(place) => self.steps[place].1 += weight,
            Err(place) => self.steps.insert(place, (level, weight)),
        }
    }

    #[inline]
    fn add_flat(&mut self, value: i64, area: f64) {
        match self.of_small_values.get_mut(value.unsigned_abs() as usize) {
            Some(sum) => *sum += area,
            None => *self.of_large_values.entry(value.unsigned_abs()).or_default() += area,
        }
    }

    fn add_above(&mut self, level: usize, width: f64) {
        while self.steps.pop_if(|step| step.0 <= level).is_some() {}
        let mut value = 0;
        for place in 0..self.steps.len() {
            let (top, weight) = self.steps[place];
            let bottom = self.deaths[self.steps.get(place + 1).map_or(level, |step| step.0)];
            let ([height, _], [_, fade]) = (
                self.measure.along(self.deaths[top] - bottom),
                self.measure.along(bottom - self.deaths[level]),
            );
            value += weight;
            self.add_flat(value, width * fade * height);
        }
    }
}
