"""scikit-learn's side of forest_timer.cpp, with the same arguments and output.

`text REPORTS MATRIX` and `table ROWS COLUMNS MATRIX` write a matrix, once for each program.
"""

import pickle
import struct
import sys
import time
from pathlib import Path
from typing import Any

import numpy
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer

from report_files import read_column


def is_sparse(matrix: Any) -> bool:
    return not isinstance(matrix, numpy.ndarray)


def export(matrix: Any, classes: Any, path: Path) -> None:
    path.with_suffix(".pickle").write_bytes(pickle.dumps((matrix, classes)))
    arrays = [classes.astype("<u4")]
    for row in matrix:
        arrays += [row.data, row.indices.astype("<u4")] if is_sparse(row) else [row, row[:0]]
    with path.open("wb") as file:
        file.write(struct.pack("<?Q", is_sparse(matrix), matrix.shape[1]))
        file.writelines(struct.pack("<Q", len(array)) + array.tobytes() for array in arrays)


def export_text(reports: Path, path: Path) -> None:
    matrix = CountVectorizer(dtype=numpy.float32).fit_transform(read_column(reports, "text"))
    matrix.sort_indices()
    _, classes = numpy.unique(list(read_column(reports, "label")), return_inverse=True)
    export(matrix, classes, path)


def export_table(rows: int, columns: int, path: Path) -> None:
    """No two values are equal, so every row is a threshold to try."""
    table, classes = make_classification(rows, columns, n_informative=columns // 4, random_state=0)
    export(table.astype(numpy.float32), classes, path)


def time_forest(path: Path, labels: int, threads: int, rounds: int) -> None:
    matrix, classes = pickle.loads(path.with_suffix(".pickle").read_bytes())
    training, pool = matrix[:labels], matrix[labels:]
    if is_sparse(matrix):
        training = training.tocsc()  # The layout that it trains in.
    for seed in range(rounds):
        start = time.perf_counter()
        forest = RandomForestClassifier(random_state=seed, n_jobs=threads)
        forest.fit(training, classes[:labels])
        print(time.perf_counter() - start, forest.score(pool, classes[labels:]))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["text", reports, path]:
            export_text(Path(reports), Path(path))
        case ["table", rows, columns, path]:
            export_table(int(rows), int(columns), Path(path))
        case [path, *numbers]:
            time_forest(Path(path), *map(int, numbers))
