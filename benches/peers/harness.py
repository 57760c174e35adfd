"""What the timings of the peers share. Each script prints nanoseconds by name as JSON."""

import multiprocessing
import resource
import statistics
import sys
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from typing import Any

INPUTS = Path(__file__).parent / "../../target/bench-inputs"


def median_after(first_s: float, work: Callable[[], object]) -> float:
    """The median nanoseconds of up to seven more runs. A first run of over five seconds stands alone."""
    runs = timeit.repeat(work, number=1, repeat=7 if first_s < 1 else 3) if first_s < 5 else [first_s]
    return statistics.median(runs) * 1e9


def nanoseconds(work: Callable[[], object]) -> float:
    return median_after(timeit.timeit(work, number=1), work)


def peak_mib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def run_and_send(work: Callable[[], object], parent: Any) -> None:
    before, start = peak_mib(), time.perf_counter()
    result = work()
    first_s = time.perf_counter() - start
    parent.send((peak_mib() - before, result))
    parent.send(median_after(first_s, work))


def apart(name: str, work: Callable[[], object], patience_s: float = 600) -> tuple[float, Any]:
    """The nanoseconds and the result of `work`, in a process of its own that tells the memory that it adds.

    One that outlasts the patience is stopped, and takes infinitely long.
    """
    results, sender = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=run_and_send, args=(work, sender))
    process.start()
    sender.close()
    try:
        if not results.poll(patience_s):
            return float("inf"), None
        (mib, result), taken = results.recv(), results.recv()
        print(f"{name} takes {taken / 1e9:.4f} s, and adds {mib:.1f} MiB", file=sys.stderr)
        return taken, result
    finally:
        process.kill()
        process.join()
