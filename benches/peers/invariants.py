"""Rank invariants of a tumour by multipers. It fails if ours differ from GUDHI's along seeded paths."""

import json
import multiprocessing
import resource
import sys
import time
from typing import Any

import gudhi
import multipers
import numpy as np
from harness import INPUTS
from multipers.filtrations import RipsLowerstar
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

SIDE = 20
PATIENCE_S = 60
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


def bifiltration(by: str, degree: int) -> Any:
    if by == "height":
        tree = RipsLowerstar(distance_matrix=joins.astype(float), function=heights.astype(float))
        if degree > 0:
            tree.collapse_edges(-2)
            tree.expansion(degree + 1)
    else:
        tree = multipers.SimplexTreeMulti(num_parameters=2, kcritical=True, dtype=np.float64)
        entries, (a, b) = ENTRIES[by], np.triu_indices(len(cloud), 1)
        edges = np.maximum(np.maximum(entries[a], entries[b]), joins[a, b, None])
        for simplices, first in ((np.arange(len(cloud))[None], entries), (np.array([a, b]), edges)):
            tree.insert_batch(simplices, np.stack(np.broadcast_arrays(first, np.arange(SIDE)), axis=2).astype(float))
    return tree


def measure(by: str, degree: int, results: Any) -> None:
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    grid = [np.arange(SIDE, dtype=float)] * 2
    multipers.signed_measure(bifiltration(by, degree), degree=degree, invariant="rank", grid=grid, n_jobs=1)
    results.send((time.perf_counter() - start, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024))


times = {}
# This version of multipers cannot thin a degree-Rips graph, and all its triangles fit no memory.
for by, degree in (("height", 0), ("height", 1), ("degree", 0)):
    results, sender = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=measure, args=(by, degree, sender))
    process.start()
    sender.close()
    if results.poll(PATIENCE_S):
        seconds, mib = results.recv()
        print(f"{by}-{degree}: multipers takes {seconds:.2f} s and {mib:.0f} MiB more", file=sys.stderr)
    else:
        seconds = PATIENCE_S
        print(f"{by}-{degree}: multipers was stopped after {seconds} s, so the ratio is a lower bound", file=sys.stderr)
    process.kill()
    process.join()
    times[f"peer-{by}-{degree}"] = seconds * 1e9
for by in ENTRIES:
    for degree in (0, 1):
        check(by, degree)
print(json.dumps(times))
