"""TF-IDF and a linear SVM: `train REPORTS MODEL`, or `classify MODEL REPORTS OUTPUT`."""

import pickle
import sys
from itertools import batched
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from report_files import read_column, write_column


def train(reports: Path, model: Path) -> None:
    pipeline = make_pipeline(TfidfVectorizer(), LinearSVC())
    pipeline.fit(list(read_column(reports, "text")), list(read_column(reports, "label")))
    model.write_bytes(pickle.dumps(pipeline))


def classify(model: Path, reports: Path, output: Path) -> None:
    pipeline = pickle.loads(model.read_bytes())
    batches = batched(read_column(reports, "text"), 5000)
    write_column(output, "label", (label for texts in batches for label in pipeline.predict(texts)))


if __name__ == "__main__":
    (train if sys.argv[1] == "train" else classify)(*map(Path, sys.argv[2:]))
