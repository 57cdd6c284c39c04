"""The suite that times the small nets beside PyTorch and ONNX Runtime."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from classifying import count_reports, time_clotscan
from harness import CORES, Bench, BenchError, Process, Words, python, read_numbers, run
from model_timing import export_weights, score_reports, time_model
from report_files import read_column, write_column
from results import Row, Rows, Timing

NETS = ["lstm", "cnn", "multi-cnn"]
ENGINES = ["PyTorch", "ONNX Runtime"]
PEER = python("peer_nets.py")
TRAINING_REPORTS = 1000
TIMED_REPORTS = 1000
OUR_BATCH = 128
PEER_BATCHES = [8, 64]  # A peer is given the better of these.
TOLERANCE = 1e-2  # Past it, the two are not the same net. The table has the difference.


@dataclass(frozen=True)
class Net:
    name: str
    model: Path
    weights: Path
    scores: list[list[float]]


def train_net(bench: Bench, name: str, reports: Path) -> Net:
    """The timed reports have no labels here, and only add their words to the vocabulary."""
    model = bench.folder / f"{name}.model"
    labelled = bench.generate("clots", TRAINING_REPORTS, seed=2)
    options: Words = ["--learner", name, "--epochs", 2, "--folds", 0, "-o", model]
    run(Process([bench.clotscan, "train", labelled, reports, *options]))
    weights = export_weights(bench, model, reports)
    run(Process([*PEER, "convert", weights]))
    return Net(name, model, weights, score_reports(bench, model, reports))


def time_engine(
    bench: Bench, engine: str, net: Net, reports: Path, batch: int
) -> tuple[Timing, float]:
    """Also returns the greatest difference in a probability."""
    scores = bench.folder / "peer.scores"
    words: Words = [*PEER, "time", engine, net.weights, reports, batch, bench.repeats, scores]
    timing, _ = bench.self_timed(engine, words, 1)
    difference = max(
        abs(our - their)
        for ours, theirs in zip(net.scores, read_numbers(scores), strict=True)
        if any(ours)
        for our, their in zip(ours, theirs, strict=True)
    )
    if difference > TOLERANCE:
        raise BenchError(
            f"{net.name} differs from {engine} by {difference:.1e} in a probability; note that the "
            "peers split only English and Korean into the same words as Clotscan"
        )
    return timing.each_of(count_reports(reports)), difference


def compare(bench: Bench, net: Net, reports: Path, batched: bool) -> Row:
    ours = time_model(bench, net.model, reports, OUR_BATCH if batched else 1)
    sizes = PEER_BATCHES if batched else [1]
    tried = [time_engine(bench, engine, net, reports, size) for engine in ENGINES for size in sizes]
    job = f"`{net.name}` on a report, {'in batches' if batched else 'one at a time'}"
    agreement = f"within {max(difference for _, difference in tried):.0e}"
    return Row(job, 1, ours, [timing for timing, _ in tried], agreement)


def small_nets(bench: Bench) -> Rows:
    """the LSTM and the CNNs beside PyTorch and ONNX Runtime, with the same weights"""
    archive = bench.own_input or bench.generate("general", max(bench.reports // 10, 1))
    texts = islice(read_column(archive, "text"), TIMED_REPORTS)
    reports = write_column(bench.folder / "timed.csv", "text", texts)
    for name in NETS:
        net = train_net(bench, name, reports)
        yield compare(bench, net, reports, batched=False)
        yield compare(bench, net, reports, batched=True)
        command = time_clotscan(bench, archive, CORES, net.model)
        yield Row(f"`classify` a report with `{name}`", CORES, command)
