"""The `blood` recipe in scikit-learn, imbalanced-learn and shap, with the same steps and grids.

Usage: peer_risk.py table ROWS OUT.csv
       peer_risk.py train TABLE.csv TARGET CORES [LEARNER,...]

As in Clotscan, each fold is prepared once for all trials, and the fits run side by side.
"""

import json
import sys
import warnings
from typing import Any, TypeAlias

import numpy as np
import shap
from imblearn.over_sampling import SMOTE
from joblib import Parallel, delayed
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn import metrics
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

Array: TypeAlias = NDArray[Any]
FOLDS = 5
RESAMPLES = 1000
MOST_ROWS = {"forest": 20_000, "knn": 4000, "svm": 2000, "network": 2000}
# Widths, rate, penalty and batch: the study's, and the nine that Clotscan draws with seed 1.
NETWORKS = [
    ((384, 64), 0.0081, 0.01, 107),
    ((384, 48), 0.002, 0.0055, 103),
    ((160, 48), 0.0026, 0.001, 95),
    ((224, 48), 0.0038, 0.019, 84),
    ((96, 64), 0.0025, 0.0058, 125),
    ((160, 16), 0.0031, 0.0092, 93),
    ((192, 48), 0.0012, 0.0095, 76),
    ((352, 48), 0.0019, 0.015, 65),
    ((320, 16), 0.0031, 0.0028, 86),
    ((64, 16), 0.0018, 0.0028, 122),
]


def searches() -> dict[str, list[Any]]:
    return {
        "logistic": [LogisticRegression(C=c) for c in (1, 0.1, 0.01, 0.001)],
        "tree": [
            DecisionTreeClassifier(criterion="entropy", max_depth=depth, random_state=1)
            for depth in (5, 3, 4, 6)
        ],
        "forest": [
            RandomForestClassifier(trees, max_depth=depth, random_state=1)
            for trees in (13, 100)
            for depth in (5, 3, 7)
        ],
        "knn": [KNeighborsClassifier(k, p=1, algorithm="brute") for k in (7, 5, 9, 15, 31)],
        "svm": [SVC(C=c, gamma=gamma) for gamma in (0.1, 0.01) for c in (0.9, 0.3, 2.7)],
        # It has no L1 penalty, so the same weight goes on its L2.
        "network": [
            MLPClassifier(
                widths,
                learning_rate_init=rate,
                alpha=penalty,
                batch_size=batch,
                max_iter=100,
                early_stopping=True,
                validation_fraction=0.2,
                n_iter_no_change=20,
                random_state=1,
            )
            for widths, rate, penalty, batch in NETWORKS
        ],
    }


class Design:
    """Training rows, clipped, imputed, scaled and oversampled, in random order."""

    def __init__(self, x: Array, y: Array, columns: Array) -> None:
        self.columns = columns
        self.limits = np.nanpercentile(x[:, columns], [1, 99], axis=0)
        self.steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
        self.real = self.steps.fit_transform(np.clip(x[:, columns], *self.limits))
        rows, classes = SMOTE(random_state=1).fit_resample(self.real.astype(np.float32), y)
        order = np.random.default_rng(1).permutation(len(classes))
        self.x, self.y = rows[order], classes[order]
        self.is_real = order < len(y)

    def prepare(self, x: Array) -> Array:
        rows: Array = self.steps.transform(np.clip(x[:, self.columns], *self.limits))
        return rows.astype(np.float32)


def select(x: Array, y: Array) -> Design:
    design = Design(x, y, np.arange(x.shape[1]))
    kept = design.columns
    for _ in range(2):
        forest = RandomForestClassifier(50, max_depth=5, random_state=1)
        forest.fit(design.x[:2000, kept], design.y[:2000])
        values = shap.TreeExplainer(forest).shap_values(design.x[:300, kept])[..., 1]
        importance = np.abs(values).mean(axis=0)
        order = np.argsort(-importance)
        before = np.cumsum(importance[order]) - importance[order]
        stays = (before < 0.85 * importance.sum()) | (np.ptp(values, axis=0)[order] >= 0.2)
        kept = kept[order[stays]]
        if stays.all():
            break
    correlations = np.abs(np.corrcoef(design.real, rowvar=False))
    apart: list[int] = []
    for column in kept:
        if not (correlations[column, apart] > 0.9).any():
            apart.append(column)
    return Design(x, y, np.sort(apart))


def fit(name: str, trial: Any, design: Design) -> Any:
    most = MOST_ROWS.get(name)
    rows = design.is_real if name == "forest" else slice(None)
    with warnings.catch_warnings(action="ignore"):
        return clone(trial).fit(design.x[rows][:most], design.y[rows][:most])


def predict(model: Any, x: Array) -> Array:
    """As in Clotscan, the SVM's margin is calibrated later, and not on folds of its own."""
    made: Array = (
        expit(model.decision_function(x))
        if isinstance(model, SVC)
        else model.predict_proba(x)[:, 1]
    )
    return made


def outputs(name: str, trial: Any, design: Design, held: Array) -> Array:
    return predict(fit(name, trial, design), design.prepare(held))


