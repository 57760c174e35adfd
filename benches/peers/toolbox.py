"""GUDHI and KeplerMapper on the same noise. The memory of each side goes to standard error."""

import json
import multiprocessing
import resource
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import gudhi
import kmapper
import numpy as np
from gudhi.clustering.tomato import Tomato
from gudhi.sklearn.cubical_persistence import CubicalPersistence
from harness import INPUTS, nanoseconds
from sklearn.cluster import DBSCAN


def cubical(values: Any) -> object:
    return CubicalPersistence(list(range(values.ndim)), homology_coeff_field=2).fit_transform([values])


def alpha(points: Any) -> object:
    return gudhi.DelaunayCechComplex(points).create_simplex_tree().compute_persistence(2)


def tomato(points: Any) -> object:
    return Tomato(k=10, merge_threshold=1).fit(points)


def mapper(points: Any) -> object:
    cover, clusterer = kmapper.Cover(10, 0.3), DBSCAN(eps=0.05, min_samples=3)
    return kmapper.KeplerMapper().map(points[:, :1], points, cover=cover, clusterer=clusterer)


# The shape of the input, the peer, and our command.
CASES: dict[str, tuple[tuple[int, ...], Callable[[Any], object], str]] = {
    "image": ((1024, 1024), cubical, "diagram --input image"),
    "volume": ((128, 128, 128), cubical, "diagram"),
    "alpha-2": ((100_000, 2), alpha, "diagram --filtration alpha"),
    "alpha-3": ((20_000, 3), alpha, "diagram --filtration alpha"),
    "tomato": ((100_000, 2), tomato, "cluster --neighbours 9 --threshold 1"),
    "mapper": ((50_000, 3), mapper, "mapper --by column --radius 0.05 --min-points 3"),
}


def measure(name: str) -> float:
    shape, peer, command = CASES[name]
    values, file = np.fromfile(INPUTS / "toolbox", count=np.prod(shape)).reshape(shape), INPUTS / "case.npy"
    np.save(file, values)
    line = ["time", "-f%M", str(INPUTS / "../release/rankbeat"), *command.split(), str(file), "--format", "json"]
    done = subprocess.run(line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    time = nanoseconds(lambda: peer(values))
    ours, added = int(done.stderr.split()[-1]), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    print(f"{name}: the whole command takes {ours >> 10} MiB; the peer adds {added >> 10} MiB", file=sys.stderr)
    return time


with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
    print(json.dumps({f"peer-{name}": pool.apply(measure, (name,)) for name in CASES}))
