"""Compares the tokenisers of pretrained checkpoints with Hugging Face's."""

import csv
import json
import random
import sys
from pathlib import Path

from harness import Bench, BenchError, Process, print_table, run

ROOT = Path(__file__).parents[2]
PUBLIC_REPORTS = ROOT.parent / "shared/data/reports"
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


def texts_of(path: Path) -> list[str]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file)
        return [row["text"] for row in rows]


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


def compare(bench: Bench, checkpoint: str, texts: list[str]) -> tuple[list[str], float, float]:
    """The texts whose IDs differ, our seconds and the peer's."""
    path = bench.folder / "texts"
    path.write_bytes(b"".join(text.encode() + b"\xff" for text in texts))
    ours = Process(
        [bench.clotscan.with_name("subword_timer"), checkpoint, path], path.with_name("a")
    )
    script = Path(__file__).with_name("peer_tokenizers.py")
    peer = Process([sys.executable, script, checkpoint, path], path.with_name("b"))
    run(ours)
    run(peer)
    our_seconds, *our_rows = ours.output.read_text().splitlines()
    peer_seconds, *peer_rows = peer.output.read_text().splitlines()
    different = [text for text, a, b in zip(texts, our_rows, peer_rows, strict=True) if a != b]
    return different, float(our_seconds), float(peer_seconds)


def token_ids(bench: Bench) -> None:
    """token IDs and their speed, against Hugging Face's (downloads four checkpoints)"""
    files = [ROOT / "corpora/samples/reports.csv", *sorted(PUBLIC_REPORTS.glob("*.*"))]
    reports = [text for path in files for text in texts_of(path)]
    unicode = random_unicode(20_000) + every_character()
    megabytes = sum(len(text.encode()) for text in reports) / 1e6
    rows = []
    differences = 0
    for checkpoint in CHECKPOINTS:
        other_reports, ours, peers = compare(bench, checkpoint, reports)
        other_unicode, _, _ = compare(bench, checkpoint, unicode)
        differences += len(other_reports) + len(other_unicode)
        rows.append(
            {
                "checkpoint": checkpoint,
                f"differ, of {len(reports):,} reports": str(len(other_reports)),
                f"differ, of {len(unicode):,} Unicode strings": str(len(other_unicode)),
                "Clotscan, MB/s": f"{megabytes / ours:.1f}",
                "tokenizers, MB/s": f"{megabytes / peers:.1f}",
            }
        )
    print_table("Token IDs, on one core, without loading", rows)
    if differences:
        raise BenchError("some token IDs differ from Hugging Face's")
