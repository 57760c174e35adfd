"""Prints SciPy's LF and HF power for the bundled recording, as `spectrum.json`."""

import json
from pathlib import Path

import numpy as np
import scipy
from scipy.signal import lombscargle

intervals = np.loadtxt(Path(__file__).parent / "../../samples/nsr-60min.txt")
times = np.cumsum(intervals) / 1000
count = round((times[-1] - times[0]) / 300)
segments = np.minimum((times - times[0]) / (times[-1] - times[0]) * count, count - 1).astype(int)
hertz = 0.0405 + 0.001 * np.arange(360)
powers = []
for segment in range(count):
    time, rr = times[segments == segment], intervals[segments == segment]
    density = lombscargle(time, rr - rr.mean(), 2 * np.pi * hertz) * 2 * rr.mean() / 1000
    powers.append([density[hertz < 0.15].sum() * 0.001, density[hertz > 0.15].sum() * 0.001])
lf, hf = np.mean(powers, axis=0)
print(json.dumps({"scipy": scipy.__version__, "lf_ms2": lf, "hf_ms2": hf}))
