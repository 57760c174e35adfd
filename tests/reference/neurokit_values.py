"""Writes neurokit.json: NeuroKit's figures for windows of the bundled recording."""

import json
from pathlib import Path

import neurokit2 as nk
import numpy as np

HERE = Path(__file__).parent
NAMES = {
    "mean_rr_ms": "MeanNN",
    "sdnn_ms": "SDNN",
    "rmssd_ms": "RMSSD",
    "pnn50_percent": "pNN50",
    "sd1_ms": "SD1",
    "sd2_ms": "SD2",
}


def main() -> None:
    signal = np.loadtxt(HERE / "../../samples/nsr-60min.txt")
    windows = {}
    for end in (64, 512, 2048, len(signal)):
        intervals = {"RRI": signal[max(0, end - 512) : end]}
        figures = {**nk.hrv_time(intervals).iloc[0], **nk.hrv_nonlinear(intervals).iloc[0]}
        windows[end] = {ours: figures[f"HRV_{theirs}"] for ours, theirs in NAMES.items()}
    (HERE / "neurokit.json").write_text(json.dumps({"neurokit": nk.__version__, "windows": windows}) + "\n")


if __name__ == "__main__":
    main()
