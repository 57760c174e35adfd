//! Delaunay triangulations in two and three dimensions, by Bowyer and Watson's insertion.
//!
//! The predicates are exact, so grids and other ties need no perturbation. Each facet of the hull
//! has a cell with a vertex at infinity.

use robust::{Coord, Coord3D};

use crate::support::extent;

const INFINITE: u32 = u32::MAX;

/// `N` is one more than the dimension. Neighbour k lies opposite vertex k.
#[derive(Clone, Copy)]
struct Cell<const N: usize> {
    vertices: [u32; N],
    neighbours: [u32; N],
}

struct Triangulation<const N: usize> {
    points: Vec<[f64; 3]>,
    cells: Vec<Cell<N>>,
    /// The last point that each cell was tested against, and whether it conflicted.
    tests: Vec<(u32, bool)>,
    unused: Vec<u32>,
    latest: u32,
}

/// Shows `visit` simplices of distinct `points` that, with their faces, are the triangulation.
pub(super) fn triangulate<const N: usize>(
    mut points: Vec<[f64; 3]>,
    mut visit: impl FnMut(&[u32]),
) {
    let (count, order) = (points.len() as u32, spatial_order(&points));
    let Some(&origin) = points.first() else { return };
    // If the points lie in a line or a plane, others are added, and left out again at the end.
    let reach = points.as_flattened().iter().fold(1.0, |most: f64, value| most.max(value.abs()));
    points.extend((0..N - 1).map(|axis| {
        std::array::from_fn(|each| origin[each] + if each == axis { reach } else { 0.0 })
    }));
    let mut first = vec![0];
    for point in order.iter().copied().chain(count..points.len() as u32) {
        if first.len() < N
            && is_independent(
                &first
                    .iter()
                    .chain([&point])
                    .map(|&each| points[each as usize])
                    .collect::<Vec<_>>(),
            )
        {
            first.push(point);
        }
    }
    let mut triangulation =
        Triangulation::<N>::of_simplex(points, std::array::from_fn(|place| first[place]));
    order
        .into_iter()
        .filter(|point| !first.contains(point))
        .for_each(|point| triangulation.insert(point));
    triangulation
        .unused
        .iter()
        .for_each(|&cell| triangulation.cells[cell as usize].vertices = [INFINITE; N]);
    for Cell { mut vertices, .. } in triangulation.cells {
        vertices.sort_unstable();
        if vertices[0] < count {
            visit(&vertices[..vertices.partition_point(|&vertex| vertex < count)]);
        }
    }
}

fn flat([x, y, _]: [f64; 3]) -> Coord<f64> {
    Coord { x, y }
}

fn solid([x, y, z]: [f64; 3]) -> Coord3D<f64> {
    Coord3D { x, y, z }
}

fn is_independent(points: &[[f64; 3]]) -> bool {
    match *points {
        [a, b] => a != b,
        [a, b, c] => (0..3).any(|axis| {
            let [a, b, c] = [a, b, c].map(|point| flat([point[axis], point[(axis + 1) % 3], 0.0]));
            robust::orient2d(a, b, c) != 0.0
        }),
        _ => {
            robust::orient3d(solid(points[0]), solid(points[1]), solid(points[2]), solid(points[3]))
                != 0.0
        }
    }
}

/// Rounds that double in size, each along a space-filling curve: walks are short, and cavities small.
fn spatial_order(points: &[[f64; 3]]) -> Vec<u32> {
    let ends = [0, 1, 2].map(|axis| extent(points.iter().map(|point| point[axis])));
    let key = |&point: &u32| {
        let indices = [0, 1, 2].map(|axis| {
            ((points[point as usize][axis] - ends[axis][0]) / (ends[axis][1] - ends[axis][0])
                * 65_535.0) as u64
        });
        let round = u64::from((point.wrapping_mul(0x9e37_79b9) >> 8).leading_zeros() / 2);
        (!round, (0..48).fold(0, |key, bit| key | (indices[bit % 3] >> (bit / 3) & 1) << bit))
    };
    let mut order: Vec<_> = (0..points.len() as u32).collect();
    order.sort_by_cached_key(key);
    order
}

impl<const N: usize> Triangulation<N> {
    fn of_simplex(points: Vec<[f64; 3]>, mut vertices: [u32; N]) -> Self {
        let mut triangulation = Self {
            points,
            cells: Vec::new(),
            tests: vec![(INFINITE, false); N + 1],
            unused: Vec::new(),
            latest: N as u32,
        };
        if triangulation.orientation(vertices) < 0.0 {
            vertices.swap(0, 1);
        }
        for facet in 0..N {
            let mut outer =
                Cell { vertices, neighbours: std::array::from_fn(|place| place as u32) };
            (outer.vertices[facet], outer.neighbours[facet]) = (INFINITE, N as u32);
            outer.vertices.swap(0, 1);
            outer.neighbours.swap(0, 1);
            triangulation.cells.push(outer);
        }
        triangulation
            .cells
            .push(Cell { vertices, neighbours: std::array::from_fn(|place| place as u32) });
        triangulation
    }

