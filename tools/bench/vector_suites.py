"""The suites that time and score `clotscan embed` beside scikit-learn and gensim.

Each program times itself, from the texts in memory to the result, so no side pays for files.
"""

import csv
import os
import re
import statistics
import subprocess
import sys
from pathlib import Path

from classify_suites import CORES
from harness import Bench, BenchError, Process, Words, print_table, run
from report_files import read_column

PEER = Path(__file__).with_name("peer_vectors.py")
EPOCHS = 5
SCORED_EPOCHS = 20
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
            call: Words = [
                sys.executable,
                PEER,
                "time",
                method,
                reports,
                bench.folder,
                cores,
                EPOCHS,
            ]
            theirs = stated_seconds(bench, call, cores)
            times = {"Clotscan, s": f"{ours:.3f}", f"{peer}, s": f"{theirs:.3f}"}
            lead = {"Clotscan's lead": f"{theirs / ours:.1f}x"}
            rows.append({"vectors": method, "cores": str(cores), **times, **lead})
    print_table(f"Vectors of {reports.name} (median of {bench.repeats})", rows)


def term_vectors(bench: Bench) -> None:
    """fitting and computing TF and TF-IDF beside scikit-learn, which uses one core"""
    reports = bench.own_input or bench.generate("general", bench.reports // 20)
    output: Words = ["--format", "svmlight", "-o", os.devnull]
    compare(bench, reports, "scikit-learn", {m: [*o, *output] for m, o in COUNTED.items()})


def trained_vectors(bench: Bench) -> None:
    """training Word2Vec and Doc2Vec beside gensim, on equal threads and settings"""
    reports = bench.own_input or bench.generate("general", bench.reports // 200)
    output: Words = ["--epochs", EPOCHS, "--save", os.devnull]
    compare(bench, reports, "gensim", {m: [*o, *output] for m, o in TRAINED.items()})


def write_training_part(reports: Path, part: Path) -> None:
    """All but the first row and every fifth after it."""
    with part.open("w", newline="", encoding="utf-8") as file:
        texts = enumerate(read_column(reports, "text"))
        csv.writer(file).writerows([("report_id", "text"), *(t for t in texts if t[0] % 5 != 0)])


def accuracy(bench: Bench) -> None:
    """one linear SVM on Clotscan's and on gensim's vectors; --input needs a label column"""
    reports = bench.own_input or bench.generate("clots", bench.reports // 200)
    part, saved, scores = (bench.folder / name for name in ("part.csv", "vectors", "scores"))
    write_training_part(reports, part)
    rows = []
    for method, options in TRAINED.items():
        print(f"Scoring {method}", file=sys.stderr)
        ours = [bench.folder / f"ours-{seed}.npy" for seed in range(bench.repeats)]
        theirs = [bench.folder / f"theirs-{seed}.npy" for seed in range(bench.repeats)]
        peers = []
        for seed in range(bench.repeats):
            settings: Words = [*options, "--epochs", SCORED_EPOCHS, "--seed", seed, "--threads", 2]
            embed: Words = [bench.clotscan, "embed"]
            run(Process([*embed, part, *settings, "--save", saved]))
            run(Process([*embed, reports, "--vectors-file", saved, "-o", ours[seed]]))
            call: Words = ["embed", method, part, reports, theirs[seed], SCORED_EPOCHS, seed]
            peers.append(Process([sys.executable, PEER, *call]))
        run(*peers)
        run(Process([sys.executable, PEER, "score", reports, *ours, *theirs], scores))
        values = [float(line) for line in scores.read_text().split()]
        own, peer = values[: bench.repeats], values[bench.repeats :]
        lead = f"{statistics.mean(own) - statistics.mean(peer):+.3f}"
        rows.append(
            {"vectors": method, "Clotscan": spread(own), "gensim": spread(peer), "difference": lead}
        )
    print_table(
        f"Accuracy on every fifth row of {reports.name} (mean of {bench.repeats} seeds)", rows
    )


def spread(values: list[float]) -> str:
    return f"{statistics.mean(values):.3f} ({min(values):.3f} to {max(values):.3f})"
