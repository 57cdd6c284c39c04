"""The suite that sets a distilled student beside its teacher, a fine-tuned MiniLM."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

from classify_suites import count_reports
from harness import Bench, Process, Words, print_table, run
from model_timing import time_model
from report_files import read_column, write_column, write_labelled
from subword_suites import PUBLIC_REPORTS

TEACHER: Words = ["--checkpoint", "sentence-transformers/all-MiniLM-L6-v2"]
FINE_TUNING: Words = ["--learning-rate", "1e-4", "--batch-size", 16, "--epochs", 2]
STUDENTS: dict[str, Words] = {"cnn": [], "cnn, 2 variants": ["--variants", 2]}
BATCH = 256


def fine_tuned(bench: Bench, name: str, rows: Sequence[tuple[str, str]]) -> Path:
    """It takes minutes to make, so it stays in the build folder."""
    model = bench.folder.with_name(f"minilm-on-{name}.model")
    if not model.exists():
        print("Fine-tuning MiniLM; this happens once", file=sys.stderr)
        labelled = write_labelled(bench.folder / "labelled.csv", rows)
        options: Words = ["--learner", "bert", *TEACHER, *FINE_TUNING, "-o", model]
        run(Process([bench.clotscan, "train", labelled, *options]))
    return model


def accuracy(bench: Bench, model: Path, test: Path) -> float:
    output = bench.folder / "scores.json"
    run(Process([bench.clotscan, "evaluate", test, "--model", model, "--json"], output))
    return float(json.loads(output.read_text())["accuracy"])


def student_and_teacher(bench: Bench) -> None:
    """students of `distill` beside their teacher (downloads MiniLM, and fine-tunes it once)"""
    source = PUBLIC_REPORTS / "openi.csv"
    if not source.exists():
        source = bench.generate("clots", 2000)
    rows = list(zip(read_column(source, "text"), read_column(source, "label"), strict=True))
    taught = [row for i, row in enumerate(rows) if i % 5 != 0]
    test = write_labelled(bench.folder / "test.csv", rows[::5])
    unlabelled = bench.folder / "unlabelled.csv"
    write_column(unlabelled, "text", (text for text, _ in taught))

    teacher = fine_tuned(bench, source.stem, taught)
    models = {"MiniLM, int8": teacher}
    for name, method in STUDENTS.items():
        print(f"Distilling {name}", file=sys.stderr)
        models[name] = bench.folder / f"{name}.model"
        options: Words = ["--teacher", teacher, *method, "-o", models[name]]
        run(Process([bench.clotscan, "distill", unlabelled, *options]))

    count = count_reports(test)
    speeds = {name: time_model(bench, model, test, BATCH, 1) for name, model in models.items()}
    first = next(iter(speeds.values()))
    print_table(
        f"Distilled with no labels; tested on every fifth report of {source.name} ({count:,})",
        [
            {
                "model": name,
                "accuracy": f"{accuracy(bench, models[name], test):.3f}",
                "µs a report, one core": f"{1e6 * speed.seconds / count:,.1f}",
                "lead": f"{first.seconds / speed.seconds:,.0f}x",
                "in processor time": f"{first.processor_seconds / speed.processor_seconds:,.0f}x",
            }
            for name, speed in speeds.items()
        ],
    )
