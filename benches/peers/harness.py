"""What the timings of the peers share. Each script prints nanoseconds by name as JSON."""

import statistics
import timeit
from collections.abc import Callable
from pathlib import Path

INPUTS = Path(__file__).parent / "../../target/bench-inputs"


def nanoseconds(work: Callable[[], object]) -> float:
    """The median of up to seven runs, after one that warms up. A run of over five seconds stands alone."""
    first = timeit.timeit(work, number=1)
    runs = timeit.repeat(work, number=1, repeat=7 if first < 1 else 3) if first < 5 else [first]
    return statistics.median(runs) * 1e9
