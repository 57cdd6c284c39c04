"""The suite that times the small nets beside PyTorch and ONNX Runtime."""

import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from classify_suites import CORES, count_reports
from harness import Bench, BenchError, Process, Words, print_table, run
from model_timing import Speed, export_weights, read_rows, read_speed, score_reports, time_model
from peers import HERE
from report_files import read_column, write_column

NETS = ["lstm", "cnn", "multi-cnn"]
ENGINES = ["PyTorch", "ONNX Runtime"]
PEER: Words = [sys.executable, HERE / "peer_nets.py"]
TRAINING_REPORTS = 1000
TIMED_REPORTS = 2000
OUR_BATCH = 128
PEER_BATCHES = [8, 64]  # A peer is given the better of these.
TOLERANCE = 1e-3


@dataclass(frozen=True)
class Net:
    name: str
    model: Path
    weights: Path
    scores: list[list[float]]


def train_net(bench: Bench, name: str, reports: Path) -> Net:
    """The timed reports have no labels here, and only add their words to the vocabulary."""
    print(f"Training {name}", file=sys.stderr)
    model = bench.folder / f"{name}.model"
    labelled = bench.generate("clots", TRAINING_REPORTS, seed=2)
    options: Words = ["--learner", name, "--epochs", 2, "--folds", 0, "-o", model]
    run(Process([bench.clotscan, "train", labelled, reports, *options]))
    weights = export_weights(bench, model, reports)
    run(Process([*PEER, "convert", weights]))
    return Net(name, model, weights, score_reports(bench, model, reports))


def time_engine(
    bench: Bench, engine: str, net: Net, texts: list[str], batch: int, cores: int
) -> tuple[Speed, float]:
    """One process for each core. Also returns the greatest difference in a probability."""
    shares = [bench.folder / f"share-{core}.csv" for core in range(cores)]
    processes = []
    for core, share in enumerate(shares):
        write_column(share, "text", texts[core::cores])
        settings: Words = [batch, bench.repeats, share.with_suffix(".scores")]
        words: Words = [*PEER, "time", engine, net.weights, share, *settings]
        processes.append(Process(words, share.with_suffix(".rounds")))
    run(*processes, cores=cores)
    difference = max(
        abs(our - their)
        for core, share in enumerate(shares)
        for ours, theirs in zip(
            net.scores[core::cores], read_rows(share.with_suffix(".scores")), strict=True
        )
        if any(ours)
        for our, their in zip(ours, theirs, strict=True)
    )
    if difference > TOLERANCE:
        raise BenchError(
            f"{net.name} differs from {engine} by {difference:.1e} in a probability; note that the "
            "peers split only English and Korean into the same words as Clotscan"
        )
    return read_speed([process.output for process in processes]), difference


def compare(bench: Bench, net: Net, reports: Path, batched: bool, cores: int) -> dict[str, str]:
    job = "in batches" if batched else "one at a time"
    print(f"Timing {net.name}, {job}, on {cores} core(s)", file=sys.stderr)
    texts = list(read_column(reports, "text"))
    ours = time_model(bench, net.model, reports, OUR_BATCH if batched else 1, cores)
    row = {"net": f"{net.name}, {job}", "cores": str(cores)}
    row["Clotscan, µs"] = f"{1e6 * ours.seconds / len(texts):,.1f}"
    tried = []
    for engine in ENGINES:
        sizes = PEER_BATCHES if batched else [1]
        own = [time_engine(bench, engine, net, texts, size, cores) for size in sizes]
        row[f"{engine}, µs"] = f"{1e6 * min(speed.seconds for speed, _ in own) / len(texts):,.1f}"
        tried += own
    busy_lead = min(speed.processor_seconds for speed, _ in tried) / ours.processor_seconds
    return row | {
        "Clotscan's lead": f"{min(speed.seconds for speed, _ in tried) / ours.seconds:.1f}x",
        "in processor time": f"{busy_lead:.1f}x",
        "greatest difference": f"{max(difference for _, difference in tried):.0e}",
    }


def time_command(bench: Bench, net: Net, archive: Path, cores: int) -> dict[str, str]:
    options: Words = ["--model", net.model, "--threads", cores, "-o", bench.folder / "classes.csv"]
    timing = bench.time(net.name, [Process([bench.clotscan, "classify", archive, *options])], cores)
    return {
        "net": net.name,
        "cores": str(cores),
        "reports/s": f"{count_reports(archive) / timing.seconds:,.0f}",
        "peak memory, MB": f"{timing.peak_megabytes:,.0f}",
    }


def small_nets(bench: Bench) -> None:
    """the LSTM and the CNNs beside PyTorch and ONNX Runtime, with the same weights"""
    archive = bench.own_input or bench.generate("general", max(bench.reports // 4, 1))
    reports = bench.folder / "timed.csv"
    write_column(reports, "text", islice(read_column(archive, "text"), TIMED_REPORTS))
    nets = [train_net(bench, name, reports) for name in NETS]

    jobs = [(False, 1), *((True, cores) for cores in CORES)]
    rows = [compare(bench, net, reports, *job) for net in nets for job in jobs]
    print_table(f"Time per report, on {count_reports(reports):,} reports in memory (medians)", rows)
    print("\nEvery time includes tokenising, and Clotscan's the reader too. The lead is over the")
    print("faster peer, whose batches are sorted by length. The difference is in a probability.")

    rows = [time_command(bench, net, archive, cores) for net in nets for cores in CORES]
    print_table(f"`classify --model` on {count_reports(archive):,} reports, start to exit", rows)
