"""The suites for BERT: the same numbers as transformers, and speed beside the fastest runtimes."""

import json
import statistics
import sys
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from harness import Bench, BenchError, Process, Words, print_table, run
from peers import HERE
from report_files import read_column, write_column, write_labelled
from subword_suites import CHECKPOINTS, PUBLIC_REPORTS, ROOT

PEER: Words = [sys.executable, HERE / "peer_bert.py"]
TAUGHT = 800
TOLERANCE = 1e-4


def printed(bench: Bench, words: Words) -> Any:
    output = bench.folder / "printed.json"
    run(Process(words, output))
    return json.loads(output.read_text())


def same_outputs(bench: Bench) -> None:
    """BERT's 32-bit outputs against those of transformers (downloads four checkpoints)"""
    texts = list(read_column(ROOT / "corpora/samples/reports.csv", "text"))
    reports = bench.folder / "reports.csv"
    write_column(reports, "text", [*texts, " ".join(texts)])
    gaps = {}
    for checkpoint in CHECKPOINTS:
        ours, theirs = (
            [x for row in printed(bench, [*program, "states", checkpoint, reports]) for x in row]
            for program in ([bench.clotscan.with_name("bert_timer")], PEER)
        )
        gaps[checkpoint] = max(abs(a - b) for a, b in zip(ours, theirs, strict=True))
    print_table(
        f"The first token's last state, on {len(texts) + 1} reports",
        [{"checkpoint": name, "largest difference": f"{gap:.1e}"} for name, gap in gaps.items()],
    )
    if max(gaps.values()) > TOLERANCE:
        raise BenchError(f"some outputs differ by more than {TOLERANCE}")


def fine_tuned(bench: Bench, name: str, rows: list[tuple[str, str]]) -> Path:
    """It takes minutes to make, so it stays in the build folder."""
    folder = bench.folder.with_name(f"bert-base-on-{name}")
    if not (folder / "classifier.bias").exists():
        print("Fine-tuning BERT-base; this happens once", file=sys.stderr)
        train = write_labelled(bench.folder / "train.csv", ((text, own) for own, text in rows))
        run(Process([*PEER, "prepare", "google-bert/bert-base-uncased", train, folder]))
    return folder


def lengthened(rows: list[tuple[str, str]], count: int) -> list[str]:
    """Reports of one class are joined, until each is longer than the 256 tokens that are read."""
    texts = {label: cycle([text for own, text in rows if own == label]) for label, _ in rows}
    return ["\n".join(islice(texts[label], 8)) for label, _ in rows[:count]]


def speed(bench: Bench) -> None:
    """BERT-base beside PyTorch, and beside ONNX Runtime and CTranslate2 in 8 bits"""
    source = PUBLIC_REPORTS / "openi.csv"
    if not source.exists():
        source = bench.generate("clots", 2000)
    rows = list(zip(read_column(source, "label"), read_column(source, "text"), strict=True))
    held = rows[4::5]
    folder = fine_tuned(bench, source.stem, [r for i, r in enumerate(rows) if i % 5 != 4][:TAUGHT])

    timer: Words = [bench.clotscan.with_name("bert_timer"), "time"]
    programs: dict[str, Words] = {
        "Clotscan, int8": [*timer, "int8"],
        "PyTorch, fp32": [*PEER, "time", "pytorch"],
        "ONNX Runtime, int8": [*PEER, "time", "onnxruntime"],
        "CTranslate2, int8": [*PEER, "time", "ctranslate2"],
    }
    long, whole = bench.folder / "long.csv", bench.folder / "held.csv"
    write_column(long, "text", lengthened(held, 32))
    write_column(whole, "text", [text for _, text in held])

    def milliseconds(result: Any) -> float:
        return 1000 * float(result["seconds"]) / len(result["answers"])

    results = {}
    for name, program in programs.items():
        print(f"Timing BERT-base in {name}", file=sys.stderr)
        times = {
            f"256 tokens, {title}, ms": statistics.median(
                milliseconds(printed(bench, [*program, folder, long, batch]))
                for _ in range(bench.repeats)
            )
            for title, batch in (("one at a time", 1), ("16 at a time", 16))
        }
        # The peers sort the whole file by length; a batch of ours is 256 reports as they come.
        result = printed(bench, [*program, folder, whole, 256 if "Clotscan" in name else 16])
        results[name] = (times | {f"{source.stem}, ms": milliseconds(result)}, result["answers"])

    exact = results["PyTorch, fp32"][1]
    print_table(
        "BERT-base, for each report, with tokenising and without loading",
        [
            {"program": name}
            | {title: f"{value:.1f}" for title, value in times.items()}
            | {f"fp32's answers, of {len(exact)}": str(sum(map(int.__eq__, answers, exact)))}
            for name, (times, answers) in results.items()
        ],
    )
