"""Times `clotscan classify` and its peers on one file, for each report."""

import csv
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from harness import Bench, BenchError, Process, Words
from peers import Peer
from report_files import has_labels, read_column, read_labelled, write_labelled
from results import Timing

TELLING_WORD = "atelectasis"


def relabel(generated: Path) -> Path:
    """Labels that make hybrid weigh every word, which is its slower case.

    The reader is right on generated labels, and hybrid would then leave the words out. So some
    labels are changed by a rule that only the words can explain.
    """
    return write_labelled(
        generated.with_suffix(".relabelled.csv"),
        (
            (text, "other_dvt" if TELLING_WORD in text.lower() else label)
            for text, label in read_labelled(generated)
        ),
    )


def count_reports(reports: Path) -> int:
    try:
        if count := sum(1 for _ in read_column(reports, "text")):
            return count
    except (ValueError, IndexError, csv.Error):
        pass
    raise BenchError(f"{reports}: the peers need UTF-8 CSV with reports in a column named text")


def scored(timing: Timing, reports: Path, answers: Iterable[str]) -> Timing:
    """Reports that `relabel` would change are not counted."""
    if not has_labels(reports):
        return timing
    return timing.scoring(
        statistics.fmean(
            answer == label
            for answer, (text, label) in zip(answers, read_labelled(reports), strict=False)
            if TELLING_WORD not in text.lower()
        )
    )


def classes_file(bench: Bench, cores: int) -> Path:
    return bench.folder / f"classes-{cores}.csv"


def time_clotscan(bench: Bench, reports: Path, cores: int, model: Path | None = None) -> Timing:
    output = classes_file(bench, cores)
    chosen: Words = ["--model", model] if model else []
    options: Words = ["--threads", cores, "-o", output, *chosen]
    process = Process([bench.clotscan, "classify", reports, *options])
    timing = bench.time("Clotscan", [process], cores)
    count = sum(1 for _ in read_column(output, "label"))
    return scored(timing.each_of(count), reports, read_column(output, "label"))


def time_peer(bench: Bench, peer: Peer, reports: Path, cores: int) -> Timing:
    shares = [bench.folder / f"share-{core}" for core in range(cores)]

    def processes(total: int) -> list[Process]:
        return [
            peer.prepare(islice(read_column(reports, "text"), core, total, cores), share)
            for core, share in enumerate(shares)
        ]

    def answers(total: int) -> Iterator[str]:
        each = [peer.answers(share) for share in shares]
        return (next(each[place % cores], "") for place in range(total))

    count = count_reports(reports)
    if peer.most_reports is None or count < peer.most_reports:
        timing = bench.time(peer.name, processes(count), cores)
    else:
        # Starting Python would outweigh the work on a slice, as it would not on the whole archive.
        count = peer.most_reports
        start = bench.time(peer.name, processes(cores), cores)
        whole = bench.time(peer.name, processes(count), cores)
        if whole.seconds <= start.seconds:
            raise BenchError(f"{peer.name} cannot be timed on so busy a machine")
        timing = replace(whole, seconds=whole.seconds - start.seconds)
    if not all(answers(count)):
        raise BenchError(f"{peer.name} did not classify every report")
    return scored(timing.each_of(count), reports, answers(count))
