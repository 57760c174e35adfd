"""Five peers on the Rips benchmarks. It prints the best time of each case, and tells the rest on standard error.

It fails if a diagram of ours differs from GUDHI's or ripser.py's.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import gph
import holos_tda
import numpy as np
import redzed_tda
import ripser
from gudhi import bottleneck_distance
from gudhi.sklearn.rips_persistence import RipsPersistence
from harness import INPUTS, apart
from scipy.spatial.distance import squareform

# The others only compete on time, and are stopped once they have lost.
PATIENCE_S = {"ripser.py": 300.0, "GUDHI": 300.0, "giotto-ph": 300.0}


@dataclass
class Case:
    name: str
    file: str
    dim: int
    threshold: float | None
    is_matrix: bool

    def peers(self) -> dict[str, Callable[[], Any]]:
        data, dim = np.loadtxt(self.file, delimiter="," if "lung" in self.file else None), self.dim
        data = np.tril(data) + np.tril(data).T if self.is_matrix else data
        limit = self.threshold or np.inf
        kind = "full distance matrix" if self.is_matrix else "point cloud"
        gudhi = RipsPersistence(list(range(dim + 1)), limit, kind, homology_coeff_field=2)
        holos = holos_tda.rips_condensed if self.is_matrix else holos_tda.rips_points
        listed = (squareform(data) if self.is_matrix else data).tolist()
        metric = "precomputed" if self.is_matrix else "euclidean"
        return {
            "GUDHI": lambda: gudhi.fit_transform([data])[0],
            "ripser.py": lambda: ripser.ripser(data, dim, limit, distance_matrix=self.is_matrix)["dgms"],
            "giotto-ph": lambda: gph.ripser_parallel(data, dim, limit, metric=metric, n_threads=1),
            "redzed-tda": lambda: redzed_tda.rips(
                data if self.is_matrix else redzed_tda.pairwise_distances(data), dim, limit
            ),
            "holos-tda": lambda: holos(listed, dim, self.threshold),
            "holos-tda, collapse": lambda: holos(listed, dim, self.threshold, collapse_edges=True),
        }


def best_time(case: Case) -> float:
    bars, best = np.fromfile(INPUTS / f"{case.name}-bars").reshape(-1, 3), np.inf
    for peer, work in case.peers().items():
        taken, diagrams = apart(f"{case.name}: {peer}", work, PATIENCE_S.get(peer, 2 + 2 * best / 1e9))
        best = min(best, taken)
        for degree, theirs in enumerate(diagrams if peer in ("GUDHI", "ripser.py") else []):
            if bottleneck_distance(bars[bars[:, 0] == degree, 1:], theirs) > 1e-6 * bars[:, 1].max():
                sys.exit(f"{case.name}: degree {degree} differs from {peer}'s")
    return best


cases = [Case(**case) for case in json.loads((INPUTS / "rips.json").read_text())]
print(json.dumps({f"peer-{case.name}": best_time(case) for case in cases}))
