"""Linear models fitted to named features, and their answers on examples that they have not seen."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, clone
from sklearn.feature_extraction import DictVectorizer

from aspectstream.engines.classic.linear import BIAS, Features, Linear, Vector

_NEGLIGIBLE = 0.02


def fit(estimator: BaseEstimator, examples: Sequence[Features], truth: Vector) -> Linear:
    """One binary model for each column of `truth`. Features whose weights are all next to nothing are dropped."""
    names, matrix = _vectorize(examples)
    weights = _weights(estimator, matrix, truth, names.index(BIAS))
    kept = np.flatnonzero((np.abs(weights).max(axis=1) > _NEGLIGIBLE) | (np.array(names) == BIAS))
    return Linear([names[row] for row in kept], weights[kept])


def out_of_fold(estimator: BaseEstimator, examples: Sequence[Features], truth: Vector, folds: Vector) -> Vector:
    """Each example's scores from models that were fitted without its fold."""
    names, matrix = _vectorize(examples)
    scores = np.zeros(truth.shape)
    for fold in np.unique(folds):
        unseen = folds == fold
        scores[unseen] = matrix[unseen] @ _weights(estimator, matrix[~unseen], truth[~unseen], names.index(BIAS))
    return scores


def _vectorize(examples: Sequence[Features]) -> tuple[list[str], csr_matrix]:
    vectorizer = DictVectorizer()
    matrix = csr_matrix(vectorizer.fit_transform(examples))
    # liblinear takes 32-bit indices only.
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return vectorizer.feature_names_, matrix


def _weights(estimator: BaseEstimator, matrix: csr_matrix, truth: Vector, bias_row: int) -> Vector:
    weights = np.zeros((matrix.shape[1], truth.shape[1]))
    for column, labels in enumerate(truth.T):
        if 0 < labels.sum() < len(labels):
            weights[:, column] = clone(estimator).fit(matrix, labels).coef_[0]
        else:
            # With one class there is nothing to tell apart, so its smoothed odds are all that is known.
            weights[bias_row, column] = np.log((labels.sum() + 1) / (len(labels) - labels.sum() + 1))
    return weights
