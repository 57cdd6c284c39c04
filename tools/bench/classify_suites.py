"""The suites that time `clotscan classify`, from a CSV file to a CSV file, and `train`."""

import csv
import filecmp
import os
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from harness import Bench, BenchError, Process, Timing, Words, print_table, run
from peers import FastText, MedspaCy, Peer, ScikitLearn
from report_files import read_column, write_column

CORES = [1, 2][: len(os.sched_getaffinity(0))]
STUDY_SIZE = 5839
HYBRID = "Clotscan with hybrid"


def time_clotscan(bench: Bench, reports: Path, cores: int, model: Path | None = None) -> Timing:
    output = bench.folder / f"{'hybrid' if model else 'classes'}-{cores}.csv"
    options: Words = ["--model", model] if model else []
    process = Process(
        [bench.clotscan, "classify", reports, "--threads", cores, "-o", output, *options]
    )
    return bench.time(HYBRID if model else "Clotscan", [process], cores)


def relabel(generated: Path) -> Path:
    """Labels that make hybrid weigh every word, which is its slower case.

    The reader is right on generated labels, and hybrid would then leave the words out. So some
    labels are changed by a rule that only the words can explain.
    """
    relabelled = generated.with_suffix(".relabelled.csv")
    examples = zip(read_column(generated, "text"), read_column(generated, "label"), strict=True)
    with relabelled.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["text", "label"])
        for text, label in examples:
            writer.writerow([text, "other_dvt" if "atelectasis" in text.lower() else label])
    return relabelled


def train_hybrid(bench: Bench, training: Path) -> Path:
    model = bench.folder / "hybrid.model"
    run(Process([bench.clotscan, "train", relabel(training), "--folds", 0, "-o", model]))
    if model.stat().st_size < 10_000:
        raise BenchError("hybrid learnt no words, so its time would flatter it")
    return model


def time_peer(bench: Bench, peer: Peer, reports: Path, count: int, cores: int) -> Timing:
    def processes(total: int) -> list[Process]:
        shares = (islice(read_column(reports, "text"), i, total, cores) for i in range(cores))
        return [peer.prepare(texts, bench.folder / f"share-{i}") for i, texts in enumerate(shares)]

    if peer.most_reports is None or count < peer.most_reports:
        timing = bench.time(peer.name, processes(count), cores)
    else:
        # Starting Python would outweigh the work on a slice, as it would not on the whole archive.
        once = replace(bench, repeats=1)
        start = once.time(f"the start of {peer.name}", processes(cores), cores)
        whole = once.time(peer.name, processes(count), cores)
        if whole.seconds <= start.seconds:
            raise BenchError(f"{peer.name} cannot be timed on so busy a machine")
        timing = replace(whole, seconds=whole.seconds - start.seconds)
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


def compare(bench: Bench, title: str, reports: Path, model: Path, peers: list[Peer]) -> None:
    count = count_reports(reports)
    rows = []
    for cores in CORES:
        ours = time_clotscan(bench, reports, cores)
        hybrid = time_clotscan(bench, reports, cores, model)
        results = [("Clotscan", count, ours), (HYBRID, count, hybrid)]
        for peer in peers:
            share = min(count, peer.most_reports or count)
            results.append((peer.name, share, time_peer(bench, peer, reports, share, cores)))
        for name, share, timing in results:
            row = {"program": name, **describe(share, cores, timing)}
            for column, own in (("Clotscan's lead", ours), ("with hybrid", hybrid)):
                lead = (count / own.seconds) / (share / timing.seconds)
                row[column] = "" if timing in (ours, hybrid) else f"{lead:,.2f}x"
            rows.append(row)
    for output in ("classes", "hybrid"):
        first, last = (bench.folder / f"{output}-{cores}.csv" for cores in (CORES[0], CORES[-1]))
        if not filecmp.cmp(first, last, shallow=False):
            raise BenchError("Clotscan's output depends on the number of threads")
    size = reports.stat().st_size / count
    print_table(f"{title} ({size:,.0f} bytes a report, median of {bench.repeats})", rows)
    print("\nA peer on a slice of the reports is timed once, and without its start.")


def against_peers(bench: Bench) -> None:
    """`classify`, alone and with hybrid, beside fastText, scikit-learn and medspaCy"""
    training = bench.generate("clots", STUDY_SIZE, seed=2)
    peers: list[Peer] = [FastText(training), ScikitLearn(training), MedspaCy()]
    model = train_hybrid(bench, training)
    if bench.own_input:
        compare(bench, bench.own_input.name, bench.own_input, model, peers)
        return
    compare(bench, "A general archive", bench.generate("general", bench.reports), model, peers)
    compare(bench, "Every report about clots", bench.generate("clots", bench.reports), model, peers)


def hybrid_training(bench: Bench) -> None:
    """`train` with hybrid on 500, 5,000 and 50,000 labels, with and without cross-validation"""
    rows = []
    for count in (500, 5000, 50_000):
        labelled = relabel(bench.generate("clots", count, seed=2))
        row = {"labels": f"{count:,}"}
        for column, folds in (("seconds", 0), ("with 5 folds", 5)):
            options: Words = ["--folds", folds, "--threads", CORES[-1], "-o", bench.folder / "m"]
            process = Process([bench.clotscan, "train", labelled, *options])
            timing = bench.time(f"train on {count:,} labels", [process], CORES[-1])
            row[column] = f"{timing.seconds:.2f}"
        rows.append({**row, "peak MB": f"{timing.peak_megabytes:,.0f}"})
    print_table(f"Training hybrid on {CORES[-1]} core(s)", rows)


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
