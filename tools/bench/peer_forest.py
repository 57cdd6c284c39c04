"""scikit-learn's side of forest_timer.cpp: `export REPORTS MATRIX`, or `MATRIX LABELS THREADS`."""

import pickle
import statistics
import struct
import sys
import time
from pathlib import Path

import numpy
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer

from report_files import read_column

ROUNDS = 7


def export(reports: Path, path: Path) -> None:
    """Writes the reports' word counts and classes, once for each program."""
    matrix = CountVectorizer(dtype=numpy.float32).fit_transform(read_column(reports, "text"))
    matrix.sort_indices()
    _, classes = numpy.unique(list(read_column(reports, "label")), return_inverse=True)
    path.with_suffix(".pickle").write_bytes(pickle.dumps((matrix, classes)))

    arrays = [classes.astype("<u4")]
    for row in matrix:
        arrays += [row.data, row.indices.astype("<u4")]
    with path.open("wb") as file:
        file.write(struct.pack("<Q", matrix.shape[1]))
        file.writelines(struct.pack("<Q", len(array)) + array.tobytes() for array in arrays)


def time_forest(path: Path, labels: int, threads: int) -> None:
    matrix, classes = pickle.loads(path.with_suffix(".pickle").read_bytes())
    training, pool = matrix[:labels].tocsc(), matrix[labels:]  # The layouts that it works in.
    rounds = []
    for seed in range(ROUNDS):
        start = time.perf_counter()
        forest = RandomForestClassifier(random_state=seed, n_jobs=threads)
        forest.fit(training, classes[:labels])
        fitted = time.perf_counter()
        probabilities = forest.predict_proba(pool)
        scored = time.perf_counter()
        right = forest.classes_[probabilities.argmax(axis=1)] == classes[labels:]
        rounds.append((fitted - start, scored - fitted, right.mean()))
    print(*map(statistics.median, zip(*rounds, strict=True)))


if __name__ == "__main__":
    if sys.argv[1] == "export":
        export(Path(sys.argv[2]), Path(sys.argv[3]))
    else:
        time_forest(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
