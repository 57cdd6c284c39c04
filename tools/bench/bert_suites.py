"""The suites for BERT: the same numbers as transformers, and speed beside the fastest runtimes."""

import json
import sys
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from harness import CORES, ROOT, Bench, BenchError, Process, Words, python, run
from report_files import read_column, read_labelled, write_column, write_labelled
from results import Row, Rows, Timing
from subword_suites import CHECKPOINTS

PEER = python("peer_bert.py")
TAUGHT = 800
TOLERANCE = 1e-4


def printed(bench: Bench, program: str, words: Words) -> tuple[Timing, Any]:
    output = bench.folder / "printed.json"
    timing = bench.once().time(program, [Process(words, output)], CORES)
    return timing, json.loads(output.read_text())


def same_outputs(bench: Bench) -> Rows:
    """BERT's 32-bit outputs against those of transformers (downloads four checkpoints)"""
    texts = list(read_column(ROOT / "corpora/samples/reports.csv", "text"))
    reports = write_column(bench.folder / "reports.csv", "text", [*texts, " ".join(texts)])
    timer = bench.clotscan.with_name("bert_timer")
    for checkpoint in CHECKPOINTS:
        run(Process([timer, "states", checkpoint, reports]))  # This downloads it.
        ours, states = printed(bench, "Clotscan", [timer, "states", checkpoint, reports])
        peer, others = printed(bench, "transformers", [*PEER, "states", checkpoint, reports])
        rows = zip(states, others, strict=True)
        gap = max(abs(a - b) for pair in rows for a, b in zip(*pair, strict=True))
        if gap > TOLERANCE:
            raise BenchError(f"the outputs of {checkpoint} differ by {gap:.1e}")
        job = f"load {Path(checkpoint).name}, and run {len(texts) + 1} reports in 32 bits"
        yield Row(job, CORES, ours, [peer], f"within {gap:.0e}")


def fine_tuned(bench: Bench, source: Path, rows: list[tuple[str, str]]) -> Path:
    """It takes minutes to make, so it stays in the build folder."""
    folder = bench.folder.with_name(f"bert-base-on-{source.stem}")
    if not (folder / "classifier.bias").exists():
        print("Fine-tuning BERT-base; this happens once", file=sys.stderr)
        train = write_labelled(bench.folder / "train.csv", rows)
        run(Process([*PEER, "prepare", "google-bert/bert-base-uncased", train, folder]))
    return folder


def lengthened(rows: list[tuple[str, str]], count: int) -> list[str]:
    """Reports of one class are joined, until each is longer than the 256 tokens that are read."""
    texts = {label: cycle([text for text, own in rows if own == label]) for _, label in rows}
    return ["\n".join(islice(texts[label], 8)) for _, label in rows[:count]]


def compare(bench: Bench, job: str, folder: Path, texts: list[str], batched: bool) -> Rows:
    """The peers sort the whole file by length; a batch of ours is 256 reports as they come."""
    reports = write_column(bench.folder / "timed.csv", "text", texts)

    def time(program: str, words: Words, batch: int) -> tuple[Timing, list[int]]:
        timing, result = printed(bench, program, [*words, folder, reports, batch if batched else 1])
        return replace(timing, seconds=result["seconds"] / len(texts)), result["answers"]

    results = [
        time("Clotscan", [bench.clotscan.with_name("bert_timer"), "time", "int8"], 256),
        time("ONNX Runtime", [*PEER, "time", "onnxruntime"], 16),
        time("CTranslate2", [*PEER, "time", "ctranslate2"], 16),
        time("PyTorch", [*PEER, "time", "pytorch"], 16),
    ]
    exact = results[-1][1]
    ours, *peers, pytorch = (
        timing.scoring(sum(map(int.__eq__, answers, exact)) / len(exact))
        for timing, answers in results
    )
    yield Row(f"BERT-base in 8 bits on {job}", CORES, ours, peers)
    yield Row("the same, beside 32 bits", CORES, ours, [pytorch])


def speed(bench: Bench) -> Rows:
    """BERT-base beside PyTorch, and beside ONNX Runtime and CTranslate2 in 8 bits"""
    source = bench.labelled_reports()
    rows = list(read_labelled(source))
    held = rows[4::5]
    folder = fine_tuned(bench, source, [row for i, row in enumerate(rows) if i % 5 != 4][:TAUGHT])
    long, whole = lengthened(held, 32), [text for text, _ in held]
    yield from compare(bench, "256 tokens, one at a time", folder, long, batched=False)
    yield from compare(bench, "256 tokens, in batches", folder, long, batched=True)
    yield from compare(bench, f"a report of {source.name}", folder, whole, batched=True)
