"""Trains scikit-learn's match of a learner, for peer_scikit_learn.py: `LEARNER REPORTS MODEL`."""

import pickle
import sys
from pathlib import Path

from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from report_files import read_column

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


if __name__ == "__main__":
    train(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
