"""Compares the tokenisers of pretrained checkpoints with Hugging Face's."""

import random
from dataclasses import replace
from pathlib import Path

from harness import PUBLIC_REPORTS, ROOT, Bench, BenchError, Process, python
from report_files import read_column
from results import Row, Rows, Timing

CHECKPOINTS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "google-bert/bert-base-uncased",
    "google-bert/bert-base-multilingual-cased",
    "FacebookAI/xlm-roberta-base",
]
# Letters and marks that combine, spaces, controls, jamo, ideographs, wide forms and emoji.
BLOCKS = [
    *[(0x20, 0x7E), (0x61, 0x7A), (0x20, 0x20), (0, 0x24F), (0x300, 0x36F), (0x370, 0x6FF)],
    *[(0x900, 0xE7F), (0x1100, 0x11FF), (0x1E00, 0x22FF), (0x2000, 0x206F), (0x3000, 0x33FF)],
    *[(0x4E00, 0x4FFF), (0xAC00, 0xD7A3), (0xF900, 0xFFFF), (0x1F100, 0x1F6FF)],
    (0x10000, 0x2FFFF),
]


def random_unicode(count: int) -> list[str]:
    rng = random.Random(0)

    def text() -> str:
        blocks = rng.sample(BLOCKS, 3)
        return "".join(chr(rng.randint(*rng.choice(blocks))) for _ in range(rng.randint(1, 40)))

    return [text() for _ in range(count)]


def every_character() -> list[str]:
    """Those of the planes in use, each inside a word."""
    points = [*range(0xD800), *range(0xE000, 0x34000), *range(0xE0000, 0xE1000)]
    return [f"a{chr(point)}b" for point in points]


def compare(bench: Bench, checkpoint: str, texts: list[str]) -> list[Timing]:
    """Ours and the peer's. Each prints its seconds, and then a line of IDs for each text."""
    path, output = bench.folder / "texts", bench.folder / "ids"
    path.write_bytes(b"".join(text.encode() + b"\xff" for text in texts))
    programs = {
        "Clotscan": [bench.clotscan.with_name("subword_timer")],
        "tokenizers": python("peer_tokenizers.py"),
    }
    timings, ids = [], []
    for name, words in programs.items():
        timing = bench.once().time(name, [Process([*words, checkpoint, path], output)], 1)
        seconds, rows = output.read_text().split("\n", 1)
        timings.append(replace(timing, seconds=float(seconds)))
        ids.append(rows)
    if ids[0] != ids[1]:
        raise BenchError(f"some token IDs of {checkpoint} differ from Hugging Face's")
    return timings


def token_ids(bench: Bench) -> Rows:
    """token IDs and their speed, against Hugging Face's (downloads four checkpoints)"""
    files = [ROOT / "corpora/samples/reports.csv", *sorted(PUBLIC_REPORTS.glob("*.*"))]
    reports = [text for path in files for text in read_column(path, "text")]
    unicode = random_unicode(20_000) + every_character()
    for checkpoint in CHECKPOINTS:
        compare(bench, checkpoint, unicode)
        ours, *peers = compare(bench, checkpoint, reports)
        job = f"tokenise {len(reports):,} texts for {Path(checkpoint).name}"
        yield Row(job, 1, ours, peers, "the same IDs")
