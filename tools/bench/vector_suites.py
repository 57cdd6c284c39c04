"""The suites that time and score `clotscan embed` beside scikit-learn and gensim.

Each program times itself, from the texts in memory to the result, so no side pays for files.
"""

import os
import re
import statistics
from dataclasses import replace
from pathlib import Path

from harness import CORES, PUBLIC_REPORTS, Bench, Process, Words, python, run
from report_files import has_labels, read_column, write_column
from results import Row, Rows, Timing

PEER = python("peer_vectors.py")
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


def stated_time(bench: Bench, program: str, words: Words, cores: int) -> Timing:
    """The median over the repeats of the sum of the times that a program prints."""
    said: list[str] = []
    timings = [run(Process(words), cores=cores, said=said) for _ in range(bench.repeats)]
    sums = (sum(map(float, re.findall(r" in ([0-9.]+) s", messages))) for messages in said)
    return replace(timings[0], seconds=statistics.median(sums), program=program)


def compare(
    bench: Bench, reports: Path, method: str, options: Words, cores: int
) -> tuple[Timing, Timing]:
    embed: Words = [bench.clotscan, "embed", reports, *options, "--threads", cores]
    call: Words = [*PEER, "time", method, reports, bench.folder, cores, EPOCHS]
    peer = "gensim" if method in TRAINED else "scikit-learn"
    return stated_time(bench, "Clotscan", embed, cores), stated_time(bench, peer, call, cores)


def term_vectors(bench: Bench) -> Rows:
    """fitting and computing TF and TF-IDF beside scikit-learn, which uses one core"""
    reports = bench.own_input or PUBLIC_REPORTS / "parrot.csv"
    if not bench.own_input and not reports.exists():
        reports = bench.generate("general", 2000)
    for method, options in COUNTED.items():
        output: Words = ["--format", "svmlight", "-o", os.devnull]
        ours, peer = compare(bench, reports, method, [*options, *output], 1)
        yield Row(f"fit and compute `{method}` on {reports.name}", 1, ours, [peer])


def accuracies(bench: Bench, reports: Path, method: str) -> tuple[float, float]:
    """Of one linear SVM on every fifth report, with our vectors and with gensim's."""
    part, saved, scores = (bench.folder / name for name in ("part.csv", "vectors", "scores"))
    texts = enumerate(read_column(reports, "text"))
    write_column(part, "text", (text for place, text in texts if place % 5 != 0))
    ours = [bench.folder / f"ours-{seed}.npy" for seed in range(bench.repeats)]
    theirs = [bench.folder / f"theirs-{seed}.npy" for seed in range(bench.repeats)]
    peers = []
    for seed in range(bench.repeats):
        settings: Words = [*TRAINED[method], "--epochs", SCORED_EPOCHS, "--seed", seed]
        embed: Words = [bench.clotscan, "embed"]
        run(Process([*embed, part, *settings, "--save", saved]))
        run(Process([*embed, reports, "--vectors-file", saved, "-o", ours[seed]]))
        call: Words = ["embed", method, part, reports, theirs[seed], SCORED_EPOCHS, seed]
        peers.append(Process([*PEER, *call]))
    run(*peers)
    run(Process([*PEER, "score", reports, *ours, *theirs], scores))
    values = [float(line) for line in scores.read_text().split()]
    return statistics.mean(values[: bench.repeats]), statistics.mean(values[bench.repeats :])


def trained_vectors(bench: Bench) -> Rows:
    """training Word2Vec and Doc2Vec beside gensim, on equal threads and settings"""
    reports = bench.labelled_reports()
    for method, options in TRAINED.items():
        output: Words = ["--epochs", EPOCHS, "--save", os.devnull]
        ours, peer = compare(bench, reports, method, [*options, *output], CORES)
        if has_labels(reports):
            ours, peer = map(Timing.scoring, (ours, peer), accuracies(bench, reports, method))
        yield Row(f"train {options[1]}, {method}, on {reports.name}", CORES, ours, [peer])
