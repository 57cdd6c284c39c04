"""Writes answers.txt: what scikit-learn, XGBoost, PyTorch and shap say of one small table.

Run it with the benchmark's Python. Each line of the file is a name and its numbers.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shap
import torch
import xgboost
from numpy.typing import NDArray
from sklearn import calibration, ensemble, linear_model, metrics, neighbors, svm

Answers = Iterator[tuple[str, Any]]

TRAINED = 90  # The rows after these are new.
RNG = np.random.default_rng(1)
CELLS = RNG.normal(size=(120, 4)).round(3).astype(np.float32)
TARGETS = CELLS[:, 0] - CELLS[:, 1] / 2 + CELLS[:, 2] * CELLS[:, 3] + RNG.normal(size=120)
TARGETS = TARGETS.round(3)
CLASSES = (TARGETS > 0.3).astype(int)
GAPPED = np.where(RNG.random(CELLS.shape) < 0.15, np.float32("nan"), CELLS)
RISKS = (1 / (1 + np.exp(0.4 - 1.5 * CELLS[:, 0].astype(float)))).round(2).clip(0.01, 0.99)


def scores() -> Answers:
    yield "auc", metrics.roc_auc_score(CLASSES, RISKS)
    yield "average_precision", metrics.average_precision_score(CLASSES, RISKS)
    yield "brier", metrics.brier_score_loss(CLASSES, RISKS)
    fpr, tpr, thresholds = metrics.roc_curve(CLASSES, RISKS, drop_intermediate=False)
    yield "roc", np.c_[fpr, tpr]
    yield "thresholds", [thresholds[np.argmax(tpr - fpr)], thresholds[np.argmax(tpr >= 0.8)]]
    precision, recall, _ = metrics.precision_recall_curve(CLASSES, RISKS)
    yield "precision_recall", np.c_[recall, precision][-2::-1]
    flagged = RISKS >= 0.4
    positive, negative = metrics.class_likelihood_ratios(CLASSES, flagged)
    shares = [
        score(CLASSES, flagged, pos_label=label)
        for score in (metrics.recall_score, metrics.precision_score)
        for label in (1, 0)
    ]
    accuracy, f1 = metrics.accuracy_score(CLASSES, flagged), metrics.f1_score(CLASSES, flagged)
    yield "at_threshold", [accuracy, *shares, f1, positive, negative, positive / negative]
    line = linear_model.LogisticRegression(C=np.inf, tol=1e-12, solver="newton-cholesky")
    line.fit(np.log(RISKS / (1 - RISKS))[:, None], CLASSES)
    yield "calibration_line", [line.intercept_[0], line.coef_[0, 0]]
    observed, predicted = calibration.calibration_curve(
        CLASSES, RISKS, n_bins=5, strategy="quantile"
    )
    yield "calibration_curve", np.c_[predicted, observed]
    guess = CELLS[:, 0].astype(float)
    errors = (metrics.r2_score, metrics.root_mean_squared_error, metrics.mean_absolute_error)
    slope = np.polyfit(guess, TARGETS, 1)[0]
    yield "regression", [*(f(TARGETS, guess) for f in errors), slope, np.mean(TARGETS - guess)]


def learners() -> Answers:
    old, new = CELLS[:TRAINED].astype(float), CELLS[TRAINED:].astype(float)
    for name, power in (("manhattan", 1), ("euclidean", 2)):
        knn = neighbors.KNeighborsClassifier(7, p=power).fit(old, CLASSES[:TRAINED])
        yield name, knn.predict_proba(new)
    distances = metrics.pairwise.nan_euclidean_distances(GAPPED[-2:], GAPPED, squared=True)
    yield "gapped_distances", np.nan_to_num(distances, nan=np.inf)
    for name, model in (
        ("least_squares", linear_model.LinearRegression()),
        ("svr", svm.SVR(C=2, epsilon=0.3, tol=1e-6)),
    ):
        yield name, model.fit(old, TARGETS[:TRAINED]).predict(new)
    stopped = xgboost.XGBRegressor(
        max_depth=3,
        learning_rate=0.1,
        reg_alpha=2,
        reg_lambda=5,
        early_stopping_rounds=3,
        base_score=TARGETS[:TRAINED].mean(),
    )
    validation = [(CELLS[TRAINED:], TARGETS[TRAINED:])]
    stopped.fit(CELLS[:TRAINED], TARGETS[:TRAINED], eval_set=validation, verbose=False)
    yield "stopped_rounds", stopped.best_iteration + 1
    yield "stopped", stopped.predict(CELLS[TRAINED:])


def descent() -> Answers:
    """Five steps of Adam, each on every row, by autograd."""
    torch.manual_seed(1)
    layers = [torch.nn.Linear(4, 5), torch.nn.Linear(5, 3), torch.nn.Linear(3, 2)]
    net = torch.nn.Sequential(layers[0], torch.nn.ReLU(), layers[1], torch.nn.ReLU(), layers[2])
    for index, parameter in enumerate(net.parameters()):
        yield f"parameter_{index}", parameter.detach().numpy().copy()
    adam = torch.optim.Adam(net.parameters(), lr=0.05, eps=1e-7)
    for _ in range(5):
        adam.zero_grad()
        loss = torch.nn.functional.cross_entropy(net(torch.tensor(CELLS)), torch.tensor(CLASSES))
        (loss + 0.01 * layers[0].weight.abs().sum()).backward()
        adam.step()
    yield "descended", torch.nn.utils.parameters_to_vector(net.parameters()).detach().numpy()


def explained(explainer: Any, rows: NDArray[Any]) -> Any:
    """The base, and then the values of the last ten rows; of two classes, the second's."""
    values = explainer.shap_values(rows[-10:])
    values = values[..., 1] if values.ndim == 3 else values
    return np.r_[np.ravel(explainer.expected_value)[-1], values.ravel()]