    fn orientation(&self, vertices: [u32; N]) -> f64 {
        match vertices.map(|vertex| self.points[vertex as usize])[..] {
            [a, b, c, d] => robust::orient3d(solid(a), solid(b), solid(c), solid(d)),
            ref flat_ones => {
                robust::orient2d(flat(flat_ones[0]), flat(flat_ones[1]), flat(flat_ones[2]))
            }
        }
    }

    /// The orientation of a cell with `point` in the place of one vertex.
    fn side(&self, cell: &Cell<N>, place: usize, point: u32) -> f64 {
        let mut vertices = cell.vertices;
        vertices[place] = point;
        self.orientation(vertices)
    }

    /// Whether `point` lies strictly inside the cell's sphere, or for an outer cell, its half-space.
    fn conflicts(&self, cell: u32, point: u32) -> bool {
        let (cell, new) = (&self.cells[cell as usize], self.points[point as usize]);
        if let Some(place) = cell.vertices.iter().position(|&vertex| vertex == INFINITE) {
            let side = self.side(cell, place, point);
            return side > 0.0 || side == 0.0 && self.conflicts(cell.neighbours[place], point);
        }
        0.0 < match cell.vertices.map(|vertex| self.points[vertex as usize])[..] {
            [a, b, c, d] => robust::insphere(solid(a), solid(b), solid(c), solid(d), solid(new)),
            ref flat_ones => robust::incircle(
                flat(flat_ones[0]),
                flat(flat_ones[1]),
                flat(flat_ones[2]),
                flat(new),
            ),
        }
    }

    /// Walks from the latest finite cell to one that conflicts with `point`.
    fn locate(&self, point: u32) -> u32 {
        let mut current = self.latest;
        loop {
            let cell = &self.cells[current as usize];
            let beyond = || (0..N).find(|&place| self.side(cell, place, point) < 0.0);
            let Some(place) = (!cell.vertices.contains(&INFINITE)).then(beyond).flatten() else {
                return current;
            };
            current = cell.neighbours[place];
        }
    }

    fn insert(&mut self, point: u32) {
        let (mut cavity, mut rim, mut next) = (vec![self.locate(point)], Vec::with_capacity(32), 0);
        self.tests[cavity[0] as usize] = (point, true);
        while let Some(&cell) = cavity.get(next) {
            for (place, neighbour) in self.cells[cell as usize].neighbours.into_iter().enumerate() {
                if self.tests[neighbour as usize].0 != point {
                    self.tests[neighbour as usize] = (point, self.conflicts(neighbour, point));
                    cavity.extend(self.tests[neighbour as usize].1.then_some(neighbour));
                }
                if !self.tests[neighbour as usize].1 {
                    rim.push((cell, place));
                }
            }
            next += 1;
        }
        // Two new cells meet where they have the same old vertices.
        let mut ridges = Vec::with_capacity(N * rim.len());
        for (old, place) in rim {
            let mut cell = self.cells[old as usize];
            cell.vertices[place] = point;
            let new = self.store(cell);
            self.cells[cell.neighbours[place] as usize]
                .neighbours
                .iter_mut()
                .filter(|neighbour| **neighbour == old)
                .for_each(|neighbour| *neighbour = new);
            for side in (0..N).filter(|&side| side != place) {
                let shared = || {
                    (0..N)
                        .filter(|&each| each != side && each != place)
                        .map(|each| u64::from(cell.vertices[each]))
                };
                ridges.push((
                    shared().fold(0, u64::max) << 32 | shared().fold(u64::from(INFINITE), u64::min),
                    new,
                    side as u8,
                ));
            }
        }
        ridges.sort_unstable_by_key(|ridge| ridge.0);
        for &[(_, a, side_a), (_, b, side_b)] in ridges.as_chunks().0 {
            self.cells[a as usize].neighbours[usize::from(side_a)] = b;
            self.cells[b as usize].neighbours[usize::from(side_b)] = a;
        }
        self.unused.extend(cavity);
    }

    fn store(&mut self, cell: Cell<N>) -> u32 {
        let place = self.unused.pop().unwrap_or_else(|| {
            self.cells.push(cell);
            self.tests.push((INFINITE, false));
            self.cells.len() as u32 - 1
        });
        self.cells[place as usize] = cell;
        self.latest = if cell.vertices.contains(&INFINITE) { self.latest } else { place };
        place
    }
}
