"""The suite that times the early-warning features beside Polars."""

import os
import sys

from classify_suites import CORES
from harness import Bench, Process, Words, print_table, run
from peers import HERE

PEER: Words = [sys.executable, HERE / "peer_warning.py"]
AT_HOUR = 36


def hourly_features(bench: Bench) -> None:
    """hourly features for half as many stays as --reports, beside Polars"""
    count = max(bench.reports // 2, 1)
    stays, chart, ours, theirs = (
        bench.folder / f"{name}.csv" for name in ("stays", "chart", "ours", "theirs")
    )
    run(Process([*PEER, "invent", count, stays, chart]))
    os.sync()  # Or the first program shares the machine with the writing of these files.
    options: Words = ["--measurements", chart, "--target", "dvt", "--at", AT_HOUR]
    programs: dict[str, Words] = {
        "Clotscan": [
            bench.clotscan,
            "risk",
            "train",
            "warning",
            stays,
            *options,
            "--features",
            ours,
        ],
        "Polars": [*PEER, "build", stays, chart, AT_HOUR, theirs],
    }
    timings = {
        name: bench.time(name, [Process(words)], CORES[-1]) for name, words in programs.items()
    }
    run(Process([*PEER, "compare", ours, theirs]))
    print_table(
        f"Hourly features for {count:,} stays, from {chart.stat().st_size / 1e6:,.0f} MB of CSV",
        [
            {
                "program": name,
                "seconds": f"{timing.seconds:.2f}",
                "times Clotscan's": f"{timing.seconds / timings['Clotscan'].seconds:.2f}",
                "peak MB": f"{timing.peak_megabytes:,.0f}",
            }
            for name, timing in timings.items()
        ],
    )
