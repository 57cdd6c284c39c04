"""Calls model_timer, which times, scores with and exports any model file."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from harness import Bench, Process, Words, run


@dataclass(frozen=True)
class Speed:
    seconds: float
    processor_seconds: float


def read_rows(path: Path) -> list[list[float]]:
    return [[float(word) for word in line.split()] for line in path.read_text().splitlines()]


def read_speed(outputs: Sequence[Path]) -> Speed:
    """The median round of processes that ran side by side, each printing a line for a round."""
    medians = [list(map(statistics.median, zip(*read_rows(out), strict=True))) for out in outputs]
    return Speed(max(clock for clock, _ in medians), sum(busy for _, busy in medians))


def call_timer(bench: Bench, words: Words, name: str, cores: int | None = None) -> Path:
    output = bench.folder / name
    run(Process([bench.clotscan.with_name("model_timer"), *words], output), cores=cores)
    return output


def time_model(bench: Bench, model: Path, reports: Path, batch: int, cores: int) -> Speed:
    words: Words = ["time", model, reports, batch, cores, bench.repeats]
    return read_speed([call_timer(bench, words, "rounds.txt", cores)])


def score_reports(bench: Bench, model: Path, reports: Path) -> list[list[float]]:
    """A report that cannot be read gets zeros."""
    return read_rows(call_timer(bench, ["score", model, reports], "scores.txt"))


def export_weights(bench: Bench, model: Path, reports: Path) -> Path:
    return call_timer(bench, ["export", model, reports], f"{model.stem}.safetensors")
