"""The suites that time active learning: one step, and one repeat of the study's experiment."""

import statistics
import sys
from pathlib import Path

from classify_suites import CORES
from harness import Bench, Process, Words, print_table, run
from peers import HERE
from report_files import read_column

STUDY_REPORTS = 5839
POOL = 4700
LEARNERS = ("hybrid", "rf", "svm", "sgd", "gbm")
STRIDE = 100


def step_seconds(bench: Bench, program: Words, reports: Path, labels: int, cores: int) -> float:
    """Each program times itself, with the vectors already in memory."""
    output = bench.folder / "rounds.txt"
    run(Process([*program, reports, labels, cores, 5 * bench.repeats], output), cores=cores)
    return statistics.median(float(line.split()[0]) for line in output.read_text().splitlines())


def one_step(bench: Bench) -> None:
    """a step of active learning (fit 100 trees, score the pool, choose) beside scikit-learn"""
    programs: list[Words] = [
        [bench.clotscan.with_name("step_timer")],
        [sys.executable, HERE / "peer_step.py"],
    ]
    rows = []
    for labels in (100, 1000):
        reports = bench.generate("clots", POOL + labels)
        for cores in CORES:
            print(f"Timing a step at {labels} labels on {cores} core(s)", file=sys.stderr)
            ours, theirs = (step_seconds(bench, each, reports, labels, cores) for each in programs)
            rows.append(
                {
                    "labels": f"{labels:,}",
                    "cores": str(cores),
                    "Clotscan, ms": f"{1000 * ours:,.1f}",
                    "scikit-learn, ms": f"{1000 * theirs:,.1f}",
                    "Clotscan's lead": f"{theirs / ours:.1f}x",
                }
            )
    print_table(f"One step, with {POOL:,} generated reports to choose from (medians)", rows)


def one_repeat(bench: Bench) -> None:
    """one repeat of `simulate --protocol study` for each learner, from every 100th step"""
    reports = bench.generate("clots", STUDY_REPORTS)
    output = bench.folder / "curves.csv"
    rows = []
    for learner in LEARNERS:
        print(f"Timing a repeat of {learner}", file=sys.stderr)
        vectors = [] if learner == "hybrid" else ["--vectors", "tf"]
        method = ["--learner", learner, *vectors, "--strategy", "margin", "--repeats", "1"]
        call: Words = [bench.clotscan, "simulate", reports, "--protocol", "study", *method]
        start = run(Process([*call, "--budget", 8]), cores=1).seconds
        whole = run(Process([*call, "--batch", STRIDE], output), cores=1).seconds
        labels = [int(count) for count in read_column(output, "labels")]
        step = (whole - start) / (len(labels) - 1)
        steps = labels[-1] - labels[0]
        rows.append(
            {
                "learner": f"{learner} on tf" if vectors else learner,
                "steps": f"{steps:,}",
                "mean step, ms": f"{1000 * step:,.0f}",
                "one repeat, s": f"{start + steps * step:,.0f}",
            }
        )
    print_table(f"One repeat on {STUDY_REPORTS:,} generated reports, by margin, on one core", rows)
    print(f"\nEstimated from every {STRIDE}th step. Repeats run side by side, one to a core.")
