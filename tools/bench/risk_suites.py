"""The suites that time the risk models beside the same steps in Python."""

import json
import os

from harness import CORES, Bench, Process, Words, python, run
from results import Row, Rows

BLOOD_ROWS = 2076  # The study's.
AT_HOUR = 36


def blood_pipeline(bench: Bench) -> Rows:
    """`risk train blood` beside scikit-learn, imbalanced-learn and shap"""
    peer = python("peer_risk.py")
    table, output = bench.folder / "table.csv", bench.folder / "scores.json"
    run(Process([*peer, "table", BLOOD_ROWS, table]))
    options: Words = ["--target", "dvt", "--json", "-o", bench.folder / "model"]
    programs: dict[str, Words] = {
        "Clotscan": [bench.clotscan, "risk", "train", "blood", table, *options],
        "scikit-learn": [*peer, "train", table, "dvt", CORES],
    }
    timings = []
    for name, words in programs.items():
        timing = bench.once().time(name, [Process(words, output)], CORES)
        timings.append(timing.scoring(json.loads(output.read_text())["cross_validation"]["auc"]))
    yield Row(f"`risk train blood` on {BLOOD_ROWS:,} rows", CORES, timings[0], timings[1:])


def hourly_features(bench: Bench) -> Rows:
    """hourly features for half as many stays as --reports, beside Polars"""
    peer, count = python("peer_warning.py"), max(bench.reports // 2, 1)
    stays, chart, ours, theirs = (
        bench.folder / f"{name}.csv" for name in ("stays", "chart", "ours", "theirs")
    )
    run(Process([*peer, "invent", count, stays, chart]))
    os.sync()  # Or the first program shares the machine with the writing of these files.
    options: Words = ["--measurements", chart, "--target", "dvt", "--at", AT_HOUR]
    train: Words = [bench.clotscan, "risk", "train", "warning", stays, *options]
    programs: dict[str, Words] = {
        "Clotscan": [*train, "--features", ours],
        "Polars": [*peer, "build", stays, chart, AT_HOUR, theirs],
    }
    timings = [bench.time(name, [Process(words)], CORES) for name, words in programs.items()]
    run(Process([*peer, "compare", ours, theirs]))
    job = f"hourly features of {count:,} stays, from {chart.stat().st_size / 1e9:.1f} GB of CSV"
    yield Row(job, CORES, timings[0], timings[1:], "the same values")
