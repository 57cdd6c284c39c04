"""The suites that time the learners beside scikit-learn, on equal threads and settings."""

import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from classify_suites import CORES, count_reports, time_peer
from harness import Bench, Process, Words, print_table, run
from peers import HERE, ScikitLearn

FOREST_PEER: Words = [sys.executable, HERE / "peer_forest.py"]
POOL = 4700  # Four fifths of the study's reports.
TABLE_COLUMNS = 40
PIPELINES = {"rf": "tf", "svm": "tfidf", "sgd": "tfidf", "gbm": "tf"}
PIPELINE_LABELS = 1000


@dataclass(frozen=True)
class ForestJob:
    title: str
    matrix: Path
    labels: int
    rounds: int
    counts_scoring: bool


@dataclass(frozen=True)
class ForestTiming:
    seconds: float
    processor_seconds: float
    accuracy: float


def time_forest(bench: Bench, program: Words, job: ForestJob, cores: int) -> ForestTiming:
    """Each program times itself, on a matrix that is already in memory."""
    output = bench.folder / "rounds.txt"
    run(Process([*program, job.matrix, job.labels, POOL, cores, job.rounds], output), cores=cores)
    rounds = []
    for line in output.read_text().splitlines():
        fit, score, busy_fit, busy_score, accuracy = map(float, line.split())
        if not job.counts_scoring:
            score = busy_score = 0
        rounds.append((fit + score, busy_fit + busy_score, accuracy))
    return ForestTiming(*map(statistics.median, zip(*rounds, strict=True)))


def forests(bench: Bench) -> None:
    """training a forest, and one step of active learning, beside scikit-learn"""
    text, table = bench.folder / "text.matrix", bench.folder / "table.matrix"
    run(Process([*FOREST_PEER, "text", bench.generate("clots", 2 * POOL), text]))
    run(Process([*FOREST_PEER, "table", 2 * POOL, TABLE_COLUMNS, table]))
    repeats = bench.repeats
    jobs = [
        ForestJob(f"fit on {POOL:,} reports' TF", text, POOL, repeats, False),
        ForestJob(f"fit on a table of {POOL:,} x {TABLE_COLUMNS}", table, POOL, repeats, False),
        ForestJob(f"fit on 100 reports, score {POOL:,}", text, 100, 5 * repeats, True),
        ForestJob(f"fit on 1,000 reports, score {POOL:,}", text, 1000, 3 * repeats, True),
    ]
    rows = []
    for job in jobs:
        for cores in CORES:
            print(f"Timing: {job.title}, on {cores} core(s)", file=sys.stderr)
            ours = time_forest(bench, [bench.clotscan.with_name("forest_timer")], job, cores)
            theirs = time_forest(bench, FOREST_PEER, job, cores)
            busy_lead = theirs.processor_seconds / ours.processor_seconds
            rows.append(
                {
                    "job": job.title,
                    "cores": str(cores),
                    "Clotscan, ms": f"{1000 * ours.seconds:,.1f}",
                    "scikit-learn, ms": f"{1000 * theirs.seconds:,.1f}",
                    "Clotscan's lead": f"{theirs.seconds / ours.seconds:.1f}x",
                    "in processor time": f"{busy_lead:.1f}x",
                    "accuracy of each": f"{ours.accuracy:.3f}, {theirs.accuracy:.3f}",
                }
            )
    print_table("A forest of 100 trees, on generated data in memory (medians)", rows)


class Pipeline(ScikitLearn):
    """The same vectors and learner as Clotscan's model."""

    most_reports: int | None = 15_000

    def __init__(self, learner: str, training: Path) -> None:
        self.script = [sys.executable, str(HERE / "peer_scikit_learn.py")]
        self.model = training.with_name(f"{learner}.pickle")
        run(Process([sys.executable, HERE / "peer_learners.py", learner, training, self.model]))


def trained_models(bench: Bench) -> None:
    """`classify --model` with rf, svm, sgd and gbm beside the same pipelines in scikit-learn"""
    training = bench.generate("clots", PIPELINE_LABELS, seed=2)
    reports = bench.own_input or bench.generate("general", max(bench.reports // 4, 1))
    count = count_reports(reports)
    model, output = bench.folder / "model", bench.folder / "classes.csv"
    rows = []
    for learner, vectors in PIPELINES.items():
        method: Words = ["--learner", learner, "--vectors", vectors, "--folds", 0]
        run(Process([bench.clotscan, "train", training, *method, "-o", model]))
        peer = Pipeline(learner, training)
        share = min(count, peer.most_reports or count)
        for cores in CORES:
            options: Words = ["--model", model, "--threads", cores, "-o", output]
            process = Process([bench.clotscan, "classify", reports, *options])
            ours = count / bench.time(learner, [process], cores).seconds
            theirs = share / time_peer(bench, peer, reports, share, cores).seconds
            rows.append(
                {
                    "model": f"{learner} on {vectors}",
                    "cores": str(cores),
                    "Clotscan, reports/s": f"{ours:,.0f}",
                    "scikit-learn, reports/s": f"{theirs:,.0f}",
                    "Clotscan's lead": f"{ours / theirs:.1f}x",
                }
            )
    print_table(f"Classifying {count:,} reports, trained on {PIPELINE_LABELS:,}", rows)
    print("\nClotscan's time includes its start, and the reader, which finds the evidence.")
    print("scikit-learn, if on a slice of the reports, is timed once and without its start.")
