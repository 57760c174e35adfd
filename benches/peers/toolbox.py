"""GUDHI and KeplerMapper on the same noise."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import gudhi
import kmapper
import numpy as np
from gudhi.clustering.tomato import Tomato
from gudhi.sklearn.cubical_persistence import CubicalPersistence
from harness import INPUTS, apart
from sklearn.cluster import DBSCAN


def cubical(values: Any) -> None:
    CubicalPersistence(list(range(values.ndim)), homology_coeff_field=2).fit_transform([values])


def alpha(points: Any) -> None:
    gudhi.DelaunayCechComplex(points).create_simplex_tree().compute_persistence(2)


def tomato(points: Any) -> None:
    Tomato(k=10, merge_threshold=1).fit(points)


def mapper(points: Any) -> None:
    cover, clusterer = kmapper.Cover(10, 0.3), DBSCAN(eps=0.05, min_samples=3)
    kmapper.KeplerMapper().map(points[:, :1], points, cover=cover, clusterer=clusterer)


CASES: dict[str, tuple[tuple[int, ...], Callable[[Any], None]]] = {
    "image": ((1024, 1024), cubical),
    "volume": ((128, 128, 128), cubical),
    "alpha-2": ((100_000, 2), alpha),
    "alpha-3": ((20_000, 3), alpha),
    "tomato": ((100_000, 2), tomato),
    "mapper": ((50_000, 3), mapper),
}

noise, times = np.fromfile(INPUTS / "toolbox"), {}
for name, (shape, peer) in CASES.items():
    times[f"peer-{name}"], _ = apart(f"{name}: the peer", partial(peer, noise[: np.prod(shape)].reshape(shape)))
print(json.dumps(times))
