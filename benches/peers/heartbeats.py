"""GUDHI on signals, and NeuroKit on a day of heartbeats."""

import json

import neurokit2
import numpy as np
from gudhi.sklearn.cubical_persistence import _persistence_on_a_line
from harness import INPUTS, nanoseconds

beats, noise = np.fromfile(INPUTS / "heartbeats"), np.fromfile(INPUTS / "noise")
windows = [beats[start : start + 512] for start in range(100_000)]
peaks = np.cumsum(np.loadtxt(INPUTS / "day.txt")).astype(int)


def recompute() -> None:
    for window in windows:
        _persistence_on_a_line(window)


times = {
    "gudhi-window-512": nanoseconds(recompute) / len(windows),
    "gudhi-batch-heartbeats": nanoseconds(lambda: _persistence_on_a_line(beats)),
    "gudhi-batch-noise": nanoseconds(lambda: _persistence_on_a_line(noise)),
    "neurokit-day": nanoseconds(lambda: neurokit2.hrv_time(peaks, sampling_rate=1000)),
}
print(json.dumps(times))
