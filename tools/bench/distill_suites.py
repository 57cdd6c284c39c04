"""The suite that sets a distilled student beside its teacher, a fine-tuned MiniLM."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness import Bench, Process, Words, run
from model_timing import time_model
from report_files import read_labelled, write_column, write_labelled
from results import Row, Rows, Timing

TEACHER: Words = ["--checkpoint", "sentence-transformers/all-MiniLM-L6-v2"]
FINE_TUNING: Words = ["--learning-rate", "1e-4", "--batch-size", 16, "--epochs", 2]
BATCH = 256


def fine_tuned(bench: Bench, source: Path, rows: Sequence[tuple[str, str]]) -> Path:
    """It takes minutes to make, so it stays in the build folder."""
    model = bench.folder.with_name(f"minilm-on-{source.stem}.model")
    if not model.exists():
        print("Fine-tuning MiniLM; this happens once", file=sys.stderr)
        labelled = write_labelled(bench.folder / "labelled.csv", rows)
        options: Words = ["--learner", "bert", *TEACHER, *FINE_TUNING, "-o", model]
        run(Process([bench.clotscan, "train", labelled, *options]))
    return model


def measure(bench: Bench, model: Path, test: Path) -> Timing:
    output = bench.folder / "scores.json"
    run(Process([bench.clotscan, "evaluate", test, "--model", model, "--json"], output))
    return time_model(bench, model, test, BATCH).scoring(json.loads(output.read_text())["accuracy"])


def student_and_teacher(bench: Bench) -> Rows:
    """a student of `distill` beside its teacher (downloads MiniLM, and fine-tunes it once)"""
    source = bench.labelled_reports()
    rows = list(read_labelled(source))
    taught = [row for i, row in enumerate(rows) if i % 5 != 0]
    test = write_labelled(bench.folder / "test.csv", rows[::5])
    unlabelled = write_column(bench.folder / "unlabelled.csv", "text", (text for text, _ in taught))

    teacher, student = fine_tuned(bench, source, taught), bench.folder / "student.model"
    run(Process([bench.clotscan, "distill", unlabelled, "--teacher", teacher, "-o", student]))
    peer = replace(measure(bench.once(), teacher, test), program="its teacher, MiniLM")
    job = f"a distilled `cnn` on a report of {source.name}"
    yield Row(job, 1, measure(bench, student, test), [peer])