def as_log_odds(probabilities: Array) -> Array:
    column: Array = logit(0.01 + 0.98 * probabilities.astype(float))[:, None]
    return column


def intervals(y: Array, risks: Array) -> Array:
    """AUC, average precision and Brier score, from every resample at once."""
    order = np.argsort(-risks)
    y, risks = y[order], risks[order]
    draws = np.random.default_rng(1).multinomial(len(y), [1 / len(y)] * len(y), RESAMPLES)
    hits, seen = np.cumsum(draws * y, axis=1), np.cumsum(draws, axis=1)
    events = hits[:, -1]
    auc = (draws * (1 - y) * hits).sum(axis=1) / (events * (len(y) - events))
    precision = (draws * y * hits / np.maximum(seen, 1)).sum(axis=1) / events
    brier = draws @ (risks - y) ** 2 / len(y)
    limits: Array = np.nanpercentile([auc, precision, brier], [2.5, 97.5], axis=1)
    return limits


def finish(name: str, trial: Any, design: Design, held: tuple[Array, Array], x: Array) -> Any:
    """The fitted model, its calibrated risks for `x`, and its threshold."""
    model = fit(name, trial, design)
    platt = LogisticRegression(C=10).fit(as_log_odds(held[0]), held[1])
    false, true, cuts = metrics.roc_curve(held[1], platt.decision_function(as_log_odds(held[0])))
    made = as_log_odds(predict(model, design.prepare(x)))
    return model, expit(platt.decision_function(made)), expit(cuts[np.argmax(true - false)])


def explain(name: str, model: Any, design: Design) -> None:
    rows, typical = design.real[:400], np.median(design.real, axis=0, keepdims=True)
    if name in ("tree", "forest"):
        shap.TreeExplainer(model).shap_values(rows)
    elif name == "logistic":
        shap.LinearExplainer(model, typical).shap_values(rows)
    else:
        explainer = shap.PermutationExplainer(lambda x: predict(model, x), typical)
        explainer(rows, max_evals=4 * (2 * rows.shape[1] + 1), silent=True)


def train(path: str, target: str, cores: int, names: list[str]) -> None:
    table = np.genfromtxt(path, delimiter=",", names=True)
    y = table[target].astype(int)
    x = np.column_stack([table[name] for name in table.dtype.names or () if name != target])
    x, test_x, y, test_y = train_test_split(x, y, test_size=0.2, stratify=y, random_state=1)
    folds = list(StratifiedKFold(FOLDS, shuffle=True, random_state=1).split(x, y))
    grids = {name: grid for name, grid in searches().items() if not names or name in names}
    truth = np.concatenate([y[held] for _, held in folds])
    with Parallel(cores) as parallel:
        parts = [rows for rows, _ in folds] + [np.arange(len(y))]
        *designs, whole = parallel(delayed(select)(x[rows], y[rows]) for rows in parts)
        made = iter(
            parallel(
                delayed(outputs)(name, trial, design, x[held])
                for name, grid in grids.items()
                for trial in grid
                for design, (_, held) in zip(designs, folds, strict=True)
            )
        )
        jobs, cv = [], []
        for name, grid in grids.items():
            own = [[next(made) for _ in folds] for _ in grid]
            aucs = np.array(
                [
                    [metrics.roc_auc_score(y[f[1]], row[i]) for i, f in enumerate(folds)]
                    for row in own
                ]
            )
            others = (aucs.sum(axis=1, keepdims=True) - aucs).argmax(axis=0)
            cv.append(aucs[others, range(FOLDS)].mean())
            best = int(aucs.sum(axis=1).argmax())
            held = (np.concatenate(own[best]), truth)
            jobs.append(delayed(finish)(name, grid[best], whole, held, test_x))
        finished = parallel(jobs)
    for _, risks, threshold in finished:
        intervals(test_y, risks)
        metrics.confusion_matrix(test_y, risks >= threshold)
    chosen = int(np.argmax(cv))
    model, risks, _ = finished[chosen]
    explain(list(grids)[chosen], model, whole)
    print(
        json.dumps(
            {
                "cross_validation": {"auc": cv[chosen]},
                "test": {"auc": metrics.roc_auc_score(test_y, risks)},
            }
        )
    )


def write_table(rows: int, path: str) -> None:
    """Shaped like the study's: 24 correlated columns, and an event in about a third of the rows."""
    rng = np.random.default_rng(1)
    x = rng.normal(size=(rows, 24)) + 0.5 * rng.normal(size=(rows, 6)).repeat(4, axis=1)
    signal = x[:, ::3] @ np.linspace(0.9, 0.2, 8) + 0.6 * x[:, 1] * (x[:, 0] > 0)
    y = rng.random(rows) < expit(signal - 1.2)
    header = ",".join([f"x{column}" for column in range(24)] + ["dvt"])
    np.savetxt(path, np.column_stack([x, y]), "%.4g", ",", header=header, comments="")


if __name__ == "__main__":
    if sys.argv[1] == "table":
        write_table(int(sys.argv[2]), sys.argv[3])
    else:
        train(
            sys.argv[2],
            sys.argv[3],
            int(sys.argv[4]),
            sys.argv[5].split(",") if sys.argv[5:] else [],
        )
