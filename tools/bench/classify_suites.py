"""The suites that time `clotscan classify` with the reader, from a CSV file to a CSV file."""

import filecmp
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from classifying import classes_file, relabel, time_clotscan, time_peer
from harness import CORES, PUBLIC_REPORTS, STUDY_REPORTS, Bench, BenchError, Process, run
from peers import FastText, medspacy
from report_files import read_column, read_labelled, write_column, write_labelled
from results import Row, Rows

PUBLIC_ARCHIVES = {"PARROT": "parrot.csv", "invented, all about clots": "written.jsonl"}


def train_hybrid(bench: Bench, training: Path) -> Path:
    model = bench.folder / "hybrid.model"
    run(Process([bench.clotscan, "train", relabel(training), "--folds", 0, "-o", model]))
    if model.stat().st_size < 10_000:
        raise BenchError("hybrid learnt no words, so its time would flatter it")
    return model


def archives(bench: Bench) -> Iterator[tuple[str, Path]]:
    if bench.own_input:
        yield bench.own_input.name, bench.own_input
        return
    yield "generated, general", bench.generate("general", bench.reports)
    for title, name in PUBLIC_ARCHIVES.items():
        if (PUBLIC_REPORTS / name).exists():
            repeated = islice(cycle(read_labelled(PUBLIC_REPORTS / name)), bench.reports)
            yield title, write_labelled(bench.folder / "repeated.csv", repeated)
    yield "generated, all about clots", bench.generate("clots", bench.reports)


def against_peers(bench: Bench) -> Rows:
    """`classify`, alone and with hybrid, beside fastText and medspaCy"""
    training = bench.generate("clots", STUDY_REPORTS, seed=2)
    fasttext, model = FastText(training), train_hybrid(bench, training)
    for title, reports in archives(bench):
        peer = time_peer(bench, fasttext, reports, 1)
        hybrid = time_clotscan(bench, reports, 1, model)
        reader = time_clotscan(bench, reports, 1)
        yield Row(f"`classify` a report: {title}", 1, reader, [peer])
        yield Row("the same with `hybrid`", 1, hybrid, [peer])

    peer = time_peer(bench.once(), medspacy(), reports, 1)
    yield Row("the reader again, beside other rules", 1, reader, [peer])
    peer = time_peer(bench, fasttext, reports, CORES)
    yield Row("the reader again, on all cores", CORES, time_clotscan(bench, reports, CORES), [peer])
    if not filecmp.cmp(classes_file(bench, 1), classes_file(bench, CORES), shallow=False):
        raise BenchError("Clotscan's output depends on the number of threads")


def large_archive(bench: Bench) -> Rows:
    """peak memory on ten times --reports reports (2 GB of disk by default)"""
    count = 10 * bench.reports
    timing = time_clotscan(bench.once(), bench.generate("clots", count), CORES)
    yield Row(f"`classify` a report, of {count:,} about clots", CORES, timing)


def long_reports(bench: Bench) -> Rows:
    """the same amount of text as reports of 10 KB and of 1 MB"""
    parts = cycle(read_column(bench.generate("clots", 1000), "text"))

    def report(size: int) -> str:
        text = bytearray()
        while len(text) < size:
            text += next(parts).encode() + b"\n"
        return text[:size].decode(errors="ignore")

    for title, size in {"10 KB": 10_000, "1 MB": 1_000_000}.items():
        texts = (report(size) for _ in range(max(1, 500 * bench.reports // size)))
        reports = write_column(bench.folder / "long.csv", "text", texts)
        yield Row(f"`classify` a report of {title}", 1, time_clotscan(bench, reports, 1))
