"""scikit-learn's match of a learner: `train LEARNER REPORTS MODEL`, `classify MODEL IN OUT`."""

import pickle
import sys
from itertools import batched
from pathlib import Path

from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from report_files import read_column, write_column

STAGES = {
    "rf": (CountVectorizer, RandomForestClassifier(random_state=0)),
    "svm": (TfidfVectorizer, LinearSVC(random_state=0)),
    "sgd": (TfidfVectorizer, SGDClassifier(random_state=0)),
    # XGBoost's trees stop at a least weight, and these at a least gain, or they would be far
    # larger and slower. Trying fewer columns only shortens the training, which is not timed.
    "gbm": (
        CountVectorizer,
        GradientBoostingClassifier(
            learning_rate=0.3,
            max_depth=6,
            min_impurity_decrease=0.01,
            max_features=0.2,
            random_state=0,
        ),
    ),
}


def train(learner: str, reports: Path, model: Path) -> None:
    vectorizer, classifier = STAGES[learner]
    pipeline = make_pipeline(vectorizer(min_df=3), classifier)
    pipeline.fit(list(read_column(reports, "text")), list(read_column(reports, "label")))
    model.write_bytes(pickle.dumps(pipeline))


def classify(model: Path, reports: Path, output: Path) -> None:
    pipeline = pickle.loads(model.read_bytes())
    batches = batched(read_column(reports, "text"), 5000)
    write_column(output, "label", (label for texts in batches for label in pipeline.predict(texts)))


if __name__ == "__main__":
    if sys.argv[1] == "train":
        train(sys.argv[2], *map(Path, sys.argv[3:]))
    else:
        classify(*map(Path, sys.argv[2:]))
