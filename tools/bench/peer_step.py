"""scikit-learn's side of step_timer.cpp, with the same arguments and output."""

import sys
import time
from pathlib import Path

import numpy
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer

from report_files import read_column


def time_steps(reports: Path, labels: int, threads: int, rounds: int) -> None:
    # Clotscan too drops the words that fewer than three reports have.
    vectors = CountVectorizer(min_df=3, dtype=numpy.float32)
    matrix = vectors.fit_transform(read_column(reports, "text"))
    classes = list(read_column(reports, "label"))[:labels]
    training, pool = matrix[:labels].tocsc(), matrix[labels:]
    for seed in range(rounds):
        start = time.perf_counter()
        forest = RandomForestClassifier(random_state=seed, n_jobs=threads).fit(training, classes)
        ranked = numpy.sort(forest.predict_proba(pool), axis=1)
        chosen = labels + numpy.argmin(ranked[:, -1] - ranked[:, -2])
        print(time.perf_counter() - start, chosen)


if __name__ == "__main__":
    time_steps(Path(sys.argv[1]), *map(int, sys.argv[2:]))
