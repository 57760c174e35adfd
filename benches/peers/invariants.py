"""Rank invariants of a tumour by multipers. It fails if ours differ from GUDHI's along seeded paths."""

import json
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import gudhi
import multipers
import numpy as np
from harness import INPUTS, apart
from multipers.filtrations import DegreeRips, RipsLowerstar
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

SIDE = 20
cloud = np.fromfile(INPUTS / "tumour").reshape(-1, 3)
distances = cdist(cloud, cloud)
radii = np.linspace(0, distances.max(), SIDE)
joins = np.minimum(np.searchsorted(radii, distances), SIDE - 1)
heights = np.minimum(np.searchsorted(np.linspace(cloud[:, 2].min(), cloud[:, 2].max(), SIDE), cloud[:, 2]), SIDE - 1)
# For each point and level, the number of the radius from which it is present.
ENTRIES = {
    "degree": np.sort(joins, axis=1)[:, SIDE - 1 :: -1],
    "height": np.where(heights[:, None] <= np.arange(SIDE), 0, SIDE),
}


def rank_by_gudhi(entries: NDArray[np.int64], degree: int, start: NDArray[np.int64], end: NDArray[np.int64]) -> int:
    def edges(level: int, radius: int) -> NDArray[np.bool]:
        present = entries[:, level] <= radius
        return np.asarray((joins <= radius) & present & present[:, None])

    kept = edges(*end).diagonal()
    steps = np.where(edges(*start), 0.0, np.where(edges(*end), 1.0, np.inf))[kept][:, kept]
    tree = gudhi.SimplexTree.create_from_array(steps, 1.0)
    tree.collapse_edges(2)
    tree.expansion(degree + 1)
    tree.compute_persistence(2, persistence_dim_max=True)
    return int([*tree.persistent_betti_numbers(0, 1), 0, 0][degree])


def check(by: str, degree: int) -> None:
    ours = np.fromfile(INPUTS / f"{by}-{degree}").reshape([SIDE] * 4)
    random = np.random.default_rng(0)
    # Most of the homology is at small radii.
    for start, end in np.sort(random.integers(0, [SIDE, 6], (25, 2, 2)), axis=1):
        if ours[*start, *end] != rank_by_gudhi(ENTRIES[by], degree, start, end):
            sys.exit(f"{by}-{degree}: the rank from {start} to {end} differs from GUDHI's")


def by_height(degree: int) -> Any:
    tree = RipsLowerstar(distance_matrix=joins.astype(float), function=heights.astype(float))
    if degree > 0:
        tree.collapse_edges(-2)
        tree.expansion(degree + 1)
    return tree


def by_degree(degree: int, passes: int | None) -> Any:
    tree = DegreeRips(distance_matrix=joins.astype(float), ks=np.arange(SIDE), collapse=passes)
    if degree > 0:
        tree.expansion(degree + 1)
    return tree


def by_listed_degrees(_: int) -> Any:
    tree = multipers.SimplexTreeMulti(num_parameters=2, kcritical=True, dtype=np.float64)
    entries, (a, b) = ENTRIES["degree"], np.triu_indices(len(cloud), 1)
    edges = np.maximum(np.maximum(entries[a], entries[b]), joins[a, b, None])
    for simplices, first in ((np.arange(len(cloud))[None], entries), (np.array([a, b]), edges)):
        tree.insert_batch(simplices, np.stack(np.broadcast_arrays(first, np.arange(SIDE)), axis=2).astype(float))
    return tree


def rank_invariant(build: Callable[[int], Any], degree: int) -> None:
    tree = build(degree)
    if degree == 0:
        # Of a graph, a minimal presentation is quick to get, and saves most of the time.
        tree = multipers.ops.one_criticalify(multipers.Slicer(tree)).minpres(degree=0)
    # A squeezed tree has its grid already.
    grid = None if tree.is_squeezed else [np.arange(SIDE, dtype=float)] * 2
    multipers.signed_measure(tree, degree=degree, invariant="rank", grid=grid, n_jobs=1)


# Where multipers has several ways, the fastest counts.
WAYS: dict[tuple[str, int], list[Callable[[int], Any]]] = {
    ("height", 0): [by_height],
    ("height", 1): [by_height],
    ("degree", 0): [partial(by_degree, passes=None), by_listed_degrees],
    ("degree", 1): [partial(by_degree, passes=2), partial(by_degree, passes=5)],
}
times = {}
for (by, degree), ways in WAYS.items():
    name = f"{by}-{degree}"
    times[f"peer-{name}"] = min(apart(f"{name}: multipers", partial(rank_invariant, way, degree))[0] for way in ways)
for by in ENTRIES:
    for degree in (0, 1):
        check(by, degree)
print(json.dumps(times))
