"""The suites that time `clotscan classify`, from a CSV file to a CSV file."""

import csv
import filecmp
import os
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from harness import Bench, BenchError, Process, Timing, print_table
from peers import FastText, MedspaCy, Peer, ScikitLearn
from report_files import read_column, write_column

CORES = [1, 2][: len(os.sched_getaffinity(0))]
STUDY_SIZE = 5839


def time_clotscan(bench: Bench, reports: Path, cores: int) -> Timing:
    output = bench.folder / f"classes-{cores}.csv"
    process = Process([bench.clotscan, "classify", reports, "--threads", cores, "-o", output])
    return bench.time("Clotscan", [process], cores)


def time_peer(bench: Bench, peer: Peer, reports: Path, count: int, cores: int) -> Timing:
    def texts(first: int) -> Iterator[str]:
        return islice(read_column(reports, "text"), first, count, cores)

    processes = [peer.prepare(texts(i), bench.folder / f"share-{i}") for i in range(cores)]
    timing = bench.time(peer.name, processes, cores)
    outputs = [bench.folder / f"share-{i}.out" for i in range(cores)]
    if sum(path.read_bytes().count(b"\n") for path in outputs) < count:
        raise BenchError(f"{peer.name} did not classify every report")
    return timing


def describe(count: int, cores: int, timing: Timing) -> dict[str, str]:
    return {
        "cores": str(cores),
        "reports": f"{count:,}",
        "seconds": f"{timing.seconds:.2f}",
        "reports/s": f"{count / timing.seconds:,.0f}",
        "peak MB": f"{timing.peak_megabytes:,.0f}",
    }


def count_reports(reports: Path) -> int:
    try:
        if count := sum(1 for _ in read_column(reports, "text")):
            return count
    except (ValueError, IndexError, csv.Error):
        pass
    raise BenchError(f"{reports}: the peers need UTF-8 CSV with reports in a column named text")


def compare(bench: Bench, title: str, reports: Path, peers: list[Peer]) -> None:
    count = count_reports(reports)
    rows = []
    for cores in CORES:
        ours = time_clotscan(bench, reports, cores)
        results = [("Clotscan", count, ours)]
        for peer in peers:
            share = min(count, peer.most_reports or count)
            results.append((peer.name, share, time_peer(bench, peer, reports, share, cores)))
        for name, share, timing in results:
            lead = (count / ours.seconds) / (share / timing.seconds)
            row = {"program": name, **describe(share, cores, timing)}
            rows.append(row | {"Clotscan's lead": "" if timing is ours else f"{lead:,.2f}x"})
    first, last = (bench.folder / f"classes-{cores}.csv" for cores in (CORES[0], CORES[-1]))
    if not filecmp.cmp(first, last, shallow=False):
        raise BenchError("Clotscan's output depends on the number of threads")
    size = reports.stat().st_size / count
    print_table(f"{title} ({size:,.0f} bytes a report, median of {bench.repeats})", rows)


def against_peers(bench: Bench) -> None:
    """`classify` beside fastText, scikit-learn and medspaCy, on one core and on two"""
    training = bench.generate("clots", STUDY_SIZE, seed=2)
    peers: list[Peer] = [FastText(training), ScikitLearn(training), MedspaCy()]
    if bench.own_input:
        compare(bench, bench.own_input.name, bench.own_input, peers)
        return
    compare(bench, "A general archive", bench.generate("general", bench.reports), peers)
    compare(bench, "Every report about clots", bench.generate("clots", bench.reports), peers)


def large_archive(bench: Bench) -> None:
    """peak memory on --reports reports and on ten times as many (2 GB of disk by default)"""
    rows = []
    for count in (bench.reports, 10 * bench.reports):
        timing = time_clotscan(bench, bench.generate("clots", count), CORES[-1])
        rows.append({"program": "Clotscan", **describe(count, CORES[-1], timing)})
    print_table("Memory, with every report about clots", rows)


def long_reports(bench: Bench) -> None:
    """the same amount of text as reports of 10 KB, 100 KB and 1 MB"""
    parts = cycle(read_column(bench.generate("clots", 1000), "text"))

    def report(size: int) -> str:
        text = bytearray()
        while len(text) < size:
            text += next(parts).encode() + b"\n"
        return text[:size].decode(errors="ignore")

    megabytes = max(1, bench.reports // 2000)
    rows = []
    for kilobytes in (10, 100, 1000):
        count = 1000 * megabytes // kilobytes
        path = bench.folder / "long.csv"
        write_column(path, "text", (report(1000 * kilobytes) for _ in range(count)))
        timing = time_clotscan(bench, path, 1)
        speed = {"MB/s": f"{megabytes / timing.seconds:,.0f}"}
        rows.append({"report": f"{kilobytes:,} KB", **describe(count, 1, timing), **speed})
    print_table("Long reports", rows)
