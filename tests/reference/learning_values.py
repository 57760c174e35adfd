"""Prints fixed inputs with the values of scikit-learn and scikit-fda on them, as `learning.json`."""

import json
from importlib.metadata import version

import numpy as np
from skfda import FDataGrid
from skfda.exploratory.depth import BandDepth, ModifiedBandDepth
from skfda.preprocessing.dim_reduction import FPCA
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC, LinearSVC

random = np.random.default_rng(6)
labels = np.arange(40) % 3 == 0
curves = (random.normal(size=(46, 1)) + 0.3 * random.normal(size=(46, 8)).cumsum(1)).round(2) / 2
curves[:40] += np.outer(labels, np.linspace(0, 0.5, 8))
train, test = curves[:40], curves[40:]
weights = {False: 1.0, True: 2.0}


def svm(**kernel: object) -> object:
    return SVC(C=2, class_weight=weights, tol=1e-8, **kernel).fit(train, labels).decision_function(test).tolist()


# A large constant feature leaves the bias almost free of the penalty.
sparse = LinearSVC(penalty="l1", dual=False, C=0.5, tol=1e-7, max_iter=10**6, intercept_scaling=1e3)
fpca = FPCA(n_components=3, _weights=np.ones(8)).fit(FDataGrid(train))
values = {
    "versions": {name: version(name) for name in ("scikit-learn", "scikit-fda")},
    "train": train.tolist(),
    "test": test.tolist(),
    "linear": svm(kernel="linear"),
    "polynomial": svm(kernel="poly", gamma=0.5, degree=3, coef0=1),
    "gaussian": svm(kernel="rbf", gamma=0.5),
    "sigmoid": svm(kernel="sigmoid", gamma=0.03125),
    "sparse": sparse.fit(train, labels).coef_[0].tolist(),
    "neighbours": KNeighborsClassifier(5).fit(train, labels).predict_proba(test)[:, 1].tolist(),
    "components": fpca.components_.data_matrix[:, :, 0].tolist(),
    "explained": fpca.explained_variance_ratio_.tolist(),
    "band": BandDepth().fit(FDataGrid(train)).transform(FDataGrid(train)).tolist(),
    "modified-band": ModifiedBandDepth().fit(FDataGrid(train[:, :7])).transform(FDataGrid(train[:, :7])).tolist(),
}
print(json.dumps(values))
