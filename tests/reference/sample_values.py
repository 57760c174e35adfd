"""Writes sample.json: GUDHI's diagrams of the bundled recording."""

import json
import math
from pathlib import Path

import gudhi
import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).parent
WINDOW, HOP, STEP_MS = 512, 32, 15.625


def cubical(values: NDArray[np.float64]) -> gudhi.CubicalComplex:
    line = gudhi.CubicalComplex(vertices=values)
    line.compute_persistence()
    return line


def bars(values: NDArray[np.float64]) -> list[tuple[int, int | None]]:
    pairs = cubical(values).persistence_intervals_in_dimension(0)
    return [(int(birth), None if math.isinf(death) else int(death)) for birth, death in pairs]


def rank(values: NDArray[np.float64]) -> list[list[int]]:
    anchor = math.floor(values.mean() / STEP_MS + 0.5)
    levels = [(anchor - 16 + index) * STEP_MS for index in range(32)]
    line = cubical(values)
    return [[line.persistent_betti_numbers(x, y)[0] if x <= y else 0 for y in levels] for x in levels]


def main() -> None:
    signal = np.loadtxt(HERE / "../../samples/nsr-60min.txt")
    windows = {end: signal[max(0, end - WINDOW) : end] for end in [*range(HOP, len(signal), HOP), len(signal)]}
    lengths = {end: [death - birth for birth, death in bars(values) if death] for end, values in windows.items()}
    reference = {
        "gudhi": gudhi.__version__,
        "whole": bars(signal),
        "totals": [[end, len(each), sum(each)] for end, each in lengths.items()],
        "windows": [
            {"beat": end, "diagram": bars(windows[end]), "rank": rank(windows[end])}
            for end in (32, 512, 2048, len(signal))
        ],
    }
    (HERE / "sample.json").write_text(json.dumps(reference, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
