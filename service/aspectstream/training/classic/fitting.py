"""Linear models fitted to named features, and their answers on examples that they have not seen."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, clone
from sklearn.feature_extraction import DictVectorizer

from aspectstream.engines.classic.linear import BIAS, Features, Linear, Vector

Mask = NDArray[np.bool_]

_NEGLIGIBLE = 0.05


class Problem:
    """One binary model for each column of `truth`. The estimator must leave the intercept to the bias feature."""

    def __init__(
        self, estimator: BaseEstimator, examples: Sequence[Features], truth: Mask, weights: Sequence[float] = ()
    ) -> None:
        vectorizer = DictVectorizer()
        self._matrix = matrix = csr_matrix(vectorizer.fit_transform(examples))
        # liblinear takes 32-bit indices only.
        matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
        self._names: list[str] = vectorizer.feature_names_
        self._estimator, self._truth = estimator, truth
        self._weights = np.array(weights) if weights else np.ones(len(truth))

    def fit(self, scale: float = 1, negligible: float = _NEGLIGIBLE) -> Linear:
        """The model of all examples, times `scale`. Features whose weights are all `negligible` are dropped."""
        weights = scale * self._coefficients(np.ones(len(self._truth), bool))
        matters = np.abs(weights).max(axis=1) > negligible
        kept = [row for row, name in enumerate(self._names) if matters[row] or name == BIAS]
        return Linear([self._names[row] for row in kept], weights[kept])

    def out_of_fold(self, folds: Sequence[int]) -> Vector:
        """Each example's scores from models that were fitted without its fold."""
        scores = np.zeros(self._truth.shape)
        for fold in set(folds):
            unseen = np.array(folds) == fold
            scores[unseen] = self._matrix[unseen] @ self._coefficients(~unseen)
        return scores

    def _coefficients(self, seen: Mask) -> Vector:
        matrix, weights = self._matrix[seen], self._weights[seen]
        coefficients = np.zeros((len(self._names), self._truth.shape[1]))
        for column, labels in enumerate(self._truth[seen].T):
            yes, no = labels.sum(), (~labels).sum()
            if yes and no:
                coefficients[:, column] = clone(self._estimator).fit(matrix, labels, weights).coef_[0]
            else:
                # With one class there is nothing to tell apart, so its smoothed odds are all that is known.
                coefficients[self._names.index(BIAS), column] = np.log((yes + 1) / (no + 1))
        return coefficients
