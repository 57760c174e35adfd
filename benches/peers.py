"""Times the peers on the inputs that the criterion benchmarks saved, and prints nanoseconds by name as JSON."""

import json
import statistics
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
from gudhi.sklearn.cubical_persistence import _persistence_on_a_line

INPUTS = Path(__file__).parent / "../target/bench-inputs"


def nanoseconds(work: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=7)) * 1e9


def signal() -> dict[str, float]:
    beats, noise = np.fromfile(INPUTS / "heartbeats"), np.fromfile(INPUTS / "noise")

    def per_window(step: int) -> float:
        windows = [beats[start * step : start * step + 512] for start in range(100_000)]

        def recompute() -> None:
            for window in windows:
                _persistence_on_a_line(window)

        return nanoseconds(recompute) / len(windows)

    return {
        "gudhi-window-512": per_window(1),
        "gudhi-batch-heartbeats": nanoseconds(lambda: _persistence_on_a_line(beats)),
        "gudhi-batch-noise": nanoseconds(lambda: _persistence_on_a_line(noise)),
    }


if __name__ == "__main__":
    print(json.dumps(signal()))
