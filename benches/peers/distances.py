"""GUDHI, Hera and NumPy on pairs of diagrams."""

import json
from collections.abc import Callable
from functools import partial

import gudhi
import gudhi.hera
import numpy as np
from gudhi.wasserstein import wasserstein_distance
from harness import INPUTS, apart
from numpy.typing import NDArray

Bars = NDArray[np.float64]


def on_a_grid(a: Bars, b: Bars, levels: int = 1000) -> float:
    bars = np.concatenate([a, b])
    step = (bars.max() - bars.min()) / (levels - 1)
    first, last = np.minimum(np.ceil((bars - bars.min()) / step).astype(int), levels - 1).T
    counts = np.bincount(first * levels + (levels - 1 - last), np.repeat([1, -1], [len(a), len(b)]), levels**2)
    ranks = counts.reshape(levels, levels).cumsum(0).cumsum(1)[:, ::-1]
    return float(np.linalg.norm(np.triu(ranks, 1)) * step)


CASES: list[tuple[str, int, Callable[[Bars, Bars], float]]] = [
    ("bottleneck", 150, gudhi.bottleneck_distance),
    ("bottleneck", 2000, gudhi.bottleneck_distance),
    ("bottleneck", 20000, gudhi.bottleneck_distance),
    ("exact", 2000, partial(wasserstein_distance, order=1, internal_p=1)),
    ("rough", 20000, partial(gudhi.hera.wasserstein_distance, order=1, internal_p=1, delta=0.01)),
    ("rank", 20000, on_a_grid),
]

times = {}
for kind in ("whole", "fine"):
    for name, count, distance in CASES:
        a, b = np.fromfile(INPUTS / f"{kind}-{count}").reshape(2, count, 2)
        case = f"{name}-{kind}-{count}"
        times[f"peer-{case}"], _ = apart(f"{case}: the peer", partial(distance, a, b))
print(json.dumps(times))
