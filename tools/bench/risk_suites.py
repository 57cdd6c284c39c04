"""The suite that times the `blood` recipe beside the same steps in Python."""

import json
import os
import sys

from harness import Bench, Process, Words, print_table, run
from peers import HERE

PEER: Words = [sys.executable, HERE / "peer_risk.py"]
ROWS = 2076  # The study's.
LEARNERS = {"all six": "", "all but the network": "logistic,tree,forest,knn,svm"}


def blood_pipeline(bench: Bench) -> None:
    """`risk train blood` beside scikit-learn, imbalanced-learn and shap"""
    table, output = bench.folder / "table.csv", bench.folder / "scores.json"
    run(Process([*PEER, "table", ROWS, table]))
    cores = len(os.sched_getaffinity(0))
    command: Words = [bench.clotscan, "risk", "train", "blood", table, "--target", "dvt", "--json"]
    rows = []
    for title, learners in LEARNERS.items():
        chosen = ["--learner", learners] if learners else []
        programs: dict[str, Words] = {
            "Clotscan": [*command, *chosen, "-o", bench.folder / "model"],
            "Python": [*PEER, "train", table, "dvt", cores, *chosen[1:]],
        }
        seconds, scores = {}, {}
        for name, words in programs.items():
            seconds[name] = bench.time(f"{name}, {title}", [Process(words, output)], cores).seconds
            scores[name] = json.loads(output.read_text())
        rows.append(
            {
                "learners": title,
                **{f"{name}, s": f"{time:.1f}" for name, time in seconds.items()},
                "Clotscan's lead": f"{seconds['Python'] / seconds['Clotscan']:.1f}x",
                "CV AUC of each": ", ".join(
                    f"{one['cross_validation']['auc']:.3f}" for one in scores.values()
                ),
            }
        )
    print_table(f"The blood recipe on a generated table of {ROWS:,} x 24, on {cores} cores", rows)
