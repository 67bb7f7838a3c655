"""scikit-learn on the measured readings of docs/methods.md. Usage: readouts.py FOLDER, which holds cells-4-train.csv and the rest.

Each peer works on square roots, is tuned by five-fold cross-validation on the training rows, and rejects nothing.
"""

import sys

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
KNOWN_LOST = (0.005, 0.045)


class WithinClassWhitener(BaseEstimator, TransformerMixin):
    def fit(self, rows, labels):
        residuals = np.vstack([rows[labels == label] - rows[labels == label].mean(0) for label in np.unique(labels)])
        self.matrix_ = np.linalg.inv(np.linalg.cholesky(np.cov(residuals.T) * rows.shape[1])).T
        return self

    def transform(self, rows):
        return rows @ self.matrix_


PEERS = {
    "nearest neighbours": (make_pipeline(StandardScaler(), KNeighborsClassifier()), {"kneighborsclassifier__n_neighbors": [1, 5, 15]}),
    "RBF SVM": (make_pipeline(StandardScaler(), SVC()), {"svc__C": [1, 10, 100], "svc__gamma": ["scale", 1]}),
    "RBF SVM, whitened": (make_pipeline(WithinClassWhitener(), SVC()), {"svc__C": [1, 10], "svc__gamma": [0.1, 0.3, 1]}),
}


def load(name):
    table = np.loadtxt(f"{sys.argv[1]}/{name}.csv", delimiter=",", skiprows=1)
    return np.sqrt(np.maximum(table[:, 1:], 0)), table[:, 0]


def unseen_rejected(rows, labels, left_out):
    """By the distance to the nearest row, at the bounds that lose these shares of the known rows."""
    neighbours = NearestNeighbors(n_neighbors=1).fit(rows[labels != left_out])
    bounds = np.quantile(neighbours.kneighbors()[0], 1 - np.array(KNOWN_LOST))
    return (neighbours.kneighbors(rows[labels == left_out])[0] > bounds).mean(0)


for name in ("sketches-4", "cells-4", "cells-36"):
    for peer, (pipeline, grid) in PEERS.items():
        search = GridSearchCV(pipeline, grid, cv=FOLDS).fit(*load(f"{name}-train"))
        print(f"{name}, {peer}: {search.score(*load(f'{name}-test')):.1%}, cross-validated {search.best_score_:.1%}")

rows, labels = load("cells-4-train")
for lost, shares in zip(KNOWN_LOST, np.transpose([unseen_rejected(rows, labels, label) for label in np.unique(labels)])):
    print(f"cells-4, each class left out, losing {lost:.1%} of known rows: {shares.mean():.1%} rejected, by class {np.round(shares, 2)}")
