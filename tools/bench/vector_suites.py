"""The suites that time `clotscan embed` beside scikit-learn and gensim.

Each program times itself, from the texts in memory to the result, so no side pays for files.
"""

import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from classify_suites import CORES
from harness import Bench, BenchError, Words, print_table

PEER = Path(__file__).with_name("peer_vectors.py")
EPOCHS = 5
COUNTED = {
    "tf": ["--vectors", "tf"],
    "tfidf": ["--vectors", "tfidf"],
    "tfidf-bigrams": ["--vectors", "tfidf", "--ngrams", "2"],
}
TRAINED = {
    "cbow": ["--vectors", "word2vec", "--cbow"],
    "skip-gram": ["--vectors", "word2vec"],
    "pv-dm": ["--vectors", "doc2vec", "--cbow"],
    "pv-dbow": ["--vectors", "doc2vec"],
}


def stated_seconds(bench: Bench, words: Words, cores: int) -> float:
    """The median over the repeats of the sum of the times that a program prints."""
    allowed = sorted(os.sched_getaffinity(0))[:cores]

    def once() -> float:
        done = subprocess.run(
            [str(word) for word in words],
            capture_output=True,
            text=True,
            check=False,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        times = re.findall(r" in ([0-9.]+) s", done.stderr)
        if done.returncode != 0 or not times:
            raise BenchError(f"{words[0]} failed:\n{done.stderr}")
        return sum(map(float, times))

    return statistics.median(once() for _ in range(bench.repeats))


def compare(bench: Bench, reports: Path, peer: str, methods: dict[str, Words]) -> None:
    rows = []
    for method, options in methods.items():
        for cores in CORES:
            print(f"Timing {method} on {cores} core(s)", file=sys.stderr)
            embed: Words = [bench.clotscan, "embed", reports, *options, "--threads", cores]
            ours = stated_seconds(bench, embed, cores)
            call: Words = [sys.executable, PEER, method, reports, bench.folder, cores, EPOCHS]
            theirs = stated_seconds(bench, call, cores)
            times = {"Clotscan, s": f"{ours:.3f}", f"{peer}, s": f"{theirs:.3f}"}
            lead = {"Clotscan's lead": f"{theirs / ours:.1f}x"}
            rows.append({"vectors": method, "cores": str(cores), **times, **lead})
    print_table(f"Vectors of {reports.name} (median of {bench.repeats})", rows)


def term_vectors(bench: Bench) -> None:
    """fitting and computing TF and TF-IDF beside scikit-learn, which uses one core"""
    reports = bench.own_input or bench.generate("general", bench.reports // 2)
    output: Words = ["--format", "svmlight", "-o", os.devnull]
    compare(bench, reports, "scikit-learn", {m: [*o, *output] for m, o in COUNTED.items()})


def trained_vectors(bench: Bench) -> None:
    """training Word2Vec and Doc2Vec beside gensim, on equal threads and settings"""
    reports = bench.own_input or bench.generate("general", bench.reports // 10)
    output: Words = ["--epochs", EPOCHS, "--save", os.devnull]
    compare(bench, reports, "gensim", {m: [*o, *output] for m, o in TRAINED.items()})
