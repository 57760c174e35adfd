"""Prints GUDHI's and persim's values for two stretches of the bundled recording, as `distances.json`."""

import json
from importlib.metadata import version
from pathlib import Path

import gudhi
import numpy as np
import persim
from gudhi.representations import Landscape
from gudhi.sklearn.cubical_persistence import _persistence_on_a_line
from gudhi.wasserstein import wasserstein_distance

intervals = np.loadtxt(Path(__file__).parent / "../../samples/nsr-60min.txt")
# A small wave breaks the ties of the second stretch.
signals = [intervals[:1500], intervals[3000:4500] + np.sin(np.arange(1500))]
a, b = (bars[np.isfinite(bars[:, 1])] for bars in map(_persistence_on_a_line, signals))

imager = persim.PersistenceImager(
    birth_range=(500, 1000), pers_range=(0, 400), pixel_size=100, kernel_params={"sigma": [[900, 0], [0, 900]]}
)
# GUDHI's landscapes are √2 times as high.
landscape = Landscape(num_landscapes=3, resolution=11, sample_range=[600, 1100], keep_endpoints=True)
values = {
    "versions": {name: version(name) for name in ("gudhi", "persim")},
    "gudhi-bottleneck": gudhi.bottleneck_distance(a, b, 0),
    "persim-bottleneck": persim.bottleneck(a, b),
    "persim-wasserstein": persim.wasserstein(a, b),
    "gudhi-wasserstein": [
        [p, str(q), wasserstein_distance(a, b, order=p, internal_p=q)] for p in (1, 2) for q in (1, 2, np.inf)
    ],
    "gudhi-landscape": (landscape.fit_transform([a])[0] / np.sqrt(2)).tolist(),
    "persim-image": imager.transform(a).ravel().tolist(),
}
print(json.dumps(values))
