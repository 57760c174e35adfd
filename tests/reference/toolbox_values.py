"""Prints seeded inputs with the results of GUDHI, SciPy, scikit-learn and KeplerMapper, as `toolbox.json`."""

import json
from importlib.metadata import version
from typing import Any

import gudhi
import kmapper
import numpy as np
from gudhi.clustering.tomato import Tomato
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.decomposition import PCA, KernelPCA
from sklearn.manifold import Isomap, LocallyLinearEmbedding
from sklearn.neighbors import KernelDensity

random = np.random.default_rng(9)
angles = random.uniform(0, 2 * np.pi, 80)
points = (np.c_[2 * np.cos(angles), np.sin(angles), 0 * angles] + random.normal(0, 0.15, (80, 3))).round(4)
voxels = random.integers(0, 30, 210)
distances = cdist(points, points)
density = np.exp(KernelDensity(bandwidth=0.3).fit(points).score_samples(points)) * (2 * np.pi * 0.09) ** 1.5


def rows(tree: Any, most: int, power: float = 1) -> list[tuple[int, float, float | None]]:
    bars = sorted((dim, b**power, d**power) for dim, (b, d) in tree.persistence(2) if dim <= most)
    return [(dim, birth, death if np.isfinite(death) else None) for dim, birth, death in bars]


def witnessed(kind: Any) -> Any:
    return rows(kind(points[:12], points).create_simplex_tree(1e9, 2), 1, 0.5)


def mapper() -> Any:
    cover, clusterer = kmapper.Cover(6, 0.3), DBSCAN(eps=0.5, min_samples=1)
    nodes = kmapper.KeplerMapper().map(points[:, :1], points, cover=cover, clusterer=clusterer)["nodes"]
    return sorted({tuple(sorted(members)) for members in nodes.values()})


def diffusion() -> Any:
    """The second eigenvector of the walk itself, at the scale of its stationary distribution."""
    kernel = np.exp(-(distances**2) / 2)
    values, vectors = np.linalg.eig(kernel / kernel.sum(1)[:, None])
    second = np.argsort(-values.real)[1]
    vector = vectors[:, second].real
    return values[second].real * vector / np.sqrt(np.average(vector**2, weights=kernel.sum(1)))


tomato = Tomato(k=9, density_type="manual", n_clusters=3).fit(points, weights=density)
embeddings = [
    PCA(1).fit_transform(points),
    KernelPCA(1, kernel="precomputed").fit_transform(-(distances**2) / 2),
    Isomap(n_neighbors=12, n_components=1).fit_transform(points),
    LocallyLinearEmbedding(n_neighbors=12, n_components=1, eigen_solver="dense").fit_transform(points),
    diffusion(),
]
values = {
    "versions": {name: version(name) for name in ("gudhi", "kmapper", "scipy", "scikit-learn")},
    "points": points.ravel().tolist(),
    "voxels": voxels.tolist(),
    "image": rows(gudhi.CubicalComplex(top_dimensional_cells=voxels.reshape(14, 15)), 1),
    "volume": rows(gudhi.CubicalComplex(top_dimensional_cells=voxels.reshape(5, 6, 7)), 2),
    "alpha-2": rows(gudhi.AlphaComplex(points.reshape(-1, 2)).create_simplex_tree(), 1, 0.5),
    "alpha-3": rows(gudhi.AlphaComplex(points).create_simplex_tree(), 2, 0.5),
    "weak": witnessed(gudhi.EuclideanWitnessComplex),
    "strong": witnessed(gudhi.EuclideanStrongWitnessComplex),
    "density": density.tolist(),
    "codensity": np.sort(distances)[:, 5].tolist(),
    "eccentricity": distances.mean(1).tolist(),
    "embeddings": [embedding.ravel().tolist() for embedding in embeddings],
    "linkages": [linkage(points, kind)[:, :3].ravel().tolist() for kind in ("single", "complete", "average", "ward")],
    "dbscan": DBSCAN(eps=0.3, min_samples=3).fit(points).labels_.tolist(),
    "tomato": tomato.labels_.tolist(),
    "peaks": sorted(tomato.diagram_.tolist()),
    "mapper": mapper(),
}
print(json.dumps(values))
