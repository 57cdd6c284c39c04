"""The suites that time the learners, beside scikit-learn on equal threads and settings."""

from classifying import relabel, time_clotscan, time_peer
from harness import CORES, ONE_AND_ALL_CORES, Bench, Process, Words, python, run
from peers import scikit_learn
from results import Row, Rows

FOREST_PEER = python("peer_forest.py")
POOL = 4700  # Four fifths of the study's reports.
TABLE_COLUMNS = 40
PIPELINES = {"rf": "tf", "svm": "tfidf", "sgd": "tfidf", "gbm": "tf"}
PIPELINE_LABELS = 1000


def forests(bench: Bench) -> Rows:
    """training a forest beside scikit-learn"""
    text, table = bench.folder / "text.matrix", bench.folder / "table.matrix"
    run(Process([*FOREST_PEER, "text", bench.generate("clots", 2 * POOL), text]))
    run(Process([*FOREST_PEER, "table", 2 * POOL, TABLE_COLUMNS, table]))
    programs = {"Clotscan": [bench.clotscan.with_name("forest_timer")], "scikit-learn": FOREST_PEER}
    jobs = {f"the TF of {POOL:,} reports": text, f"a table of {POOL:,} x {TABLE_COLUMNS}": table}
    for title, matrix in jobs.items():
        timings = []
        for name, program in programs.items():
            words: Words = [*program, matrix, POOL, CORES, bench.repeats]
            timing, [accuracy] = bench.self_timed(name, words, CORES)
            timings.append(timing.scoring(accuracy))
        yield Row(f"fit 100 trees on {title}", CORES, timings[0], timings[1:])


def trained_models(bench: Bench) -> Rows:
    """`classify --model` with rf, svm, sgd and gbm beside the same pipelines in scikit-learn"""
    training = bench.generate("clots", PIPELINE_LABELS, seed=2)
    reports = bench.own_input or bench.generate("general", bench.reports)
    model = bench.folder / "model"
    for learner, vectors in PIPELINES.items():
        method: Words = ["--learner", learner, "--vectors", vectors, "--folds", 0]
        run(Process([bench.clotscan, "train", training, *method, "-o", model]))
        peer = scikit_learn(learner, training)
        for cores in ONE_AND_ALL_CORES if learner == "rf" else [1]:
            ours = time_clotscan(bench, reports, cores, model)
            job = f"`classify` a report with `{learner}` on `{vectors}`"
            yield Row(job, cores, ours, [time_peer(bench, peer, reports, cores)])


def hybrid_training(bench: Bench) -> Rows:
    """`train` with hybrid and five folds, on 500, 5,000 and 50,000 labels"""
    for count in (500, 5000, 50_000):
        labelled = relabel(bench.generate("clots", count, seed=2))
        options: Words = ["--folds", 5, "--threads", CORES, "-o", bench.folder / "model"]
        process = Process([bench.clotscan, "train", labelled, *options])
        job = f"`train` `hybrid` on {count:,} labels, with five folds"
        yield Row(job, CORES, bench.time("Clotscan", [process], CORES))
