"""Calls model_timer, which times, scores with and exports any model file."""

from pathlib import Path

from classifying import count_reports
from harness import Bench, Process, Words, read_numbers, run
from results import Timing


def timer(bench: Bench, *words: str | int | Path) -> Words:
    return [bench.clotscan.with_name("model_timer"), *words]


def time_model(bench: Bench, model: Path, reports: Path, batch: int) -> Timing:
    """For each report, on one core."""
    words = timer(bench, "time", model, reports, batch, bench.repeats)
    return bench.self_timed("Clotscan", words, 1)[0].each_of(count_reports(reports))


def score_reports(bench: Bench, model: Path, reports: Path) -> list[list[float]]:
    """A report that cannot be read gets zeros."""
    output = bench.folder / "scores.txt"
    run(Process(timer(bench, "score", model, reports), output))
    return read_numbers(output)


def export_weights(bench: Bench, model: Path, reports: Path) -> Path:
    output = model.with_suffix(".safetensors")
    run(Process(timer(bench, "export", model, reports), output))
    return output