def explanations() -> Answers:
    forest = ensemble.RandomForestClassifier(3, random_state=1)
    forest.fit(GAPPED[:TRAINED], CLASSES[:TRAINED])
    for index, estimator in enumerate(forest.estimators_):
        tree = estimator.tree_
        yield (
            f"tree_{index}",
            np.c_[
                tree.children_left,
                tree.children_right,
                tree.feature,
                tree.threshold,
                tree.missing_go_to_left,
                tree.weighted_n_node_samples,
                tree.value[:, 0, 1],
            ],
        )
    yield "forest_shap", explained(shap.TreeExplainer(forest), GAPPED)
    for name, model, answers in (
        ("boosted_classes_shap", xgboost.XGBClassifier(n_estimators=10, max_depth=4), CLASSES),
        ("boosted_numbers_shap", xgboost.XGBRegressor(n_estimators=10, max_depth=4), TARGETS),
    ):
        model.fit(GAPPED[:TRAINED], answers[:TRAINED])
        yield name, explained(shap.TreeExplainer(model), GAPPED)
    old = CELLS[:TRAINED].astype(float)
    for name, model, answers in (
        ("logistic_shap", linear_model.LogisticRegression(tol=1e-12, solver="newton-cg"), CLASSES),
        ("least_squares_shap", linear_model.LinearRegression(), TARGETS),
    ):
        yield name, explained(shap.LinearExplainer(model.fit(old, answers[:TRAINED]), old), CELLS)
    svr = svm.SVR(C=2, epsilon=0.3, tol=1e-6).fit(old, TARGETS[:TRAINED])
    exact = shap.ExactExplainer(svr.predict, old)(CELLS[-10:].astype(float))
    yield "svr_shap", np.r_[exact.base_values[0], exact.values.ravel()]


def main() -> None:
    table = {
        "cells": CELLS,
        "gapped": GAPPED,
        "targets": TARGETS,
        "classes": CLASSES,
        "risks": RISKS,
    }
    with Path(__file__).with_name("answers.txt").open("w") as file:
        for name, value in (*table.items(), *scores(), *learners(), *descent(), *explanations()):
            digits = 7 if name in table else 8
            print(name, *(f"{number:.{digits}g}" for number in np.ravel(value)), file=file)


if __name__ == "__main__":
    main()
