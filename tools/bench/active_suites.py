"""The suites that time active learning: one step, and one repeat of the study's experiment."""

from dataclasses import replace

from harness import STUDY_REPORTS, Bench, Process, Words, python, run
from learner_suites import POOL
from report_files import read_column
from results import Row, Rows

LEARNERS = ("hybrid", "rf", "svm", "sgd", "gbm")
STRIDE = 100


def one_step(bench: Bench) -> Rows:
    """a step of active learning (fit 100 trees, score the pool, choose) beside scikit-learn"""
    programs = {
        "Clotscan": [bench.clotscan.with_name("step_timer")],
        "scikit-learn": python("peer_step.py"),
    }
    for labels in (100, 1000):
        settings: Words = [bench.generate("clots", POOL + labels), labels, 1, 5 * bench.repeats]
        ours, peer = (
            bench.self_timed(name, [*words, *settings], 1)[0] for name, words in programs.items()
        )
        yield Row(f"a step of active learning, at {labels:,} labels", 1, ours, [peer])


def one_repeat(bench: Bench) -> Rows:
    """one repeat of `simulate --protocol study` for each learner, from every 100th step"""
    reports = bench.generate("clots", STUDY_REPORTS)
    output = bench.folder / "curves.csv"
    for learner in LEARNERS:
        vectors = [] if learner == "hybrid" else ["--vectors", "tf"]
        method = ["--learner", learner, *vectors, "--strategy", "margin", "--repeats", "1"]
        call: Words = [bench.clotscan, "simulate", reports, "--protocol", "study", *method]
        start = run(Process([*call, "--budget", 8]), cores=1).seconds
        whole = run(Process([*call, "--batch", STRIDE], output), cores=1)
        labels = [int(count) for count in read_column(output, "labels")]
        step = (whole.seconds - start) / (len(labels) - 1)
        repeat = replace(whole, seconds=start + (labels[-1] - labels[0]) * step)
        yield Row(f"`simulate` a repeat with `{learner}` (estimated)", 1, repeat)
