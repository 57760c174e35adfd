"""The paper's protocol with GUDHI and scikit-learn."""

import json

import numpy as np
from gudhi.sklearn.cubical_persistence import _persistence_on_a_line
from harness import INPUTS, nanoseconds
from numpy.typing import NDArray
from sklearn.model_selection import RepeatedStratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

LEVELS = np.linspace(550, 1200, 100)
cohort = np.fromfile(INPUTS / "cohort").reshape(86, 512)


def rank_function(series: NDArray[np.float64]) -> NDArray[np.float64]:
    births, deaths = _persistence_on_a_line(series).T
    ranks = (births <= LEVELS[:, None]).astype(float) @ (LEVELS[:, None] < deaths).T
    return np.asarray(ranks[np.triu_indices(100)])


def protocol() -> None:
    model = make_pipeline(
        StandardScaler(with_std=False), SVC(kernel="poly", degree=2, coef0=1, class_weight="balanced")
    )
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=10, random_state=0)
    functions = np.array([rank_function(series) for series in cohort])
    cross_validate(model, functions, np.arange(86) >= 46, cv=folds, scoring=["accuracy", "roc_auc"])


print(json.dumps({"peer-protocol": nanoseconds(protocol)}))
