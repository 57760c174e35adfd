//! The cheapest partners of a point, where each costs its distance and a price of its own.

use crate::metric::plane::{Norm, Point, Tree};

/// How many arcs a point proposes in each round.
const PROPOSALS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Costs {
    pub norm: Norm,
    pub p: f64,
    pub per_unit: f64,
    /// More than some whole matching costs.
    pub ceiling: f64,
}

impl Costs {
    #[inline(always)]
    pub fn of(&self, distance: f64) -> f64 {
        let scaled = distance * self.per_unit;
        match self.p {
            1.0 => scaled,
            2.0 => scaled * scaled,
            p => scaled.powf(p),
        }
    }

    /// For p = 1, four linear functions of a move that are at most its cost. Prices often slope as
    /// steeply as the cost, and then only these tell a useless part of the tree from a useful one.
    fn slopes(&self) -> [Point; 4] {
        let [x, y] = if self.norm.0 > 2.0 { [1.0, 0.0] } else { [self.norm.of([0.5; 2]); 2] };
        [[x, y], [-y, x], [-x, -y], [y, -x]].map(|slope| slope.map(|part| part * self.per_unit))
    }
}

/// Points with a price each.
pub(super) struct Market<'a> {
    tree: &'a Tree,
    costs: Costs,
    prices: Vec<f64>,
    slopes: [Point; 4],
    /// For each node, the least price plus each slope's value, and the least price alone.
    floors: Vec<[f64; 5]>,
}

impl<'a> Market<'a> {
    pub fn new(tree: &'a Tree, prices: impl Iterator<Item = f64>, costs: Costs) -> Self {
        let prices = prices.take(tree.points.len()).collect();
        let mut market = Self {
            tree,
            costs,
            prices,
            slopes: costs.slopes(),
            floors: vec![[f64::INFINITY; 5]; 2 * tree.leaves],
        };
        let lower = |a: [f64; 5], b: [f64; 5]| std::array::from_fn(|kind| a[kind].min(b[kind]));
        for place in 0..tree.points.len() {
            let ([a, b, c, d], leaf) =
                (market.along_slopes(tree.points[place].0), tree.leaf(place));
            market.floors[leaf] = lower(
                market.floors[leaf],
                [a, b, c, d, 0.0].map(|rise| rise + market.prices[place]),
            );
        }
        for node in (1..tree.leaves).rev() {
            market.floors[node] = lower(market.floors[2 * node], market.floors[2 * node + 1]);
        }
        market
    }

    fn along_slopes(&self, point: Point) -> [f64; 4] {
        let origin = self.tree.points.first().map_or(point, |first| first.0);
        self.slopes.map(|[x, y]| x * (point[0] - origin[0]) + y * (point[1] - origin[1]))
    }

    /// The places whose price and cost from `point` add up to least, and to less than `limit`.
    pub fn cheapest(&self, point: Point, limit: f64) -> [Option<(f64, usize)>; PROPOSALS] {
        let (Self { tree, costs, .. }, here) = (self, self.along_slopes(point));
        // In a very fine unit, the slopes' values are too large to subtract.
        let uses_slopes = costs.p == 1.0 && here.iter().all(|value| value.abs() < 100.0);
        let floor = |node: usize| {
            let floors = &self.floors[node];
            let by_box = costs.of(tree.distance(node, point, costs.norm)) + floors[4];
            let higher = |floor: f64, kind: usize| {
                if floors[kind] - here[kind] > floor { floors[kind] - here[kind] } else { floor }
            };
            if uses_slopes { (0..4).fold(by_box, higher) } else { by_box }
        };
        let mut offers = [None; PROPOSALS];
        tree.search(limit, floor, |place, limit| {
            let price =
                costs.of(costs.norm.between(point, tree.points[place].0)) + self.prices[place];
            if price < *limit {
                let rank = offers
                    .iter()
                    .take_while(|offer| offer.is_some_and(|(other, _)| other <= price))
                    .count();
                offers[rank..].rotate_right(1);
                offers[rank] = Some((price, place));
                *limit = offers[PROPOSALS - 1].map_or(*limit, |(worst, _)| worst);
            }
        });
        offers
    }
}
