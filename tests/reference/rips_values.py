"""Prints seeded points near a torus with the diagrams of GUDHI and ripser.py, and SciPy's distances, as `rips.json`."""

import json
from importlib.metadata import version

import numpy as np
from gudhi.sklearn.rips_persistence import RipsPersistence
from ripser import ripser
from scipy.spatial.distance import pdist

random = np.random.default_rng(7)
angles = random.uniform(0, 2 * np.pi, (150, 2))
points = (np.hstack([np.cos(angles), np.sin(angles)]) + random.normal(0, 0.03, (150, 4))).round(3)
few = random.integers(-2, 3, (5, 6))


def rows(diagrams: list[np.ndarray]) -> list[list[float | None]]:
    bars = sorted((degree, birth, death) for degree, bars in enumerate(diagrams) for birth, death in bars.tolist())
    return [[degree, birth, death if np.isfinite(death) else None] for degree, birth, death in bars]


values = {
    "versions": {name: version(name) for name in ("gudhi", "ripser", "scipy")},
    "points": points.tolist(),
    "gudhi": rows(RipsPersistence([0, 1, 2], homology_coeff_field=3).fit_transform([points])[0]),
    "ripser": rows(ripser(points, maxdim=2, coeff=3)["dgms"]),
    "few": few.ravel().tolist(),
    "distances": [
        pdist(few, metric).tolist()
        for metric in ("euclidean", "cityblock", "chebyshev", "cosine", "correlation", "hamming")
    ],
}
print(json.dumps(values))
